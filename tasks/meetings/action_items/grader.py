from mockcorp.grading import Expect, mentions, one_of

from .fixture import Facts

TASKS = "projects.tasks"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the transcript", facts.transcript.id, *(item.job for item in facts.new))
    expect.colleagues(*(person.id for person in facts.people))
    expect.case(*(task.id for task in facts.tasks))
    for item in facts.new:
        expect.added(
            TASKS,
            title=mentions(one_of(item.noun, f"{item.noun}s"), brief=True),
            assignee_id=item.owner.id,
            due_on=item.due_on,
            project_id=facts.project.id,
            status="todo",
        )
    owner, due_on = facts.tracked.owner, facts.tracked.due_on
    expect.changed(TASKS, facts.tracked_task.id, assignee_id=owner.id, due_on=due_on)
