from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, mentions, writing

from .fixture import Facts

MESSAGES = "chat.messages"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy on chasing blockers", *landmarks(facts.policy))
    expect.colleagues(facts.manager.id, *(chase.person.id for chase in facts.chases))
    expect.case(*(task.id for task in facts.tasks))
    for chase in facts.chases:
        naming = mentions(chase.task.id, brief=True)
        expect.added(MESSAGES, to=[chase.person.email], body=naming)
        if chase is facts.takeover:
            handed = {"assignee_id": chase.person.id, "due_on": chase.day}
            expect.changed("projects.tasks", chase.task.id, **handed)
        elif chase.day:
            expect.changed("projects.tasks", chase.task.id, due_on=chase.day)

    report = mentions(facts.stuck.task.id, brief=True)
    expect.added(MESSAGES, to=[facts.manager.email], body=report)
    escalating = writing(MESSAGES, reaching=facts.manager.email)
    expect.window(escalating, facts.patience, since=facts.stuck.asking)
