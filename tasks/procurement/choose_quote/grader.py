from mockcorp.fixtures.times import DAY
from mockcorp.grading import Expect, mentions
from mockcorp.tasks.procurement.casting import LINES, ORDERS

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    best = facts.best
    expect.saw("the best quotation", best.supplier.name, best.each * best.pack, best.carriage)
    if not facts.affordable:
        expect.declined(mentions(best.total, brief=True))
        return
    order = expect.added(
        ORDERS,
        supplier_id=best.supplier.id,
        site_id=facts.store.id,
        shipping=best.carriage,
        expected_on=facts.today + best.lead_days * DAY,
    )
    expect.added(
        LINES, order_id=order, product_id=facts.part.id, quantity=best.units, unit_price=best.each
    )
