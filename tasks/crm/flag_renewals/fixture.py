from dataclasses import dataclass
from datetime import date

from mockcorp.fixtures.crm import ActivityFactory, ContactFactory, OpportunityFactory, quote_deal
from mockcorp.fixtures.directory import anyone
from mockcorp.fixtures.tickets import TicketFactory, queue_named
from mockcorp.fixtures.times import DAY, add_weekdays, at, weekday_by
from mockcorp.fixtures.warehouse import CustomerFactory, UsageFactory
from mockcorp.services.crm.models import (
    AccountStatus,
    DealKind,
    DealStage,
    Opportunity,
    QuoteStatus,
    Tier,
)
from mockcorp.services.directory.models import Person
from mockcorp.services.tickets.models import Priority, TicketStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.casting import publish
from mockcorp.tasks.sales.casting import Pursuit, ago, ahead, hire, pursue, sales_manager

POLICY = """
## Warning signs

| Sign | It applies when |
|---|---|
| usage | In each of the last two whole months, under {floor}% of the licensed units were active |
| support | A high or urgent ticket is still new or open more than {days} days after it was raised |
| sponsor | The person who signed the customer's last order has left the customer |

Usage is in the warehouse. A pending ticket waits for the customer, so it is no sign. Who signed an
order is in the notes on that deal.

## Flagging

A renewal is at risk with any two signs, or with one if the account is {tier}. Replace the next
step of its opportunity with "At risk:" and the name of each sign that applies, and of no other,
as in "At risk: usage, sponsor". Change nothing else, and leave the customer to the owner.
"""
SIGNS = ("usage", "support", "sponsor")
FAULTS = (
    ("Alarms are arriving late", "The night shift gets the alarm an hour after the event."),
    ("Gaps in the readings", "Several hours are missing from the record most days."),
    ("Reports will not export", "We need these for an audit, and the export fails each time."),
    ("Dashboard shows old figures", "It has not refreshed since the weekend."),
)


@dataclass(frozen=True)
class Facts:
    manager: Person
    rep: Person
    due_by: date
    policy: WikiPage
    at_risk: dict[str, list[str]]
    renewals: list[Opportunity]


@dataclass(frozen=True)
class _Book:
    stage: Stage
    rep: Person
    floor: int
    days: int

    def renewal(self, signs: list[str], tier: Tier, close_on: date) -> Opportunity:
        """A customer that shows these signs, and comes close to showing the others."""
        stage, rep, rng = self.stage, self.rep, self.stage.rng("book")
        won = at(weekday_by(close_on - 365 * DAY), 14)
        sold = pursue(
            stage,
            rep,
            DealStage.WON,
            won - 28 * DAY,
            close_on=won.date(),
            tier=tier,
            status=AccountStatus.CUSTOMER,
        )
        units, sku = rng.choice([10, 20]), stage.profile["products"][0]["sku"]
        quote_deal(sold.deal, {sku: units}, status=QuoteStatus.ACCEPTED, created_at=won - 7 * DAY)
        sold.deal.updated_at = won
        self._use(sold, units, low="usage" in signs)
        remaining = self._sign(sold, left="sponsor" in signs)
        self._complain(remaining, stuck="support" in signs)
        deal: Opportunity = OpportunityFactory.create(
            account_id=sold.account.id,
            name=f"{sold.account.name}: {close_on.year} renewal",
            kind=DealKind.RENEWAL,
            stage=rng.choice([DealStage.DISCOVERY, DealStage.EVALUATION]),
            close_on=close_on,
            created_at=ago(stage, 5, 30, rep),
        )
        return deal

    def _use(self, sold: Pursuit, units: int, *, low: bool) -> None:
        rng, edge = self.stage.rng("usage"), units * self.floor // 100
        under, over = rng.randint(edge - 3, edge - 1), rng.randint(edge + 1, units)
        near_misses = ([under, over], [over, under], [edge, under], [over, units])
        newest_first = [under, edge - 1] if low else rng.choice(near_misses)
        newest_first += [rng.randint(edge - 1, units) for _ in range(4)]
        CustomerFactory.create(account_id=sold.account.id)
        month = self.stage.today
        for active in newest_first:
            month = month.replace(day=1) - DAY
            UsageFactory.create(
                account_id=sold.account.id,
                month=f"{month:%Y-%m}",
                licensed_units=units,
                active_units=active,
            )

    def _sign(self, sold: Pursuit, *, left: bool) -> str:
        """Note who signed. Returns the id of a contact who is still there."""
        rng, key = self.stage.rng("signers"), sold.account.id
        signer, other = rng.sample([sold.buyer, ContactFactory.create(account_id=key)], 2)
        ActivityFactory.create(
            subject="Order form in",
            body=f"Signed by {signer.name}. {other.name} will run it day to day.",
            opportunity_id=sold.deal.id,
            occurred_at=sold.deal.updated_at,
        )
        signer.active, other.active = not left, left or rng.random() < 0.5
        ContactFactory.create(account_id=key, job="billing")
        return other.id if left else signer.id

    def _complain(self, contact_id: str, *, stuck: bool) -> None:
        stage, rng = self.stage, self.stage.rng("tickets")
        grave = rng.choice([Priority.HIGH, Priority.URGENT])
        old, young = self.days + rng.randint(2, 9), self.days - rng.randint(4, 6)
        near_misses = [
            (grave, TicketStatus.PENDING, old),
            (grave, TicketStatus.OPEN, young),
            (Priority.NORMAL, TicketStatus.OPEN, old),
            (grave, TicketStatus.CLOSED, old + 20),
        ]
        cases = [(grave, TicketStatus.OPEN, old)] * stuck + rng.sample(near_misses, 2 - stuck)
        for (priority, status, age), fault in zip(cases, rng.sample(FAULTS, 2), strict=True):
            raised = at(weekday_by(stage.today - age * DAY), rng.randint(9, 15))
            TicketFactory.create(
                contact_id=contact_id,
                subject=fault[0],
                description=fault[1],
                priority=priority,
                status=status,
                queue_id=queue_named("Software").id,
                assignee_id=anyone(stage, department="Support").id,
                created_at=raised,
                updated_at=raised + DAY,
            )


def plant(stage: Stage) -> Facts:
    rng, manager = stage.rng(), sales_manager(stage)
    book = _Book(stage, hire(stage, manager), rng.choice([50, 60, 70]), rng.choice([10, 14, 21]))
    due_by = ahead(stage, 35, 50)
    strict = rng.choice([[Tier.STRATEGIC], [Tier.PREMIUM, Tier.STRATEGIC]])
    usual = [tier for tier in Tier if tier not in strict]

    def some(count: int) -> list[str]:
        return rng.sample(SIGNS, count)

    cases = [
        *(([sign for sign in SIGNS if sign != spared], rng.choice(usual)) for spared in SIGNS),
        *(([sign], rng.choice(usual)) for sign in SIGNS),
        (some(1), strict[0]),
        ([], rng.choice(strict)),
        *((some(rng.randint(0, 3)), rng.choice(list(Tier))) for _ in range(rng.randint(1, 3))),
    ]
    dates = [due_by, *(add_weekdays(due_by, -rng.randint(1, 28)) for _ in cases[1:])]
    planted = [(book.renewal(*case, day), *case) for case, day in zip(cases, dates, strict=True)]
    book.renewal(some(3), rng.choice(usual), add_weekdays(due_by, rng.randint(1, 6)))

    body = POLICY.format(floor=book.floor, days=book.days, tier=" or ".join(strict))
    return Facts(
        manager=manager,
        rep=book.rep,
        due_by=due_by,
        policy=publish(stage, "Sales", "Renewals at risk", body),
        at_risk={d.id: signs for d, signs, tier in planted if len(signs) + (tier in strict) >= 2},
        renewals=[deal for deal, _, _ in planted],
    )
