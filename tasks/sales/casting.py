"""The salespeople in a case, the firms that they sell to, and their calls."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from mockcorp.fixtures.attendance import Attendance, office_moment
from mockcorp.fixtures.calendar import invite
from mockcorp.fixtures.crm import AccountFactory, ContactFactory, OpportunityFactory
from mockcorp.fixtures.desks import at_their_desks
from mockcorp.fixtures.directory import MembershipFactory, PersonFactory, site_of, staff
from mockcorp.fixtures.notes import Turn, record_meeting
from mockcorp.fixtures.providers import People, fake, first_name
from mockcorp.fixtures.times import DAY, add_weekdays, weekday_by
from mockcorp.services.crm.models import Account, Contact, DealKind, DealStage, Opportunity
from mockcorp.services.directory.models import Group, Person
from mockcorp.services.notes.models import Transcript
from mockcorp.staging import Stage

MINUTE = timedelta(minutes=1)
SETTLED = 150 * DAY
TITLES = {
    DealKind.NEW_BUSINESS: ("first order", "pilot", "initial rollout"),
    DealKind.EXPANSION: ("top-up order", "wider coverage", "further sites"),
    DealKind.RENEWAL: ("annual renewal", "subscription renewal"),
}
OPENINGS = (
    ("Thanks for making the time, {name}.", "Of course. I have half an hour."),
    ("Hello {name}, can you hear me all right?", "Loud and clear. Go ahead."),
    ("Good to speak again, {name}. I am recording, if that suits.", "That is fine."),
)
CLOSINGS = ("Thanks, speak soon.", "I had better run. Thank you.", "Good. That is all from me.")


@dataclass(frozen=True)
class Pursuit:
    owner: Person
    account: Account
    buyer: Contact
    deal: Opportunity


def head_of_sales(stage: Stage) -> Person:
    return stage.one(Person, title="VP Sales")


def sales_manager(stage: Stage) -> Person:
    """One who is at work today, at any hour, so that the seed has a choice."""
    managers = staff(stage, title="Sales Manager")
    attendance = Attendance(stage)
    settled = [m for m in managers if m.started_on < stage.today - SETTLED] or managers
    return stage.rng("managers").choice(
        [m for m in settled if attendance.works(m, stage.today)] or settled
    )


def manager_on_duty(stage: Stage) -> Person:
    """One with hours of work ahead, whose team can be waited for."""
    (manager,) = at_their_desks(stage, staff(stage, title="Sales Manager"), 1)
    return manager


def hire(stage: Stage, manager: Person, title: str = "Account Executive") -> Person:
    """A salesperson of some standing, who has no namesake and owns only what the case plants."""
    names = site_of(manager.office)["names"]
    while stage.all(Person, name=(name := fake(People, "sales.hires").person_name(names))):
        pass
    person: Person = PersonFactory.create(
        name=name,
        title=title,
        department="Sales",
        office=manager.office,
        manager_id=manager.id,
        started_on=weekday_by(stage.today - stage.rng("hires").randint(440, 560) * DAY),
    )
    group = stage.one(Group, role="sales")
    MembershipFactory.create(group_id=group.id, person_id=person.id, created_at=person.created_at)
    return person


def team_of(stage: Stage, manager: Person, count: int) -> list[Person]:
    """Settled account executives of this manager who are in today, with hires to make up."""
    attendance = Attendance(stage)
    team = [
        person
        for person in staff(stage, manager_id=manager.id)
        if person.title.endswith("Account Executive") and not person.left_on
        if person.started_on < stage.today - SETTLED and attendance.works(person, stage.today)
        if len(stage.all(Person, name=person.name)) == 1
    ]
    stage.rng("team").shuffle(team)
    return team[:count] + [hire(stage, manager) for _ in range(count - len(team))]


def ago(stage: Stage, least: int, most: int, person: Person) -> datetime:
    """A moment in the person's office hours, some weekdays back, if possible not on leave."""
    rng, attendance = stage.rng("moments"), Attendance(stage)
    days = [add_weekdays(stage.today, -back) for back in range(least, most + 1)]
    day = rng.choice([day for day in days if attendance.works(person, day)] or days)
    return office_moment(rng, person, day)


def ahead(stage: Stage, least: int, most: int) -> date:
    return add_weekdays(stage.today, stage.rng("days").randint(least, most))


def at_home(stage: Stage) -> dict[str, Any]:
    """What puts an account in the country and currency of the head office."""
    return {
        "country": stage.profile["offices"][0]["country"],
        "currency": stage.profile["currency"],
    }


def pursue(
    stage: Stage,
    owner: Person,
    step: DealStage,
    opened: datetime,
    *,
    kind: DealKind = DealKind.NEW_BUSINESS,
    close_on: date | None = None,
    **firm: Any,
) -> Pursuit:
    """A deal at a new account, which `firm` describes."""
    rng = stage.rng("pursuits")
    firm.setdefault("created_at", opened - 7 * rng.randint(1, 3) * DAY)
    account = AccountFactory.create(owner_id=owner.id, **firm)
    deal = OpportunityFactory.create(
        account_id=account.id,
        name=f"{account.name}: {rng.choice(TITLES[kind])}",
        kind=kind,
        stage=step,
        created_at=opened,
        **({"close_on": close_on} if close_on else {}),
    )
    return Pursuit(owner, account, ContactFactory.create(account_id=account.id), deal)


def record_call(
    stage: Stage, pursuit: Pursuit, title: str, when: datetime, turns: Sequence[Turn]
) -> Transcript:
    """A recorded call with the buyer, with a greeting before these words and a goodbye after."""
    rng, rep, buyer = stage.rng("calls"), pursuit.owner, pursuit.buyer
    start = when.replace(minute=0, second=0)
    event = invite(
        rep,
        [],
        title=f"{pursuit.account.name}: {title}",
        starts_at=start,
        ends_at=start + 15 * MINUTE,
        guests=[buyer.email],
    )
    hello, answer = rng.choice(OPENINGS)
    opening: list[Turn] = [(rep, hello.format(name=first_name(buyer.name))), (buyer, answer)]
    said = [*opening, *turns, (buyer, rng.choice(CLOSINGS))]
    return record_meeting(event, said, opportunity_id=pursuit.deal.id)
