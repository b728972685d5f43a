"""The people of a case about employment, with the records that the company keeps of them."""

import re
from datetime import date
from typing import Any

from mockcorp.fixtures.attendance import Attendance
from mockcorp.fixtures.desks import at_their_desks
from mockcorp.fixtures.directory import (
    GrantFactory,
    MembershipFactory,
    PersonFactory,
    holders,
    organisation,
    site_of,
    staff,
)
from mockcorp.fixtures.email import MailboxFactory
from mockcorp.fixtures.hr import EmployeeFactory, LeaveBalanceFactory, PayChangeFactory
from mockcorp.fixtures.providers import People, fake
from mockcorp.fixtures.times import DAY
from mockcorp.services.directory.models import App, Grant, Group, Membership, Person
from mockcorp.services.hr.checklists import items_for
from mockcorp.services.hr.models import Checklist, ChecklistItem, Employee, PayReason
from mockcorp.services.recruiting.models import Candidate
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.casting import days_ago

HEAD_OF_PEOPLE = "Head of People"
# Their heads and leads approve or carry out what these tasks are about.
INVOLVED = ("People", "IT", "Finance")


def monday_in(stage: Stage, weeks: int) -> date:
    return stage.today + (7 * weeks - stage.today.weekday()) * DAY


def unused_name(stage: Stage, office: str) -> str:
    """Two plain words that no colleague or candidate is called by."""
    taken = {each.name for each in stage.all(Person)} | {each.name for each in stage.all(Candidate)}
    while True:
        name = fake(People, "unused_names").person_name(site_of(office)["names"])
        if re.fullmatch("[A-Z][a-z]{2,} [A-Z][a-z]{2,}", name) and name not in taken:
            return name


def department(name: str) -> dict[str, Any]:
    return dict(next(entry for entry in organisation()["departments"] if entry["name"] == name))


def settled(stage: Stage, **equal: Any) -> list[Person]:
    """Those who have been here for some months and are staying, in a drawn order."""
    since = stage.today - 150 * DAY
    people = [p for p in staff(stage, **equal) if p.started_on < since and not p.left_on]
    return stage.rng("settled").sample(people, len(people))


def managers(stage: Stage) -> list[Person]:
    """The leads of the other departments in a drawn order, and then their heads."""
    entries = [entry for entry in organisation()["departments"] if entry["name"] not in INVOLVED]
    ranks = {entry[job]: rank for entry in entries for rank, job in enumerate(("lead", "head"))}
    return sorted((p for p in settled(stage) if p.title in ranks), key=lambda p: ranks[p.title])


def head_of(stage: Stage, name: str) -> Person:
    return staff(stage, title=department(name)["head"])[0]


def people_partner(stage: Stage, title: str = "People Partner") -> Person:
    """Someone in HR below its head, by preference with this title."""
    team = [person for person in holders(stage, "hr") if person.title != HEAD_OF_PEOPLE]
    needed(team, "someone in HR besides its head")
    established = [person for person in team if person.started_on < stage.today - 90 * DAY]
    titled = [person for person in established if person.title == title]
    return at_their_desks(stage, titled or established or team, 1)[0]


def administrator(stage: Stage) -> Person:
    return at_their_desks(stage, holders(stage, "admin"), 1)[0]


def employ(
    stage: Stage, manager: Person, started_on: date, terms: Any = None, **fields: Any
) -> Employee:
    """A report of `manager` as HR's hiring leaves them: with no groups, apps or equipment.

    Args:
        terms: Fields of the HR record. The other fields are the directory's.
    """
    office = fields.setdefault("office", manager.office)
    fields.setdefault("name", unused_name(stage, office))
    fields.setdefault("title", stage.rng("titles").choice(department(manager.department)["titles"]))
    if started_on > stage.today:
        fields.setdefault("created_at", days_ago(stage, stage.rng("hired").randint(9, 13), manager))
    person = PersonFactory.create(
        department=manager.department, manager_id=manager.id, started_on=started_on, **fields
    )
    MailboxFactory.create(owner_id=person.id)
    employee = EmployeeFactory.create(person_id=person.id, **terms or {})
    own = {"person_id": person.id, "created_at": person.created_at}
    PayChangeFactory.create(effective_on=started_on, reason=PayReason.HIRE, **own)
    if not person.left_on or person.left_on.year >= stage.today.year:
        LeaveBalanceFactory.create(year=max(started_on, stage.today).year, **own)
    return employee


def open_onboarding(stage: Stage, employee: Employee, partner: Person) -> list[ChecklistItem]:
    """Its first step is the check of their right to work."""
    items = items_for(employee, Checklist.ONBOARDING, employee.started_on, partner.id)
    for item in items:
        item.created_at = employee.created_at
    return [stage.add(item) for item in items]


def usual_groups(stage: Stage, person: Person) -> list[Group]:
    names = "All staff", f"{person.office} office", f"{person.department} team"
    return [stage.one(Group, name=name) for name in names]


def usual_apps(stage: Stage, person: Person) -> list[App]:
    everyones = [app["name"] for app in organisation()["apps"] if app.get("everyone")]
    return [stage.one(App, name=n) for n in (*everyones, *department(person.department)["apps"])]


def let_in(stage: Stage, person: Person) -> tuple[list[Membership], list[Grant]]:
    """Give them the usual groups and apps, as of when their account was opened."""

    def own(other: Group | App) -> dict[str, Any]:
        return {"person_id": person.id, "created_at": max(person.created_at, other.created_at)}

    reason = f"Standard access for {person.department}"
    return (
        [MembershipFactory.create(group_id=g.id, **own(g)) for g in usual_groups(stage, person)],
        [
            GrantFactory.create(app_id=a.id, reason=reason, **own(a))
            for a in usual_apps(stage, person)
        ],
    )


def office_day(stage: Stage, person: Person, day: date, step: int = 1) -> date:
    """That day or, by steps of so many days, the first later one on which their office is open."""
    attendance = Attendance(stage)
    while day.weekday() > 4 or attendance.office_shut(person, day):
        day += step * DAY
    return day
