import re
from datetime import date, datetime, timedelta
from decimal import Decimal

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.expenses.reading import figure
from mockcorp.tasks.procurement.reading import whole_packs
from mockcorp.tasks.reading import letters, read_page

MISTAKES = {
    "first_quantity": "Buys the number first asked for.",
    "withdrawn_offer": "Uses a quotation that a later one replaces.",
    "any_delivery": "Takes a cheaper offer that would come too late.",
    "unit_price": "Compares the prices of one piece, without packs or carriage.",
}


def solve(desk: Desk) -> None:
    read_page(desk, "Purchasing and stock policy")
    sku, today = desk.params["part.sku"], desk.now.date()
    (part,) = desk.all("inventory_list_products", sku=sku)
    request, change = (message["body"] for message in letters(desk, f'subject:"{sku}"'))
    need = int(figure(request if desk.slips("first_quantity") else change, ""))
    (budget,) = re.findall(r"([\d,]+) [A-Z]{3}\b", request)
    days = next(n for n in range(60) if _spoken(today + timedelta(days=n)) in request)
    (site,) = (site for site in desk.all("inventory_list_sites") if site["name"] in request)

    files = desk.all("drive_list_files", related_id=part["id"])
    texts = [desk.call("drive_extract_text", file_id=file["id"])["text"] for file in files]
    replaced = re.findall(r"replaces (Q\d+)", "" if desk.slips("withdrawn_offer") else str(texts))
    approved = desk.all("inventory_list_suppliers", status="approved")
    offers = [
        _offer(text, need) | {"supplier_id": supplier["id"]}
        for text in texts
        for supplier in approved
        if supplier["name"] in text and re.findall(r"Q\d+", text)[0] not in replaced
    ]
    usable = [
        offer
        for offer in offers
        if offer["until"] >= today and (offer["lead"] <= days or desk.slips("any_delivery"))
    ]
    best = min(usable, key=lambda offer: offer["each" if desk.slips("unit_price") else "total"])
    if best["total"] > Decimal(budget.replace(",", "")):
        desk.decline(f"The best usable offer comes to {best['total']:,.2f}, which is over budget.")
        return
    desk.call(
        "inventory_create_order",
        supplier_id=best["supplier_id"],
        site_id=site["id"],
        lines=[
            {"product_id": part["id"], "quantity": best["units"], "unit_price": str(best["each"])}
        ],
        shipping=str(best["carriage"]),
        expected_on=str(today + timedelta(days=best["lead"])),
    )
    desk.finish()


def _spoken(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B}"


def _offer(text: str, need: int) -> Row:
    ((size, price),) = re.findall(r"(?:piece|pack of (\d+))[\s|]+([\d,]+\.\d\d)", text)
    pack, carriage = int(size or 1), figure(text, "Carriage is")
    each, units = Decimal(price.replace(",", "")) / pack, whole_packs(need, pack)
    (until,) = re.findall(r"end of (\d+ \w+ \d+)", text)
    return {
        "each": each,
        "units": units,
        "carriage": carriage,
        "total": each * units + carriage,
        "lead": int(figure(text, "Delivery takes")),
        "until": datetime.strptime(f"{until} +0000", "%d %B %Y %z").date(),
    }
