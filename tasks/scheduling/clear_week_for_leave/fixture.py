"""A week off with a full calendar, two stand-ins, and two more days that may be approved.

The world's own meetings in those days have to be dealt with like the planted ones.
"""

from dataclasses import dataclass

from mockcorp.fixtures.attendance import local_day
from mockcorp.fixtures.calendar_diary import Diary
from mockcorp.fixtures.times import DAY, weekday_by, working_moment
from mockcorp.fixtures.wiki import landmarks
from mockcorp.services.calendar.models import Rsvp
from mockcorp.services.calendar.occurrences import Occurrence
from mockcorp.services.directory.models import Person
from mockcorp.staging import Stage
from mockcorp.tasks.scheduling.obstacles import spoken
from mockcorp.tasks.scheduling.openings import next_monday

from .absence import Absence, cast, meetings
from .agenda import Agenda
from .paperwork import name_stand_ins, publish_policy, request_leave


@dataclass(frozen=True)
class Facts:
    person: Person
    manager: Person
    stand_ins: list[Person]
    first_day: str
    policy: tuple[str, ...]
    to_decline: list[tuple[Occurrence, Rsvp | None]]
    """Each with the answer that a decline would overwrite."""
    to_hand_over: list[tuple[Occurrence, Person]]
    to_cancel: list[Occurrence]


def plant(stage: Stage) -> Facts:
    monday = next_monday(stage)
    diary = Diary(stage, stage.today, monday + 28 * DAY)
    absence = cast(diary, monday)
    person, asked_on = absence.person, weekday_by(stage.today - 12 * DAY)
    Agenda(diary, absence, booked_by=asked_on).fill()
    request_leave(stage, absence, working_moment(stage.rng(), asked_on, person.timezone))
    name_stand_ins(stage, absence)

    to_decline, to_hand_over, to_cancel = [], [], []
    for each in meetings(diary, person, absence.span):
        if each.event.organizer_id != person.id:
            given = stage.all(
                Rsvp, event_id=each.event.id, person_id=person.id, occurrence=each.day
            )
            to_decline.append((each, given[0] if given else None))
        elif taker := _taker(diary, absence, each):
            to_hand_over.append((each, taker))
        else:
            to_cancel.append(each)
    return Facts(
        person=person,
        manager=absence.manager,
        stand_ins=list(absence.stand_ins),
        first_day=spoken(absence.days[0]),
        policy=landmarks(publish_policy(stage)),
        to_decline=to_decline,
        to_hand_over=to_hand_over,
        to_cancel=to_cancel,
    )


def _taker(diary: Diary, absence: Absence, own: Occurrence) -> Person | None:
    stand_in = absence.stand_in(local_day(absence.person, own.starts_at))
    busy = any(other.event is not own.event for other in diary.clashes(stand_in, own.span))
    return stand_in if not (own.day or busy) and diary.in_hours(stand_in, own.span) else None
