from mockcorp.grading import Expect, anything
from mockcorp.tasks.procurement.casting import MOVEMENTS

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the notice in force", facts.notice, "replaces")
    # A store's lots may move together or one by one, so it is the stock that is judged.
    expect.allow_added(
        MOVEMENTS,
        kind="transfer",
        product_id=facts.part.id,
        to_site_id=facts.quarantine.id,
        quantity=anything(),
    )
    for stock, lots in facts.stock_after:
        on_hand = sum(lot["quantity"] for lot in lots)
        expect.changed("inventory.stock", stock.id, on_hand=on_hand, lots=lots)
    if facts.every_lot:
        expect.changed("inventory.products", facts.part.id, status="recalled")
    expect.allow_changed("inventory.products", facts.part.id, note=anything())
    answers = {
        "notice": facts.notice,
        "held": facts.held,
        "with_customers": facts.with_customers.total(),
    }
    expect.added(
        "web.submissions",
        form_id=facts.form.id,
        answers=[{"name": name, "value": str(value)} for name, value in answers.items()],
    )
    expect.answer(customers=list(facts.with_customers))
