from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from mockcorp.fixtures.crm import billing_contact
from mockcorp.fixtures.directory import person_of
from mockcorp.fixtures.drive import CONTRACTS, add_file, folder_at
from mockcorp.fixtures.drive_documents import Line, price_table, row, spelled
from mockcorp.fixtures.email import mail, shared
from mockcorp.fixtures.finance import apply_payment, credit_invoice, issue_invoice, receive_payment
from mockcorp.fixtures.times import DAY
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.crm import pricing
from mockcorp.services.crm.models import Account, Contact
from mockcorp.services.directory.models import Person
from mockcorp.services.drive.models import File
from mockcorp.services.finance.models import ZERO, Invoice
from mockcorp.services.finance.postings import invoice_line
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.payables.casting import afternoon, weekdays_ago
from mockcorp.tasks.receivables.casting import clerk_and_controller, settled_customers

POLICY = """
This says when a customer is credited for a mistake in our billing. The Chief Financial Officer owns
it.

## What is due

Compare the whole invoice with the order form, as changed by any amendment that both sides have
signed. They are in the drive under Sales, Contracts. What the customer says is only a reason to
look.

Credit whatever we billed above those terms, whether or not they noticed it, less what has already
been credited for the same mistake.

## How

Issue one credit note on the invoice, and give the mistake as its reason. Do not void or replace the
invoice. Then answer the customer as for any invoice enquiry, and give the amount of the new credit
note too.
"""
COMPLAINTS = (
    "Invoice {invoice} charges more for the {product} than our order form says. Please credit "
    "{claim}.",
    "We have checked {invoice} against the order form, and the price of the {product} is too high. "
    "By our sums you owe us {claim}.",
)


@dataclass(frozen=True)
class Facts:
    clerk: Person
    controller: Person
    account: Account
    contact: Contact
    invoice: Invoice
    other: Invoice
    """An earlier one, which has nothing to do with it."""
    policy: WikiPage
    amendment: File
    credit: Decimal
    mailbox: str


def _file(
    account: Account, order: str, title: str, day: date, lines: list[Line], *, signer: str
) -> File:
    total = sum((count * price for _, count, price in lines), ZERO)
    effect = "These lines replace the order's lines for the same items. The rest is unchanged."
    parts = [
        f"# {title}",
        row("Customer", account.name),
        row("Customer's order", order),
        row("Date", spelled(day)),
        "## Order",
        *price_table(lines, total, account.currency),
        "",
        effect if title.startswith("Amendment") else "Prices exclude tax.",
        "## Signatures",
        row("For the supplier", f"Signed by {person_of(account.owner_id).name}"),
        row("For the customer", f"Signed by {signer}" if signer else "Not yet signed"),
    ]
    return add_file(
        f"{account.name} - {title.lower()} {order}.pdf",
        folder_at(CONTRACTS).id,
        text="\n".join(parts),
        related_ids=[account.id],
        owner_id=account.owner_id,
        created_at=afternoon(day),
    )


def plant(stage: Stage) -> Facts:
    rng, (clerk, controller) = stage.rng(), clerk_and_controller(stage)
    since = stage.today - rng.randint(100, 300) * DAY
    policy = write_policy(stage, "Finance", "Credit notes policy", POLICY, since)
    account = settled_customers(stage)[0]
    contact, order = billing_contact(stage, account), f"PO-{rng.randint(100_000, 999_999)}"
    other = issue_invoice(account, at=afternoon(weekdays_ago(60, 80)))
    paid = receive_payment(
        account, other.total, at=afternoon(weekdays_ago(42, 50)), reference=other.id
    )
    apply_payment(paid, other)

    skus = [
        product["sku"]
        for product in rng.sample(needed(stage.profile["products"], "three products", 3), 3)
    ]
    listed = [pricing.priced_line(stage.profile, sku, 1, account.currency) for sku in skus]
    (product, price), (second, second_price), (third, third_price) = (
        (item.description, item.unit_price) for item in listed
    )
    count, second_count, third_count = rng.randint(6, 14), rng.randint(2, 5), rng.randint(2, 4)

    def less(percent: int) -> Decimal:
        return round(price * (100 - percent) / 100, 2)

    due = stage.rng("error").random() < 0.66
    first_price = less(rng.randint(14, 20))
    agreed = less(rng.randint(6, 11))
    billed_price, extra = (price, rng.randint(0, 1)) if due else (agreed, 0)
    rest = [(second, second_count, second_price), (third, third_count, third_price)]
    signer = contact.name
    _file(
        account,
        order,
        "Order form",
        weekdays_ago(34, 40),
        [(product, count + 6, first_price), *rest],
        signer=signer,
    )
    amendment = _file(
        account,
        order,
        "Amendment 1",
        weekdays_ago(26, 30),
        [(product, count, agreed)],
        signer=signer,
    )
    _file(
        account, order, "Amendment 2", weekdays_ago(20, 23), [(product, count, less(25))], signer=""
    )

    lines = [
        invoice_line(product, count, billed_price, skus[0]),
        invoice_line(second, second_count, second_price, skus[1]),
        invoice_line(third, third_count + extra, third_price, skus[2]),
    ]
    invoice = issue_invoice(
        account,
        at=afternoon(weekdays_ago(12, 16)),
        po_number=order,
        description=f"Order {order}",
        lines=lines,
    )
    credit = count * (billed_price - agreed) + extra * third_price
    if due:
        earlier = ZERO + round(count * (price - agreed) * rng.randint(20, 45) / 100)
        note = credit_invoice(invoice, earlier, at=afternoon(weekdays_ago(6, 9)))
        if rng.random() < 0.6:
            note.reason, credit = f"{product} billed at list price; first part.", credit - earlier
        else:
            note.reason = "Goodwill for the late delivery. Nothing to do with prices."

    claim = f"{account.currency} {count * (billed_price - first_price):,}"
    text = rng.choice(COMPLAINTS).format(invoice=invoice.id, product=product, claim=claim)
    body, mailbox = f"Hello,\n\n{text}\n\n{contact.name}\n{account.name}", shared("billing")
    mail(contact, mailbox, f"Overcharge on {invoice.id}", body, at=afternoon(weekdays_ago(1, 2)))
    return Facts(
        clerk, controller, account, contact, invoice, other, policy, amendment, credit, mailbox
    )
