from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal

from mockcorp.fixtures.crm import AccountFactory, OpportunityFactory
from mockcorp.fixtures.directory import site_of, staff
from mockcorp.fixtures.times import DAY, at
from mockcorp.grading import end_of_part
from mockcorp.services.crm.models import Account, Opportunity
from mockcorp.services.directory.models import Person
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.people.casting import days_ago
from mockcorp.tasks.scheduling.openings import known_by_name

AMENDMENTS = {
    "evaluation": "count deals at the evaluation stage too",
    "expansion": "leave out deals whose kind is expansion",
    "small": "leave out deals of less than {floor:,} {currency}",
}
LATE = ("proposal", "negotiation")


@dataclass(frozen=True)
class Deal:
    stage: str
    kind: str
    amount: Decimal


@dataclass(frozen=True)
class Facts:
    owner: Person
    reader: Person
    stand_in: Person
    currency: str
    amendment: str
    second_at: datetime
    third_at: datetime
    totals: list[Decimal]
    customers: list[str]
    deal: Opportunity


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    leads = staff(stage, title="Sales Manager")
    owner = rng.choice(
        needed([lead for lead in leads if _sellers(stage, lead)], "a sales manager with sellers")
    )
    team, currency = staff(stage, manager_id=owner.id), site_of(owner.office)["currency"]
    outside = [p for p in known_by_name(stage) if p is not owner and p not in team]
    outside = sorted(rng.sample(outside, len(outside)), key=lambda p: p.department != "Finance")
    turn, floor = rng.choice(list(AMENDMENTS)), rng.choice([10_000, 12_000, 15_000])

    def amount(low: int = 16_000, high: int = 90_000) -> Decimal:
        return Decimal(rng.randrange(low, high, 10))

    def open_deal(at_stage: str, worth: Decimal, kind: str = "new_business") -> Opportunity:
        seller = rng.choice(_sellers(stage, owner))
        known = {"status": "customer"} if kind == "expansion" else {}
        account = AccountFactory.create(
            owner_id=seller.id,
            country=site_of(owner.office)["country"],
            currency=currency,
            created_at=days_ago(stage, seller, 60, 85),
            **known,
        )
        deal: Opportunity = OpportunityFactory.create(
            account_id=account.id,
            stage=at_stage,
            kind=kind,
            amount=worth,
            close_on=stage.today + rng.randint(25, 80) * DAY,
            created_at=days_ago(stage, seller, 15, 55),
        )
        return deal

    lost, repriced, slipping = (open_deal(rng.choice(LATE), amount()) for _ in range(3))
    rising = open_deal("discovery", amount())
    open_deal("evaluation", amount())
    open_deal(rng.choice(LATE), amount(), "expansion")
    open_deal(rng.choice(LATE), amount(3_000, 9_000))

    rows = [row for seller in team for row in stage.all(Opportunity, owner_id=seller.id)]
    deals = {
        row.id: Deal(row.stage, row.kind, row.amount or Decimal())
        for row in rows
        if row.currency == currency
    }

    def change(part: int, deal: Opportunity, **values: str) -> None:
        stage.schedule(
            actor=deal.owner_id,
            tool="crm_update_opportunity",
            args={"opportunity_id": deal.id, **values},
            after=end_of_part(part),
            delay=rng.randint(1, 3) * DAY,
        )
        was = deals[deal.id]
        worth = Decimal(values.get("amount", was.amount))
        deals[deal.id] = replace(was, stage=values.get("stage", was.stage), amount=worth)

    totals = [_total(deals, None, floor)]
    change(1, lost, stage="lost", lost_reason="They chose to wait a year.")
    change(1, repriced, amount=str(amount()))
    totals.append(_total(deals, turn, floor))
    change(2, rising, stage="proposal")
    change(2, slipping, amount=str((slipping.amount or 0) + amount(1_000, 9_000)))
    totals.append(_total(deals, turn, floor))
    return Facts(
        owner=owner,
        reader=outside[0],
        stand_in=outside[1],
        currency=currency,
        amendment=AMENDMENTS[turn].format(floor=floor, currency=currency),
        second_at=at(stage.today + 7 * DAY, 10, rng.randrange(60), owner.timezone),
        third_at=at(stage.today + 14 * DAY, 10, rng.randrange(60), owner.timezone),
        totals=totals,
        deal=repriced,
        customers=sorted({stage.get(Account, row.account_id).name for row in rows}),
    )


def _sellers(stage: Stage, lead: Person) -> list[Person]:
    team = staff(stage, manager_id=lead.id)
    return [person for person in team if person.started_on < stage.today - 90 * DAY]


def _total(deals: dict[str, Deal], turn: str | None, floor: int) -> Decimal:
    def counts(deal: Deal) -> bool:
        left_out = {"expansion": deal.kind == "expansion", "small": deal.amount < floor}
        in_stage = deal.stage in LATE or deal.stage == turn == "evaluation"
        return in_stage and not left_out.get(turn or "")

    return sum((deal.amount for deal in deals.values() if counts(deal)), Decimal())
