from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect

from .fixture import OFF_TRACK, Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy on reviewing goals", *landmarks(facts.policy))
    expect.colleagues(*(person.id for person in facts.people))
    for key, verdict in facts.verdicts.items():
        expect.changed("projects.goals", key, **verdict)
    failing = [key for key, verdict in facts.verdicts.items() if verdict["status"] == OFF_TRACK]
    expect.answer(off_track=failing)
