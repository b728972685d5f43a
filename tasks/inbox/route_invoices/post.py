"""What suppliers send, and what has been done with it so far."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from decimal import Decimal

from mockcorp.fixtures.crm import domain_of
from mockcorp.fixtures.email import copy_of, mail
from mockcorp.fixtures.email_stories import Desk, Outsider, letter, priced, spelled
from mockcorp.services.directory.models import Person
from mockcorp.services.email import composing
from mockcorp.services.email.models import Copy, Kind, Message
from mockcorp.services.finance.models import Bill
from mockcorp.staging import Stage
from mockcorp.tasks.payables.casting import (
    afternoon,
    enter_bill,
    weekdays_ago,
)
from mockcorp.tasks.payables.ordering import Purchase, catalogues
from mockcorp.text import fold

PAYABLES = Desk("payables")
ROUTED, ENTERED = "Routed", "Entered"
COVERS = (
    ("{supplier}: {number}", "Please find {number} attached."),
    ("Document {number} from {supplier}", "{number} is attached. Thank you for your business."),
    ("For your accounts team ({number})", "We enclose {number}. Do ask if anything is unclear."),
)


@dataclass(frozen=True)
class Paper:
    supplier: str
    number: str
    charge: str
    total: Decimal
    currency: str
    order: str | None = None
    sender: str | None = None
    issued_on: date | None = None


@dataclass(frozen=True)
class Routing:
    copy: Copy
    label: str = ROUTED
    owner: Person | None = None
    """Who is still to get it."""
    earlier_forwards: list[str] = field(default_factory=list)


class Post:
    def __init__(self, stage: Stage) -> None:
        self.stage, self.rng = stage, stage.rng()
        taken = {bill.reference.rpartition("-")[2] for bill in stage.all(Bill)}
        self.numbers = [
            n for n in self.rng.sample(range(20_000, 90_000), 40) if f"{n}" not in taken
        ]
        self.catalogues = catalogues(stage)
        self.rng.shuffle(self.catalogues)

    def purchase(self, buyer: Person, supplier: int) -> Purchase:
        catalogue = self.catalogues[supplier % len(self.catalogues)]
        purchase = Purchase.place(*catalogue, weekdays_ago(22, 30))
        purchase.order.ordered_by = buyer.id
        purchase.deliver(weekdays_ago(7, 12))
        return purchase

    def for_goods(self, purchase: Purchase) -> Paper:
        order, supplier = purchase.order, purchase.supplier
        goods = f"{purchase.name(0)} and {purchase.name(1)}"
        sender = supplier.email.replace("orders@", "accounts@")
        number = f"{fold(supplier.name)[:3].upper()}-{self.numbers.pop()}"
        return Paper(supplier.name, number, goods, order.total, order.currency, order.id, sender)

    def for_service(self, supplier: str, service: str, order: str | None = None) -> Paper:
        total, currency = Decimal(25 * self.rng.randint(16, 240)), self.stage.profile["currency"]
        return Paper(supplier, f"No-{self.numbers.pop()}", service, total, currency, order)

    def receive(
        self, paper: Paper, *, kind: str = "Invoice", subject: str = "", extra: str = ""
    ) -> Message:
        when = afternoon(weekdays_ago(1, 4))
        lines = {
            "Document": kind,
            "Supplier": paper.supplier,
            "Number": paper.number,
            "Date": spelled(paper.issued_on or when.date()),
            "Customer": self.stage.profile["name"],
            "Your order": paper.order,
            "For": paper.charge,
            "Total": priced(paper.total, paper.currency),
        }
        sheet = "\n".join(f"{name}: {value}" for name, value in lines.items() if value)
        usual, text = (part.format(**vars(paper)) for part in self.rng.choice(COVERS))
        address = paper.sender or f"accounts@{domain_of(fold(paper.supplier))}"
        return letter(
            Outsider(paper.supplier, address),
            PAYABLES,
            subject or usual,
            text + extra,
            at=when,
            read=self.rng.random() < 0.4,
            attachments={f"{paper.number}.txt": sheet},
        )

    def route(self, paper: Paper, owner: Person, subject: str = "", extra: str = "") -> Routing:
        message = self.receive(paper, subject=subject, extra=extra)
        return Routing(copy_of(message, PAYABLES), owner=owner)

    def forward(self, message: Message, owner: Person, by: Person) -> Message:
        when = message.created_at + timedelta(minutes=self.rng.randint(20, 90))
        copy_of(message, PAYABLES).read = True
        return mail(PAYABLES, owner, body="Please confirm this.", forward=message, at=when, by=by)

    def bounce(self, forward: Message, leaver: Person) -> Copy:
        failures = {leaver.email: f"{leaver.name} no longer works here."}
        report = composing.bounce(forward, failures, self.stage.profile["domain"])
        sender = f"{report.sender_name} <{report.sender}>"
        sent = mail(sender, PAYABLES, report.subject, report.body, at=forward.created_at)
        sent.created_at += timedelta(seconds=4)
        sent.kind, sent.original_id, sent.thread_id = Kind.BOUNCE, forward.id, forward.thread_id
        copy = copy_of(sent, PAYABLES)
        sent.updated_at = copy.created_at = copy.updated_at = sent.created_at
        return copy

    def enter(self, paper: Paper) -> Paper:
        """Make it a bill of some days ago, and return it with that date."""
        values = {"description": paper.charge, "total": paper.total, "currency": paper.currency}
        bill = enter_bill(paper.supplier, weekdays_ago(9, 14), reference=paper.number, **values)
        return replace(paper, issued_on=bill.issued_on)
