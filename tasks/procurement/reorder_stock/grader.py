from mockcorp.fixtures.times import DAY
from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, between
from mockcorp.tasks.procurement.casting import LINES, MOVEMENTS, ORDERS

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy", *landmarks(facts.policy))
    for product_id, change in facts.corrections.items():
        side = {"to_site_id" if change > 0 else "from_site_id": facts.store.id}
        expect.added(MOVEMENTS, product_id=product_id, quantity=abs(change), reason="count", **side)
    for supplier_id, lines in facts.orders.items():
        due = facts.today + max(price.lead_days for price, _ in lines) * DAY
        order = expect.added(
            ORDERS,
            supplier_id=supplier_id,
            site_id=facts.store.id,
            shipping=facts.shipping[supplier_id],
            expected_on=between(due, due + 2 * DAY),
        )
        for price, units in lines:
            expect.added(
                LINES,
                order_id=order,
                product_id=price.product_id,
                quantity=units,
                unit_price=price.unit_price,
            )
