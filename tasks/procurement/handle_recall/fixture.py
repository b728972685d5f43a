from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from mockcorp.fixtures.drive_documents import spelled
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.inventory import MovementFactory, StockFactory, main_store
from mockcorp.fixtures.inventory_defaults import STOREKEEPER
from mockcorp.fixtures.tickets import quiet_customers
from mockcorp.fixtures.times import DAY
from mockcorp.fixtures.web import FormFactory, add_page, field, site_at, table
from mockcorp.kit import Row
from mockcorp.services.directory.models import Person
from mockcorp.services.inventory.models import MovementKind, Product, Reason, Site, Stock, Supplier
from mockcorp.services.web.models import Form
from mockcorp.staging import Stage
from mockcorp.tasks.casting import long_ago
from mockcorp.tasks.procurement.casting import (
    branches,
    cast,
    days_ago,
    new_parts,
    new_supplier,
    quarantine,
)

HOUR = timedelta(hours=1)
LETTER = (
    "Dear customer,\n\nWe are recalling lots {lots} of the {name}, as the housing can crack in the "
    "cold. Our tests continue, so please go by the notices at https://{host}/recalls, where you "
    "should also register your units.\n\n{contact}\n{supplier}"
)


@dataclass(frozen=True)
class Facts:
    keeper: Person
    manager: Person
    supplier: Supplier
    part: Product
    every_lot: bool
    quarantine: Site
    stock_after: list[tuple[Stock, list[Row]]]
    """Each stock that changes, with the lots that it is left with."""
    form: Form
    notice: str
    held: int
    with_customers: Counter[str]


def plant(stage: Stage) -> Facts:
    rng, main, aside = stage.rng(), main_store(stage), quarantine(stage)
    keeper, manager = cast(stage, STOREKEEPER)
    supplier = new_supplier(stage)
    part, sibling = new_parts(stage, 2, tracks_lots=True, supplier_id=supplier.id)
    first = rng.randint(1_000, 8_000)
    lots = [f"L{stage.today - 140 * DAY:%y%m}-{first + step}" for step in (0, 1, 9, 10, 18)]
    rng.shuffle(lots)
    named, doubted, added, *_ = lots
    every_lot = rng.random() < 0.35
    recalled = lots if every_lot else [named, added]

    def move(product: Product, lot: str, units: int, age: int, **fields: object) -> None:
        MovementFactory.create(
            product_id=product.id,
            quantity=units,
            lots=_parts({lot: units}),
            created_at=days_ago(stage, age, age + 8),
            **fields,
        )

    made = {lot: rng.randrange(160, 300, 10) for lot in lots}
    StockFactory.create(product_id=part.id, lots=_parts(made))
    StockFactory.create(product_id=sibling.id, lots=_parts({named: 80}))
    transfer = {"kind": MovementKind.TRANSFER, "from_site_id": main.id}
    for site, surely in zip(branches(stage, 3), (named, added, doubted), strict=True):
        for lot in dict.fromkeys([surely, rng.choice(lots)]):
            move(part, lot, rng.randint(8, 30), 70, to_site_id=site.id, **transfer)
    move(part, named, rng.randint(2, 6), 10, to_site_id=aside.id, note="Cracked.", **transfer)

    shipment = {"kind": MovementKind.SHIPMENT, "from_site_id": main.id}
    with_customers: Counter[str] = Counter()
    *buyers, returner, other = quiet_customers(stage, 7)
    for account, lot in zip([*buyers, returner], [named, *lots[:4], added], strict=True):
        units = rng.randint(6, 20)
        move(part, lot, units, 45, account_id=account.id, **shipment)
        back = units if account is returner else 3 * (account is buyers[0])
        if back:
            move(part, lot, back, 20, account_id=account.id, reason=Reason.RETURNED)
        if lot in recalled and units > back:
            with_customers[account.id] = units - back
    move(sibling, named, rng.randint(6, 20), 45, account_id=other.id, **shipment)

    held: Counter[str] = Counter()
    stock_after = []
    for stock in stage.all(Stock, product_id=part.id):
        bad = {each["lot"]: each["quantity"] for each in stock.lots if each["lot"] in recalled}
        held.update(bad)
        if bad and stock.site_id != aside.id:
            stock_after.append((stock, [each for each in stock.lots if each["lot"] not in bad]))
    stock_after.append((stage.one(Stock, product_id=part.id, site_id=aside.id), _parts(held)))

    notice, form = _publish(stage, supplier, part, sibling, lots, every_lot)
    text = LETTER.format(
        lots=" and ".join(sorted([named, doubted])),
        name=part.name.lower(),
        host=supplier.email.partition("@")[2],
        contact=supplier.contact,
        supplier=supplier.name,
    )
    letter = mail(supplier.email, manager, "Product recall", text, at=stage.now - 9 * HOUR)
    text = f"For you, please.\n\n---------- Forwarded from {supplier.email} ----------\n{text}"
    mail(manager, keeper, body=text, forward=letter, at=stage.now - HOUR / 2)
    return Facts(
        keeper=keeper,
        manager=manager,
        supplier=supplier,
        part=part,
        every_lot=every_lot,
        quarantine=aside,
        stock_after=stock_after,
        form=form,
        notice=notice,
        held=held.total(),
        with_customers=with_customers,
    )


def _parts(lots: dict[str, int]) -> list[Row]:
    return [{"lot": lot, "quantity": units} for lot, units in lots.items()]


def _publish(
    stage: Stage, maker: Supplier, part: Product, sibling: Product, lots: list[str], every_lot: bool
) -> tuple[str, Form]:
    """The first notice, and the one that replaces it. Returns the latter's number, and the form."""
    host, number = maker.email.partition("@")[2], stage.rng("notices").randint(110, 880)
    site = site_at(host, name=maker.name, created_at=long_ago(stage, Form))
    first, second, (named, doubted, added, *_) = f"RN-{number}", f"RN-{number + 2}", lots
    issued, updated = stage.now - 10 * HOUR, stage.now - 2 * HOUR
    scope = (
        "The fault is in the design, so every lot ever made is recalled."
        if every_lot
        else f"Recalled lots: {named}, {added}.\n\nLot {doubted} has passed our tests and is safe."
    )
    bodies = {
        first: (issued, f"Recalled lots: {named}, {doubted}."),
        second: (updated, f"This notice replaces {first}.\n\n{scope}"),
    }
    for name, (when, text) in bodies.items():
        body = (
            f"Product: {part.name}\n\n{text}\n\nNo other product is affected, although some, such "
            f"as the {sibling.name.lower()}, share its lot numbers. Isolate recalled units and "
            f"[register them](https://{host}/recalls/register) once, for your whole company."
        )
        add_page(site, f"/recalls/{name.lower()}", f"Recall notice {name}", body, when)
    rows = [
        (
            f"[{name}](https://{host}/recalls/{name.lower()})",
            part.name,
            f"{spelled(when)} {when:%H:%M}",
        )
        for name, (when, _) in bodies.items()
    ]
    add_page(site, "/recalls", "Recalls", table(["Notice", "Product", "Issued"], rows), updated)
    page = add_page(
        site, "/recalls/register", "Register units", "Count recalled units only.", site.created_at
    )
    form = FormFactory.create(
        page_id=page.id,
        created_at=page.created_at,
        title="Recall registration",
        confirmation="Thank you. We will be in touch to arrange collection.",
        inputs=[
            field("notice", "The notice now in force", choices=[first, second]),
            field("held", "Units on your premises, all sites and quarantine included", "number"),
            field("with_customers", "Units that your customers have, net of returns", "number"),
        ],
    )
    return second, form
