"""The People team, the teams that it looks after, and how they write to each other."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from mockcorp.fixtures.attendance import Attendance
from mockcorp.fixtures.desks import at_their_desks
from mockcorp.fixtures.directory import PersonFactory, person_of, staff
from mockcorp.fixtures.email import mail, mailbox_of
from mockcorp.fixtures.hr import EmployeeFactory, LeaveBalanceFactory, PayChangeFactory
from mockcorp.fixtures.providers import first_name
from mockcorp.fixtures.times import DAY, weekday_by
from mockcorp.grading import Expect, one_of
from mockcorp.services.directory.models import Person
from mockcorp.services.email.models import Copy, Message
from mockcorp.services.hr.models import Employee, PayReason
from mockcorp.staging import Stage
from mockcorp.tasks.leave.writing import sometime_on


@dataclass(frozen=True)
class Team:
    manager: Person
    members: list[Employee]

    @property
    def offices(self) -> set[str]:
        return {member.office for member in self.members}


def people_partner(stage: Stage) -> Person:
    return at_their_desks(stage, staff(stage, title="People Partner"), 1)[0]


def head_of_people(stage: Stage) -> Person:
    return staff(stage, title="Head of People")[0]


def people_manager(stage: Stage) -> Person:
    return at_their_desks(stage, staff(stage, title="People Operations Manager"), 1)[0]


def has_no_namesake(stage: Stage, name: str) -> bool:
    return len(stage.all(Person, name=name)) == 1


def teams(stage: Stage, at_least: int = 1) -> list[Team]:
    """Shuffled. They are outside People, hold no managers, and have a settled one of their own."""
    reports: dict[str, list[Employee]] = {}
    for employee in stage.all(Employee, left_on=None):
        if employee.manager_id:
            reports.setdefault(employee.manager_id, []).append(employee)
    found = [
        Team(manager, members)
        for key, members in reports.items()
        if len(members) >= at_least and not any(each.person_id in reports for each in members)
        if (manager := person_of(key)).department != "People"
        and manager.started_on < stage.today - 200 * DAY
        and has_no_namesake(stage, manager.name)
    ]
    return stage.rng("teams").sample(found, len(found))


def veterans_of(stage: Stage, *chosen: Team) -> list[Employee]:
    """Shuffled: the permanent members who were here all last year and can be told by name."""
    found = [
        member
        for team in chosen
        for member in team.members
        if member.started_on.year < stage.today.year - 1 and has_no_namesake(stage, member.name)
    ]
    return stage.rng("veterans").sample(found, len(found))


def new_starter(stage: Stage, team: Team, started_on: date, **terms: Any) -> Employee:
    """One more member of the team, with pay, a leave balance and a mailbox."""
    peer = stage.rng("starters").choice(team.members)
    job = {name: getattr(peer, name) for name in ("title", "department", "office", "manager_id")}
    person = PersonFactory.create(**job, started_on=started_on)
    while not has_no_namesake(stage, person.name):
        stage.remove(person)
        person = PersonFactory.create(**job, started_on=started_on)
    employee: Employee = EmployeeFactory.create(person=person, **terms)
    opened = {"person_id": person.id, "created_at": person.created_at}
    PayChangeFactory.create(**opened, effective_on=started_on, reason=PayReason.HIRE)
    LeaveBalanceFactory.create(**opened)
    mailbox_of(person)
    return employee


def days_ago(stage: Stage, person: Person, fewest: int, most: int) -> datetime:
    """A moment on a weekday in that range, on which they were at work if there is one."""
    rng, attendance = stage.rng("moments"), Attendance(stage)
    days = [weekday_by(stage.today - count * DAY) for count in range(fewest, most + 1)]
    worked = [day for day in days if attendance.works(person, day)]
    return sometime_on(rng, rng.choice(worked or days), person)


def write(
    sender: Person, to: Person | str, subject: str | None, text: str, at: datetime, **more: Any
) -> Message:
    """An email with a greeting and a signature."""
    greeting = "Hello" if isinstance(to, str) else f"Hi {first_name(to.name)}"
    body = f"{greeting},\n\n{text}\n\n{first_name(sender.name)}"
    return mail(sender, to, subject, body, at=at, **more)


def copies(stage: Stage, messages: list[Message]) -> list[Copy]:
    return [copy for message in messages for copy in stage.all(Copy, message_id=message.id)]


def allow_filing(expect: Expect, held: list[Copy]) -> None:
    for copy in held:
        expect.allow_changed("email.copies", copy.id, folder=one_of("inbox", "archive"))
