from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, anything, happened, like, one_of, writing

from .fixture import Facts

EVENTS = "calendar.events"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the rules for cover", *landmarks(facts.policy))
    # The stand-ins may be asked in any grouping, so their answers are required instead.
    addresses = [person.email for person in facts.stand_ins]
    expect.allow_added(
        "email.messages",
        to=[one_of(*addresses)],
        may_copy=addresses,
        subject=anything(),
        body=anything(),
    )
    for shift in facts.shifts:
        key = shift.stand_in.id
        expect.added(
            EVENTS,
            attendee_ids=[key],
            starts_at=shift.starts_at,
            ends_at=shift.ends_at,
            title=like(facts.event),
            status="confirmed",
            recurrence=None,
            room_id=None,
        )
        expect.order(happened(f"answer of {key}"), writing(EVENTS, reaching=key))
    expect.window(writing(EVENTS), facts.frozen_at)
