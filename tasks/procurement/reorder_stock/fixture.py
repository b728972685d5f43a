from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from decimal import Decimal

from mockcorp.fixtures.chat import channel_named, post
from mockcorp.fixtures.drive import CsvFactory, folder_at
from mockcorp.fixtures.inventory import (
    MovementFactory,
    PriceFactory,
    PurchaseOrderFactory,
    ReceiptFactory,
    StockFactory,
    main_store,
)
from mockcorp.fixtures.inventory_defaults import BUYER
from mockcorp.fixtures.inventory_stories import receipt_line
from mockcorp.fixtures.speech import on_day
from mockcorp.fixtures.times import DAY, add_weekdays, at
from mockcorp.fixtures.wiki import policy_in_force
from mockcorp.services.directory.models import Person
from mockcorp.services.inventory.models import (
    OrderStatus,
    Price,
    Product,
    ProductKind,
    ProductStatus,
    Reason,
    Site,
    Stock,
    Supplier,
    SupplierStatus,
)
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.procurement.casting import (
    POLICY,
    at_work_since,
    branches,
    cast,
    days_ago,
    new_parts,
    new_supplier,
    percent,
    quarantine,
)

from .shelves import PHASE_OUTS, RECOUNTS, SHELVES, Shelf, Twist

Line = tuple[Price, int]


@dataclass(frozen=True)
class Facts:
    buyer: Person
    manager: Person
    store: Site
    policy: WikiPage
    today: date
    counted_on: date
    corrections: dict[str, int] = field(default_factory=dict)
    """By product."""
    orders: defaultdict[str, list[Line]] = field(default_factory=lambda: defaultdict(list))
    """By supplier."""
    shipping: dict[str, Decimal] = field(default_factory=dict)

    @property
    def count_day(self) -> str:
        return on_day(self.counted_on)


def plant(stage: Stage) -> Facts:
    rng, store = stage.rng(), main_store(stage)
    buyer, manager = cast(stage, BUYER)
    policy, counted_on = policy_in_force(stage, POLICY), add_weekdays(stage.today, -2)
    facts = Facts(buyer, manager, store, policy, stage.today, counted_on)
    # The company's own supplies need nothing this week.
    for stock in stage.all(Stock, site_id=store.id):
        is_supply = stage.get(Product, stock.product_id).kind == ProductKind.SUPPLIES
        if is_supply and stock.on_hand <= (stock.reorder_point or 0):
            stock.reorder_point = stock.on_hand // 2 or None
            stock.target_level = stock.reorder_point and stock.target_level

    usual = [new_supplier(stage) for _ in range(4)]
    closed = at(counted_on, 18, zone=stage.profile["offices"][0]["timezone"])
    shelves, sheet = rng.sample(SHELVES, len(SHELVES)), []
    needy = 0
    for shelf, part in zip(shelves, new_parts(stage, len(shelves)), strict=True):
        part.supplier_id = usual[needy % len(usual)].id
        needy += shelf.ordered and shelf.twist is not Twist.SUPPLIER_HELD
        if (counted := _stock(stage, facts, shelf, part, closed)) is not None:
            sheet.append([part.sku, part.name, counted])
    facts.shipping.update({key: stage.get(Supplier, key).shipping for key in facts.orders})
    CsvFactory.create(
        name=f"Shelf count {store.name} {counted_on}.csv",
        folder_id=folder_at("/Operations").id,
        owner_id=manager.id,
        rows=[["sku", "name", "counted"], *sorted(sheet, key=str)],
        created_at=closed + timedelta(minutes=40),
    )
    return facts


def _stock(stage: Stage, facts: Facts, shelf: Shelf, part: Product, closed: datetime) -> int | None:
    """Plant the part so that its true position is the shelf's. Returns what the sheet says."""
    rng, store, twist = stage.rng("shelves"), facts.store, shelf.twist
    point = rng.randrange(80, 210, 10)
    target, position = point * rng.randint(3, 4), point * shelf.position // 100
    position -= rng.randint(0, 5) * (shelf.position != 100)
    error = point * (shelf.error or 0) // 100
    coming = point * shelf.coming // 100
    used = point // 4 if twist is Twist.USED_SINCE else 0
    counted = position - coming + used
    delivered = 20 if twist is Twist.PART_DELIVERED else 0
    StockFactory.create(
        product_id=part.id,
        on_hand=counted - error - delivered,
        reorder_point=point,
        target_level=target,
    )
    if twist is Twist.SUPPLIER_HELD:
        price = _replace_supplier(stage, part, target - position)
    else:
        pack = rng.choice([10, 25, 50])
        least = target + pack - target % pack if twist is Twist.MINIMUM else pack
        price = _list(stage, part.supplier_id, part, part.unit_cost, pack, least)

    def order(units: int, site: Site = store, **fields: object) -> str:
        placed = days_ago(stage, 8, 11)
        return PurchaseOrderFactory.create(
            supplier_id=part.supplier_id,
            site_id=site.id,
            items={part.id: (units, part.unit_cost)},
            created_at=placed,
            **fields,
        ).id

    def say(texts: tuple[str, ...]) -> None:
        text = rng.choice(texts).format(name=part.name, sku=part.sku, counted=counted)
        when = at_work_since(stage, facts.manager, closed + DAY)
        post(channel_named("operations"), facts.manager, text, created_at=when)

    if coming:
        key = order(coming + delivered)
        if delivered:
            lines = [receipt_line(part.id, delivered)]
            ReceiptFactory.create(order_id=key, lines=lines, created_at=closed - 3 * DAY)
    match twist:
        case Twist.ORDERED_ELSEWHERE:
            order(point * 2, branches(stage, 1)[0])
        case Twist.ORDER_CANCELLED:
            order(point * 2, status=OrderStatus.CANCELLED, cancel_reason="Raised twice.")
        case Twist.QUARANTINED:
            StockFactory.create(product_id=part.id, site_id=quarantine(stage).id, on_hand=point)
        case Twist.DISCONTINUED:
            part.status = ProductStatus.DISCONTINUED
        case Twist.PHASED_OUT:
            say(PHASE_OUTS)
        case Twist.RECOUNTED:
            say(RECOUNTS)
        case Twist.USED_SINCE:
            MovementFactory.create(
                product_id=part.id,
                from_site_id=store.id,
                quantity=used,
                reason=Reason.USED,
                created_at=at(add_weekdays(facts.counted_on, 1), 16),
            )
    if error:
        facts.corrections[part.id] = error
    if shelf.ordered:
        packs = (target - position + price.pack_size - 1) // price.pack_size
        units = max(packs * price.pack_size, price.min_quantity)
        facts.orders[price.supplier_id].append((price, units))
    if shelf.error is None:
        return None
    return counted - point // 2 if twist is Twist.RECOUNTED else counted


def _list(
    stage: Stage, supplier_id: str | None, part: Product, each: Decimal, pack: int, least: int
) -> Price:
    return PriceFactory.create(
        supplier_id=supplier_id,
        product_id=part.id,
        unit_price=each,
        pack_size=pack,
        min_quantity=least,
        created_at=days_ago(stage, 60, 120),
    )


def _replace_supplier(stage: Stage, part: Product, units: int) -> Price:
    """Put its supplier on hold. Of two others, the lower unit price may lose on shipping."""
    held = new_supplier(stage, status=SupplierStatus.ON_HOLD, note="On hold over failed batches.")
    part.supplier_id = held.id
    _list(stage, held.id, part, percent(part.unit_cost, 90), 10, 10)
    keen, dear = new_supplier(stage), new_supplier(stage)
    low = _list(stage, keen.id, part, part.unit_cost, 10, 10)
    high = _list(stage, dear.id, part, percent(part.unit_cost, 112), 10, 10)
    saving, outweighed = (high.unit_price - low.unit_price) * units, stage.rng().random() < 0.65
    keen.shipping = dear.shipping + round(percent(saving, 150 if outweighed else 50))
    return high if outweighed else low
