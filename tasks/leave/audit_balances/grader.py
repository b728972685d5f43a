from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect
from mockcorp.tasks.people.casting import allow_filing

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the procedure", *landmarks(facts.policy))
    for balance, adjustment in facts.corrections:
        expect.changed("hr.leave_balances", balance.id, adjustment=adjustment)
    expect.colleagues(facts.head.id)
    expect.mailbox(facts.mailbox)
    allow_filing(expect, facts.mail)
