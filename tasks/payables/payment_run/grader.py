from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, anything, between, writing

from .fixture import SLOT, Facts

PAYMENTS = "finance.payments"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy", *landmarks(facts.policy))
    expect.saw("the final limit", f"limit {facts.limit:,}")
    days = sorted({facts.run_on, facts.slot.date(), (facts.slot + SLOT).date()})
    for bill, discount in facts.paid:
        expect.added(
            PAYMENTS,
            bill_id=bill.id,
            amount=bill.total - discount,
            discount=discount,
            paid_on=between(days[0], days[-1]),
            reference=anything(),
        )
    expect.window(writing(PAYMENTS), facts.slot, facts.slot + SLOT)
    expect.colleagues(facts.chief.id)
    expect.answer(deferred=[bill.id for bill in facts.deferred])
