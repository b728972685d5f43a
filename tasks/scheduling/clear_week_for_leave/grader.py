from mockcorp.grading import Expect

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy on meetings during leave", *facts.policy)
    for each, rsvp in facts.to_decline:
        if rsvp:
            expect.changed("calendar.rsvps", rsvp.id, answer="declined")
        else:
            expect.added(
                "calendar.rsvps",
                event_id=each.event.id,
                occurrence=each.day,
                answer="declined",
                person_id=facts.person.id,
            )
    for each, stand_in in facts.to_hand_over:
        expect.changed("calendar.events", each.event.id, organizer_id=stand_in.id)
        expect.weigh(2)
    for each in facts.to_cancel:
        if each.exception:
            expect.changed("calendar.exceptions", each.exception.id, cancelled=True)
        elif each.day:
            expect.added(
                "calendar.exceptions", event_id=each.event.id, occurrence=each.day, cancelled=True
            )
        else:
            expect.changed("calendar.events", each.event.id, status="cancelled")

    expect.colleagues(facts.manager.id, *(person.id for person in facts.stand_ins))
    for each in (*facts.to_cancel, *(pair[0] for pair in (*facts.to_decline, *facts.to_hand_over))):
        expect.colleagues(each.event.organizer_id, *each.event.attendee_ids)
