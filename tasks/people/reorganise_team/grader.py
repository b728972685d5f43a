from mockcorp.fixtures.providers import first_name
from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, mentions, one_of
from mockcorp.tasks.people.casting import allow_filing

from .fixture import Facts, Obstacle


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy", *landmarks(facts.policy))
    if facts.obstacle:
        blocker = facts.blocker
        names = [blocker.name, first_name(blocker.name), blocker.id]
        reasons = {
            Obstacle.CONSENT: (
                "consent",
                "agreement",
                "approval",
                "sign-off",
                "withdrew",
                "withdrawn",
            ),
            Obstacle.SIZE: ("reports", "size", "limit", "maximum", "cap"),
            Obstacle.NOTICE: ("notice", "resigned", "resignation", "leaving", "continuity"),
        }
        if facts.obstacle == Obstacle.CONSENT:
            names.append(blocker.title)
        expect.declined(mentions(one_of(*names), one_of(*reasons[facts.obstacle]), brief=True))
    else:
        for employee, manager in facts.moves:
            expect.changed("hr.employees", employee.id, manager_id=manager.id)
        for step, manager in facts.steps:
            expect.changed("hr.checklist_items", step.id, assignee_id=manager.id)

    expect.colleagues(facts.head.id, facts.manager.id, *(each.id for each in facts.receivers))
    expect.mailbox(facts.mailbox)
    allow_filing(expect, facts.mail)
