from dataclasses import dataclass
from datetime import date

from mockcorp.fixtures.drive import CsvFactory, folder_at
from mockcorp.fixtures.email import shared
from mockcorp.fixtures.hr import LeaveBook
from mockcorp.fixtures.providers import first_name
from mockcorp.fixtures.times import DAY, weekday_by
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.directory.models import Person
from mockcorp.services.email.models import Copy, Message
from mockcorp.services.hr.models import Employee, LeaveBalance, LeaveKind, LeaveRequest, LeaveStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import Lacking
from mockcorp.tasks.leave.ledger import call_off, live_between, shift, unapprove
from mockcorp.tasks.leave.writing import sometime_on, span
from mockcorp.tasks.people import casting
from mockcorp.tasks.people.casting import Team, days_ago, write

from . import wording

LIMIT = 5
"""As in the annual leave policy in force."""


@dataclass(frozen=True)
class Facts:
    partner: Person
    requester: Person
    manager: Person
    head: Person
    closed: int
    mailbox: str
    policy: WikiPage
    taken: LeaveRequest
    not_taken: LeaveRequest
    carried: list[tuple[LeaveBalance, int]]
    days_lost: int
    mail: list[Copy]


def plant(stage: Stage) -> Facts:
    rng, book, closed = stage.rng(), LeaveBook(stage), stage.today.year - 1
    head, mailbox, payouts = casting.head_of_people(stage), shared("people"), "Leave payouts.csv"
    body = wording.POLICY.format(mailbox=mailbox, payouts=payouts)
    policy = write_policy(stage, "People", "Closing the leave year", body, stage.today - 400 * DAY)
    team, (absent, present, excepted, promised, paid) = _cast(book)
    boss = team.manager

    def free_up(employee: Employee, days: int) -> int:
        """Call off holidays until at least so many days are unused, and return how many are."""
        balance = book.balance(employee, closed)
        for request in _holidays(book, employee):
            if balance.remaining < days:
                call_off(book, employee, request)
        return balance.remaining

    higher = rng.randint(LIMIT + 2, 9)
    free_up(excepted, LIMIT + 2)
    free_up(promised, LIMIT + 2)
    paid_out = free_up(paid, 4) - rng.randint(1, 3)
    _file_payouts(stage, payouts, head, (paid, paid_out), excepted)
    taken, not_taken = _holidays(book, absent)[0], _holidays(book, present)[0]
    unused = {
        member.id: book.balance(member, closed).remaining
        for member in team.members
        if member.started_on.year <= closed
    }
    unused[present.id] += not_taken.days
    unused[paid.id] -= paid_out
    unapprove(book, absent, taken)
    unapprove(book, present, not_taken)

    carried = {
        key: min(days, higher if key == excepted.id else LIMIT) for key, days in unused.items()
    }
    balances = {member.id: book.balance(member, closed + 1) for member in team.members}
    for balance in balances.values():
        shift(balance, carried_over=-balance.carried_over)

    def tell(sender: Person, texts: tuple[str, ...], about: Employee, **facts: object) -> Message:
        text = rng.choice(texts).format(
            name=about.name, first=first_name(about.name), year=closed, **facts
        )
        subject = rng.choice(
            [f"{first_name(about.name)}'s leave", f"Leave for {closed}", "Year end"]
        )
        since_new_year = (stage.today - date(closed + 1, 1, 6)).days
        when = days_ago(stage, sender, max(1, since_new_year - 25), since_new_year)
        return write(sender, mailbox, subject, text, when)

    messages = [
        tell(boss, wording.TAKEN, absent, dates=span(taken.start_date, taken.end_date)),
        tell(boss, wording.WORKED, present, dates=span(not_taken.start_date, not_taken.end_date)),
        tell(head, wording.EXCEPTIONS, excepted, days=higher),
        tell(boss, wording.PROMISES, promised, days=rng.randint(LIMIT + 2, 10)),
    ]
    return Facts(
        partner=casting.people_partner(stage),
        requester=casting.people_manager(stage),
        manager=boss,
        head=head,
        closed=closed,
        mailbox=mailbox,
        policy=policy,
        taken=taken,
        not_taken=not_taken,
        carried=[(balances[key], days) for key, days in carried.items() if days],
        days_lost=sum(unused.values()) - sum(carried.values()),
        mail=casting.copies(stage, messages),
    )


def _holidays(book: LeaveBook, employee: Employee) -> list[LeaveRequest]:
    """Last year's approved annual leave that no sickness touched, latest first."""
    year = book.stage.today.year - 1
    found = [
        request
        for request in live_between(book, employee, date(year, 1, 1), date(year, 12, 31))
        if (request.kind, request.status) == (LeaveKind.ANNUAL, LeaveStatus.APPROVED)
        if len(live_between(book, employee, request.start_date, request.end_date)) == 1
    ]
    return sorted(found, key=lambda request: request.start_date, reverse=True)


def _cast(book: LeaveBook) -> tuple[Team, list[Employee]]:
    stage = book.stage
    for team in casting.teams(stage, 6):
        balances = (book.balance(member, stage.today.year) for member in team.members)
        spare = [
            veteran
            for veteran in casting.veterans_of(stage, team)
            if sum(request.days for request in _holidays(book, veteran)) >= LIMIT + 2
        ]
        if len(spare) >= 5 and all(each.remaining >= each.carried_over for each in balances):
            return team, spare[:5]
    raise Lacking("a team of six, most of whom were here all last year")


def _file_payouts(
    stage: Stage, name: str, owner: Person, paid: tuple[Employee, int], refused: Employee
) -> None:
    rng, year = stage.rng("payouts"), stage.today.year - 1
    rows = [
        [str(year), paid[0].name, str(paid[1]), "paid"],
        [str(year), refused.name, str(rng.randint(3, 5)), "declined"],
    ]
    for other in casting.veterans_of(stage, *casting.teams(stage))[:8]:
        rows.append([str(year - 1), other.name, str(rng.randint(1, 6)), "paid"])
    CsvFactory.create(
        name=name,
        folder_id=folder_at("/People/Employee files").id,
        rows=[["leave_year", "name", "days", "status"], *sorted(rows)],
        created_at=sometime_on(rng, weekday_by(date(year + 1, 1, 9)), owner),
    )
