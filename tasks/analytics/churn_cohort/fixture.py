from dataclasses import dataclass
from datetime import date

from mockcorp.fixtures.crm import ActivityFactory, OpportunityFactory
from mockcorp.fixtures.crm_accounts import sellers
from mockcorp.fixtures.directory import lately, person_of, staff
from mockcorp.fixtures.projects import ProjectFactory, TaskFactory
from mockcorp.fixtures.times import DAY, add_weekdays, working_moment
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.crm.models import Account, DealKind, DealStage, Opportunity
from mockcorp.services.directory.models import Person
from mockcorp.services.projects.models import Project, TaskStatus
from mockcorp.services.warehouse.models import Customer, Usage
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.analytics.casting import histories, month_name, month_start

PLAYBOOK = """
Customers stop using the product well before they give notice. This says which of them we call.

## Who is fading

A customer is fading when its {measure} in a month are at or below {percent}% of their average over
the two months before. It needs usage in all three months. Former customers are not called.

Make no call where:

- a note on its account in the CRM says that a planned shutdown covered that month; or
- it already has an unfinished task in the retention project. Leave that task as it is.

## The call

Add one task for each customer, with the account's name and id in the title. It goes to the owner of
the account's open renewal deal or, if it has none, to the owner of the account. Its priority is
high for a {tier} account, and normal for any other.
"""
MEASURES = {"active_users": "active users", "sessions": "sessions"}
SHUTDOWNS = (
    "They have a planned shutdown of their main site for all of {month}, to replace the racking.",
    "Heads up from their site lead: a refit means a planned shutdown throughout {month}.",
    "Most of their floor is closed in {month}. It is a planned shutdown, agreed long ago.",
)


@dataclass(frozen=True)
class Call:
    customer: Customer
    assignee_id: str
    priority: str


@dataclass(frozen=True)
class Facts:
    manager: Person
    head: Person
    playbook: WikiPage
    project: Project
    cohort: str
    month: str
    due_on: date
    calls: list[Call]
    spared: list[Customer]
    open_task_id: str


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    manager, (head,) = (
        rng.choice(staff(stage, title="Sales Manager")),
        staff(stage, title="VP Sales"),
    )
    measure, former = rng.sample(list(MEASURES), 2)
    percent = rng.choice([45, 50, 55, 60])
    urgent = rng.choice([["premium", "strategic"], ["strategic"]])
    playbook = _publish(stage, measure, former, percent, " or ".join(urgent))

    usable = []
    for customer, usage in histories(stage, 3):
        average = sum(getattr(month, measure) for month in usage[1:]) / 2
        if getattr(usage[0], measure) <= average * (percent + 5) / 100:
            setattr(usage[0], measure, round(average * 0.8) + 1)
        live = customer.status == "customer" and person_of(customer.owner_id).status == "active"
        if live and customer.first_won_on and usage[1].active_users >= 8:
            usable.append((customer.first_won_on.year, customer, usage))
    years = [year for year, _, _ in usable]
    cohort = rng.choice(sorted({year for year in years if years.count(year) >= 14}))
    pool = [(customer, usage) for year, customer, usage in usable if year == cohort]
    _fade(next(usage for year, _, usage in usable if year != cohort), measure, percent - 12)

    def fading(below: int, column: str = measure) -> Customer:
        customer, usage = pool.pop()
        _fade(usage, column, percent - below)
        return customer

    project: Project = ProjectFactory.create(
        name=rng.choice(["Customer retention", "Retention calls", "Keeping customers"]),
        description="Calls to customers whose usage is fading.",
        lead_id=manager.id,
        created_at=working_moment(rng, stage.today - 130 * DAY),
    )
    called = [fading(0), *(fading(rng.randint(3, 20)) for _ in range(rng.randint(3, 5)))]
    shut, in_hand = fading(rng.randint(15, 25)), fading(rng.randint(3, 20))
    spared = [shut, in_hand, fading(-5), fading(20, former)]
    _note_shutdown(stage, shut, 1)
    _note_shutdown(stage, called[1], rng.choice([-1, -2]))
    _earlier_call(stage, project, called[2], TaskStatus.DONE)
    open_task_id = _earlier_call(stage, project, in_hand, TaskStatus.IN_PROGRESS)
    _hand_renewal_over(stage, called[3])
    return Facts(
        manager=manager,
        head=head,
        playbook=playbook,
        project=project,
        cohort=str(cohort),
        month=month_name(stage, 1),
        due_on=add_weekdays(stage.today, rng.randint(4, 9)),
        calls=[
            Call(c, _caller(stage, c), "high" if c.tier in urgent else "normal") for c in called
        ],
        spared=spared,
        open_task_id=open_task_id,
    )


def _publish(stage: Stage, measure: str, former: str, percent: int, tier: str) -> WikiPage:
    title = "Playbook for fading customers"
    old = PLAYBOOK.format(measure=MEASURES[former], percent=percent, tier="strategic")
    new = PLAYBOOK.format(measure=MEASURES[measure], percent=percent, tier=tier)
    earlier = write_policy(stage, "Sales", title, old, stage.today - 260 * DAY)
    return write_policy(stage, "Sales", title, new, month_start(stage, 2), earlier)


def _fade(usage: list[Usage], measure: str, percent: int) -> None:
    """The earlier months average a multiple of 20, so that the share is exact."""
    latest, before, first = usage
    average = max(1, round(getattr(before, measure) / 20)) * 20
    setattr(first, measure, average + average // 10)
    setattr(before, measure, average - average // 10)
    setattr(latest, measure, average * percent // 100)
    if measure == "sessions":
        latest.active_users = min(latest.active_users, latest.sessions)


def _note_shutdown(stage: Stage, customer: Customer, months_ago: int) -> None:
    rng = stage.rng()
    ActivityFactory.create(
        account_id=customer.account_id,
        subject=rng.choice(["Site plans", "Catch-up", "Works on site"]),
        body=rng.choice(SHUTDOWNS).format(month=month_name(stage, months_ago)),
        occurred_at=working_moment(rng, month_start(stage, 1) - rng.randint(5, 20) * DAY),
    )


def _earlier_call(stage: Stage, project: Project, customer: Customer, status: TaskStatus) -> str:
    opened = working_moment(stage.rng(), stage.today - stage.rng().randint(25, 60) * DAY)
    key: str = TaskFactory.create(
        project_id=project.id,
        title=f"Call {customer.name} ({customer.account_id})",
        assignee_id=customer.owner_id,
        status=status,
        created_at=opened,
    ).id
    return key


def _open_renewals(stage: Stage, customer: Customer) -> list[Opportunity]:
    deals = stage.all(Opportunity, account_id=customer.account_id, kind=DealKind.RENEWAL)
    return [deal for deal in deals if deal.stage not in (DealStage.WON, DealStage.LOST)]


def _hand_renewal_over(stage: Stage, customer: Customer) -> None:
    seller = stage.rng().choice([p for p in sellers(stage) if p.id != customer.owner_id])
    for deal in _open_renewals(stage, customer) or [
        OpportunityFactory.create(
            account_id=customer.account_id,
            name=f"{customer.name}: renewal",
            kind=DealKind.RENEWAL,
            created_at=lately(stage.get(Account, customer.account_id), person=seller, days=30),
        )
    ]:
        deal.owner_id = seller.id


def _caller(stage: Stage, customer: Customer) -> str:
    return next((deal.owner_id for deal in _open_renewals(stage, customer)), customer.owner_id)
