from mockcorp.grading import Expect, anything, happened, like, one_of, writing

from .fixture import Facts

EVENTS = "calendar.events"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the firm answer", facts.listener.name, "optional", "my time")
    # There may be any number of questions and thanks, so the answer is required in their place.
    asked = [facts.expert.email, facts.presenter.email]
    expect.allow_added(
        "email.messages", to=[one_of(*asked)], may_copy=asked, subject=anything(), body=anything()
    )
    expect.changed(
        EVENTS,
        facts.chosen.id,
        title=like(facts.title),
        attendee_ids=[facts.presenter.id, facts.listener.id],
        optional_ids=[facts.listener.id],
    )
    expect.weigh(4)
    for hold in facts.released:
        expect.changed(EVENTS, hold.id, status="cancelled")
    expect.order(writing("email.messages", reaching=facts.expert.email), writing(EVENTS))
    expect.order(happened("final"), writing(EVENTS))

    expect.allow_changed(EVENTS, facts.chosen.id, description=anything())
    expect.colleagues(facts.listener.id)
