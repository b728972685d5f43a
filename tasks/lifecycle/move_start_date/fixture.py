from dataclasses import dataclass
from datetime import date

from dateutil.relativedelta import relativedelta

from mockcorp.fixtures.attendance import Attendance
from mockcorp.fixtures.calendar import block_leave
from mockcorp.fixtures.drive_documents import spelled
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.hr import LeaveBook
from mockcorp.fixtures.providers import first_name, mailbox_name
from mockcorp.fixtures.speech import Hours
from mockcorp.fixtures.times import DAY, add_weekdays
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.directory.models import Person
from mockcorp.services.email.models import Copy, Message
from mockcorp.services.hr.models import Contract, Employee, LeaveKind, LeaveRequest
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.casting import days_ago
from mockcorp.tasks.lifecycle.casting import (
    employ,
    managers,
    monday_in,
    office_day,
    open_onboarding,
)
from mockcorp.tasks.people.casting import copies

from ..caseworker import caseworker
from .first_days import FirstDays, arrange
from .wording import POLICY, TITLE


@dataclass(frozen=True)
class Facts:
    partner: Person
    manager: Person
    hire: Person
    employee: Employee
    policy: WikiPage
    free_from: str
    day: date
    contract_ends_on: date | None
    early_leave: LeaveRequest
    first_days: FirstDays
    address: str
    mail: list[Copy]


def plant(stage: Stage) -> Facts:
    rng, partner = stage.rng(), caseworker(stage)
    policy = write_policy(stage, "People", TITLE, POLICY, stage.today - 160 * DAY)
    manager, planned, free_from = _cast(stage)
    back = add_weekdays(free_from, rng.randint(1, 3))
    _time_off(stage, manager, free_from, add_weekdays(back, -1))
    day, attendance = back, Attendance(stage)
    while not attendance.at_work(manager, day):
        day += DAY

    ends_on = planned + relativedelta(months=rng.choice([6, 9, 12]), days=-1)
    fixed = rng.random() < 0.7
    terms = {"contract": Contract.FIXED_TERM, "contract_ends_on": ends_on} if fixed else None
    employee, other = (
        employ(stage, manager, planned, each, created_at=days_ago(stage, ago, partner))
        for each, ago in ((terms, rng.randint(25, 45)), (None, rng.randint(15, 30)))
    )
    for each in (employee, other):
        open_onboarding(stage, each, partner)
    hire, peer = (stage.get(Person, each.person_id) for each in (employee, other))
    early, late = (
        office_day(stage, hire, add_weekdays(planned, 5)),
        office_day(stage, hire, day + rng.randint(22, 35) * DAY),
    )
    _time_off(stage, hire, late, late)
    letters = _letters(stage, partner, manager, hire, free_from)
    return Facts(
        partner=partner,
        manager=manager,
        hire=hire,
        employee=employee,
        policy=policy,
        free_from=spelled(free_from),
        day=day,
        contract_ends_on=ends_on + (day - planned) if fixed else None,
        early_leave=_time_off(stage, hire, early, early),
        first_days=arrange(stage, partner, manager, hire, peer, day),
        address=letters[-1].sender,
        mail=copies(stage, letters),
    )


def _cast(stage: Stage) -> tuple[Person, date, date]:
    """A manager, the planned first day, and the day from which the hire is free.

    The manager has nothing but public holidays in the days that follow the latter.
    """
    rng, hours, attendance = stage.rng("cast"), Hours(stage), Attendance(stage)
    for manager in managers(stage):
        planned = office_day(stage, manager, monday_in(stage, 1))
        booked = stage.all(LeaveRequest, person_id=manager.id)
        for delay in rng.sample(range(8, 20), 12):
            free_from = office_day(stage, manager, add_weekdays(planned, delay))
            week = [add_weekdays(free_from, later) for later in range(6)]
            days = [planned, _guess(stage, manager, free_from), *week]
            if all(
                (hours.works_on(manager, day) or attendance.office_shut(manager, day))
                and not any(leave.start_date <= day <= leave.end_date for leave in booked)
                for day in days
            ):
                return manager, planned, free_from
    raise LookupError("no manager is at work for a whole week next month")


def _guess(stage: Stage, manager: Person, free_from: date) -> date:
    """The day that the hire first hoped for, on which the policy would have let them start."""
    return office_day(stage, manager, add_weekdays(free_from, -3), step=-1)


def _time_off(stage: Stage, person: Person, first: date, last: date) -> LeaveRequest:
    employee, asked = stage.one(Employee, person_id=person.id), days_ago(stage, 7, person)
    request = LeaveBook(stage).book(employee, first, last, asked, kind=LeaveKind.UNPAID, note=None)
    block_leave(request)
    return request


def _letters(
    stage: Stage, partner: Person, manager: Person, hire: Person, free_from: date
) -> list[Message]:
    stem, name = mailbox_name(hire.name), first_name(hire.name)
    body = f"Thank you for the contract, which I have signed. See you soon!\n\n{name}"
    when = days_ago(stage, 20, hire)
    signed = mail(f"{hire.name} <{stem}@postbox.test>", partner, "My contract", body, at=when)
    guess = _guess(stage, manager, free_from)
    body = (
        "My present employer may hold me to more of my notice than I thought. I might be free from "
        f"{spelled(guess)}, but please don't go by that: I will ring {first_name(manager.name)} "
        f"once I know. This is my new address, as I have lost access to the old one.\n\n{name}"
    )
    sender, when = f"{hire.name} <{stem}@letterbox.test>", days_ago(stage, 2, hire)
    return [signed, mail(sender, partner, "A possible delay", body, at=when)]
