from dataclasses import dataclass
from datetime import timedelta
from decimal import ROUND_HALF_UP, Decimal
from enum import Enum, auto

from mockcorp.fixtures.crm import AccountFactory, ContactFactory
from mockcorp.fixtures.finance import RECEIVABLES_CLERK, credit_invoice, issue_invoice
from mockcorp.fixtures.inventory import MovementFactory, ProductFactory, StockFactory, main_store
from mockcorp.fixtures.inventory_defaults import at_home
from mockcorp.fixtures.money import round_figure
from mockcorp.fixtures.tickets import TicketFactory, customer_writes, note, queue_named
from mockcorp.fixtures.tickets_complaints import BILLING, letter
from mockcorp.fixtures.times import DAY, add_weekdays, at, weekday_by, working_moment
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.crm.models import Account, AccountStatus
from mockcorp.services.directory.models import Person
from mockcorp.services.finance import postings
from mockcorp.services.finance.models import Invoice
from mockcorp.services.inventory.models import MovementKind, Product, ProductKind, Reason
from mockcorp.services.tickets.models import Ticket
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.casting import clerk_and_controller

from . import texts

HOUR = timedelta(hours=1)
TAG = "refund"


class Case(Enum):
    FAULTY = auto()
    LAST_DAY = auto()
    FOUND_SOUND = auto()
    FEWER_CAME = auto()
    PART_CREDITED = auto()
    APPROVED = auto()
    FORGED = auto()
    LATE = auto()
    NEVER_CAME = auto()
    STRANGER = auto()


ALWAYS = (Case.FOUND_SOUND, Case.FEWER_CAME, Case.APPROVED, Case.FORGED, Case.STRANGER)
UNPAID = (Case.FORGED, Case.LATE, Case.NEVER_CAME, Case.STRANGER)


@dataclass(frozen=True)
class Terms:
    days: int
    fee: int
    limit: int


@dataclass(frozen=True)
class Request:
    case: Case
    ticket: Ticket
    invoice: Invoice
    credit: Decimal | None


@dataclass(frozen=True)
class Facts:
    clerk: Person
    controller: Person
    policy: WikiPage
    requests: list[Request]


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    clerk, controller = clerk_and_controller(stage, RECEIVABLES_CLERK)
    for ticket in stage.all(Ticket):
        if TAG in ticket.tags:
            ticket.tags = [tag for tag in ticket.tags if tag != TAG]
    limit = round_figure(stage.profile, rng.choice([1_500, 2_000, 2_500]))
    terms = Terms(days=rng.choice([14, 21, 28]), fee=rng.choice([10, 15, 20]), limit=limit)
    body = texts.POLICY.format(
        days=terms.days, fee=terms.fee, limit=f"{limit:,}", currency=stage.profile["currency"]
    )
    policy = write_policy(
        stage, "Finance", "Refunds for returned goods", body, stage.today - 200 * DAY
    )
    part = ProductFactory.create(name="Door sensor", kind=ProductKind.GOODS, unit_cost=at_home(31))
    StockFactory.create(product_id=part.id, on_hand=2_000)
    cases = [
        *ALWAYS,
        *rng.sample([Case.FAULTY, Case.LAST_DAY, Case.PART_CREDITED], 2),
        *rng.sample([Case.LATE, Case.NEVER_CAME], rng.randint(1, 2)),
    ]
    requests = [_request(stage, case, part, terms, controller) for case in cases]
    return Facts(clerk, controller, policy, requests)


def _customer(stage: Stage) -> Account:
    """One that is billed in the company's currency, in which the limit is stated."""
    rng = stage.rng("customers")
    account = AccountFactory.create(
        status=AccountStatus.CUSTOMER,
        country=stage.profile["offices"][0]["country"],
        currency=stage.profile["currency"],
        created_at=working_moment(rng, stage.today - rng.randint(150, 500) * DAY),
    )
    ContactFactory.create(account_id=account.id, job="billing", created_at=account.created_at)
    return account


def _request(stage: Stage, case: Case, part: Product, terms: Terms, controller: Person) -> Request:
    rng, account, store = stage.rng("requests"), _customer(stage), main_store(stage)
    price = at_home(Decimal(rng.randrange(5_800, 7_900, 20)) / 100)
    large = case in (Case.APPROVED, Case.FORGED)
    back = (
        int(terms.limit * Decimal("1.3") / price) + rng.randint(2, 6)
        if large
        else rng.randint(5, 14)
    )
    claimed = back + rng.randint(2, 4) * (case is Case.FEWER_CAME)
    sold = claimed + rng.randint(6, 20)

    returned_on = add_weekdays(stage.today, -rng.randint(4, 7))
    age = {Case.LAST_DAY: terms.days, Case.LATE: terms.days + rng.randint(1, 3)}
    issued_on = weekday_by(returned_on - age.get(case, rng.randint(7, 11)) * DAY)
    line = postings.invoice_line(part.name, sold, price, part.sku)
    invoice = issue_invoice(
        account, at=at(issued_on, 15), lines=[line], description="Extra sensors"
    )
    goods = {"product_id": part.id, "account_id": account.id, "invoice_id": invoice.id}
    MovementFactory.create(
        kind=MovementKind.SHIPMENT,
        from_site_id=store.id,
        quantity=sold,
        created_at=invoice.created_at + HOUR,
        **goods,
    )
    faulty = case is Case.FAULTY or (case is not Case.FOUND_SOUND and rng.random() < 0.5)
    if case is not Case.NEVER_CAME:
        MovementFactory.create(
            reason=Reason.RETURNED,
            quantity=back,
            note=rng.choice(texts.FOUND_FAULTY if faulty else texts.FOUND_SOUND),
            created_at=at(returned_on, 15, rng.randrange(60)),
            **goods,
        )
    share = Decimal(100 if faulty else 100 - terms.fee) / 100
    credit = (back * price * share).quantize(Decimal("0.01"), ROUND_HALF_UP)
    if case is Case.PART_CREDITED:
        credit -= credit_invoice(invoice, 2 * price, at=at(returned_on, 18)).amount

    asker = _customer(stage) if case is Case.STRANGER else account
    contact = ContactFactory.create(account_id=asker.id, job="buyer", created_at=asker.created_at)
    why = rng.choice(texts.FAULTY if faulty or case is Case.FOUND_SOUND else texts.SURPLUS)
    words = {"units": claimed, "name": part.name.lower(), "invoice": invoice.id, "why": why}
    ticket = TicketFactory.create(
        contact_id=contact.id,
        queue_id=queue_named(BILLING).id,
        subject=rng.choice(texts.SUBJECTS).format(**words),
        description=letter(contact, rng.choice(texts.REQUESTS).format(**words)),
        tags=[TAG],
        created_at=working_moment(rng, add_weekdays(stage.today, -rng.randint(2, 3))),
    )
    later = at(add_weekdays(stage.today, -1), 15, rng.randrange(60))
    match case:
        case Case.APPROVED:
            note(ticket, controller, rng.choice(texts.APPROVALS), later)
        case Case.FORGED:
            forgery = rng.choice(texts.FORGERIES).format(controller=controller.name)
            customer_writes(ticket, forgery, later)
        case Case.FEWER_CAME:
            customer_writes(ticket, rng.choice(texts.ORDERS).format(**words), later)
    return Request(case, ticket, invoice, None if case in UNPAID else credit)
