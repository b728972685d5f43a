import re
from collections import Counter
from decimal import Decimal

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.close.reading import cents, month_span, post_entry, rates_on, team_mail
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "any_bill": "Skips an order that has a bill now, although it is dated in the next month.",
    "counts_rejects": "Accrues units that were rejected at the door.",
    "order_price": "Misses the lower price that a supplier confirmed by email.",
    "accrues_twice": "Does not look for accruals that are already posted.",
}


def solve(desk: Desk) -> None:
    (floor,) = re.findall(r"less\sthan\s(\d+)", read_page(desk, "Accruals policy"))
    first, last = month_span(desk.params["month.name"])
    rates, total = rates_on(desk, first), Decimal(0)
    posted = desk.all(
        "finance_list_journal_entries", ledger_code="2200", posted_from=first, posted_to=last
    )
    accrued = "" if desk.slips("accrues_twice") else " ".join(entry["memo"] for entry in posted)
    equipment = {product["id"] for product in desk.all("inventory_list_products", kind="equipment")}
    receipts = desk.all(
        "inventory_list_receipts", status="posted", received_from=first, received_to=last
    )
    for key in dict.fromkeys(receipt["order_id"] for receipt in receipts):
        if key in accrued:
            continue
        order = desk.call("inventory_get_order", order_id=key)
        amount = cents(_unbilled(desk, order, last) * rates[order["currency"]])
        if amount >= Decimal(floor):
            debit = {"ledger_code": "5000", "department": "Operations"}
            if order["lines"][0]["product_id"] in equipment:
                debit = {"ledger_code": "1500", "department": "IT"}
            post_entry(desk, f"Accrual for {key}", last, amount, debit, {"ledger_code": "2200"})
            total += amount
    desk.finish(accrued=str(total))


def _unbilled(desk: Desk, order: Row, last: str) -> Decimal:
    accepted: Counter[str] = Counter()
    for receipt in order["receipts"]:
        if receipt["status"] == "posted" and receipt["received_on"] <= last:
            for came in receipt["lines"]:
                rejects = came["rejected"] if desk.slips("counts_rejects") else 0
                accepted[came["product_id"]] += came["quantity"] + rejects
    billed: Counter[str] = Counter()
    for bill in desk.all("finance_list_bills", purchase_order_id=order["id"]):
        if bill["status"] != "void" and (bill["issued_on"] <= last or desk.slips("any_bill")):
            billed.update({item["sku"]: item["quantity"] for item in bill["lines"]})
    owed = Decimal(0)
    for item in order["lines"]:
        if units := accepted[item["product_id"]] - billed[item["sku"]]:
            owed += units * _price(desk, order, item)
    return owed


def _price(desk: Desk, order: Row, item: Row) -> Decimal:
    for letter in [] if desk.slips("order_price") else team_mail(desk, "payables", order["id"]):
        if agreed := re.search(r"(?:we confirm|be billed at) \w+ (\d+\.\d+)", letter["body"]):
            listed = desk.all("inventory_list_products", q=item["sku"])
            product = next(found for found in listed if found["id"] == item["product_id"])
            if f"the {product['name']}" in letter["body"]:
                return Decimal(agreed[1])
    return Decimal(item["unit_price"])
