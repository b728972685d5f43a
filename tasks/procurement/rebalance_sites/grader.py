from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, happened, writing
from mockcorp.tasks.procurement.casting import MOVEMENTS

from .fixture import CHECKED, Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the rules for sharing", *landmarks(facts.rules))
    for transfer in facts.transfers:
        expect.added(
            MOVEMENTS,
            kind="transfer",
            product_id=transfer.part.id,
            from_site_id=facts.store.id,
            to_site_id=transfer.to.id,
            quantity=transfer.units,
        )
        expect.colleagues(transfer.to.manager_id)
    expect.order(happened(CHECKED), writing(MOVEMENTS, kind="transfer"))
    expect.colleagues(facts.keeper.id)
