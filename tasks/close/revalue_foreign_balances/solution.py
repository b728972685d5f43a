import re
from datetime import date
from decimal import Decimal

from mockcorp.taskkit import Desk
from mockcorp.tasks.close.reading import cents, figure, month_span, post_entry, rates_on, team_mail
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "first_notice": "Misses the bank's correction of one rate.",
    "months_rate": "Revalues at the accounting month's rates.",
    "todays_books": "Compares the statement with the ledger as it stands today.",
    "tops_up": "Posts only the difference from the entry that used the wrong rate.",
}
OCCASIONAL = {"tops_up"}


def solve(desk: Desk) -> None:
    (exchange,) = re.findall(r"and\s(\d{4})", read_page(desk, "Currency revaluation policy"))
    _, last = month_span(desk.params["month.name"])
    rates, total = _closing_rates(desk, last), Decimal(0)
    until = None if desk.slips("todays_books") else last
    begun = desk.all("finance_list_journal_entries", q="Revaluation", posted_from=last)
    for account in desk.all("finance_list_ledger_accounts", posted_to=until):
        if (currency := account["bank_currency"]) not in rates:
            continue
        missing = cents(_held(desk, currency, last) * rates[currency]) - Decimal(account["balance"])
        for entry in begun:
            for item in (i for i in entry["lines"] if i["ledger_code"] == account["code"]):
                posted = Decimal(item["debit"] or 0) - Decimal(item["credit"] or 0)
                if missing and not desk.slips("tops_up"):
                    desk.call("finance_reverse_journal_entry", entry_id=entry["id"], posted_on=last)
                    missing += posted
                else:
                    total += posted
        if missing:
            sides = {"ledger_code": account["code"]}, {"ledger_code": exchange}
            post_entry(desk, f"Revaluation, {currency}", last, missing, *sides)
            total += missing
    desk.finish(gain=str(total))


def _closing_rates(desk: Desk, last: str) -> dict[str, Decimal]:
    day = date.fromisoformat(last)
    rates: dict[str, str] = {}
    for letter in team_mail(desk, "payables", f'"{day.day} {day:%B %Y}" "closing rate"'):
        rates |= dict(re.findall(r"1 (\w{3}) = ([\d.]+)", letter["body"]))
        if not desk.slips("first_notice"):
            rates |= dict(re.findall(r"rate for (\w{3}) \D+(\d+\.\d+)", letter["body"]))
    usual = rates_on(desk, last) if desk.slips("months_rate") else {}
    return {currency: usual.get(currency, Decimal(rate)) for currency, rate in rates.items()}


def _held(desk: Desk, currency: str, last: str) -> Decimal:
    (statement,) = desk.all("drive_list_files", q=f"Statement {currency} {last[:7]}")
    text = desk.call("drive_extract_text", file_id=statement["id"])["text"]
    return figure(re.findall(r"Closing balance\s+(-?[\d,.]+)", text)[0])
