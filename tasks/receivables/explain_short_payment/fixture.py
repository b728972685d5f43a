from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from mockcorp.fixtures.crm import ActivityFactory, billing_contact
from mockcorp.fixtures.desks import at_their_desks
from mockcorp.fixtures.directory import staff
from mockcorp.fixtures.email import shared
from mockcorp.fixtures.finance import (
    PaymentFactory,
    apply_payment,
    issue_invoice,
    receive_payment,
)
from mockcorp.fixtures.finance_ledger import bank_code, post_entry, some_money
from mockcorp.fixtures.times import DAY
from mockcorp.fixtures.wiki import write_policy
from mockcorp.grading import writing
from mockcorp.services.crm.models import Account
from mockcorp.services.directory.models import Person
from mockcorp.services.finance import postings
from mockcorp.services.finance.models import ZERO, Invoice, Payment, PaymentKind
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.payables.casting import afternoon, weekdays_ago
from mockcorp.tasks.receivables.casting import clerk_and_controller, settled_customers

POLICY = """
This says what we do when a customer pays part of an invoice and does not say why. The Chief
Financial Officer owns it.

## Finding out

Do not write to the customer, and do not guess. Email the account's owner in the CRM, giving the
invoice number. They ring the customer, and usually have the whole story within two hours.

## Each deduction

- **A credit note of ours.** Apply what is left of that note, and of no other, to the invoice.
  Anything more that they took for it is to be collected.
- **Goods or work that they say was faulty or never came.** That is contested, at the invoice's
  price. Mark the invoice as disputed.
- **Anything else,** such as bank charges or a discount that is not on the invoice, is to be
  collected, whoever may have promised it.

Issue no credit and write nothing off: that is a Controller's decision. Collecting is left to the
next collections run.
"""
FAULTS = (
    "They held back the price of {count} of the units billed, which they say were no good.",
    "They say that {count} of the units on the invoice never came, and did not pay for those.",
)


@dataclass(frozen=True)
class Facts:
    clerk: Person
    controller: Person
    owner: Person
    account: Account
    invoice: Invoice
    note: Payment
    policy: WikiPage
    mailbox: str
    contested: Decimal
    to_collect: Decimal


def _paid_then_credited(account: Account, by: Person, ago: int) -> Payment:
    """A credit note on an invoice that was already paid, so that all of it is unapplied."""
    invoice = issue_invoice(account, at=afternoon(weekdays_ago(ago + 22, ago + 28)))
    when = afternoon(weekdays_ago(ago + 5, ago + 9))
    apply_payment(receive_payment(account, invoice.total, at=when, reference=invoice.id), invoice)
    when = afternoon(weekdays_ago(ago, ago + 3))
    note: Payment = PaymentFactory.create(
        kind=PaymentKind.CREDIT_NOTE,
        account_id=account.id,
        invoice_id=invoice.id,
        amount=min(some_money("credits", 150, 420, account.currency), round(invoice.total / 2, 2)),
        rate=invoice.rate,
        reason="Goodwill for a late delivery.",
        created_at=when,
    )
    lines = postings.receive(note, bank_code(note.currency))
    post_entry(postings.memo(note), lines, at=when, by=by, source_id=note.id)
    return note


def plant(stage: Stage) -> Facts:
    rng, (clerk, controller) = stage.rng(), clerk_and_controller(stage)
    since = stage.today - rng.randint(100, 300) * DAY
    policy = write_policy(stage, "Finance", "Short payments policy", POLICY, since)
    customers = settled_customers(stage)
    owners = {account.owner_id for account in customers}
    sellers = [person for person in staff(stage) if person.id in owners]
    (owner,) = at_their_desks(stage, sellers, 1)
    account = next(found for found in customers if found.owner_id == owner.id)
    note = rng.choice([_paid_then_credited(account, clerk, ago) for ago in (28, 36)])

    price, count = (
        ZERO + round(some_money("prices", 280, 640, account.currency)),
        rng.randint(14, 30),
    )
    invoice = issue_invoice(
        account,
        at=afternoon(weekdays_ago(14, 19)),
        description="Replacement parts",
        lines=[postings.invoice_line("Replacement mounting kit", count, price)],
    )
    faulty = rng.choice([0, 1, 2, 3, 4])
    percent, fee = rng.choice([2, 3]), some_money("fees", 15, 45, account.currency)
    discount = invoice.total * percent / 100
    excess = rng.choice([ZERO, ZERO + rng.randint(2, 9) * 10])
    short = note.amount + excess + faulty * price + discount + fee
    when = afternoon(weekdays_ago(2, 4))
    apply_payment(
        receive_payment(account, invoice.total - short, at=when, reference=invoice.id), invoice
    )

    contact = billing_contact(stage, account)
    ActivityFactory.create(
        account_id=account.id,
        subject="Asked about paying early",
        body=f"{contact.name} asked for {percent}% off for prompt payment. Said it should be fine.",
        created_at=afternoon(weekdays_ago(8, 11)),
    )
    first = (
        f"I spoke to {contact.name}. They took {note.amount + excess} off for our credit note on "
        f"{note.invoice_id}, and their bank kept {fee}. That is not all of it: they are asking "
        "their site about the rest, and I will write again when I hear."
    )
    fault = rng.choice(FAULTS).format(count=faulty) if faulty else "The goods were all fine."
    second = f"Now I have the rest. {fault} They also took the {percent}% that I had promised them."
    asked, minutes = writing("email.messages", reaching=owner.email), rng.randint(12, 30)
    for body, delay in ((first, 0), (second, rng.randint(25, 60))):
        stage.schedule(
            actor=owner.id,
            tool="email_reply_to_message",
            # The question may have come from the team's mailbox.
            args={
                "message_id": "{trigger.id}",
                "to": ["{trigger.sender}", clerk.email],
                "body": body,
            },
            after=asked,
            delay=timedelta(minutes=minutes + delay),
        )
    return Facts(
        clerk=clerk,
        controller=controller,
        owner=owner,
        account=account,
        invoice=invoice,
        note=note,
        policy=policy,
        mailbox=shared("billing"),
        contested=faulty * price,
        to_collect=excess + discount + fee,
    )
