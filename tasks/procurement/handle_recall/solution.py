import re
from collections import Counter

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import letters, read_page

MISTAKES = {
    "first_notice": "Goes by the lots in the first notice, which has been replaced.",
    "ignores_returns": "Counts what was shipped, though some of it came back.",
    "moved_only": "Registers the units that it moved, without those already in quarantine.",
    "recalls_product": "Marks the whole product as recalled for two bad lots.",
}
OCCASIONAL = {"recalls_product"}


def solve(desk: Desk) -> None:
    read_page(desk, "Purchasing and stock policy")
    (letter,) = letters(desk, f'subject:recall "{desk.params["supplier.name"]}"')
    (index,) = re.findall(r"https://[\w./-]+", letter["body"])
    addresses = re.findall(r"\((https://\S+)\)", desk.call("web_fetch", url=index)["text"])
    notice = desk.call("web_fetch", url=addresses[0 if desk.slips("first_notice") else -1])
    text = notice["text"]
    (name,) = re.findall(r"Product: (.+)", text)
    (part,) = (p for p in desk.all("inventory_list_products", q=name) if p["name"] == name)
    listed = "".join(re.findall(r"Recalled lots: (.+)", text))
    every_lot = "every lot" in text

    def recalled(holding: Row) -> list[Row]:
        return [lot for lot in holding["lots"] if every_lot or lot["lot"] in listed]

    aside = desk.all("inventory_list_sites", kind="quarantine")[0]["id"]
    held = 0
    for stock in desk.all("inventory_list_stock", product_id=part["id"]):
        for lot in recalled(stock):
            if stock["site_id"] != aside:
                route = {"from_site_id": stock["site_id"], "to_site_id": aside}
                desk.call("inventory_transfer_stock", product_id=part["id"], **route, **lot)
            if stock["site_id"] != aside or not desk.slips("moved_only"):
                held += lot["quantity"]
    if every_lot or desk.slips("recalls_product"):
        desk.call("inventory_update_product", product_id=part["id"], status="recalled")

    out: Counter[str] = Counter()
    for move in desk.all("inventory_list_movements", product_id=part["id"]):
        units = sum(lot["quantity"] for lot in recalled(move))
        if move["kind"] == "shipment":
            out[move["account_id"]] += units
        elif move["reason"] == "returned" and not desk.slips("ignores_returns"):
            out[move["account_id"]] -= units

    (address,) = re.findall(r"\((https://\S+)\)", text)
    (form,) = desk.call("web_fetch", url=address)["forms"]
    answers = {"notice": notice["title"].split()[-1], "held": held, "with_customers": out.total()}
    filled = [{"name": key, "value": str(value)} for key, value in answers.items()]
    desk.call("web_submit_form", form_id=form["id"], answers=filled)
    desk.finish(customers=list(+out))
