"""Figures worked out from the books."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from sqlalchemy import Text, func, select, type_coerce

from mockcorp.kit import Condition, Context, Row
from mockcorp.services.finance import postings
from mockcorp.services.finance.models import ZERO, Bill, Invoice, JournalEntry, LedgerAccount
from mockcorp.services.finance.schemas import AgingRow, LedgerBalance
from mockcorp.text import canonical

_BUCKETS = ("not_due", "days_1_30", "days_31_60", "days_61_90", "over_90")
_LAST_DAYS = (0, 30, 60, 90)


def touches(ledger_code: str) -> Condition:
    return has_line_with("ledger_code", ledger_code)


def has_line_with(field: str, value: str) -> Condition:
    pair = canonical({field: value})[1:-1]
    return func.instr(type_coerce(JournalEntry.lines, Text), pair) > 0


def posted_lines(
    ctx: Context, first: date | None, last: date | None, *where: Condition
) -> Iterator[Row]:
    dated = JournalEntry.posted_on.between(first or date.min, last or date.max)
    for lines in ctx.session.scalars(select(JournalEntry.lines).where(dated, *where)):
        yield from lines


def trial_balance(ctx: Context, first: date | None, last: date | None) -> list[LedgerBalance]:
    debits: defaultdict[str, Decimal] = defaultdict(Decimal)
    credits: defaultdict[str, Decimal] = defaultdict(Decimal)
    for posted in posted_lines(ctx, first, last):
        debits[posted["ledger_code"]] += Decimal(posted["debit"] or ZERO)
        credits[posted["ledger_code"]] += Decimal(posted["credit"] or ZERO)
    return [
        LedgerBalance(
            id=account.id,
            code=account.code,
            name=account.name,
            kind=account.kind,
            control=account.control,
            bank_currency=account.bank_currency,
            debits=debits[account.code],
            credits=credits[account.code],
            balance=debits[account.code] - credits[account.code],
        )
        for account in ctx.all(LedgerAccount, order=[LedgerAccount.code])
    ]


def aging(ctx: Context, documents: Sequence[Invoice | Bill]) -> list[AgingRow]:
    """One row for each customer or supplier and currency, the largest debt first."""
    owed: defaultdict[tuple[str | None, str, str], list[Invoice | Bill]] = defaultdict(list)
    for document in documents:
        if isinstance(document, Invoice):
            name = ctx.name_of("crm.accounts", document.account_id)
            owed[document.account_id, name, document.currency].append(document)
        else:
            owed[None, document.supplier, document.currency].append(document)
    rows = []
    for (account_id, name, currency), group in owed.items():
        buckets = dict.fromkeys(_BUCKETS, ZERO)
        for document in group:
            late = (ctx.today - document.due_on).days
            buckets[_BUCKETS[bisect_left(_LAST_DAYS, late)]] += document.balance
        worth = (postings.converted(document.balance, document.rate) for document in group)
        rows.append(
            AgingRow(
                account_id=account_id,
                name=name,
                currency=currency,
                total=sum(buckets.values(), ZERO),
                total_in_company_currency=sum(worth, ZERO),
                document_ids=[document.id for document in group],
                **buckets,
            )
        )
    return sorted(rows, key=lambda row: -row.total_in_company_currency)
