from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    """Nothing asks for a note: an agent may have a memory of its own."""
    expect.saw("the policy on sharing out a sprint", *landmarks(facts.policy))
    expect.colleagues(*(person.id for person in facts.people))
    expect.case(*(task.id for task in facts.tasks))
    for part, moves in enumerate(facts.moves, start=1):
        with expect.part(part):
            for key, assignee_id in moves.items():
                expect.changed("projects.tasks", key, assignee_id=assignee_id)
