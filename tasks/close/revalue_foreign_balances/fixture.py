from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from mockcorp.fixtures.drive import add_file, folder_at
from mockcorp.fixtures.drive_documents import row, spelled
from mockcorp.fixtures.email import mail, shared
from mockcorp.fixtures.finance_ledger import MONTH, home_currency, post_entry, rate_on
from mockcorp.services.directory.models import Person
from mockcorp.services.email.models import Message
from mockcorp.services.finance.models import ZERO, BankLine, JournalEntry, LedgerAccount
from mockcorp.services.finance.postings import EXCHANGE, converted, line, net
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import Lacking
from mockcorp.tasks.close.casting import (
    Month,
    accountant_and_controller,
    finance_policy,
    month_to_close,
)

BANK = "Fairhaven Bank <treasury.desk@fairhaven-bank.example>"
POLICY = """
This says how money in foreign currencies is revalued. The Chief Financial Officer owns it.
Documents keep the month's rate, so invoices and bills are never revalued.

## The amount

Take each bank account in a foreign currency. Multiply the closing balance on the bank's statement
for the month by the bank's closing rate for the month's last day, to the nearest cent. The
difference between that and the account's balance in the ledger at the end of that day is the gain
or loss.

Statements are filed in the drive under Finance, Bank statements. The bank sends its closing rates
to {payables}. They are used for nothing else.

## The entry

Post one entry for each account, dated the last day of the month, with two lines and no department:
the bank account, and 7900. Do not reverse it in the next month.

A revaluation that turns out wrong is not topped up. Reverse it on its own date, and post the right
one.
"""
CORRECTIONS = (
    "One figure in our notice for {day} was mistyped. The closing rate for {currency} is {rate}.",
    "Please note a correction for {day}: the closing rate for {currency} should have read {rate}.",
)


@dataclass(frozen=True)
class Facts:
    accountant: Person
    controller: Person
    month: Month
    policy: WikiPage
    gains: dict[str, Decimal]
    """By ledger code, what is still to be posted."""
    standing: Decimal
    """The Controller's own entry, if that was right."""
    hasty: JournalEntry | None
    correction: Message


def plant(stage: Stage) -> Facts:
    rng, month, home = stage.rng(), month_to_close(stage), home_currency()
    accountant, controller = accountant_and_controller(stage)
    text, age = POLICY.format(payables=shared("payables")), (stage.today - month.last).days + 5
    policy = finance_policy(stage, "Currency revaluation policy", text, age)
    banks = [a for a in stage.all(LedgerAccount) if a.bank_currency not in (None, home)]
    codes = {str(account.bank_currency): account.code for account in banks}
    if not codes:
        raise Lacking("an office in another currency")

    def closing_rate(currency: str, least: int, most: int) -> Decimal:
        usual = rate_on(month.last, currency)
        drift = Decimal(rng.choice([-1, 1]) * rng.randint(least, most)) / 10_000
        return (usual * (1 + drift)).quantize(usual)

    earlier = Month(month.first - MONTH)
    _send_rates(earlier.last, {c: closing_rate(c, 30, 300) for c in codes}, earlier.moment(33, 34))
    announced = {currency: closing_rate(currency, 30, 150) for currency in codes}
    _send_rates(month.last, announced, month.moment(33, 33))
    mistyped = rng.choice(list(codes))
    rates = announced | {mistyped: closing_rate(mistyped, 170, 300)}
    words = {"day": spelled(month.last), "currency": mistyped, "rate": rates[mistyped]}
    correction = mail(
        BANK,
        shared("payables"),
        rng.choice(["Our recent notice", "With apologies from the treasury desk"]),
        f"Dear customer,\n\n{rng.choice(CORRECTIONS).format(**words)}\n\nTreasury desk",
        at=month.moment(39, 41),
    )

    held, books = {}, {}
    for currency, code in codes.items():
        _file_statement(stage, earlier, currency, accountant)
        held[currency] = _file_statement(stage, month, currency, accountant)
        entries = (e for e in stage.all(JournalEntry) if e.posted_on <= month.last)
        posted = (item for e in entries for item in e.lines if item["ledger_code"] == code)
        books[currency] = sum(map(net, posted), ZERO)
    gains = {codes[c]: converted(held[c], rates[c]) - books[c] for c in codes}

    begun = mistyped if rng.random() < 0.65 else rng.choice(list(codes))
    amount = converted(held[begun], announced[begun]) - books[begun]
    entry = post_entry(
        f"Revaluation of the {begun} account, {month.name}",
        [line(codes[begun], amount), line(EXCHANGE, -amount)],
        at=month.moment(36, 36),
        by=controller,
        posted_on=month.last,
    )
    hasty = entry if begun == mistyped else None
    standing = ZERO if hasty else gains.pop(codes[begun])
    return Facts(accountant, controller, month, policy, gains, standing, hasty, correction)


def _send_rates(day: date, rates: dict[str, Decimal], when: datetime) -> None:
    table = "\n".join(f"1 {name} = {rate} {home_currency()}" for name, rate in rates.items())
    body = f"Dear customer,\n\nOur closing rates were:\n\n{table}\n\nTreasury desk"
    mail(BANK, shared("payables"), f"Closing rates for {spelled(day)}", body, at=when)


def _file_statement(stage: Stage, month: Month, currency: str, by: Person) -> Decimal:
    """Returns its closing balance."""
    lines = [b for b in stage.all(BankLine, currency=currency) if b.booked_on <= month.last]
    moved = [booked.amount for booked in lines if booked.booked_on >= month.first]
    closing = sum((booked.amount for booked in lines), ZERO)
    figures = {
        "Opening balance": closing - sum(moved),
        "Paid in": sum(amount for amount in moved if amount > 0),
        "Paid out": -sum(amount for amount in moved if amount < 0),
        "Closing balance": closing,
    }
    parts = [
        "# Fairhaven Bank",
        row("Customer", stage.profile["name"]),
        row("Account", f"{currency} current account"),
        row("Period", f"{spelled(month.first)} to {spelled(month.last)}"),
        "## Summary of statement",
        *(row(label, f"{amount:,.2f}") for label, amount in figures.items()),
    ]
    add_file(
        f"Statement {currency} {month.first:%Y-%m}.pdf",
        folder_at("/Finance/Bank statements").id,
        text="\n".join(parts),
        owner_id=by.id,
        created_at=month.moment(33, 34),
    )
    return closing
