from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, mentions

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy", *landmarks(facts.policy))
    for copy, first in facts.copies:
        reason = mentions(first.id, brief=True)
        expect.changed("finance.bills", copy.id, status="void", void_reason=reason)
    expect.answer(voided=[copy.id for copy, _ in facts.copies])
