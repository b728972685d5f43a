from dataclasses import dataclass
from datetime import date
from itertools import combinations

from mockcorp.fixtures.calendar import block_leave
from mockcorp.fixtures.directory import person_of
from mockcorp.fixtures.drive import CsvFactory, folder_at
from mockcorp.fixtures.email import shared
from mockcorp.fixtures.hr import LeaveBook
from mockcorp.fixtures.times import DAY, add_weekdays
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.directory.models import Person
from mockcorp.services.email.models import Copy
from mockcorp.services.hr.models import Employee, LeaveBalance, LeaveRequest, LeaveStatus, Position
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import Lacking
from mockcorp.tasks.leave.ledger import live_between, shift
from mockcorp.tasks.people import casting
from mockcorp.tasks.people.casting import Team, days_ago, write

from . import wording

REGISTER = "Extra leave days.csv"


@dataclass(frozen=True)
class Facts:
    partner: Person
    requester: Person
    first: Person
    second: Person
    head: Person
    year: int
    mailbox: str
    policy: WikiPage
    corrections: list[tuple[LeaveBalance, int]]
    """Each wrong balance, with the adjustment that puts it right."""
    mail: list[Copy]


def plant(stage: Stage) -> Facts:
    rng, book, year = stage.rng(), LeaveBook(stage), stage.today.year
    head, mailbox = casting.head_of_people(stage), shared("people")
    body = wording.POLICY.format(register=REGISTER, mailbox=mailbox)
    policy = write_policy(stage, "People", "Auditing leave balances", body, stage.today - 90 * DAY)
    teams, (misstated, miscounted, unreturned, doubled, forgotten, promised, sound, *others) = (
        _cast(book)
    )
    balance = {e.id: book.balance(e, year) for team in teams for e in team.members}
    adjustments: dict[str, int] = {}
    register: list[tuple[Employee, int, int]] = []

    def grant(employee: Employee, times_entered: int = 1) -> int:
        days = rng.randint(2, 4)
        register.append((employee, year, days))
        shift(balance[employee.id], adjustment=days * times_entered)
        balance[employee.id].note = "Extra days, as in the register."
        return days

    full_time = stage.get(Position, misstated.position_id).leave_days
    excess = full_time - balance[misstated.id].accrued or rng.choice([-3, -2, 2, 3])
    shift(balance[misstated.id], accrued=excess)
    adjustments[misstated.id] = -excess

    extra = _miscount(book, miscounted)
    adjustments[miscounted.id] = extra + (grant(miscounted) if rng.random() < 0.5 else 0)

    cancelled = _book(book, unreturned, rng.randint(2, 5), LeaveStatus.CANCELLED)
    shift(balance[unreturned.id], used=cancelled.days)
    adjustments[unreturned.id] = cancelled.days + grant(unreturned)

    adjustments[doubled.id] = grant(doubled, times_entered=2)
    grant(sound)
    register += [(employee, year - 1, rng.randint(1, 4)) for employee in (promised, *others[:2])]
    strangers = casting.veterans_of(stage, *(t for t in casting.teams(stage) if t not in teams))
    register += [(employee, year - 1, rng.randint(1, 4)) for employee in strangers[:7]]
    _file_register(stage, register, head)

    adjustments[forgotten.id] = granted = rng.randint(2, 5)
    hoped, boss = rng.randint(2, 4), person_of(promised.manager_id or "")
    if rng.random() < 0.5:
        shift(balance[promised.id], adjustment=hoped)
        balance[promised.id].note = f"Extra days, asked for by {boss.name}."
        adjustments[promised.id] = 0
    messages = []
    for sender, texts, employee, days in (
        (head, wording.GRANTS, forgotten, granted),
        (boss, wording.PROMISES, promised, hoped),
    ):
        text = rng.choice(texts).format(name=employee.name, days=days)
        when = days_ago(stage, sender, 5, 30)
        messages.append(
            write(sender, mailbox, rng.choice(["Extra leave", employee.name]), text, when)
        )
        balance[employee.id].updated_at = max(balance[employee.id].updated_at, when)
    return Facts(
        partner=casting.people_partner(stage),
        requester=casting.people_manager(stage),
        first=teams[0].manager,
        second=teams[1].manager,
        head=head,
        year=year,
        mailbox=mailbox,
        policy=policy,
        corrections=[(balance[key], days) for key, days in adjustments.items()],
        mail=casting.copies(stage, messages),
    )


def _cast(book: LeaveBook) -> tuple[tuple[Team, Team], list[Employee]]:
    """Two teams, and their members with days to spare. A part-timer, if any, comes first."""
    stage = book.stage
    for pair in combinations(casting.teams(stage, 4), 2):
        if 12 <= sum(len(team.members) for team in pair) <= 16:
            veterans = casting.veterans_of(stage, *pair)
            roomy = [e for e in veterans if book.balance(e, stage.today.year).remaining >= 8]
            if len(roomy) >= 7:
                return pair, sorted(roomy, key=lambda employee: len(employee.work_days))
    raise Lacking("two settled teams of twelve or more in all")


def _book(book: LeaveBook, employee: Employee, length: int, status: LeaveStatus) -> LeaveRequest:
    stage = book.stage
    starts = [add_weekdays(stage.today, count) for count in range(15, 150, 3)]
    for first in stage.rng().sample(starts, len(starts)):
        days = book.days(employee, first, first + 20 * DAY)[:length]
        if _is_free(book, employee, days[0], days[-1]):
            asked = days_ago(stage, person_of(employee.person_id), 10, 40)
            return book.book(employee, days[0], days[-1], asked, status)
    raise Lacking(f"room for more leave for {employee.name}")


def _is_free(book: LeaveBook, employee: Employee, first: date, last: date) -> bool:
    this_year = last.year == book.stage.today.year
    return this_year and not live_between(book, employee, first - 3 * DAY, last + 3 * DAY)


def _miscount(book: LeaveBook, employee: Employee) -> int:
    """Book leave around a public holiday, and charge that day too. Returns the overcharge."""
    stage = book.stage
    for day in sorted(book.holidays[employee.office]):
        around = book.days(employee, add_weekdays(day, -2), add_weekdays(day, 2))
        if day < stage.today + 7 * DAY or day.weekday() > 4 or len(around) < 2:
            continue
        first, last = around[0], around[-1]
        if first < day < last and _is_free(book, employee, first, last):
            asked = days_ago(stage, person_of(employee.person_id), 15, 40)
            request = book.book(employee, first, last, asked)
            block_leave(request)
            request.days += 1
            shift(book.balance(employee, stage.today.year), used=1)
            return 1
    raise Lacking(f"a public holiday later this year for {employee.name}")


def _file_register(stage: Stage, grants: list[tuple[Employee, int, int]], head: Person) -> None:
    rng = stage.rng("register")
    rows = sorted(
        [str(year), employee.name, str(days), rng.choice(wording.REASONS)]
        for employee, year, days in grants
    )
    CsvFactory.create(
        name=REGISTER,
        folder_id=folder_at("/People/Employee files").id,
        rows=[["year", "name", "days", "reason"], *rows],
        created_at=days_ago(stage, head, 33, 45),
    )
