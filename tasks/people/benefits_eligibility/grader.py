from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect
from mockcorp.tasks.people.casting import allow_filing

from .fixture import Facts

BENEFITS = "hr.benefits"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy in force", *landmarks(facts.policy))
    for change in facts.changes:
        if change.held:
            expect.changed(
                BENEFITS, change.held.id, cover=change.cover, effective_on=change.effective_on
            )
        else:
            expect.added(
                BENEFITS,
                person_id=change.employee.person_id,
                plan=change.plan,
                cover=change.cover,
                effective_on=change.effective_on,
            )
    expect.answer(refused=[employee.person_id for employee in facts.refused])
    expect.mailbox(facts.mailbox)
    allow_filing(expect, facts.mail)
