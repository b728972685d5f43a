from dataclasses import dataclass, field
from decimal import Decimal

from mockcorp.fixtures.crm import billing_contact
from mockcorp.fixtures.drive_documents import spelled
from mockcorp.fixtures.email import mail, shared
from mockcorp.fixtures.finance import apply_payment, issue_invoice, receive_payment
from mockcorp.fixtures.finance_ledger import (
    bank_code,
    home_currency,
    post_entry,
    rate_on,
    show_at_bank,
    some_money,
)
from mockcorp.fixtures.times import DAY
from mockcorp.services.crm.models import Account
from mockcorp.services.directory.models import Person
from mockcorp.services.finance.models import BankLine, Invoice, LedgerAccount
from mockcorp.services.finance.postings import converted, line
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import Lacking
from mockcorp.tasks.close.casting import (
    Month,
    accountant_and_controller,
    finance_policy,
    month_to_close,
)
from mockcorp.tasks.receivables.casting import settled_customers

COST, RECOVERABLE = "7800", "1300"
POLICY = """
This says how a month's bank statements are reconciled. The Chief Financial Officer owns it.

## Matching

Match each line to the payment or entry that it really is. An equal amount is not enough: the payer
and the reference must agree too. Book nothing that a colleague has booked already.

## Charges that are not in the books

Post one entry for each line, dated the day that the bank took it, with two lines and no department:
debit 7800 and credit that bank account. Convert at the rate of the line's month.

A charge that the bank has agreed in writing to refund is no cost of ours, so debit 1300 instead.
Having asked for a refund is not enough. The bank writes to {payables}.

## Receipts that are not in the books

Record the receipt for the customer whose invoice it pays, dated the day that the bank booked it and
with the transfer's reference. Where someone else paid for them, the remittance advice at {billing}
says for whom. Leave the receipt unapplied: Receivables applies it.
"""
FEES = ("WIRE FEE", "CUSTODY FEE", "AUDIT LETTER FEE", "TOKEN FEE", "TRACE FEE", "RECALL FEE")
AGENTS = ("Northgate Treasury Services", "Albion Shared Services", "Meridian Payment Centre")
BANK = "Fairhaven Bank <business.service@fairhaven-bank.example>"
AGREED = (
    "You are right, and I apologise. We will refund it with next quarter's statement.",
    "Your tariff does not carry this charge. We will refund it within sixty days.",
)
REFUSED = (
    "We have considered your request for a refund. The charge is in your tariff, and it stands.",
    "I am sorry, but no refund is due: the service was ordered from your side.",
)


@dataclass(frozen=True)
class Charge:
    line: BankLine
    ledger_code: str
    bank_code: str
    worth: Decimal


@dataclass
class Facts:
    accountant: Person
    controller: Person
    month: Month
    policy: WikiPage
    matches: dict[str, dict[str, str]] = field(default_factory=dict)
    """By bank line, what it is to be matched to."""
    charges: list[Charge] = field(default_factory=list)
    unrecorded: list[tuple[BankLine, Invoice, str]] = field(default_factory=list)
    """Each with the invoice that it pays, and the transfer's reference."""

    def unmatch(self, booked: BankLine) -> None:
        name = "payment_id" if booked.payment_id else "entry_id"
        self.matches[booked.id] = {name: getattr(booked, name)}
        booked.payment_id = booked.entry_id = None

    def charge(self, booked: BankLine, code: str = COST) -> None:
        worth = converted(-booked.amount, rate_on(booked.booked_on, booked.currency))
        self.charges.append(Charge(booked, code, bank_code(booked.currency), worth))


def plant(stage: Stage) -> Facts:
    rng, month = stage.rng(), month_to_close(stage)
    text = POLICY.format(payables=shared("payables"), billing=shared("billing"))
    policy = finance_policy(stage, "Bank reconciliation policy", text)
    facts = Facts(*accountant_and_controller(stage), month, policy)
    lines = [b for b in stage.all(BankLine) if month.first <= b.booked_on <= month.last]
    for booked in lines:
        if booked.description == "SERVICE CHARGE" and not booked.entry_id:
            facts.charge(booked)
        elif not (booked.payment_id or booked.entry_id):
            raise Lacking("a date late enough in the month for the last one to be reconciled")
    paid = [booked for booked in lines if booked.payment_id]
    unique = [b for b in paid if sum(b.amount == other.amount for other in lines) == 1]
    for booked in rng.sample(unique, min(len(unique), rng.randint(2, 4))):
        facts.unmatch(booked)
    _plant_equal_receipts(stage, facts)
    _plant_charges(stage, facts)
    return facts


def _plant_equal_receipts(stage: Stage, facts: Facts) -> None:
    """Three customers pay the same sum. Two receipts are recorded, and cleared out of turn."""
    rng, month, customers = stage.rng(), facts.month, settled_customers(stage)
    groups = ([a for a in customers if a.currency == first.currency] for first in customers)
    early, late, absent = next(group for group in groups if len(group) >= 3)[:3]
    order = issue_invoice(absent, at=month.moment(9, 11))
    first_at = month.moment(15, 17)

    def reference() -> str:
        return f"TRF{rng.randint(100_000, 999_999)}"

    def pays(account: Account, paid_on: int, clears_on: int) -> None:
        same = {"lines": order.lines, "description": "Order of " + order.lines[0]["description"]}
        invoice = issue_invoice(account, at=month.moment(4, 10), **same)
        when = month.moment(paid_on, paid_on + 1)
        receipt = receive_payment(account, order.total, at=when, reference=reference())
        apply_payment(receipt, invoice)
        booked = stage.one(BankLine, payment_id=receipt.id)
        booked.booked_on = max(when, month.moment(clears_on, clears_on)).date()
        facts.unmatch(booked)

    pays(early, 15, 26)
    pays(late, 21, 22)
    agent, transfer = rng.choice(AGENTS), reference()
    booked = show_at_bank(f"{agent.upper()} {transfer}", order.total, order.currency, at=first_at)
    facts.unrecorded.append((booked, order, transfer))
    contact = billing_contact(stage, absent)
    advice = (
        f"Hello,\n\n{agent} now makes our payments. Their transfer {transfer} of "
        f"{order.currency} {order.total:,} is for your invoice {order.id}.\n\n{contact.name}"
    )
    mail(contact, shared("billing"), "Remittance advice", advice, at=first_at)


def _plant_charges(stage: Stage, facts: Facts) -> None:
    rng, month, home = stage.rng(), facts.month, home_currency()
    held = [a.bank_currency for a in stage.all(LedgerAccount) if a.bank_currency]
    foreign, labels = [name for name in held if name != home] or held, rng.sample(FEES, len(FEES))

    def fee(currency: str, least: int = 15, most: int = 90) -> BankLine:
        amount = -some_money("fees", least, most, currency)
        return show_at_bank(labels.pop(), amount, currency, at=month.moment(3, 20))

    for _ in range(rng.randint(1, 2)):
        facts.charge(fee(rng.choice(foreign)))

    booked = fee(home, 95, 125)
    entry = post_entry(
        f"Bank's {booked.description.lower()}",
        [line(COST, -booked.amount), line(bank_code(home), booked.amount)],
        at=booked.created_at + DAY,
        by=facts.controller,
        posted_on=booked.booked_on,
    )
    facts.matches[booked.id] = {"entry_id": entry.id}

    for code, answers in ((RECOVERABLE, AGREED), (COST, REFUSED)):
        queried = fee(rng.choice(held), 280, 700)
        facts.charge(queried, code)
        question = mail(
            shared("payables"),
            BANK,
            f"{queried.description.capitalize()} of {spelled(queried.booked_on)}",
            f"You took {queried.currency} {-queried.amount} for this. Please refund it.",
            at=month.moment(23, 24),
            by=facts.controller,
        )
        mail(BANK, body=rng.choice(answers), reply_to=question, at=month.moment(28, 33))
