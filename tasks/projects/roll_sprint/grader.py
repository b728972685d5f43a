from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect

from .fixture import Facts

TASKS = "projects.tasks"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy on closing a sprint", *landmarks(facts.policy))
    expect.colleagues(*(person.id for person in facts.people))
    expect.case(*(task.id for task in facts.tasks))
    for task in facts.released:
        expect.changed(TASKS, task.id, status="done")
    expect.changed(TASKS, facts.dropped.id, status="cancelled")
    expect.changed("projects.sprints", facts.old.id, status="closed")
    for task in facts.rolled:
        expect.changed(TASKS, task.id, sprint_id=facts.new.id)
    for task in facts.shed:
        expect.changed(TASKS, task.id, sprint_id=None)
    expect.changed("projects.sprints", facts.new.id, status="active")
    expect.answer(committed_hours=facts.committed_hours)
