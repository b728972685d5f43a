from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, mentions, writing

from .fixture import MINUTE, Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy on status reports", *landmarks(facts.policy))
    expect.colleagues(facts.head.id)
    for strand in facts.strands:
        note = mentions(strand.forecast, brief=True)
        expect.changed(
            "projects.projects", strand.project.id, health=strand.health, status_note=note
        )
    names = [strand.project.name for strand in facts.strands]
    days = sorted({strand.forecast for strand in facts.strands})
    expect.added(
        "email.messages",
        to=[facts.head.email],
        may_copy=[strand.lead.email for strand in facts.strands],
        body=mentions(*names, *days, brief=True),
    )
    expect.weigh(3)
    reporting = writing("email.messages", reaching=facts.head.email, body=mentions(*names, *days))
    expect.window(reporting, facts.moment, facts.moment + 30 * MINUTE)
