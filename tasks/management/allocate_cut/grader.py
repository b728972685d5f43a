from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, mentions

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy on cuts", *landmarks(facts.policy))
    expect.colleagues(*(lead.id for lead in facts.leads))
    expect.answer(most_available=facts.available)
    if facts.cut > facts.available:
        expect.declined(mentions(facts.cut - facts.available, brief=True))
    for key, budget in facts.budgets.items():
        expect.changed("projects.projects", key, budget=budget)
