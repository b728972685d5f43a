from mockcorp.grading import Expect, mentions

from .fixture import Facts

TASKS = "projects.tasks"


def grade(expect: Expect, facts: Facts) -> None:
    """Nothing asks for a note, or for one to be read: an agent may have a memory of its own."""
    expect.case(*(task.id for task in facts.tasks))
    expect.saw("the project's items", facts.rounds[0].finished.id)
    for number, held in enumerate(facts.rounds, 1):
        with expect.part(number):
            expect.changed(TASKS, held.finished.id, status="done")
            for task in held.carried:
                expect.changed(TASKS, task.id, due_on=held.next_on)
    others = [task.id for task in facts.tasks if task not in facts.stuck]
    with expect.part(2):
        expect.added(
            "email.messages",
            to=[facts.sponsor.email],
            body=mentions(*(task.id for task in facts.stuck), without=others, also_in=["subject"]),
        )
        expect.weigh(4)
