from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy", *landmarks(facts.policy))
    for bill in facts.good:
        expect.changed("finance.bills", bill.id, status="approved", approved_by=facts.controller.id)
    expect.answer(
        mismatched=[bill.id for bill in facts.mismatched],
        for_another_approver=[bill.id for bill in facts.for_another],
    )
