from mockcorp.grading import Expect

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy on rooms that are out of use", *facts.policy)
    expect.saw("the change of day", facts.change.id)
    for move in facts.moves:
        booking, event = move.booking, move.booking.event
        if booking.exception:
            expect.changed("calendar.exceptions", booking.exception.id, room_id=move.room_id)
        elif booking.day:
            expect.added(
                "calendar.exceptions",
                event_id=event.id,
                occurrence=booking.day,
                room_id=move.room_id,
                starts_at=booking.starts_at,
                ends_at=booking.ends_at,
                cancelled=False,
            )
        else:
            expect.changed("calendar.events", event.id, room_id=move.room_id)
        expect.weigh(2)
        expect.colleagues(event.organizer_id, *event.attendee_ids)
    expect.colleagues(facts.announcer.id)
    expect.allow_added("chat.messages", thread_id=facts.notice.id)
