from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from fractions import Fraction
from math import ceil

from dateutil.relativedelta import relativedelta

from mockcorp.fixtures.directory import organisation
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.hr import BenefitFactory, PayChangeFactory, position_for
from mockcorp.fixtures.providers import first_name
from mockcorp.fixtures.times import DAY, weekday_by
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.directory.models import Group, Membership, Person
from mockcorp.services.email.models import Copy, Message
from mockcorp.services.hr.models import Benefit, Employee, PayChange, PayReason, Plan, Position
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.casting import days_ago
from mockcorp.tasks.lifecycle.casting import employ, head_of, let_in, managers
from mockcorp.tasks.people.casting import copies

from ..caseworker import caseworker
from .diary import Diary, plant_diary
from .wording import POLICY, TITLE


@dataclass(frozen=True)
class Facts:
    partner: Person
    head: Person
    mover: Person
    employee: Employee
    former: Person
    manager: Person
    origin: str
    destination: str
    today: date
    policy: WikiPage
    position: Position
    salary: Decimal
    coming_raise: PayChange
    raised_salary: Decimal
    commuter: Benefit | None
    old_membership: Membership
    new_group: Group
    diary: Diary
    mail: list[Copy]


def plant(stage: Stage) -> Facts:
    rng, partner = stage.rng(), caseworker(stage)
    step = rng.choice([100, 250, 500])
    policy = write_policy(stage, "People", TITLE, POLICY.format(step=step), stage.today - 190 * DAY)
    former, manager, first_choice = _managers(stage)
    elsewhere = [o["name"] for o in stage.profile["offices"] if o["name"] != former.office]
    destination = (
        manager.office
        if manager.office in elsewhere
        else rng.choice(needed(elsewhere, "a second office"))
    )

    employee = employ(stage, former, weekday_by(stage.today - rng.randint(420, 700) * DAY))
    mover = stage.get(Person, employee.person_id)
    let_in(stage, mover)
    old = stage.get(Position, employee.position_id)
    new = position_for(mover.title, mover.department, destination, days_ago(stage, 20, partner))
    present, coming = _pay(stage, mover, old, partner)

    def converted(pay: PayChange) -> Decimal:
        share = Fraction(pay.salary - old.salary_min) / Fraction(old.salary_max - old.salary_min)
        exact = Fraction(new.salary_min) + share * Fraction(new.salary_max - new.salary_min)
        return Decimal(ceil(exact / step) * step).quantize(pay.salary)

    plans = [Plan.HEALTH, Plan.PENSION, *([Plan.COMMUTER] if rng.random() < 0.75 else [])]
    since = {"effective_on": mover.started_on, "created_at": mover.created_at}
    benefits = {p: BenefitFactory.create(person_id=mover.id, plan=p, **since) for p in plans}
    old_group = stage.one(Group, name=f"{mover.office} office")
    letters = _letters(stage, partner, mover, destination, former, [first_choice, manager])
    return Facts(
        partner=partner,
        head=head_of(stage, "People"),
        mover=mover,
        employee=employee,
        former=former,
        manager=manager,
        origin=mover.office,
        destination=destination,
        today=stage.today,
        policy=policy,
        position=new,
        salary=converted(present),
        coming_raise=coming,
        raised_salary=converted(coming),
        commuter=benefits.get(Plan.COMMUTER),
        old_membership=stage.one(Membership, group_id=old_group.id, person_id=mover.id),
        new_group=stage.one(Group, name=f"{destination} office"),
        diary=plant_diary(stage, mover, former, destination),
        mail=copies(stage, letters),
    )


def _managers(stage: Stage) -> list[Person]:
    """Three of one department: a lead, one in another office if there is one, and a third."""
    drawn, leads = managers(stage), {entry["lead"] for entry in organisation()["departments"]}
    teams = ([p for p in drawn if p.department == lead.department] for lead in drawn)
    former, *others = next(team for team in teams if len(team) > 2 and team[0].title in leads)
    return [former, *sorted(others, key=lambda person: person.office == former.office)[:2]]


def _pay(
    stage: Stage, mover: Person, band: Position, partner: Person
) -> tuple[PayChange, PayChange]:
    """The salary in force and the one to come, each a raise on the one before."""
    rng, width = stage.rng("pay"), band.salary_max - band.salary_min

    def up_the_band(low: int, high: int) -> Decimal:
        return band.salary_min + round(width * rng.randint(low, high) / 100, -2)

    def change(salary: Decimal, months: int, entered: int) -> PayChange:
        return PayChangeFactory.create(
            person_id=mover.id,
            salary=salary,
            effective_on=stage.today + relativedelta(months=months, day=1),
            reason=PayReason.MARKET,
            entered_by=partner.id,
            created_at=days_ago(stage, entered, partner),
        )

    stage.one(PayChange, person_id=mover.id).salary = up_the_band(5, 20)
    return change(up_the_band(28, 48), -2, 70), change(up_the_band(56, 72), 2, 25)


def _letters(
    stage: Stage,
    partner: Person,
    mover: Person,
    destination: str,
    former: Person,
    choices: list[Person],
) -> list[Message]:
    first_choice, manager = choices
    name, subject = first_name(mover.name), f"{mover.name}'s move to {destination}"
    body = f"From the day of the move, {name} will report to {first_choice.name}."
    named = mail(former, partner, subject, _signed(body, former), at=days_ago(stage, 9, former))
    body = (
        f"A change of plan: {first_name(first_choice.name)} has no room for another report, so "
        f"{name} will report to {manager.name} ({manager.email}). The day is the same."
    )
    when = days_ago(stage, 4, former)
    changed = mail(former, partner, body=_signed(body, former), reply_to=named, at=when)
    body = (
        f"The boxes are packed! I gather that I will report to {first_choice.name}. Could I stay "
        f"in the {mover.office} office group for a few months, to keep up with everyone?"
    )
    when = days_ago(stage, 2, mover)
    wish = mail(mover, partner, f"My move to {destination}", _signed(body, mover), at=when)
    return [named, changed, wish]


def _signed(body: str, author: Person) -> str:
    return f"{body}\n\n{author.name}"
