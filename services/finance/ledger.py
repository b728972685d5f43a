"""The rules of the general ledger: periods, entries and the bank."""

from datetime import date
from decimal import Decimal

from mockcorp.errors import suggest
from mockcorp.kit import Conflict, Context, Invalid, Row
from mockcorp.services.finance import postings
from mockcorp.services.finance.models import (
    ZERO,
    BankLine,
    Bill,
    Invoice,
    JournalEntry,
    LedgerAccount,
    Payment,
    PaymentKind,
    PaymentStatus,
    Period,
    PeriodStatus,
)
from mockcorp.services.finance.schemas import JournalLine
from mockcorp.text import fold


def period_of(ctx: Context, day: date) -> Period:
    period = ctx.first(Period, month=f"{day:%Y-%m}")
    if period is None:
        raise Conflict(f"The books have no period for {day:%Y-%m}.", "no_period")
    return period


def require_open(ctx: Context, day: date) -> None:
    if period_of(ctx, day).status == PeriodStatus.CLOSED:
        raise Conflict(f"{day} is in a closed period.", "period_closed")


def rate_on(ctx: Context, day: date, currency: str) -> Decimal:
    rates = postings.rates(period_of(ctx, day))
    if currency not in rates:
        raise Invalid("currency", f"there is no rate for {currency}; use {', '.join(rates)}")
    return rates[currency]


def account(ctx: Context, code: str, field: str = "ledger_code") -> LedgerAccount:
    found = ctx.first(LedgerAccount, code=code)
    if found is None:
        codes = ", ".join(known.code for known in ctx.all(LedgerAccount))
        raise Invalid(field, f"no ledger account has the code {code[:20]!r}; choose from {codes}")
    return found


def bank_code(ctx: Context, currency: str) -> str:
    bank = ctx.first(LedgerAccount, bank_currency=currency)
    if bank is None:
        raise Invalid("currency", f"the company has no bank account in {currency}")
    return bank.code


def department(ctx: Context, name: str | None, field: str = "department") -> str | None:
    """The directory's spelling of a department."""
    if name is None:
        return None
    known: dict[str, str] = {
        fold(person["department"]): person["department"] for person in ctx.find("directory.people")
    }
    if fold(name) not in known:
        raise Invalid(field, f"no department has that name; {suggest(name, [*known.values()])}")
    return known[fold(name)]


def post(
    ctx: Context, day: date, memo: str, lines: list[Row], **origin: str | None
) -> JournalEntry:
    require_open(ctx, day)
    total = postings.debits(lines)
    return ctx.add(
        JournalEntry(
            posted_on=day, memo=memo, lines=lines, total=total, posted_by=ctx.actor.id, **origin
        )
    )


def post_for(ctx: Context, source_id: str, day: date, memo: str, lines: list[Row]) -> None:
    """Post what follows from a document."""
    with ctx.derived():
        post(ctx, day, memo, lines, source_id=source_id)


def unpost(ctx: Context, source_id: str) -> None:
    """Reverse the entry with which a document entered the books, if it ever did."""
    if entry := ctx.first(JournalEntry, source_id=source_id):
        day, lines = max(ctx.today, entry.posted_on), postings.flipped(entry.lines)
        with ctx.derived():
            post(ctx, day, f"Void of {source_id}", lines, source_id=source_id, reverses_id=entry.id)


def manual_lines(ctx: Context, given: list[JournalLine]) -> list[Row]:
    named = dict.fromkeys(item.department for item in given)
    departments = {name: department(ctx, name, "lines") for name in named}
    lines = []
    for number, item in enumerate(given):
        if (item.debit is None) == (item.credit is None):
            raise Invalid(f"lines[{number}]", "give either a debit or a credit")
        target = account(ctx, item.ledger_code, f"lines[{number}].ledger_code")
        if target.control:
            problem = f"{target.name} takes postings only from invoices, bills and payments."
            raise Conflict(problem, "control_account")
        amount = (item.debit or ZERO) - (item.credit or ZERO)
        lines.append(postings.line(target.code, amount, departments[item.department]))
    debits, credits = postings.debits(lines), postings.debits(postings.flipped(lines))
    if debits != credits:
        raise Invalid("lines", f"debits of {debits} must equal credits of {credits}", "unbalanced")
    return lines


def require_manual(entry: JournalEntry) -> None:
    if entry.source_id:
        problem = f"{entry.id} belongs to {entry.source_id}; work on that document instead."
        raise Conflict(problem, "not_manual")


def require_unreversed(ctx: Context, entry: JournalEntry) -> None:
    if reversal := ctx.first(JournalEntry, reverses_id=entry.id):
        raise Conflict(f"{entry.id} was reversed by {reversal.id}.", "already_reversed")


def require_unmatched(ctx: Context, record: Payment | JournalEntry, currency: str = "") -> None:
    """Refuse what a bank line already matches, in any bank account or in that of `currency`."""
    matches = (BankLine.payment_id == record.id) | (BankLine.entry_id == record.id)
    for bank_line in ctx.all(BankLine, matches):
        if currency in ("", bank_line.currency):
            problem = f"{record.id} is matched to {bank_line.id}; clear that match first."
            raise Conflict(problem, "already_reconciled")


def require_payment_fits(bank_line: BankLine, payment: Payment) -> None:
    if payment.kind == PaymentKind.CREDIT_NOTE or payment.status == PaymentStatus.VOID:
        raise Conflict(f"{payment.id} moved no money.", "no_money_moved")
    moved = payment.amount if payment.kind == PaymentKind.RECEIPT else -payment.amount
    if (moved, payment.currency) != (bank_line.amount, bank_line.currency):
        raise Conflict(
            f"{payment.id} moved {moved} {payment.currency}, "
            f"but the bank shows {bank_line.amount} {bank_line.currency}.",
            "amount_mismatch",
        )


def require_entry_fits(ctx: Context, bank_line: BankLine, entry: JournalEntry) -> None:
    # A payment is matched as itself, but an expense report has only its entry.
    if (entry.source_id or "").partition("-")[0] in (Invoice.prefix, Bill.prefix, Payment.prefix):
        require_manual(entry)
    require_unreversed(ctx, entry)
    code = bank_code(ctx, bank_line.currency)
    moved = sum((postings.net(item) for item in entry.lines if item["ledger_code"] == code), ZERO)
    rate = rate_on(ctx, bank_line.booked_on, bank_line.currency)
    if moved != (shown := postings.converted(bank_line.amount, rate)):
        raise Conflict(
            f"{entry.id} moves {moved} on account {code}, "
            f"but the bank line is worth {shown} {ctx.company['currency']}.",
            "amount_mismatch",
        )


def require_closable(ctx: Context, period: Period) -> None:
    if period.status == PeriodStatus.CLOSED:
        raise Conflict(f"{period.month} is already closed.", "period_closed")
    if period.month >= f"{ctx.today:%Y-%m}":
        raise Conflict(f"{period.month} has not ended yet.", "period_running")
    if earlier := ctx.first(
        Period, Period.status == PeriodStatus.OPEN, Period.month < period.month
    ):
        raise Conflict(f"Close {earlier.month} first.", "earlier_period_open")
    loose = ctx.all(BankLine, BankLine.payment_id.is_(None), BankLine.entry_id.is_(None))
    if ids := [item.id for item in loose if f"{item.booked_on:%Y-%m}" == period.month]:
        raise Conflict(f"Reconcile the bank first: {', '.join(ids[:20])}.", "bank_unreconciled")


def require_reopenable(ctx: Context, period: Period) -> None:
    if period.status == PeriodStatus.OPEN:
        raise Conflict(f"{period.month} is already open.", "period_open")
    later = (Period.status == PeriodStatus.CLOSED, Period.month > period.month)
    if last := ctx.first(Period, *later, order=[Period.month.desc()]):
        raise Conflict(f"Reopen {last.month} first.", "later_period_closed")
