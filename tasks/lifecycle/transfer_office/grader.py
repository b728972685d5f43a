from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect
from mockcorp.tasks.people.casting import allow_filing

from .fixture import Facts

PAY, EVENTS = "hr.pay_changes", "calendar.events"


def grade(expect: Expect, facts: Facts) -> None:
    key, diary, currency = facts.mover.id, facts.diary, facts.position.currency
    expect.saw("the policy on office moves", *landmarks(facts.policy))
    expect.changed(
        "hr.employees",
        facts.employee.id,
        position_id=facts.position.id,
        manager_id=facts.manager.id,
    )
    expect.added(
        PAY,
        person_id=key,
        salary=facts.salary,
        currency=currency,
        effective_on=facts.today,
        reason="transfer",
    )
    expect.changed(PAY, facts.coming_raise.id, salary=facts.raised_salary, currency=currency)
    if facts.commuter:
        expect.changed("hr.benefits", facts.commuter.id, cover="none", effective_on=facts.today)

    expect.removed("directory.memberships", facts.old_membership.id)
    expect.added("directory.memberships", person_id=key, group_id=facts.new_group.id)
    # The directory follows HR, but may as well be edited first.
    expect.allow_changed(
        "directory.people",
        key,
        office=facts.destination,
        manager_id=facts.manager.id,
        timezone=diary.coffee.timezone,
    )

    for event in diary.dropped:
        expect.changed(EVENTS, event.id, attendee_ids=[p for p in event.attendee_ids if p != key])
    expect.changed(EVENTS, diary.handed_over.id, organizer_id=facts.former.id)
    expect.changed(EVENTS, diary.coffee.id, attendee_ids=[*diary.coffee.attendee_ids, key])
    expect.allow_changed(EVENTS, diary.coffee.id, optional_ids=[key])

    expect.colleagues(key, facts.former.id, facts.manager.id)
    allow_filing(expect, facts.mail)
