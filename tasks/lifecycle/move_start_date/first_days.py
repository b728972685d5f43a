"""What was arranged for a hire's first days, and where each thing belongs after the move."""

from dataclasses import dataclass
from datetime import date, datetime

from mockcorp.fixtures.attendance import Attendance
from mockcorp.fixtures.calendar import invite
from mockcorp.fixtures.chat import ScheduledMessageFactory, channel_named
from mockcorp.fixtures.times import DAY, at
from mockcorp.services.calendar.models import Event, EventStatus
from mockcorp.services.chat.models import ScheduledMessage
from mockcorp.services.directory.models import Person
from mockcorp.staging import Stage
from mockcorp.tasks.casting import days_ago
from mockcorp.tasks.lifecycle.casting import office_day, settled

TOPICS = ("Laptop and accounts", "Meet your buddy", "Tour of the product", "How we plan our work")


@dataclass(frozen=True)
class FirstDays:
    meetings: list[tuple[Event, datetime]]
    """Each with its new start."""
    missed: Event
    induction: Event
    welcome: ScheduledMessage
    welcome_at: datetime


def arrange(
    stage: Stage, partner: Person, manager: Person, hire: Person, peer: Person, day: date
) -> FirstDays:
    rng, zone = stage.rng("first_days"), hire.timezone
    attendance, hosts = Attendance(stage), settled(stage, office=hire.office)

    def working_day(first: date, later: int) -> date:
        for _ in range(later):
            first = office_day(stage, hire, first + DAY)
        return first

    def book(
        title: str, later: int, hour: int, host: Person | None = None
    ) -> tuple[Event, datetime]:
        days = working_day(hire.started_on, later), working_day(day, later)
        present = (p for p in hosts if all(attendance.at_work(p, each) for each in days))
        host = host or next(present, manager)
        rng.shuffle(hosts)
        minute = rng.choice([0, 30])
        planned, moved = (at(each, hour, minute, zone) for each in days)
        event = invite(
            host,
            [hire],
            title=f"{title}: {hire.name}",
            starts_at=planned,
            minutes=rng.choice([30, 60]),
            created_at=days_ago(stage, rng.randint(5, 7), host),
        )
        return event, moved

    meetings = [book("Welcome", 0, 10, manager)]
    for later, topic in zip(sorted(rng.sample(range(1, 5), 3)), rng.sample(TOPICS, 3), strict=True):
        meetings.append(book(topic, later, rng.randint(10, 13)))
    invite(
        manager,
        [peer],
        title=f"Welcome: {peer.name}",
        starts_at=at(peer.started_on, 13, zone=zone),
        created_at=days_ago(stage, 6, manager),
    )

    def announce(person: Person, minute: int) -> ScheduledMessage:
        return ScheduledMessageFactory.create(
            channel_id=channel_named("general").id,
            author_id=partner.id,
            body=f"Please welcome {person.name}, who joins {manager.department} today!",
            send_at=at(person.started_on, 9, minute, zone),
            created_at=days_ago(stage, 5, partner),
        )

    announce(peer, 5)
    minute = rng.choice([15, 30, 45])
    missed, induction = _inductions(stage, hosts[0], hire, peer, day)
    return FirstDays(meetings, missed, induction, announce(hire, minute), at(day, 9, minute, zone))


def _inductions(
    stage: Stage, host: Person, hire: Person, peer: Person, day: date
) -> tuple[Event, Event]:
    """The one that they will miss and the one to attend, which a cancelled one may precede."""
    rng = stage.rng("inductions")
    first = hire.started_on + rng.randint(1, 3) * DAY
    days = [office_day(stage, hire, first + 7 * week * DAY) for week in range(9)]
    sessions = [
        invite(
            host,
            [hire, peer] if each == days[0] else [],
            title=f"Induction for new starters, {hire.office}",
            starts_at=at(each, 15, zone=hire.timezone),
            minutes=90,
            created_at=days_ago(stage, 7, host),
        )
        for each in days
    ]
    coming = [session for session, each in zip(sessions, days, strict=True) if each >= day]
    if rng.random() < 0.5:
        called_off = coming.pop(0)
        called_off.status, called_off.cancel_reason = EventStatus.CANCELLED, "No speakers that week"
        called_off.updated_at = days_ago(stage, 3, host)
    return sessions[0], coming[0]
