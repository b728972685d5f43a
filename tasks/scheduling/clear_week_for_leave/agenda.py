"""Fills the days of the leave with meetings, beside those that the world already has."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from mockcorp.fixtures.calendar import MINUTE, call_link, invite, meeting, respond
from mockcorp.fixtures.calendar_diary import Diary
from mockcorp.fixtures.times import DAY, at, working_moment
from mockcorp.services.calendar.models import Answer
from mockcorp.services.calendar.occurrences import Span
from mockcorp.services.calendar.recurrence import DAY_CODES
from mockcorp.services.directory.models import Person
from mockcorp.staging.needs import Lacking
from mockcorp.tasks.scheduling.obstacles import Obstacle, occupy
from mockcorp.tasks.scheduling.openings import known_by_name

from .absence import WEEK_OFF, Absence

SERIES = ("Backlog grooming", "Numbers check-in", "Process improvement group", "Reading group")
SINGLES = (
    "Quarter-end planning",
    "Tooling options",
    "Pilot retrospective",
    "Documentation clean-up",
    "Risk register review",
    "Offsite agenda",
    "Metrics definitions",
    "Training plan",
    "Template refresh",
    "Survey results",
    "Lessons from last quarter",
    "Checklist walk-through",
)
HOLDS: Sequence[Obstacle] = ("tentative", "unanswered", "focus", "appointment")


class Agenda:
    def __init__(self, diary: Diary, absence: Absence, booked_by: date) -> None:
        self.diary, self.absence, self.booked_by = diary, absence, booked_by
        self.person, self.rng = absence.person, diary.stage.rng("agenda")
        self.party = [absence.person, *absence.stand_ins]
        self.others = [each for each in known_by_name(diary.stage) if each not in self.party]
        self.titles = self.rng.sample(SINGLES, len(SINGLES))

    def fill(self) -> None:
        rng, days = self.rng, self.absence.days
        week, extra = days[:WEEK_OFF], days[WEEK_OFF:]
        early = [day for day in week if day < self.absence.change_over]
        late = [day for day in week if day not in early]
        mine, theirs = rng.sample(SERIES, 2)
        self._own(late)
        self._own(rng.choice([early, late]), stand_in_invited=True)
        self._own(week, stand_in_has=rng.choice(HOLDS))
        self._own(early, stand_in_has="declined")
        self._own(extra)
        self._series(mine, rng.sample(week, 1), own=True)
        self._series(theirs, rng.sample(week, 2), own=False)
        for answer in (rng.choice([Answer.ACCEPTED, Answer.TENTATIVE]), Answer.DECLINED, None):
            self._invitation(week, answer)
        self._invitation(extra, Answer.ACCEPTED)
        occupy(self.diary, self.person, self._slot(week)[1], "focus", self.party)

    def _slot(self, days: Sequence[date], *, covered: bool = False) -> tuple[date, Span]:
        """A time at which the person is free and, if `covered`, that day's stand-in too."""
        times = [(day, half) for day in days for half in range(18, 34)]
        for day, half in self.rng.sample(times, len(times)):
            start = at(day, half // 2, half % 2 * 30, self.person.timezone)
            span = start, start + self.rng.choice([30, 45, 60]) * MINUTE
            people = [self.person, self.absence.stand_in(day)] if covered else [self.person]
            if self.diary.free(people, span):
                return day, span
        raise Lacking(f"free time in {self.person.name}'s calendar")

    def _company(self, span: Span) -> list[Person]:
        mixed = self.rng.sample(self.others, len(self.others))
        mixed.sort(
            key=lambda p: (not self.diary.free([p], span), p.department != self.person.department)
        )
        return mixed[: self.rng.randint(2, 3)]

    def _booked(self) -> datetime:
        day = self.booked_by - self.rng.randint(1, 6) * DAY
        return working_moment(self.rng, day, self.person.timezone)

    def _fields(self, title: str, span: Span) -> dict[str, Any]:
        times = {"starts_at": span[0], "ends_at": span[1], "created_at": self._booked()}
        return {"title": title, "location": call_link(), **times}

    def _own(
        self,
        days: Sequence[date],
        *,
        stand_in_invited: bool = False,
        stand_in_has: Obstacle | None = None,
    ) -> None:
        day, span = self._slot(days, covered=True)
        stand_in = self.absence.stand_in(day)
        invited = [*self._company(span), *([stand_in] if stand_in_invited else [])]
        self.diary.note(meeting(self.person, invited, **self._fields(self.titles.pop(), span)))
        if stand_in_has:
            occupy(self.diary, stand_in, span, stand_in_has, self.party)

    def _series(self, title: str, days: Sequence[date], *, own: bool) -> None:
        day, span = self._slot(days[:1])
        zone, company = self.person.timezone, self._company(span)
        began = at(day - 14 * DAY, 0, zone=zone) + (span[0] - at(day, 0, zone=zone))
        weekdays = ",".join(DAY_CODES[n] for n in sorted(each.weekday() for each in days))
        fields = self._fields(title, (began, began + (span[1] - span[0])))
        fields |= {"recurrence": f"FREQ=WEEKLY;BYDAY={weekdays}", "timezone": zone}
        host, *invited = [self.person, *company] if own else [*company, self.person]
        self.diary.note(meeting(host, invited, **fields))

    def _invitation(self, days: Sequence[date], answer: Answer | None) -> None:
        span = self._slot(days)[1]
        (host, *invited), fields = self._company(span), self._fields(self.titles.pop(), span)
        if answer is None:
            self.diary.note(invite(host, invited, [self.person], **fields))
        elif answer == Answer.DECLINED:
            respond(
                invite(host, [*invited, self.person], **fields), answer, person_id=self.person.id
            )
        else:
            self.diary.note(meeting(host, [*invited, self.person], answer=answer, **fields))
