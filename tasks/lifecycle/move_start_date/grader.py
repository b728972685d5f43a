from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, mentions
from mockcorp.services.hr.models import PROBATION
from mockcorp.tasks.people.casting import allow_filing

from .fixture import Facts

EVENTS, SCHEDULED = "calendar.events", "chat.scheduled_messages"


def grade(expect: Expect, facts: Facts) -> None:
    key, days = facts.hire.id, facts.first_days
    expect.saw("the policy on moving a first day", *landmarks(facts.policy))
    expect.changed("hr.leave_requests", facts.early_leave.id, status="cancelled")
    term = {"contract_ends_on": facts.contract_ends_on} if facts.contract_ends_on else {}
    expect.changed("hr.employees", facts.employee.id, started_on=facts.day, **term)
    expect.allow_changed("hr.employees", facts.employee.id, probation_ends_on=facts.day + PROBATION)

    for event, start in days.meetings:
        end = start + (event.ends_at - event.starts_at)
        expect.changed(EVENTS, event.id, starts_at=start, ends_at=end)
    staying = [person for person in days.missed.attendee_ids if person != key]
    expect.changed(EVENTS, days.missed.id, attendee_ids=staying)
    expect.changed(EVENTS, days.induction.id, attendee_ids=[key])

    expect.changed(SCHEDULED, days.welcome.id, send_at=days.welcome_at)
    expect.added(
        "email.messages",
        to=[facts.address],
        body=mentions(facts.day, brief=True, also_in=["subject"]),
    )
    expect.colleagues(key, *(event.organizer_id for event, _ in days.meetings))
    allow_filing(expect, facts.mail)
