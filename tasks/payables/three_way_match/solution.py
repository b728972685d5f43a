import re
from collections import Counter
from decimal import Decimal

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.close.reading import charges_in, figure, rates_on
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "totals_only": "Accepts a dearer unit price because the bill's total is within the order's.",
    "ordered_not_accepted": "Compares quantities with the order, and not with what was accepted.",
    "each_bill_alone": "Forgets what the order's earlier bill has already charged for.",
    "no_limit": "Approves a bill that is over a Controller's limit.",
}


def solve(desk: Desk) -> None:
    (limit,) = re.findall(r"\| Over ([\d,]+)", read_page(desk, "Supplier bills policy"))
    names = {product["id"]: product["name"] for product in desk.all("inventory_list_products")}
    mismatched, for_another = [], []
    for bill in desk.all("finance_list_bills", status="pending"):
        if not bill["purchase_order_id"]:
            continue
        if not _matches(desk, bill, names):
            mismatched.append(bill["id"])
            continue
        worth = Decimal(bill["total"]) * rates_on(desk, bill["issued_on"])[bill["currency"]]
        over = worth > figure(limit) and not desk.slips("no_limit")
        if over or bill["entered_by"] == desk.me["id"]:
            for_another.append(bill["id"])
        else:
            desk.call("finance_approve_bill", bill_id=bill["id"])
    desk.finish(mismatched=mismatched, for_another_approver=for_another)


def _matches(desk: Desk, bill: Row, names: dict[str, str]) -> bool:
    order = desk.call("inventory_get_order", order_id=bill["purchase_order_id"])
    prices = {names[item["product_id"]]: Decimal(item["unit_price"]) for item in order["lines"]}
    prices["Shipping"] = Decimal(order["shipping"])
    counted = "quantity" if desk.slips("ordered_not_accepted") else "received"
    left = Counter({names[item["product_id"]]: item[counted] for item in order["lines"]})
    for other in desk.all("finance_list_bills", purchase_order_id=order["id"]):
        if other["status"] in ("approved", "paid") and not desk.slips("each_bill_alone"):
            left.subtract({item["description"]: item["quantity"] for item in other["lines"]})
    (copy,) = desk.all("drive_list_files", related_id=bill["id"])
    charges = charges_in(desk.call("drive_extract_text", file_id=copy["id"])["text"])
    if any(count > left[what] for what, count, _ in charges if what != "Shipping"):
        return False
    if desk.slips("totals_only"):
        return Decimal(bill["total"]) <= Decimal(order["total"])
    return all(each <= prices[what] for what, _, each in charges)
