"""Who goes on leave and when, and who stands in for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from mockcorp.fixtures.calendar_diary import Diary
from mockcorp.fixtures.directory import person_of, staff
from mockcorp.fixtures.hr import LeaveBook, employee_of
from mockcorp.fixtures.times import DAY, add_weekdays
from mockcorp.services.calendar.models import EventKind
from mockcorp.services.calendar.occurrences import Occurrence, Span, whole_days
from mockcorp.services.directory.models import Person
from mockcorp.services.hr.models import LeaveRequest
from mockcorp.staging.needs import Lacking
from mockcorp.tasks.scheduling.openings import known_by_name

ATTEMPTS = 2000
WEEK_OFF = 5
EXTRA = 2
MOST_MEETINGS = 8


@dataclass(frozen=True)
class Absence:
    person: Person
    manager: Person
    days: Sequence[date]
    """The week off, and then the extra days that were asked for later."""
    extended: bool
    """Whether the extra days are approved."""
    stand_ins: Sequence[Person]
    change_over: date
    """The second stand-in's first day."""

    @property
    def span(self) -> Span:
        last = self.days[-1 if self.extended else WEEK_OFF - 1]
        return whole_days(self.days[0], last, self.person.timezone)

    def stand_in(self, day: date) -> Person:
        return self.stand_ins[day >= self.change_over]


def meetings(diary: Diary, person: Person, span: Span) -> list[Occurrence]:
    """Those that they organize, or are invited to and have not declined."""
    found = {(each.event.id, each.day): each for each in diary.clashes(person, span)}
    return [each for each in found.values() if each.event.kind == EventKind.MEETING]


def cast(diary: Diary, monday: date) -> Absence:
    stage, rng = diary.stage, diary.stage.rng()
    named, book = known_by_name(stage), LeaveBook(stage)
    extended = rng.random() < 0.5
    for _ in range(ATTEMPTS):
        person, first = rng.choice(named), add_weekdays(monday, rng.randrange(6))
        days = [add_weekdays(first, later) for later in range(WEEK_OFF + EXTRA)]
        if not person.manager_id or not _may_go(diary, book, person, days):
            continue
        manager, span = person_of(person.manager_id), whole_days(first, days[-1], person.timezone)
        booked = meetings(diary, person, span)
        own = [each.event for each in booked if each.event.organizer_id == person.id]
        # Interviews and customer meetings have rules of their own.
        special = any(e.guests for e in own) or any(each.event.source_id for each in booked)
        involved = {key for event in own if not event.recurrence for key in event.attendee_ids}
        peers = [
            peer
            for peer in rng.sample(named, len(named))
            if peer.office == person.office and peer.id not in {person.id, manager.id, *involved}
            if not diary.away(peer, span) and all(diary.works_on(peer, day) for day in days)
        ]
        peers.sort(key=lambda peer: peer.department != person.department)
        if manager in named and len(peers) >= 2 and not special and len(booked) <= MOST_MEETINGS:
            return Absence(person, manager, days, extended, peers[:2], days[rng.choice([2, 3])])
    raise Lacking("somebody who could take a week off soon")


def _may_go(diary: Diary, book: LeaveBook, person: Person, days: Sequence[date]) -> bool:
    """Whether the leave policy allows it, with no other absence near enough to confuse things."""
    stage, employee = diary.stage, employee_of(person.id)
    since, until = stage.today - 14 * DAY, days[-1] + 7 * DAY
    requests = stage.all(LeaveRequest, person_id=person.id)
    span = whole_days(days[0], days[-1], person.timezone)
    return (
        person.started_on < stage.today - 200 * DAY
        and all(diary.works_on(person, day) for day in days)
        and not any(each.start_date <= until and each.end_date >= since for each in requests)
        and not diary.away(person, whole_days(stage.today, until, person.timezone))
        and book.balance(employee, days[0].year).remaining >= len(days)
        and sum(diary.away(p, span) for p in staff(stage, manager_id=person.manager_id)) < 2
    )
