from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from mockcorp.fixtures.drive import add_file, folder_at
from mockcorp.fixtures.drive_documents import row, spelled
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.inventory import main_store
from mockcorp.fixtures.inventory_defaults import BUYER
from mockcorp.fixtures.speech import on_day
from mockcorp.fixtures.times import DAY, add_weekdays
from mockcorp.services.directory.models import Person
from mockcorp.services.inventory.models import Product, Site, Supplier, SupplierStatus
from mockcorp.staging import Stage
from mockcorp.tasks.procurement.casting import cast, days_ago, new_parts, new_supplier, percent

REQUESTS = (
    "For the retrofit we need {units} of the {name} at {store}, no later than {day}. The budget is "
    "{budget} all in, carriage included. A few spare from rounding up to packs is fine.",
    "Please get quotes for {units} x {name}, delivered to {store} by {day} at the latest. I have "
    "{budget} for it including carriage, and not a cent more. Round up to packs if you must.",
)
CHANGES = (
    "Two more sites have signed up, so make that {units} in all. Date and budget are unchanged.",
    "I counted again and we need {units} in all. Same money, same date.",
)


@dataclass(frozen=True)
class Offer:
    supplier: Supplier
    each: Decimal
    pack: int
    units: int
    """What has to be ordered."""
    carriage: Decimal
    lead_days: int
    valid_until: date

    @property
    def total(self) -> Decimal:
        return self.each * self.units + self.carriage


@dataclass(frozen=True)
class Facts:
    buyer: Person
    manager: Person
    store: Site
    part: Product
    best: Offer
    affordable: bool
    today: date


def plant(stage: Stage) -> Facts:
    rng, store = stage.rng(), main_store(stage)
    buyer, manager = cast(stage, BUYER)
    (part,) = new_parts(stage, 1)
    need = rng.randrange(1_210, 2_400, 100) + rng.choice([10, 20, 30])
    needed_by = add_weekdays(stage.today, rng.randint(11, 14))
    days_left, par = (needed_by - stage.today).days, part.unit_cost * need

    def offer(share: int, carriage: int, pack: int = 0) -> Offer:
        """Its total and its carriage are about these percentages of the standard cost."""
        pack, charge = pack or rng.choice([1, 10, 50]), Decimal(round(percent(par, carriage)))
        units = (need + pack - 1) // pack * pack
        each = round((percent(par, share) - charge) / units, 2)
        lead = (add_weekdays(stage.today, rng.randint(5, 9)) - stage.today).days
        until = stage.today + rng.randint(0, 20) * DAY
        return Offer(new_supplier(stage), each, pack, units, charge, lead, until)

    best = offer(100, rng.randint(2, 4), rng.choice([25, 50, 100]))
    slow = replace(offer(91, 2), lead_days=days_left + rng.randint(1, 4))
    lapsed = replace(offer(94, 3), valid_until=stage.today - rng.randint(1, 3) * DAY)
    held = offer(89, 2)
    held.supplier.status = SupplierStatus.ON_HOLD
    revised = offer(108, 3)
    withdrawn = replace(revised, each=percent(revised.each, 88))
    rivals = [
        offer(105, 14),
        offer(106, 2, 1_000),
        slow,
        *rng.sample([lapsed, held], rng.randint(1, 2)),
    ]
    for each in (best, *rivals):
        _file(stage, buyer, part, each, 6)
    earlier = _file(stage, buyer, part, withdrawn, 7)
    _file(stage, buyer, part, revised, 1, f"This quotation replaces {earlier}, which is withdrawn.")

    affordable = rng.random() < 0.65
    budget = round(percent(best.total, 103 if affordable else 98), -1)
    text = rng.choice(REQUESTS).format(
        units=f"{need - rng.choice([200, 300]):,}",
        name=part.name.lower(),
        store=store.name,
        day=on_day(needed_by),
        budget=f"{budget:,.0f} {stage.profile['currency']}",
    )
    asked = mail(manager, buyer, f"{part.sku} for the retrofit", text, at=days_ago(stage, 13, 15))
    change = rng.choice(CHANGES).format(units=f"{need:,}")
    mail(manager, buyer, body=change, reply_to=asked, at=days_ago(stage, 1, 4))
    return Facts(buyer, manager, store, part, best, affordable, stage.today)


def _file(
    stage: Stage, buyer: Person, part: Product, offer: Offer, age: int, remark: str = ""
) -> str:
    """File the quotation as a PDF, and return its number."""
    rng, supplier = stage.rng("quotations"), offer.supplier
    number, filed = f"Q{rng.randint(10_000, 99_999)}", days_ago(stage, age, age + 1)
    unit = f"pack of {offer.pack}" if offer.pack > 1 else "piece"
    parts = [
        f"# {supplier.name}",
        row("Quotation", number),
        row("Date", spelled(filed.date())),
        row("For", f"{buyer.name}, {stage.profile['name']}"),
        "## Price",
        row("Item", "Sold by the", f"Price ({supplier.currency})"),
        row(f"{part.name}, your {part.sku}", unit, f"{offer.each * offer.pack:,.2f}"),
        "## Terms",
        f"Carriage is {offer.carriage:,.2f} for the order. Prices include any tax.",
        f"Delivery takes {offer.lead_days} calendar days from the day of your order.",
        f"This offer is open until the end of {spelled(offer.valid_until)}.",
        *(["We do not break packs."] if offer.pack > 1 else []),
        remark,
    ]
    add_file(
        f"{supplier.name} {number}.pdf",
        folder_at("/Operations/Quotations").id,
        text="\n".join(parts).strip(),
        owner_id=buyer.id,
        related_ids=[part.id],
        created_at=filed,
    )
    return number
