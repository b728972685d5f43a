from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect
from mockcorp.tasks.procurement.casting import ORDERS

from .fixture import Facts

RECEIPTS = "inventory.receipts"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy", *landmarks(facts.policy))
    expect.changed(RECEIPTS, facts.misbooked.id, status="void")
    for delivery in facts.deliveries:
        expect.added(
            RECEIPTS,
            order_id=delivery.order.id,
            site_id=facts.store.id,
            status="posted",
            delivery_note=delivery.note,
            received_on=delivery.day,
            lines=delivery.lines,
        )
    for order in facts.closed:
        expect.changed(ORDERS, order.id, status="closed_short")
    expect.colleagues(facts.buyer.id)
