from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy on planning capacity", *landmarks(facts.policy))
    expect.colleagues(*(person.id for person in facts.people))
    for project in facts.ahead:
        expect.changed("projects.projects", project.id, status="active")
    for project in facts.held:
        expect.changed("projects.projects", project.id, status="on_hold")
    expect.answer(build_hours=facts.build_hours, test_hours=facts.test_hours)
