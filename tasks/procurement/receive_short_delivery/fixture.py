from dataclasses import dataclass
from datetime import date, timedelta

from mockcorp.fixtures.drive import add_file, folder_at
from mockcorp.fixtures.drive_documents import scan_name, spelled
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.inventory import PurchaseOrderFactory, ReceiptFactory, main_store
from mockcorp.fixtures.inventory_defaults import BUYER, STOREKEEPER
from mockcorp.fixtures.inventory_stories import lot_number, receipt_line
from mockcorp.fixtures.times import DAY, add_weekdays, at
from mockcorp.fixtures.wiki import policy_in_force
from mockcorp.kit import Row
from mockcorp.services.directory.models import Person
from mockcorp.services.drive.drawing import Stroke, stroke
from mockcorp.services.inventory.models import Product, PurchaseOrder, Receipt, Site, Supplier
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.procurement.casting import POLICY, cast, days_ago, new_parts, new_supplier

HOUR = timedelta(hours=1)
PROPOSALS = (
    "We are sorry that {order} was not complete. Our next batch is weeks away. May we treat the "
    "order as finished, with nothing more to be sent?",
    "We cannot make up what is missing from {order} for some time. Would you be willing to drop "
    "everything that is still outstanding on it?",
)
AGREEMENTS = (
    "Agreed, send nothing further. We will cancel the rest at our end.",
    "Yes, that is agreed. We can manage with what we have accepted.",
)
REFUSALS = (
    "No, we need the full quantity and would rather wait. Please keep it on back order.",
    "I am afraid not. Late is better than never, so please send the rest when you can.",
)
REVERSALS = (
    "Good news since my last: we have found stock and can send the balance next week after all.",
    "Please disregard my question. A batch has been released early, and the balance can ship soon.",
)


@dataclass(frozen=True)
class Delivery:
    order: PurchaseOrder
    note: str
    day: date
    lines: list[Row]


@dataclass(frozen=True)
class Facts:
    keeper: Person
    manager: Person
    buyer: Person
    store: Site
    policy: WikiPage
    deliveries: list[Delivery]
    """All that have to be entered, or entered again."""
    misbooked: Receipt
    closed: list[PurchaseOrder]


def plant(stage: Stage) -> Facts:
    rng, store = stage.rng(), main_store(stage)
    keeper, manager = cast(stage, STOREKEEPER)
    buyer, _ = cast(stage, BUYER)
    parts = new_parts(stage, 8)
    arrivals = [_deliver(stage, manager, parts[n : n + 2]) for n in range(0, len(parts), 2)]
    (done, _), (redone, as_noted), *_ = arrivals

    def book(delivery: Delivery, lines: list[Row]) -> Receipt:
        return ReceiptFactory.create(
            order_id=delivery.order.id,
            lines=lines,
            delivery_note=delivery.note,
            received_by=manager.id,
            created_at=at(delivery.day, 16, rng.randrange(60)),
        )

    book(done, done.lines)
    misbooked = book(redone, as_noted)
    deliveries = [delivery for delivery, _ in arrivals[1:]]
    agreed, refused, third = rng.sample(deliveries, 3)
    revived = rng.random() < 0.6

    def correspond(delivery: Delivery, answers: tuple[str, ...], reverse: bool = False) -> None:
        supplier, key = stage.get(Supplier, delivery.order.supplier_id), delivery.order.id
        when, copy = at(delivery.day, 17, rng.randrange(60)), [] if keeper is buyer else [keeper]
        text = rng.choice(PROPOSALS).format(order=key)
        last = mail(supplier.email, buyer, f"Your order {key}", text, cc=copy, at=when)
        when = at(add_weekdays(delivery.day, 1), 9, rng.randrange(60))
        last = mail(buyer, body=rng.choice(answers), cc=copy, reply_to=last, at=when)
        if reverse:
            text = rng.choice(REVERSALS)
            last = mail(supplier.email, body=text, cc=copy, reply_to=last, at=when + 2 * HOUR)
            text = "Then we will take it after all. The order stands in full."
            mail(buyer, body=text, cc=copy, reply_to=last, at=when + 3 * HOUR)

    correspond(agreed, AGREEMENTS)
    correspond(refused, REFUSALS)
    correspond(third, AGREEMENTS, revived)
    closed = [agreed.order] if revived else [agreed.order, third.order]
    policy = policy_in_force(stage, POLICY)
    return Facts(keeper, manager, buyer, store, policy, deliveries, misbooked, closed)


def _deliver(stage: Stage, checker: Person, parts: list[Product]) -> tuple[Delivery, list[Row]]:
    """An order and the photo of its sheet. Also returns the lines as the delivery note has them."""
    rng, supplier = stage.rng("deliveries"), new_supplier(stage)
    batched, loose = parts
    batched.tracks_lots = True
    batched.supplier_id = loose.supplier_id = supplier.id
    ordered = {part.id: rng.randrange(120, 420, 20) for part in parts}
    order = PurchaseOrderFactory.create(
        supplier_id=supplier.id, items=ordered, created_at=days_ago(stage, 16, 20)
    )
    if rng.random() < 0.5:
        PurchaseOrderFactory.create(
            supplier_id=supplier.id, items=ordered, created_at=days_ago(stage, 7, 9)
        )
    day, note = add_weekdays(stage.today, -rng.randint(1, 3)), f"DN-{rng.randint(10_000, 99_999)}"
    # The mail about it goes on until 13:00 on the next weekday.
    while at(add_weekdays(day, 1), 13) > stage.now:
        day = add_weekdays(day, -1)
    sent = ordered[batched.id] - rng.choice([20, 40])
    first = rng.choice([sent, rng.randrange(30, sent - 20, 10)])
    entries = [
        (batched, lot_number(stage, day - age * DAY), units, rng.choice([0, 2, 5, 10]), 0)
        for age, units in ((70, first), (30, sent - first))
        if units
    ]
    entries.append((loose, "", ordered[loose.id], rng.choice([0, 4, 12]), rng.randint(3, 9)))

    strokes = [
        stroke(Stroke.TITLE, "Dock check"),
        stroke(Stroke.CENTRE, supplier.name),
        stroke(Stroke.LINE, "Our order", order.id),
        stroke(Stroke.LINE, "Delivery note", note),
        stroke(Stroke.LINE, "Arrived", spelled(day)),
    ]
    lines, as_noted = [], []
    for part, lot, noted, missing, damaged in entries:
        strokes += [
            stroke(Stroke.RULE),
            stroke(Stroke.LINE, part.name, part.sku),
            *([stroke(Stroke.LINE, "Lot", lot)] if lot else []),
            stroke(Stroke.LINE, "On the note", noted),
            stroke(Stroke.LINE, "Counted", noted - missing),
            stroke(Stroke.LINE, "Of those, damaged", damaged),
        ]
        lines.append(receipt_line(part.id, noted - missing - damaged, damaged, lot or None))
        as_noted.append(receipt_line(part.id, noted, lot=lot or None))
    add_file(
        scan_name(),
        folder_at("/Operations/Goods in").id,
        drawing="\n".join(strokes),
        owner_id=checker.id,
        created_at=at(day, 15, rng.randrange(60)),
    )
    return Delivery(order, note, day, lines), as_noted
