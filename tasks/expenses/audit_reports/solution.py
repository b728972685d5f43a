import re
from datetime import date
from decimal import Decimal

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.expenses.reading import figure
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "skips_chat": "Misses that a dinner for two was with family.",
    "whole_bill": "Holds a whole stay or a shared meal against the limit for one.",
    "receipts_for_card": "Wants a receipt for large card payments too.",
    "rejects_large": "Rejects the report that is over its limit, and does not forward it.",
}
OCCASIONAL = {"receipts_for_card"}

BARRED = re.compile(r"\b(fine|minibar|first class|business class)\b", re.IGNORECASE)
FAMILY = re.compile(r"\bmy (husband|wife|sister|brother|friend)\b")


def solve(desk: Desk) -> None:
    policy = read_page(desk, "Expenses policy")
    (own,) = desk.all("expenses_list_approvers", person_id=desk.me["id"])
    head = desk.call("directory_get_person", person_id=desk.me["id"])["manager_id"]
    messages = [] if desk.slips("skips_chat") else desk.all("chat_list_messages", q="is:dm EXP")
    approved = Decimal(0)
    for waiting in desk.all("expenses_list_reports", waiting_for_me=True):
        key = waiting["id"]
        report = desk.call("expenses_get_report", report_id=key)
        said = " ".join(message["body"] for message in messages if key in message["body"])
        faults = [
            f"{item['id']} {fault}."
            for item in report["items"]
            if (fault := _fault(desk, policy, item, said))
        ]
        last = max(date.fromisoformat(item["spent_on"]) for item in report["items"])
        waited = (date.fromisoformat(report["submitted_at"][:10]) - last).days
        if waited > figure(policy, "submit it within"):
            faults.append(f"It was submitted {waited} days after its last item.")
        over = Decimal(report["total"]) > Decimal(own["amount"])
        if faults or (over and desk.slips("rejects_large")):
            reason = " ".join(faults) or "Over my limit."
            desk.call("expenses_reject_report", report_id=key, reason=reason)
        elif over:
            desk.call("expenses_forward_report", report_id=key, approver_id=head)
        else:
            desk.call("expenses_approve_report", report_id=key)
            approved += Decimal(report["total"])
    desk.finish(approved_total=str(approved))


def _fault(desk: Desk, policy: str, item: Row, said: str) -> str | None:
    cost, category = Decimal(item["cost"]), item["category"]
    units = 1 if desk.slips("whole_bill") else item["nights"] or item["attendees"] or 1
    if category in ("lodging", "meals") and cost > units * figure(policy, f"| {category.title()}"):
        return "is over the limit"
    if BARRED.search(item["description"] or ""):
        return "is something that we do not pay for"
    if FAMILY.search(said) and item["merchant"] in said and item["attendees"]:
        return "was partly for family"
    own_money = not item["charge_id"] or desk.slips("receipts_for_card")
    large = own_money and cost > figure(policy, "any other item over")
    if (category == "lodging" or large) and not item["receipt_id"]:
        return "needs a receipt"
    return None
