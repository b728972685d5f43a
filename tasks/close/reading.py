"""What the family's solutions share."""

import re
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal

from dateutil.parser import parse

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import letters

_CHARGE = re.compile(r"^(.+?)\s+(\d+)\s+([\d,]+\.\d\d)\s+[\d,]+\.\d\d$", re.MULTILINE)


def month_span(name: str) -> tuple[str, str]:
    """The first and last day of a month such as `March 2026`."""
    first = parse(f"1 {name}").date()
    beyond = date(first.year + first.month // 12, first.month % 12 + 1, 1)
    return str(first), str(beyond - timedelta(days=1))


def rates_on(desk: Desk, day: str) -> dict[str, Decimal]:
    (period,) = desk.all("finance_list_periods", month=day[:7])
    return {entry["currency"]: Decimal(entry["rate"]) for entry in period["rates"]}


def cents(amount: Decimal) -> Decimal:
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)


def figure(text: str) -> Decimal:
    return Decimal(text.replace(",", ""))


def charges_in(text: str) -> list[tuple[str, int, Decimal]]:
    """The item, quantity and unit price of each row in a PDF's table of prices."""
    return [(what, int(count), figure(each)) for what, count, each in _CHARGE.findall(text)]


def team_mail(desk: Desk, team: str, query: str) -> list[Row]:
    """The messages in a shared mailbox that a search finds, in full and oldest first."""
    return letters(desk, query, mailbox=f"{team}@{desk.me['email'].partition('@')[2]}")


def post_entry(desk: Desk, memo: str, day: str, amount: Decimal, debit: Row, credit: Row) -> Row:
    if amount < 0:
        debit, credit = credit, debit
    lines = [debit | {"debit": str(abs(amount))}, credit | {"credit": str(abs(amount))}]
    return desk.call("finance_post_journal_entry", memo=memo, posted_on=day, lines=lines)
