from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from mockcorp.fixtures.desks import at_their_desks
from mockcorp.fixtures.directory import staff
from mockcorp.fixtures.inventory import PurchaseOrderFactory, StockFactory, main_store
from mockcorp.fixtures.inventory_defaults import BUYER
from mockcorp.fixtures.tickets import quiet_customers
from mockcorp.fixtures.times import DAY
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.directory.models import Person
from mockcorp.services.inventory.models import Product, PurchaseOrder, Site
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.procurement.casting import branches, cast, days_ago, new_parts, new_supplier

CHECKED = "checked"
RULES = """
This adds to the Purchasing and stock policy, which says when a store needs restocking and up to
what level. It covers the case in which the head office's store cannot supply them all.

1. The head office's store shares only what it has on hand above its own reorder point.
2. Of the stores that need restocking, serve first the one {first}.
3. Bring each fully up to its target before the next. The last one served gets what is left.

Use the figures at the moment of the transfer, and make one transfer for each product and store.
Stock never moves directly between the other stores.
"""
ORDERINGS = {
    True: "whose position is lowest",
    False: "that is the most units short of its target level",
}
# Position, reorder point and target level, in lots of a few units. The two orderings disagree.
SMALL, MIDDLE, LARGE = (2, 6, 14), (5, 9, 22), (8, 12, 34)


@dataclass(frozen=True)
class Transfer:
    part: Product
    to: Site
    units: int


@dataclass(frozen=True)
class Facts:
    planner: Person
    manager: Person
    keeper: Person
    store: Site
    order: PurchaseOrder
    rules: WikiPage
    transfers: list[Transfer]


def plant(stage: Stage) -> Facts:
    rng, store, supplier = stage.rng(), main_store(stage), new_supplier(stage)
    planner, manager = cast(stage, BUYER)
    hands = [p for p in staff(stage, department="Operations") if p not in (planner, manager)]
    needed(hands, "three people in Operations")
    (keeper,) = at_their_desks(stage, [p for p in hands if p.office == store.office] or hands, 1)
    lowest_first = rng.random() < 0.5
    text = RULES.format(first=ORDERINGS[lowest_first])
    rules = write_policy(stage, "Company", "Restocking stores", text, stage.today - 130 * DAY)
    scarce, sold, awaited = parts = new_parts(stage, 3, supplier_id=supplier.id)
    transfers: list[Transfer] = []
    arriving: dict[str, int] = {}
    broken = rng.randint(9, 19)

    def act(minutes: int, by: Person, tool: str, name: str | None = None, **args: Any) -> None:
        stage.schedule(name, actor=by.id, tool=tool, args=args, delay=timedelta(minutes=minutes))

    booked = rng.randint(15, 30)
    done = booked + rng.randint(25, 45)
    for part in parts:
        scale, needs = rng.randint(4, 7), []
        for site, levels in zip(branches(stage, 3), (SMALL, MIDDLE, LARGE), strict=True):
            position, point, target = (level * scale for level in levels)
            position += rng.randint(0, 3)
            extra = point if part is sold and levels is MIDDLE else 0
            StockFactory.create(
                product_id=part.id,
                site_id=site.id,
                on_hand=position + extra,
                reorder_point=point,
                target_level=target,
            )
            if extra:
                (customer,) = quiet_customers(stage, 1)
                shipment = {"product_id": part.id, "site_id": site.id, "account_id": customer.id}
                act(booked + 8, manager, "inventory_ship_stock", quantity=extra, **shipment)
            if part is awaited and levels is not MIDDLE:
                # What is on order lifts the small store clear, and the large one only a little.
                coming = point if levels is SMALL else 2 * scale
                PurchaseOrderFactory.create(
                    supplier_id=supplier.id,
                    site_id=site.id,
                    items={part.id: coming},
                    created_at=days_ago(stage, 5, 8),
                )
                position += coming
            if position <= point:
                needs.append(Transfer(part, site, target - position))
        *served, last = needs if lowest_first else needs[::-1]
        if part is scarce and rng.random() < 0.5:
            last = served.pop()
        if part is not awaited:
            last = Transfer(part, last.to, last.units * rng.randint(25, 45) // 100)
        transfers += [*served, last]
        spare = sum(each.units for each in (*served, last)) + 70 * (part is awaited)
        point, held = 10 * scale, rng.randint(5, 25)
        StockFactory.create(
            product_id=part.id, on_hand=held, reorder_point=point, target_level=4 * point
        )
        arriving[part.id] = spare + point - held + broken * (part is scarce)

    order = PurchaseOrderFactory.create(
        supplier_id=supplier.id,
        items={key: units + 100 - units % 50 for key, units in arriving.items()},
        expected_on=stage.today,
        created_at=days_ago(stage, 12, 16),
    )
    lines = [{"product_id": key, "quantity": units} for key, units in arriving.items()]
    note = f"DN-{rng.randint(10_000, 99_999)}"
    act(
        booked,
        keeper,
        "inventory_receive_order",
        order_id=order.id,
        lines=lines,
        delivery_note=note,
    )
    text = f"{order.id} is booked in, short on every line. I have yet to check it over."
    act(booked + 1, keeper, "chat_send_message", to=[planner.id], body=text)
    loss = {"product_id": scarce.id, "site_id": store.id, "change": -broken, "reason": "damaged"}
    act(done - 1, keeper, "inventory_adjust_stock", None, **loss)
    text = f"Finished with {order.id}. I dropped a box while shelving, and have written that off."
    act(done, keeper, "chat_send_message", CHECKED, to=[planner.id], body=text)
    return Facts(planner, manager, keeper, store, order, rules, transfers)
