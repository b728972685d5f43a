import re
from datetime import date, datetime
from decimal import Decimal

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.expenses.reading import figure, read_picture
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "totals_only": "Compares the total, and reads nothing else on the receipt.",
    "exact_dates": "Fails a receipt whose date is within the days allowed.",
    "any_minibar": "Fails a hotel bill that lists the minibar at nothing.",
}


def solve(desk: Desk) -> None:
    days = figure(read_page(desk, "Receipt checks"), "dated more than")
    policy = read_page(desk, "Expenses policy")
    faults: dict[str, dict[str, str]] = {}
    for item in desk.all("expenses_list_items", status="approved", has_receipt=True):
        slip = read_picture(desk, item["receipt_id"])
        if fault := _fault(desk, item, slip, policy, 0 if desk.slips("exact_dates") else int(days)):
            faults.setdefault(item["report_id"], {})[item["id"]] = fault
    for report_id, found in faults.items():
        reason = " ".join(f"The receipt for {key} {fault}." for key, fault in found.items())
        desk.call("expenses_reject_report", report_id=report_id, reason=reason)
    desk.finish(items=[key for found in faults.values() for key in found])


def _fault(desk: Desk, item: Row, slip: str, policy: str, days: int) -> str | None:
    if figure(slip, "TOTAL") != Decimal(item["amount"]):
        return "has another total"
    if desk.slips("totals_only"):
        return None
    if f"TOTAL {item['currency']}" not in slip:
        return "is in another currency"
    (printed,) = re.findall(r"^\d+ \w+ \d{4}", slip, re.MULTILINE)
    day = datetime.strptime(f"{printed} +0000", "%d %B %Y %z").date()
    if abs((day - date.fromisoformat(item["spent_on"])).days) > days:
        return f"is dated {printed}"
    if "Pro forma" in slip:
        return "is only a pro forma"
    minibar = "Minibar" in slip and (desk.slips("any_minibar") or figure(slip, "Minibar"))
    if minibar or "first class" in slip:
        return "includes something that we do not pay for"
    for label, limit in (("Nights:", "| Lodging"), ("Guests:", "| Meals")):
        if label in slip and Decimal(item["cost"]) > figure(slip, label) * figure(policy, limit):
            return "puts it over the limit"
    return None
