import re
from decimal import Decimal

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.close.reading import cents, charges_in, month_span, post_entry
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "first_answer": "Goes by the reply in the thread, and misses the later message.",
    "whole_bills": "Capitalises all of a bill, training and consumables included.",
    "hired_too": "Capitalises a machine that is only hired.",
    "moves_twice": "Moves a bill that a colleague has moved already.",
}
OCCASIONAL = {"whole_bills", "hired_too", "moves_twice"}


def solve(desk: Desk) -> None:
    month, chief = desk.params["month.name"], desk.params["chief.name"]
    found = desk.all("email_list_messages", folder="inbox", q=f'"{month}"', sort="created_at")
    answers = [message for message in found if message["sender_name"] == chief]
    if desk.slips("first_answer"):
        answers = [message for message in answers if "Reopening" in message["subject"]]
    said = desk.call("email_get_message", message_id=answers[-1]["id"])["body"]
    if not re.search("have my agreement|Go ahead|I agree", said):
        desk.decline(f"{month} is closed, and {chief} does not agree to reopening it.")
        return

    (floor,) = re.findall(r"costs\s(\d+)", read_page(desk, "Capitalisation policy"))
    first, last = month_span(month)
    entries = desk.all("finance_list_journal_entries", ledger_code="1500", posted_from=first)
    moved = " ".join(entry["memo"] for entry in entries if not desk.slips("moves_twice"))
    bills = desk.all("finance_list_bills", ledger_code="6200", issued_from=first, issued_to=last)
    moves = [
        (bill, amount)
        for bill in bills
        if bill["rate"] and bill["id"] not in moved
        if (amount := _equipment(desk, bill, Decimal(floor)))
    ]
    (period,) = desk.all("finance_list_periods", month=first[:7])
    desk.call("finance_close_period", period_id=period["id"], reopen=True)
    for bill, amount in moves:
        sides = (
            {"ledger_code": code, "department": bill["department"]} for code in ("1500", "6200")
        )
        post_entry(desk, f"Equipment on {bill['id']}", last, amount, *sides)
    desk.call("finance_close_period", period_id=period["id"])
    desk.finish(moved=str(sum(amount for _, amount in moves)))


def _equipment(desk: Desk, bill: Row, floor: Decimal) -> Decimal:
    """How much of the bill is to be capitalised, in the company's currency."""
    rate, total = Decimal(bill["rate"]), Decimal(bill["total"])
    if total * rate < floor:
        return Decimal(0)
    (copy,) = desk.all("drive_list_files", related_id=bill["id"])
    text = desk.call("drive_extract_text", file_id=copy["id"])["text"]
    if "remains our property" in " ".join(text.split()) and not desk.slips("hired_too"):
        return Decimal(0)
    charges = [(what, each, count * each) for what, count, each in charges_in(text)]
    owned = [n for what, each, n in charges if each * rate >= floor and "Repair" not in what]
    if not owned:
        return Decimal(0)
    extras = [n for what, _, n in charges if what in ("Delivery", "Installation")]
    return cents((total if desk.slips("whole_bills") else sum(owned + extras)) * rate)
