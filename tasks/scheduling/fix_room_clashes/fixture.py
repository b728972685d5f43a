"""Two rooms are shut for some hours, on another day than was first announced.

The calendar still offers them. Two of the displaced meetings overlap and want the same room, and
the seed decides which rule settles that. The world's own bookings are displaced with the rest.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from mockcorp.fixtures.calendar import call_link, meeting
from mockcorp.fixtures.calendar_diary import Diary
from mockcorp.fixtures.directory import holders
from mockcorp.fixtures.times import DAY, add_weekdays, at, working_moment
from mockcorp.fixtures.wiki import landmarks
from mockcorp.services.calendar.models import Event, Room
from mockcorp.services.calendar.occurrences import Span
from mockcorp.services.calendar.recurrence import DAY_CODES
from mockcorp.services.chat.models import ChatMessage
from mockcorp.services.directory.models import Person
from mockcorp.staging import Stage
from mockcorp.staging.needs import Lacking
from mockcorp.tasks.scheduling.openings import known_by_name, next_monday

from .closure import Closure, Move, displaced, rehouse
from .notices import announce, offer_rooms, publish_policy

WEEK = 7 * DAY
WEEKS = range(-2, 3)
"""Those in which the planted series meets, around the works."""
HOURS = 5
ATTEMPTS = 2000
FEWEST_STAFF = 12
WORKS = ("rewiring", "repainting", "new video equipment", "air conditioning repairs")
TITLES = (
    "Quarter-end planning",
    "Supplier shortlist",
    "Pilot retrospective",
    "Documentation clean-up",
    "Partner programme ideas",
    "Risk register review",
    "Offsite agenda",
    "Metrics definitions",
    "Accessibility working group",
    "Training plan",
)

Layout = Mapping[str, tuple[Room, Span]]
"""Where and when each planted meeting is, by its part in the case."""


@dataclass(frozen=True)
class Facts:
    admin: Person
    announcer: Person
    office: str
    works: str
    policy: tuple[str, ...]
    notice: ChatMessage
    change: ChatMessage
    moves: list[Move]


def plant(stage: Stage) -> Facts:
    rng, monday = stage.rng(), next_monday(stage)
    diary = Diary(stage, monday + WEEKS[0] * WEEK, monday + (WEEKS[-1] + 2) * WEEK)
    admin = rng.choice(holders(stage, "admin"))
    people = [person for person in known_by_name(stage) if person is not admin]
    closure, first_said, layout = _plan(diary, people, monday)
    by_seats, works = rng.random() < 0.5, rng.choice(WORKS)
    events = _book(diary, people, closure, layout, by_seats)

    local = [person for person in people if person.office == closure.office]
    announcer = rng.choice([p for p in local if p.title == "Office Manager"] or local)
    notice, change = announce(stage, announcer, works, closure, first_said)
    waived, kept = rng.sample([events["straddling"], events["inside"]], 2)
    offer_rooms(stage, notice, waived, kept, closure.zone)
    return Facts(
        admin=admin,
        announcer=announcer,
        office=closure.office,
        works=works,
        policy=landmarks(publish_policy(stage, by_seats)),
        notice=notice,
        change=change,
        moves=rehouse(diary, closure, waived, by_seats),
    )


def _plan(diary: Diary, people: Sequence[Person], monday: date) -> tuple[Closure, date, Layout]:
    stage, rng = diary.stage, diary.stage.rng()
    for _ in range(ATTEMPTS):
        office = rng.choice(stage.profile["offices"])
        local = [person for person in people if person.office == office["name"]]
        rooms = stage.all(Room, office=office["name"], bookable=True)
        # Of each size, the room that a displaced meeting would otherwise be given.
        firsts = {room.seats: room for room in sorted(rooms, key=lambda r: r.name, reverse=True)}
        middling = [room for seats, room in sorted(firsts.items()) if 4 <= seats <= 12]
        if len(local) < FEWEST_STAFF or len(middling) < 3:
            continue
        day, first_said = (add_weekdays(monday, later) for later in rng.sample(range(8), 2))
        opens, shut = rng.choice([10, 11]), rng.sample(middling[:3], 2)
        closure = Closure(office["name"], office["timezone"], shut, day, opens, opens + HOURS)
        layout = _layout(stage, closure, first_said)
        series_room, series_span = layout["series"]
        wanted = [*layout.values(), *((series_room, s) for s in _weekly(closure, series_span))]
        if (
            not any(diary.clashes(room, span) for room, span in wanted)
            and all(sum(diary.free([p], span) for p in local) >= 9 for _, span in layout.values())
            # An interview's room can be changed only in recruiting.
            and not any(each.event.source_id for each in displaced(diary, closure))
        ):
            return closure, first_said, layout
    raise Lacking("an office with two rooms that have time to spare")


def _layout(stage: Stage, closure: Closure, first_said: date) -> Layout:
    rng, (one, other), end = stage.rng(), closure.rooms, HOURS * 60
    rivals, rest = rng.choice([(30, 150), (60, 180), (180, 30), (150, 60)])
    early = rng.random() < 0.5
    return {
        "loser": (one, closure.slot(rivals, 60)),
        "winner": (other, closure.slot(rivals + 30, rng.choice([30, 45, 60]))),
        "series": (other, closure.slot(rest, rng.choice([30, 45]))),
        "inside": (one, closure.slot(rest + 30, rng.choice([30, 45]))),
        "straddling": (one, closure.slot(-30 if early else end - 30, 60)),
        "adjoining": (other, closure.slot(end if early else -30, 30)),
        "spared": (one, replace(closure, day=first_said).slot(rng.randrange(0, 240, 30), 45)),
    }


def _weekly(closure: Closure, span: Span) -> list[Span]:
    starts = (at(closure.day + week * WEEK, closure.opens, zone=closure.zone) for week in WEEKS)
    return [(s + (span[0] - closure.span[0]), s + (span[1] - closure.span[0])) for s in starts]


def _book(
    diary: Diary, people: Sequence[Person], closure: Closure, layout: Layout, by_seats: bool
) -> dict[str, Event]:
    """Under the rule that the seed did not pick, the rivals would choose the other way round."""
    stage, rng = diary.stage, diary.stage.rng()
    larger, older = ("winner", "loser") if by_seats else ("loser", "winner")
    events = {}
    for (part, (room, span)), title in zip(
        layout.items(), rng.sample(TITLES, len(layout)), strict=True
    ):
        seats = {larger: 4, older: 3}.get(part, min(room.seats, rng.choice([4, 6, 6])))
        days_ago = rng.randint(9, 12) if part == older else rng.randint(4, 8)
        fields: dict[str, Any] = {"title": title, "room_id": room.id, "location": call_link()}
        first = span
        if part == "series":
            first, days_ago = _weekly(closure, span)[0], rng.randint(13, 18)
            weekday = DAY_CODES[closure.day.weekday()]
            fields["recurrence"] = f"FREQ=WEEKLY;BYDAY={weekday};COUNT={len(WEEKS)}"
        booked = working_moment(rng, add_weekdays(stage.today, -days_ago), closure.zone)
        mixed = rng.sample(people, len(people))
        mixed.sort(key=lambda p: (bool(diary.clashes(p, span)), not diary.in_hours(p, span)))
        host, *local = [person for person in mixed if person.office == closure.office][:seats]
        remote = [person for person in mixed if person.office != closure.office]
        dialling_in = remote[: rng.randint(1, 3)]
        optional = [local.pop(), *(p for p in dialling_in if not diary.free([p], span))]
        required = [*local, *(person for person in dialling_in if person not in optional)]
        fields |= {"starts_at": first[0], "ends_at": first[1], "created_at": booked}
        events[part] = diary.note(meeting(host, required, optional, **fields))
    return events
