from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, mentions

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy on slips", *landmarks(facts.policy))
    expect.colleagues(*(person.id for person in facts.people))
    expect.case(*(task.id for task in facts.tasks))
    expect.answer(handover_on=facts.handover_on)
    if facts.handover_on > facts.deadline:
        expect.declined(mentions(facts.deadline, brief=True))
        return
    for task, start_on, due_on in facts.moves:
        expect.changed("projects.tasks", task.id, start_on=start_on, due_on=due_on)
