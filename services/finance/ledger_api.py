"""The operations of the general ledger, the bank and budgets."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from mockcorp.kit import (
    Condition,
    Conflict,
    Context,
    Day,
    Invalid,
    Line,
    Page,
    Paging,
    Row,
    page_of,
)
from mockcorp.services.finance import ledger, postings, reports
from mockcorp.services.finance.api import FINANCE, service
from mockcorp.services.finance.models import (
    ZERO,
    BankLine,
    Budget,
    JournalEntry,
    Payment,
    Period,
    PeriodStatus,
)
from mockcorp.services.finance.schemas import JournalLine, LedgerBalance


@service.get("/ledger-accounts", roles=FINANCE, slow=True)
def list_ledger_accounts(
    ctx: Context, paging: Paging, posted_from: Day | None = None, posted_to: Day | None = None
) -> Page[LedgerBalance]:
    """The chart of accounts with its trial balance, in the company's currency.

    A credit balance is negative. Only invoices, bills and payments post to `control` accounts.

    Args:
        posted_from: Count only entries from this date, inclusive.
        posted_to: Count only entries up to this date, inclusive.
    """
    return page_of(ctx, reports.trial_balance(ctx, posted_from, posted_to), paging)


def ledger_code(ctx: Context, value: Line) -> Condition:
    """Only entries with a line on this ledger account, such as 6100."""
    return reports.touches(ledger.account(ctx, value).code)


def manual(ctx: Context, value: bool) -> Condition:
    """Whether it was entered by hand, with no document behind it."""
    return JournalEntry.source_id.is_(None) if value else JournalEntry.source_id.is_not(None)


service.resource(JournalEntry, "/journal-entries", roles=FINANCE).list(
    "List journal entries with their lines.",
    filters=["posted_on", ledger_code, manual, "source_id", "reverses_id", "total"],
    search=["memo"],
    sort="-posted_on",
)


@service.post("/journal-entries", roles=FINANCE, creates=True)
def post_journal_entry(
    ctx: Context,
    memo: Line,
    lines: Annotated[list[JournalLine], Field(min_length=2, max_length=100)],
    posted_on: Day | None = None,
) -> JournalEntry:
    """Post a manual entry in an open period. It can be reversed, but never edited or deleted.

    Args:
        lines: Each has a debit or a credit, in the company's currency. They must balance.
        posted_on: Defaults to today.
    """
    return ledger.post(ctx, posted_on or ctx.today, memo, ledger.manual_lines(ctx, lines))


@service.post("/journal-entries/{entry_id}/reverse", roles=FINANCE, creates=True)
def reverse_journal_entry(
    ctx: Context, entry_id: str, posted_on: Day | None = None, memo: Line | None = None
) -> JournalEntry:
    """Undo a manual entry by posting its opposite.

    Args:
        posted_on: Defaults to today.
    """
    entry, day = ctx.get(JournalEntry, entry_id), posted_on or ctx.today
    ledger.require_manual(entry)
    ledger.require_unreversed(ctx, entry)
    ledger.require_unmatched(ctx, entry)
    if day < entry.posted_on:
        raise Invalid("posted_on", f"must not be before the entry's own date, {entry.posted_on}")
    lines = postings.flipped(entry.lines)
    return ledger.post(ctx, day, memo or f"Reversal of {entry.id}", lines, reverses_id=entry.id)


@service.on("expenses.report_reimbursed")
def post_reimbursement(ctx: Context, claim: Row) -> None:
    """The claimant is paid today, from the bank account in their own currency."""
    rate = ledger.rate_on(ctx, ctx.today, claim["currency"])
    lines = postings.reimburse(claim, rate, ledger.bank_code(ctx, claim["currency"]))
    ledger.post_for(ctx, claim["id"], ctx.today, postings.claim_memo(claim), lines)


def reconciled(ctx: Context, value: bool) -> Condition:
    """Whether it is matched to a payment or an entry."""
    matched = BankLine.payment_id.is_not(None) | BankLine.entry_id.is_not(None)
    return matched if value else ~matched


service.resource(BankLine, "/bank-lines", roles=FINANCE).list(
    "List the lines of the bank's statements.",
    filters=[reconciled, "currency", "booked_on", "amount", "payment_id"],
    search=["description"],
    sort="-booked_on",
)


@service.post("/bank-lines/{bank_line_id}/reconcile", roles=FINANCE)
def reconcile_bank_line(
    ctx: Context,
    bank_line_id: str,
    payment_id: str | None = None,
    entry_id: str | None = None,
    clear: bool = False,
) -> BankLine:
    """Match a bank line to a payment or an entry of the same amount, or clear its match.

    Args:
        entry_id: A manual entry or an expense report's, which moves the line's amount on that
            bank account at its month's rate.
        clear: Remove the present match.
    """
    bank_line = ctx.get(BankLine, bank_line_id)
    if [payment_id is not None, entry_id is not None, clear].count(True) != 1:
        raise Invalid("payment_id", "give exactly one of payment_id, entry_id and clear")
    ledger.require_open(ctx, bank_line.booked_on)
    match = bank_line.payment_id or bank_line.entry_id
    if clear and not match:
        raise Conflict(f"{bank_line.id} is not matched to anything.", "not_reconciled")
    if match and not clear:
        raise Conflict(f"{bank_line.id} is already matched to {match}.", "already_reconciled")
    if payment_id is not None:
        payment = ctx.get(Payment, payment_id)
        ledger.require_unmatched(ctx, payment)
        ledger.require_payment_fits(bank_line, payment)
    if entry_id is not None:
        entry = ctx.get(JournalEntry, entry_id)
        ledger.require_unmatched(ctx, entry, bank_line.currency)
        ledger.require_entry_fits(ctx, bank_line, entry)
    bank_line.payment_id, bank_line.entry_id = payment_id, entry_id
    return bank_line


service.resource(Period, "/periods", roles=FINANCE).list(
    "List the accounting months, each with its exchange rates.",
    filters=["month", "status"],
    search=["month"],
    sort="-month",
)


@service.post("/periods/{period_id}/close", roles={"finance_manager"})
def close_period(ctx: Context, period_id: str, reopen: bool = False) -> Period:
    """Close a past month to postings, once earlier months are closed and its bank is reconciled.

    Args:
        reopen: Open the latest closed month again instead.
    """
    period = ctx.get(Period, period_id)
    if reopen:
        ledger.require_reopenable(ctx, period)
        period.status, period.closed_by, period.closed_at = PeriodStatus.OPEN, None, None
    else:
        ledger.require_closable(ctx, period)
        period.status = PeriodStatus.CLOSED
        period.closed_by, period.closed_at = ctx.actor.id, ctx.now
    return period


service.resource(Budget, "/budgets", roles=FINANCE).list(
    "List each department's quarterly budgets by ledger account, with what has been spent.",
    filters=["department", "ledger_code", "starts_on", "owner_id"],
    search=["department", "ledger_code"],
    sort="-starts_on",
    slow=True,
)


@service.shows(Budget)
def actual(ctx: Context, budget: Budget) -> Decimal:
    """What has been posted to its account and department between its dates."""
    code = budget.ledger_code
    likely = reports.touches(code), reports.has_line_with("department", budget.department)
    lines = reports.posted_lines(ctx, budget.starts_on, budget.ends_on, *likely)
    own = (
        postings.net(posted)
        for posted in lines
        if (posted["ledger_code"], posted["department"]) == (code, budget.department)
    )
    return sum(own, ZERO)
