import re
from decimal import Decimal

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.close.reading import cents, month_span, post_entry, rates_on, team_mail
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "by_amount": "Pairs receipts of the same amount with the bank's lines in order of date.",
    "books_twice": "Posts a charge that a colleague has posted already.",
    "expenses_all": "Puts the charge that the bank will refund to bank charges.",
    "any_query": "Treats a charge as recoverable although the bank refused the refund.",
    "dated_today": "Records the missing receipt as of today.",
}


def solve(desk: Desk) -> None:
    policy = read_page(desk, "Bank reconciliation policy")
    cost, recoverable = re.findall(r"debit (\d{4})", policy)
    first, last = month_span(desk.params["month.name"])
    rates = rates_on(desk, first)
    banks = {a["bank_currency"]: a["code"] for a in desk.all("finance_list_ledger_accounts")}
    lines = desk.all("finance_list_bank_lines", booked_from=first, booked_to=last, sort="booked_on")
    taken = {booked["payment_id"] or booked["entry_id"] for booked in lines}
    payments = desk.all("finance_list_payments", paid_from=first, paid_to=last, sort="paid_on")
    entries = desk.all(
        "finance_list_journal_entries", ledger_code=cost, posted_from=first, posted_to=last
    )
    charges = Decimal(0)
    for booked in (b for b in lines if not (b["payment_id"] or b["entry_id"])):
        worth = cents(-Decimal(booked["amount"]) * rates[booked["currency"]])
        posted = [e for e in entries if e["id"] not in taken and Decimal(e["total"]) == worth]
        if paid := [p for p in payments if p["id"] not in taken and _is(desk, p, booked)]:
            match = {"payment_id": paid[0]["id"]}
        elif worth < 0:
            match = {"payment_id": _record_receipt(desk, booked)}
        elif posted and not desk.slips("books_twice"):
            match = {"entry_id": posted[0]["id"]}
        else:
            code = recoverable if _will_be_refunded(desk, booked) else cost
            charges += worth * (code == cost)
            sides = {"ledger_code": code}, {"ledger_code": banks[booked["currency"]]}
            entry = post_entry(desk, booked["description"], booked["booked_on"], worth, *sides)
            match = {"entry_id": entry["id"]}
        taken.update(match.values())
        desk.call("finance_reconcile_bank_line", bank_line_id=booked["id"], **match)
    desk.finish(charges=str(charges))


def _is(desk: Desk, payment: Row, booked: Row) -> bool:
    if (payment["amount"], payment["currency"]) != (
        booked["amount"].lstrip("-"),
        booked["currency"],
    ):
        return False
    if desk.slips("by_amount"):
        return "TRF" not in booked["description"] or not _agents_transfer(booked)
    return bool(booked["description"].startswith(payment["counterparty"].upper()))


def _agents_transfer(booked: Row) -> bool:
    return bool(re.search("SERVICES TRF|CENTRE TRF", booked["description"]))


def _record_receipt(desk: Desk, booked: Row) -> str:
    transfer = booked["description"].split()[-1]
    (advice,) = team_mail(desk, "billing", transfer)
    (number,) = re.findall(r"INV-\d+", advice["body"])
    receipt = desk.call(
        "finance_record_payment",
        account_id=desk.call("finance_get_invoice", invoice_id=number)["account_id"],
        amount=booked["amount"],
        paid_on=None if desk.slips("dated_today") else booked["booked_on"],
        reference=transfer,
    )
    return str(receipt["id"])


def _will_be_refunded(desk: Desk, booked: Row) -> bool:
    letters = team_mail(desk, "payables", f'subject:"{booked["description"]}"')
    if not letters or desk.slips("expenses_all"):
        return False
    return desk.slips("any_query") or "We will refund" in letters[-1]["body"]
