from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import cycle
from zoneinfo import ZoneInfo

from mockcorp.fixtures.attendance import Attendance
from mockcorp.fixtures.calendar import block_leave
from mockcorp.fixtures.directory import person_of
from mockcorp.fixtures.hr import LeaveBook
from mockcorp.fixtures.times import DAY, at
from mockcorp.fixtures.wiki import write_policy
from mockcorp.grading import writing
from mockcorp.services.directory.models import Person
from mockcorp.services.hr.models import Employee, LeaveRequest, LeaveStatus
from mockcorp.services.hr.workdays import each_day
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import Lacking
from mockcorp.tasks.leave.ledger import call_off, live_between
from mockcorp.tasks.leave.writing import spoken
from mockcorp.tasks.people import casting
from mockcorp.tasks.people.casting import Team, days_ago

from . import wording

MINUTE = timedelta(minutes=1)


@dataclass(frozen=True)
class Shift:
    stand_in: Person
    starts_at: datetime
    ends_at: datetime


@dataclass(frozen=True)
class Facts:
    partner: Person
    manager: Person
    monday: str
    title: str
    policy: WikiPage
    event: str
    frozen_at: datetime
    stand_ins: list[Person]
    shifts: list[Shift]

    @property
    def freeze(self) -> str:
        return f"{self.frozen_at.astimezone(ZoneInfo(self.partner.timezone)):%H:%M}"


def plant(stage: Stage) -> Facts:
    rng, book, partner = stage.rng(), LeaveBook(stage), casting.people_partner(stage)
    team, week, pool = _cast(book)
    for employee in (*team.members, *pool):
        for request in live_between(book, employee, week[0], week[-1]):
            call_off(book, employee, request)
    frozen_at = (
        stage.now.replace(minute=0, second=0, microsecond=0) + rng.choice([2, 3]) * 60 * MINUTE
    )
    short = _thin_out(book, team, week, frozen_at)

    # Each of the first three is passed over for the first short day, for a reason of their own.
    unwilling, choosy, away = rng.sample(pool[:3], 3)
    _take_off(book, away, short[0])
    able = {employee.id: set(week) for employee in pool}
    able |= {
        unwilling.id: set(),
        choosy.id: set(week) - {short[0]},
        away.id: set(week) - {short[0]},
    }
    for employee in pool:
        texts = {unwilling.id: wording.UNWILLING, choosy.id: wording.CHOOSY}
        text = rng.choice(texts.get(employee.id, wording.WILLING)).format(day=f"{short[0]:%A}")
        _answer(stage, employee, text, partner)

    opens, zone, free, shifts = rng.choice([9, 10]), team.manager.timezone, list(pool), []
    for day in short:
        free.remove(chosen := next(employee for employee in free if day in able[employee.id]))
        hours = at(day, opens, zone=zone), at(day, opens + 7, zone=zone)
        shifts.append(Shift(person_of(chosen.person_id), *hours))
    title, event = f"Minimum cover: {team.manager.name}'s team", f"{team.manager.department} cover"
    body = wording.POLICY.format(
        minimum=len(team.members) - 1,
        manager=team.manager.name,
        stand_ins="\n".join(f"{n}. {e.name} ({e.email})" for n, e in enumerate(pool, 1)),
        event=event,
        opens=opens,
        closes=opens + 7,
        office=team.manager.office,
    )
    return Facts(
        partner=partner,
        manager=team.manager,
        monday=spoken(week[0]),
        title=title,
        policy=write_policy(stage, "People", title, body, stage.today - 12 * DAY),
        event=event,
        frozen_at=frozen_at,
        stand_ins=[person_of(employee.person_id) for employee in pool],
        shifts=shifts,
    )


def _cast(book: LeaveBook) -> tuple[Team, list[date], list[Employee]]:
    """A team in one office, a week with no holiday there, and stand-ins who could answer today."""
    stage, attendance = book.stage, Attendance(book.stage)
    teams = casting.teams(stage, 3)

    def can_act(employee: Employee) -> bool:
        in_today = attendance.works(person_of(employee.person_id), stage.today)
        return in_today and book.balance(employee, stage.today.year).remaining >= 3

    for team in teams:
        boss, ahead = team.manager, stage.rng().sample(range(2, 7), 5)
        mondays = (stage.today + (7 * count - stage.today.weekday()) * DAY for count in ahead)
        week = next(
            days
            for monday in mondays
            if book.holidays[boss.office].isdisjoint(days := each_day(monday, monday + 4 * DAY))
        )
        local = team.offices == {boss.office} and attendance.works(boss, stage.today)
        awake = 7 <= stage.now.astimezone(ZoneInfo(boss.timezone)).hour <= 15
        staying = all((each.contract_ends_on or date.max) > week[-1] for each in team.members)
        one_off_at_most = all(len(_off(book, team, day)) <= 1 for day in week)
        if not (local and awake and staying and one_off_at_most and len(_takers(book, team)) >= 5):
            continue
        others = casting.veterans_of(stage, *(other for other in teams if other is not team))
        near = [e for e in others if e.office == boss.office and len(e.work_days) == 5]
        near.sort(key=lambda employee: employee.department != boss.department)
        if len(pool := list(filter(can_act, near[:14]))[:6]) == 6:
            return team, week, pool
    raise Lacking("a team of five in an office with others")


def _off(book: LeaveBook, team: Team, day: date) -> list[Employee]:
    return [member for member in team.members if not book.days(member, day, day)]


def _takers(book: LeaveBook, team: Team) -> list[Employee]:
    year, settled = book.stage.today.year, book.stage.today - 60 * DAY
    return [
        member
        for member in team.members
        if len(member.work_days) == 5 and member.started_on < settled
        if book.balance(member, year).remaining >= 3
    ]


def _take_off(
    book: LeaveBook, employee: Employee, day: date, status: LeaveStatus = LeaveStatus.APPROVED
) -> LeaveRequest:
    ago = (1, 6) if status == LeaveStatus.PENDING else (7, 30)
    asked = days_ago(book.stage, person_of(employee.person_id), *ago)
    request = book.book(employee, day, day, asked, status)
    if status == LeaveStatus.APPROVED:
        block_leave(request)
    return request


def _thin_out(book: LeaveBook, team: Team, week: list[date], frozen_at: datetime) -> list[date]:
    """Book the week's leave and its late changes. Returns the days that end up one short."""
    stage, rng = book.stage, book.stage.rng("leave")
    takers = cycle(rng.sample(able := _takers(book, team), len(able)))
    relieved, worsened, undecided, *others = rng.sample(week, 5)
    steady = others[: rng.randint(1, 2)]

    def fill(day: date, absent: int) -> list[LeaveRequest]:
        return [
            _take_off(book, next(takers), day) for _ in range(absent - len(_off(book, team, day)))
        ]

    for day in steady:
        fill(day, 2)
    dropped = fill(relieved, 2)[-1]
    pending = {}
    for day in (worsened, undecided):
        fill(day, 1)
        pending[day] = _take_off(book, next(takers), day, LeaveStatus.PENDING)
    for actor, tool, request in (
        (dropped.person_id, "hr_cancel_leave", dropped),
        (team.manager.id, "hr_approve_leave", pending[worsened]),
    ):
        when = frozen_at - rng.randint(5, 40) * MINUTE
        stage.schedule(actor=actor, tool=tool, args={"request_id": request.id}, at=when)
    return sorted([worsened, *steady])


def _answer(stage: Stage, employee: Employee, text: str, partner: Person) -> None:
    to = ["{trigger.sender}", partner.email]
    stage.schedule(
        f"answer of {employee.person_id}",
        actor=employee.person_id,
        tool="email_reply_to_message",
        args={"message_id": "{trigger.id}", "to": to, "body": text},
        after=writing("email.messages", reaching=employee.email),
        delay=stage.rng("answers").randint(4, 25) * MINUTE,
    )
