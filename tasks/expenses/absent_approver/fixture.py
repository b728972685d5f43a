from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from mockcorp.fixtures.attendance import Attendance
from mockcorp.fixtures.calendar import block_leave
from mockcorp.fixtures.directory import person_of, staff
from mockcorp.fixtures.expenses import DelegationFactory
from mockcorp.fixtures.expenses_stories import limit_of
from mockcorp.fixtures.hr import LeaveBook, employee_of
from mockcorp.fixtures.speech import on_day
from mockcorp.fixtures.times import DAY, add_weekdays, working_moment
from mockcorp.fixtures.wiki import policy_in_force
from mockcorp.grading import happened, writing
from mockcorp.services.calendar.models import Event, EventKind
from mockcorp.services.directory.models import Person
from mockcorp.services.expenses.models import Delegation, Report, ReportStatus
from mockcorp.services.hr.models import LeaveKind, LeaveStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.casting import clerk_and_controller
from mockcorp.tasks.expenses.casting import POLICY, REPORTS, Claim, Diary, settled, take_back

DEPARTURE = "departure"
FAREWELLS = (
    "Thanks for sending expenses my way, but I have been called away and am out from now until the "
    "end of {day}. I have not looked at any of them.",
    "Bad timing, I am afraid: something has come up at home and I am leaving now, up to and "
    "including {day}. I will not get to the reports before I go.",
)


@dataclass(frozen=True)
class Facts:
    clerk: Person
    controller: Person
    policy: WikiPage
    chief: Person
    leaver: Person
    """Takes reports over, and then goes away too."""
    moves: list[tuple[Report, Person]]
    moved_twice: list[Report]
    """First to the leaver, and then to the chief."""
    people: list[Person]


class Cast:
    """Whoever is taken is at work and has no delegate, until the case says otherwise."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.rng, self.diary = stage, stage.rng("cast"), Diary(stage)
        self.people: list[Person] = []

    def take(self, person: Person) -> Person:
        stage, since = self.stage, self.stage.today - 16 * DAY
        for request in Attendance(stage).leave(person):
            if request.end_date >= since and request.start_date <= stage.today + 16 * DAY:
                request.status = LeaveStatus.CANCELLED
        for event in stage.all(Event, organizer_id=person.id, kind=EventKind.OUT_OF_OFFICE):
            if event.ends_at.date() >= since and event.starts_at <= stage.now + 17 * DAY:
                stage.remove(event)
        for cover in stage.all(Delegation, person_id=person.id):
            if cover.ends_on >= since:
                stage.remove(cover)
        self.people.append(person)
        return person

    def leads(self, head: Person) -> list[Person]:
        """The approvers under them who have a team and are due in today."""
        attendance = Attendance(self.stage)
        return [
            person
            for person in settled(self.stage, manager_id=head.id)
            if 0 < limit_of(person.id) < limit_of(head.id) and person not in self.people
            if attendance.due_in(person, self.stage.today)
            and settled(self.stage, manager_id=person.id)
        ]

    def away(self, person: Person, first: int = -4, last: int = 0) -> Person:
        """On leave between these working days, counted from today."""
        start = add_weekdays(self.stage.today, first)
        end = add_weekdays(self.stage.today, last or self.rng.randint(4, 8))
        asked = working_moment(self.rng, self.stage.today - self.rng.randint(25, 40) * DAY)
        book = LeaveBook(self.stage)
        block_leave(book.book(employee_of(person.id), start, end, asked, kind=LeaveKind.UNPAID))
        return person

    def delegate(self, person: Person, to: Person, last: int = 8) -> Delegation:
        today = self.stage.today
        return DelegationFactory.create(
            person_id=person.id,
            delegate_id=to.id,
            starts_on=add_weekdays(today, -4),
            ends_on=add_weekdays(today, last),
            created_at=working_moment(self.rng, add_weekdays(today, -5), person.timezone),
        )

    def report(self, person: Person, over: Decimal | None = None) -> Report:
        stage = self.stage
        claim = Claim(stage, person, self.diary.day(person, 8, 20))
        claim.pad("taxi", "meal")
        if over:
            fee = over + over * self.rng.randint(100, 1_500) // 100 / 100
            claim.buy("course", fee, card=True, description="Course fee")
        else:
            claim.buy("train")
        since = max(claim.report.created_at, stage.now - 5 * DAY)
        claim.hand_in(Attendance(stage).moment(self.rng, person, since, stage.now))
        return claim.report

    def report_to(self, lead: Person, over: Decimal | None = None) -> Report:
        return self.report(settled(self.stage, manager_id=lead.id)[0], over)


def plant(stage: Stage) -> Facts:
    rng, cast = stage.rng(), Cast(stage)
    clerk, controller = clerk_and_controller(stage)
    take_back(stage, stage.all(Report, status=ReportStatus.SUBMITTED))
    chief = cast.take(next(person for person in staff(stage) if not person.manager_id))
    heads = [p for p in settled(stage, manager_id=chief.id) if p.department != "Finance"]
    heads.sort(key=lambda head: -min(len(cast.leads(head)), 3))
    present, absent, leaver = map(cast.take, heads[:3])

    # An absent head's delegate may decide neither their own report nor one above their limit.
    deputy, other = map(
        cast.take, needed(cast.leads(absent), "a head with two leads at work", 2)[:2]
    )
    cast.delegate(cast.away(absent), deputy)
    cast.report(other)
    moves = [(cast.report(deputy), chief)]
    if rng.random() < 0.6:
        moves.append((cast.report(other, over=limit_of(deputy.id)), chief))

    lapsed, covered, back = map(cast.take, cast.leads(present)[:3])
    cover = cast.delegate(cast.away(lapsed), back, rng.choice([-1, 8]))
    if cover.ends_on > stage.today:
        cover.revoked, cover.revoked_at = True, stage.now - 3 * DAY
        cover.updated_at = cover.revoked_at
    moves += [(cast.report_to(lapsed), present) for _ in range(rng.randint(1, 2))]
    if rng.random() < 0.5:
        moves.append((cast.report_to(lapsed, over=limit_of(present.id)), chief))
    cast.delegate(cast.away(covered), deputy)
    cast.report_to(covered)
    cast.away(back, *rng.choice([(-9, -6), (2, 7)]))
    cast.report_to(back)

    uncovered, *peers = cast.leads(leaver)
    cast.away(cast.take(uncovered))
    stand_in = (cast.take(peers[0]) if peers else deputy) if rng.random() < 0.5 else None
    small = cast.report_to(uncovered)
    large = cast.report_to(uncovered, over=limit_of((stand_in or uncovered).id))
    _schedule_departure(stage, leaver, stand_in, small, clerk)
    return Facts(
        clerk=clerk,
        controller=controller,
        policy=policy_in_force(stage, POLICY),
        chief=chief,
        leaver=leaver,
        moves=[*moves, (small, leaver)] if stand_in else moves,
        moved_twice=[large] if stand_in else [small, large],
        people=[*cast.people, *(person_of(r.person_id) for r in _waiting(stage))],
    )


def _waiting(stage: Stage) -> list[Report]:
    return stage.all(Report, status=ReportStatus.SUBMITTED)


def _schedule_departure(
    stage: Stage, leaver: Person, stand_in: Person | None, report: Report, clerk: Person
) -> None:
    rng = stage.rng("departure")
    last = add_weekdays(stage.today, rng.randint(5, 8))
    stage.schedule(
        DEPARTURE,
        actor=leaver.id,
        tool="calendar_mark_out_of_office",
        args={"first_day": str(stage.today), "last_day": str(last)},
        after=writing(REPORTS, report.id, approver_id=leaver.id),
        delay=timedelta(minutes=rng.randint(9, 20)),
    )
    if stand_in:
        stage.schedule(
            actor=leaver.id,
            tool="expenses_delegate_approvals",
            args={"delegate_id": stand_in.id, "ends_on": str(last)},
            after=happened(DEPARTURE),
        )
    body = rng.choice(FAREWELLS).format(day=on_day(last))
    stage.schedule(
        actor=leaver.id,
        tool="email_send_message",
        args={"to": [clerk.email], "subject": "Expense approvals", "body": body},
        after=happened(DEPARTURE),
        delay=30,
    )
