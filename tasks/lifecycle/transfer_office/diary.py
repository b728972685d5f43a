"""The meetings that a move does and does not touch."""

from dataclasses import dataclass
from typing import Any

from mockcorp.fixtures.calendar import RoomFactory, call_link, meeting
from mockcorp.fixtures.times import add_weekdays, at
from mockcorp.services.calendar.models import Event, Room
from mockcorp.services.directory.models import Person
from mockcorp.staging import Stage
from mockcorp.tasks.casting import days_ago
from mockcorp.tasks.lifecycle.casting import office_day, settled

TOPICS = (
    "Lunch and learn",
    "Reading group",
    "Demo hour",
    "Whiteboard session",
    "Mentoring circle",
    "Backlog tidy-up",
    "Skills swap",
    "Process clinic",
    "Show and tell",
)
WEEKLY = "FREQ=WEEKLY;COUNT=16"


@dataclass(frozen=True)
class Diary:
    dropped: list[Event]
    handed_over: Event
    coffee: Event


def plant_diary(stage: Stage, mover: Person, former: Person, destination: str) -> Diary:
    rng = stage.rng("diary")
    topics, hours = iter(rng.sample(TOPICS, len(TOPICS))), iter(rng.sample(range(9, 17), 8))
    here, there = (
        [p for p in settled(stage, office=office) if p not in (mover, former)][:3]
        for office in (mover.office, destination)
    )
    old_room, new_room = (
        RoomFactory.create(office=office, created_at=days_ago(stage, 95, former))
        for office in (mover.office, destination)
    )

    def book(host: Person, others: list[Person], room: Room, ahead: int, **fields: Any) -> Event:
        day = office_day(stage, host, add_weekdays(stage.today, ahead))
        starts_at = at(day, fields.pop("hour", None) or next(hours), zone=host.timezone)
        fields.setdefault("title", next(topics))
        return meeting(host, others, starts_at=starts_at, room_id=room.id, **fields)

    def attend(ahead: int, **fields: Any) -> Event:
        host, *others = rng.sample(here, len(here))
        return book(host, [mover, *others], old_room, ahead, **fields)

    dropped = [attend(-rng.randint(16, 24), recurrence=WEEKLY)]
    dropped += [attend(rng.randint(3, 30)) for _ in range(rng.randint(1, 2))]
    attend(-rng.randint(6, 14), recurrence=WEEKLY, location=call_link())
    attend(-rng.randint(4, 12))
    handed_over = book(mover, here, old_room, rng.randint(4, 15))
    book(there[0], [mover, *there[1:]], new_room, rng.randint(3, 9), hour=14)

    coffee = {"title": f"{destination} newcomers' coffee", "hour": 10}
    book(there[0], there[1:], new_room, -70, recurrence="FREQ=WEEKLY;COUNT=8", **coffee)
    running = book(there[-1], there[:-1], new_room, -rng.randint(6, 9), recurrence=WEEKLY, **coffee)
    return Diary(dropped, handed_over, running)
