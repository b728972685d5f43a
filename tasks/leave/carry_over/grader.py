from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect
from mockcorp.tasks.people.casting import allow_filing

from .fixture import Facts

REQUESTS = "hr.leave_requests"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the procedure", *landmarks(facts.policy))
    expect.changed(REQUESTS, facts.taken.id, status="approved")
    expect.changed(REQUESTS, facts.not_taken.id, status="cancelled")
    for balance, days in facts.carried:
        expect.changed("hr.leave_balances", balance.id, carried_over=days)
    expect.answer(days_lost=facts.days_lost)
    expect.colleagues(facts.head.id, facts.manager.id)
    expect.mailbox(facts.mailbox)
    allow_filing(expect, facts.mail)
