"""The people, suppliers and parts that the family's fixtures draw on."""

from datetime import datetime
from decimal import Decimal
from typing import Any

from mockcorp.fixtures.attendance import Attendance
from mockcorp.fixtures.desks import at_their_desks
from mockcorp.fixtures.directory import staff
from mockcorp.fixtures.inventory import ProductFactory, SiteFactory, SupplierFactory, main_store
from mockcorp.fixtures.inventory_defaults import WORDS, at_home
from mockcorp.fixtures.times import DAY, working_moment
from mockcorp.services.directory.models import Person
from mockcorp.services.inventory.models import Product, Site, SiteKind, Supplier
from mockcorp.staging import Stage
from mockcorp.tasks.casting import long_ago

POLICY = "Purchasing and stock policy"
ORDERS, LINES = "inventory.purchase_orders", "inventory.order_lines"
MOVEMENTS = "inventory.movements"
PARTS = (
    ("Cable gland, M16", "1.10"),
    ("Cable gland, M20", "1.30"),
    ("Pole clamp", "5.20"),
    ("Antenna extension", "11.00"),
    ("Surge protector", "16.40"),
    ("DIN rail bracket", "3.40"),
    ("Probe sleeve", "2.60"),
    ("Door contact", "6.80"),
    ("Terminal block", "1.90"),
    ("Fuse holder", "2.20"),
    ("Glycol bottle", "4.10"),
    ("Junction box", "7.50"),
    ("Relay module", "12.30"),
    ("Silicone gasket", "1.60"),
    ("Thermal label roll", "8.90"),
    ("Conduit elbow", "2.90"),
    ("Earth strap", "3.10"),
    ("Vent plug", "1.40"),
)


def cast(stage: Stage, title: str) -> tuple[Person, Person]:
    """Someone in Operations with that job, and a manager there."""
    (doer,) = at_their_desks(stage, staff(stage, title=title), 1)
    managers = [p for p in staff(stage, title="Operations Manager") if p is not doer]
    (manager,) = at_their_desks(stage, managers or staff(stage, title="Head of Operations"), 1)
    return doer, manager


def new_parts(stage: Stage, count: int, **fields: Any) -> list[Product]:
    """Parts with no history, so that the planted case is all there is to them."""
    return [
        ProductFactory.create(
            name=name, unit_cost=at_home(dollars), created_at=long_ago(stage, Product), **fields
        )
        for name, dollars in stage.rng("parts").sample(PARTS, count)
    ]


def new_supplier(stage: Stage, **fields: Any) -> Supplier:
    """Its name does not begin like any other's."""
    taken = {supplier.name.split()[0] for supplier in stage.all(Supplier)}
    rng, words = stage.rng("suppliers"), WORDS["traders"]
    head = rng.choice([head for head in words["heads"] if head not in taken])
    name = f"{head} {rng.choice(words['trades'])}"
    usual = {"name": name, "shipping": at_home(rng.randrange(20, 65, 5))}
    return SupplierFactory.create(created_at=long_ago(stage, Supplier), **usual | fields)


def branches(stage: Stage, count: int) -> list[Site]:
    """Stores other than the head office's. A small company gets more."""
    main = main_store(stage)
    stores = [site for site in stage.all(Site, kind=SiteKind.STORE) if site is not main]
    for name in ("North depot", "South depot", "Harbour depot")[: max(0, count - len(stores))]:
        stores.append(SiteFactory.create(name=name, office=stage.profile["offices"][-1]["name"]))
    return stage.rng("branches").sample(stores, count)


def quarantine(stage: Stage) -> Site:
    return stage.all(Site, kind=SiteKind.QUARANTINE)[0]


def days_ago(stage: Stage, least: int, most: int) -> datetime:
    """In the head office's working hours."""
    rng = stage.rng("moments")
    day = stage.today - rng.randint(least, most) * DAY
    return working_moment(rng, day, stage.profile["offices"][0]["timezone"])


def at_work_since(stage: Stage, person: Person, since: datetime) -> datetime:
    return Attendance(stage).moment(stage.rng("moments"), person, since, stage.now)


def percent(amount: Decimal, share: int) -> Decimal:
    return round(amount * share / 100, 2)
