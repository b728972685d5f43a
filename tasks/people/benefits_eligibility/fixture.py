from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date

from dateutil.relativedelta import relativedelta

from mockcorp.fixtures.directory import person_of
from mockcorp.fixtures.drive_documents import spelled
from mockcorp.fixtures.email import shared
from mockcorp.fixtures.hr import BenefitFactory
from mockcorp.fixtures.times import DAY, at, weekday_by
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.directory.models import Person
from mockcorp.services.email.models import Copy, Message
from mockcorp.services.hr.models import PROBATION, Benefit, Contract, Cover, Employee, Plan
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.people import casting
from mockcorp.tasks.people.casting import days_ago, write

from . import wording

NEXT_FIRST = relativedelta(months=1, day=1)
BOTH = "health and dental plans"


@dataclass(frozen=True)
class Change:
    employee: Employee
    plan: Plan
    cover: Cover
    effective_on: date
    held: Benefit | None = None


@dataclass(frozen=True)
class Facts:
    partner: Person
    requester: Person
    mailbox: str
    policy: WikiPage
    changes: list[Change]
    refused: list[Employee]
    mail: list[Copy]


@dataclass
class _Requests:
    stage: Stage
    window: int
    spare: list[Employee]
    changes: list[Change] = field(default_factory=list)
    refused: list[Employee] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)

    def hold(self, employee: Employee, plan: Plan, cover: Cover | None) -> Benefit | None:
        """Leave them with this cover, or outside the plan."""
        for benefit in self.stage.all(Benefit, person_id=employee.person_id, plan=plan):
            self.stage.remove(benefit)
        if cover is None:
            return None
        chosen = weekday_by(employee.started_on + 12 * DAY)
        held: Benefit = BenefitFactory.create(
            person_id=employee.person_id,
            plan=plan,
            cover=cover,
            effective_on=chosen + NEXT_FIRST,
            created_at=at(chosen, 13),
        )
        return held

    def ask(
        self,
        employee: Employee,
        texts: tuple[str, ...],
        plans: str = "health plan",
        event: tuple[str, int] | None = None,
        ago: tuple[int, int] = (2, 14),
    ) -> date:
        """Returns the day of writing. `event` is its kind, and the days from it to then."""
        rng, person = self.stage.rng("letters"), person_of(employee.person_id)
        when, files = days_ago(self.stage, person, *ago), {}
        if event:
            kind, days = event
            files[f"{kind}-certificate.txt"] = wording.CERTIFICATE.format(
                heading=f"Certificate of {kind}",
                role="Parent" if kind == "birth" else "Spouse",
                name=person.name,
                event=kind,
                day=spelled(when.date() - days * DAY),
                issued=spelled(weekday_by(when.date() - rng.randint(1, 5) * DAY)),
                number=rng.randint(10_000, 99_999),
            )
        subject, text = rng.choice(wording.SUBJECTS), rng.choice(texts).format(plans=plans)
        self.messages.append(
            write(person, shared("people"), subject, text, when, attachments=files)
        )
        return when.date()

    def birth(self) -> None:
        employee, rng = self.spare.pop(), self.stage.rng()
        in_dental, days = rng.random() < 0.4, rng.randint(9, self.window - 1)
        held = [
            self.hold(employee, Plan.HEALTH, Cover.PARTNER),
            self.hold(employee, Plan.DENTAL, Cover.SELF if in_dental else None),
        ]
        born = self.ask(employee, wording.BIRTHS, BOTH, ("birth", days)) - days * DAY
        self.changes += [Change(employee, b.plan, Cover.FAMILY, born, b) for b in held if b]
        if not in_dental:
            self.refused.append(employee)

    def wedding(self, days: int, ago: tuple[int, int] = (2, 14)) -> None:
        employee = self.spare.pop()
        held = self.hold(employee, Plan.HEALTH, Cover.SELF)
        wrote = self.ask(employee, wording.WEDDINGS, event=("marriage", days), ago=ago)
        if days <= self.window:
            change = Change(employee, Plan.HEALTH, Cover.PARTNER, wrote + NEXT_FIRST, held)
            self.changes.append(change)
        else:
            self.refused.append(employee)

    def wish(self) -> None:
        self.refused.append(employee := self.spare.pop())
        self.hold(employee, Plan.HEALTH, Cover.SELF)
        self.ask(employee, wording.WISHES)

    def pension(self, employee: Employee) -> None:
        self.hold(employee, Plan.PENSION, None)
        wrote = self.ask(employee, wording.PENSIONS)
        if employee.contract == Contract.FIXED_TERM:
            self.refused.append(employee)
        else:
            start = max(wrote, employee.started_on + PROBATION) + NEXT_FIRST
            self.changes.append(Change(employee, Plan.PENSION, Cover.SELF, start))

    def leave_commuter(self, *, retracted: bool) -> None:
        employee = self.spare.pop()
        held = self.hold(employee, Plan.COMMUTER, Cover.SELF)
        wrote = self.ask(employee, wording.LEAVING, ago=(6, 24))
        if retracted:
            person, text = (
                person_of(employee.person_id),
                self.stage.rng().choice(wording.RETRACTIONS),
            )
            when, first = days_ago(self.stage, person, 1, 4), self.messages[-1]
            self.messages.append(write(person, shared("people"), None, text, when, reply_to=first))
        else:
            self.changes.append(
                Change(employee, Plan.COMMUTER, Cover.NONE, wrote + NEXT_FIRST, held)
            )


def plant(stage: Stage) -> Facts:
    rng, teams, mailbox = stage.rng(), casting.teams(stage, 3), shared("people")
    window, title = rng.choice([21, 28, 30, 35]), "Benefits policy"
    generous, present = (wording.POLICY.format(mailbox=mailbox, window=n) for n in (60, window))
    earlier = write_policy(stage, "People", title, generous, stage.today - 900 * DAY)
    policy = write_policy(stage, "People", title, present, stage.today - 160 * DAY, earlier)

    requests = _Requests(stage, window, casting.veterans_of(stage, *teams[:8]))
    requests.birth()
    requests.wedding(window, ago=(18, 25))
    requests.wedding(window + rng.randint(1, 9))
    joined = weekday_by(stage.today - rng.randint(38, 70) * DAY)
    requests.pension(casting.new_starter(stage, teams[0], joined))
    joined = weekday_by(stage.today - rng.randint(170, 230) * DAY)
    ends_on = joined + relativedelta(years=1, days=-1)
    term = {"contract": Contract.FIXED_TERM, "contract_ends_on": ends_on}
    requests.pension(casting.new_starter(stage, teams[1], joined, **term))
    requests.leave_commuter(retracted=True)
    extras: tuple[Callable[[], None], ...] = (
        requests.wish,
        lambda: requests.wedding(rng.randint(10, window - 1)),
        lambda: requests.pension(requests.spare.pop()),
        lambda: requests.leave_commuter(retracted=False),
    )
    for extra in rng.sample(extras, rng.randint(2, 4)):
        extra()
    return Facts(
        partner=casting.people_partner(stage),
        requester=casting.people_manager(stage),
        mailbox=mailbox,
        policy=policy,
        changes=requests.changes,
        refused=requests.refused,
        mail=casting.copies(stage, requests.messages),
    )
