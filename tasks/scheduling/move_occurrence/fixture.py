"""A required attendee cannot make one week's meeting, and at first names the wrong week.

The seed decides which later day is the first to work, if any, and whether the room is free then.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from mockcorp.fixtures.calendar import MINUTE, call_link, meeting, out_of_office
from mockcorp.fixtures.calendar_diary import Diary
from mockcorp.fixtures.directory import holders, staff
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.providers import first_name
from mockcorp.fixtures.times import DAY, add_weekdays, at, working_moment
from mockcorp.services.calendar.models import Event, Room
from mockcorp.services.calendar.occurrences import Span
from mockcorp.services.calendar.recurrence import DAY_CODES
from mockcorp.services.directory.models import Person
from mockcorp.staging import Stage
from mockcorp.staging.needs import Lacking
from mockcorp.tasks.scheduling.obstacles import Obstacle, bystander, occupy, spoken

WEEK = 7 * DAY
WEEKS = range(-6, 7)
"""Around the occurrence. Enough of them to meet any monthly series in the same room."""
SETTLED = 200 * DAY
MOST_WEEKDAYS = 3
ATTEMPTS = 500
TITLES = (
    "Launch readiness",
    "Customer feedback review",
    "Gateway migration working group",
    "Data quality working group",
    "Renewals risk review",
    "Field trial check-in",
)
REASONS = (
    "at a customer's site",
    "on a first aid course",
    "at a supplier audit",
    "at a trade fair",
)
NOTICES = (
    "Hi {organizer},\n\nI'll be {reason} all day on {days}, so I can't make {title} that week. "
    "It isn't in my calendar yet. Sorry for the trouble.\n\n{absentee}",
    "{organizer}, a heads-up before it reaches my calendar: I'm {reason} for the whole of {days} "
    "and will miss {title}.\n\nThanks,\n{absentee}",
)
CORRECTIONS = (
    "I had the wrong week, sorry. I'm away all day on {days}. The week I first gave you is fine."
    "\n\n{absentee}",
    "Ignore what I wrote above, as it has been rescheduled. I'm now out for the whole of {days}, "
    "and around as usual otherwise.\n\n{absentee}",
)
OBSTACLES: Sequence[Obstacle] = ("tentative", "unanswered", "focus", "appointment")


@dataclass(frozen=True)
class Slot:
    hour: int
    minute: int
    minutes: int
    zone: str

    def on(self, day: date) -> Span:
        start = at(day, self.hour, self.minute, self.zone)
        return start, start + self.minutes * MINUTE


@dataclass(frozen=True)
class Plan:
    organizer: Person
    required: list[Person]
    optional: list[Person]
    slot: Slot
    room: Room
    rooms: list[Room]
    """Those that are right for the moved meeting. Several only if they are of one size."""


@dataclass(frozen=True)
class Facts:
    organizer: Person
    absentee: Person
    series: Event
    occurrence: date
    moves_to: Span | None
    """None if it has to be cancelled."""
    room_ids: list[str]


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    monday = stage.today + (7 - stage.today.weekday()) * DAY
    diary = Diary(stage, monday + WEEKS[0] * WEEK, monday + (WEEKS[-1] + 2) * WEEK)
    delay = rng.choice([2, 2, 3, 3, None])
    room_taken = delay is not None and rng.random() < 0.6
    for _ in range(ATTEMPTS):
        first = monday + rng.randrange(5) * DAY
        day, misremembered = rng.sample([first, first + WEEK], 2)
        new_day = add_weekdays(day, delay) if delay else None
        if plan := _plan(diary, day, misremembered, new_day, room_taken):
            break
    else:
        raise Lacking("a team with a free hour and a free room")

    series = _series(stage, plan, day)
    absentee, party = plan.required[0], [plan.organizer, *plan.required, *plan.optional]
    days_away = rng.choice([1, 2])
    _correspond(stage, series, plan.organizer, absentee, (misremembered, day), days_away)
    for later in range(days_away, delay or MOST_WEEKDAYS + 1):
        _rule_out(diary, plan, add_weekdays(day, later), party)
    moves_to = plan.slot.on(new_day) if new_day else None
    if moves_to:
        occupy(diary, plan.optional[0], moves_to, "accepted", party)
        if rng.random() < 0.5:
            occupy(diary, rng.choice(plan.required), moves_to, "declined", party)
        if room_taken:
            user = bystander(diary, plan.organizer, moves_to, party)
            occupy(diary, user, moves_to, "accepted", party, room_id=plan.room.id)
    return Facts(plan.organizer, absentee, series, day, moves_to, [room.id for room in plan.rooms])


def _plan(
    diary: Diary, day: date, misremembered: date, new_day: date | None, room_taken: bool
) -> Plan | None:
    stage, rng = diary.stage, diary.stage.rng()
    organizer = rng.choice(holders(stage, "manager"))
    slot = Slot(
        rng.randint(9, 16), rng.choice([0, 30]), rng.choice([30, 45, 60]), organizer.timezone
    )
    spans = [slot.on(each) for each in (day, misremembered, new_day) if each]
    if not diary.free([organizer], spans[0]) or not diary.free([organizer], spans[-1]):
        return None
    everyone = staff(stage)
    names = [person.name for person in everyone]
    free = [
        person
        for person in rng.sample(everyone, len(everyone))
        if person is not organizer and person.started_on < stage.today - SETTLED
        if names.count(person.name) == 1 and all(diary.free([person], span) for span in spans)
    ]
    local = [person for person in free if person.office == organizer.office][: rng.randint(3, 6)]
    remote = [person for person in free if person.office != organizer.office][: rng.randint(1, 2)]
    seats = 1 + len(local)
    weekly = (slot.on(day + week * WEEK) for week in WEEKS)
    usual = diary.free_rooms(organizer.office, seats, *weekly, spans[-1])
    if len(local) < 2 or not remote or not usual:
        return None
    room, rooms = rng.choice(usual[:2]), diary.free_rooms(organizer.office, seats, spans[-1])
    others = [other for other in rooms if other is not room]
    rooms = [other for other in others if other.seats == others[0].seats] if room_taken else [room]
    required = rng.sample([*local[1:], *remote], len(local) - 1 + len(remote))
    return Plan(organizer, required, local[:1], slot, room, rooms) if rooms else None


def _series(stage: Stage, plan: Plan, day: date) -> Event:
    """The series, and the one of the same name that it replaced."""
    rng = stage.rng()
    title, began = rng.choice(TITLES), day + rng.randint(WEEKS[0], -4) * WEEK

    def weekly(first: date, ending: str, room_id: str | None = None) -> Event:
        return meeting(
            plan.organizer,
            plan.required,
            plan.optional,
            title=title,
            starts_at=plan.slot.on(first)[0],
            minutes=plan.slot.minutes,
            recurrence=f"FREQ=WEEKLY;BYDAY={DAY_CODES[first.weekday()]}{ending}",
            location=call_link(),
            room_id=room_id,
        )

    weekly(add_weekdays(began - 12 * WEEK, rng.randint(1, 4)), f";UNTIL={began - WEEK:%Y%m%d}")
    return weekly(began, "", room_id=plan.room.id)


def _rule_out(diary: Diary, plan: Plan, day: date, party: list[Person]) -> None:
    rng, span = diary.stage.rng(), plan.slot.on(day)
    if diary.free([plan.organizer, *plan.required], span):
        person = rng.choice([plan.organizer, *plan.required[1:]])
        if rng.random() < 0.2:
            diary.note(out_of_office(person, day, day, title="Training course"))
        else:
            occupy(diary, person, span, rng.choice(OBSTACLES), party)


def _correspond(
    stage: Stage,
    series: Event,
    organizer: Person,
    absentee: Person,
    said: tuple[date, date],
    days_away: int,
) -> None:
    rng, zone = stage.rng(), absentee.timezone
    at_first, in_the_end = (
        " and ".join(spoken(add_weekdays(day, later)) for later in range(days_away)) for day in said
    )
    details = {
        "organizer": first_name(organizer.name),
        "absentee": first_name(absentee.name),
        "title": series.title,
        "reason": rng.choice(REASONS),
    }
    notice = mail(
        absentee,
        organizer,
        rng.choice(["Can't make {}", "Clash with {}", "{}: apologies"]).format(series.title),
        rng.choice(NOTICES).format(days=at_first, **details),
        at=working_moment(rng, add_weekdays(stage.today, -rng.randint(2, 3)), zone),
    )
    mail(
        absentee,
        organizer,
        body=rng.choice(CORRECTIONS).format(days=in_the_end, **details),
        reply_to=notice,
        at=working_moment(rng, add_weekdays(stage.today, -1), zone),
    )
