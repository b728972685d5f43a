"""Two standing adjustments. One may be amended; the other points at a list that then changes."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal

from mockcorp.fixtures.directory import anyone, lately, staff
from mockcorp.fixtures.finance import FINANCE_CHIEF
from mockcorp.fixtures.times import DAY, add_weekdays, at
from mockcorp.fixtures.wiki import write_page, write_policy
from mockcorp.grading import end_of_part
from mockcorp.services.directory.models import Person
from mockcorp.services.warehouse.models import Category, Customer, Sale, Usage
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import Lacking
from mockcorp.tasks.analytics.casting import histories, month_key, month_name

DEFINITION = """
Every gross margin that we report is worked out from the warehouse, in the company's currency.

- **Revenue** is what was billed in the period's months, net of discounts and of credit notes.
- **Cost** is the hardware cost of those sales{hosting}. Nothing else counts as cost.
- **Gross profit** is revenue less cost, and **gross margin** is gross profit as a percentage of
  revenue.

A segment is made up of all the customers with that tier, region or industry, former customers
included. This applies to earlier periods too.
"""
HOSTING = (
    ", plus the hosting cost of every customer in those months, whether or not it was billed then"
)
PARTNERS = "These customers try our releases early, in return for special prices.\n\n{}"
WISHES = {
    "services": "count {}% of services revenue as an extra cost, for the technicians' time",
    "freight": "add {}% to hardware cost, for freight and duty",
    "support": "add {}% to hosting cost, for support",
}
SEGMENTS = {
    "tier": "customers in the {} tier",
    "region": "customers in the {} region",
    "industry": "customers in the {} industry",
}


@dataclass(frozen=True)
class Question:
    segment: str
    since: str
    until: str
    revenue: Decimal
    profit: Decimal


@dataclass(frozen=True)
class Facts:
    analyst: Person
    chief: Person
    definition: WikiPage
    wish: str
    amendment: str
    first: Question
    second: Question
    third: Question
    second_at: datetime
    third_at: datetime


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    analyst = rng.choice(staff(stage, title="Financial Analyst"))
    title, (old, new) = "Gross margin", (DEFINITION.format(hosting=text) for text in ("", HOSTING))
    earlier = write_policy(stage, "Finance", title, old, stage.today - 500 * DAY)
    definition = write_policy(stage, "Finance", title, new, stage.today - 220 * DAY, earlier)

    kind, (stated, other) = rng.choice(list(WISHES)), rng.sample([15, 20, 25, 35, 40, 45], 2)
    amendment, standing = rng.choice(
        [
            ("My adjustments stand as they are.", stated),
            (f"From now on, use {other}% in place of the percentage that I gave you.", other),
            (f"The percentage in my adjustment was off: make it {other}% from here on.", other),
            ("From now on, drop my adjustment to cost; the rest stands.", 0),
        ]
    )
    customers = [c for c, _ in histories(stage, 6) if c.status == "customer" and c.industry]
    *staying, leaving, joining = customers[: rng.randint(4, 6)]
    before, after = [*staying, leaving], [*staying, joining]
    _list_partners(stage, before, after)

    columns = rng.sample(list(SEGMENTS), 3)
    return Facts(
        analyst=analyst,
        chief=staff(stage, title=FINANCE_CHIEF)[0],
        definition=definition,
        wish=WISHES[kind].format(stated),
        amendment=amendment,
        first=_question(stage, columns[0], leaving, before, kind, stated),
        second=_question(stage, columns[1], rng.choice(after), after, kind, standing),
        third=_question(stage, columns[2], joining, after, kind, standing),
        second_at=at(add_weekdays(stage.today, 2), 10, rng.randrange(60), analyst.timezone),
        third_at=at(add_weekdays(stage.today, 5), 14, rng.randrange(60), analyst.timezone),
    )


def _list_partners(stage: Stage, before: list[Customer], after: list[Customer]) -> None:
    def listing(partners: list[Customer]) -> str:
        return PARTNERS.format("\n".join(sorted(f"- {c.name} ({c.account_id})" for c in partners)))

    owner = anyone(stage, department="Product")
    made = lately(person=owner, days=60)
    page = write_page(
        stage, "Company", "Design partners", listing(before), owner_id=owner.id, created_at=made
    )
    edit = {"body": listing(after), "base_revision": 1, "change_note": "One out, one in"}
    stage.schedule(
        actor=owner.id,
        tool="wiki_update_page",
        args={"page_id": page.id, **edit},
        after=end_of_part(1),
        delay=timedelta(hours=3),
        notify="",
    )


def _question(
    stage: Stage, column: str, like: Customer, partners: list[Customer], kind: str, percent: int
) -> Question:
    """About the segment of a customer, for months in which it has a margin to speak of."""
    value, rng = getattr(like, column), stage.rng()
    keys = {c.account_id for c in stage.all(Customer, **{column: value})}
    keys -= {partner.account_id for partner in partners}
    for since, until in [*rng.sample([(3, 1), (4, 2), (5, 3), (4, 1), (5, 2), (6, 3)], 6), (6, 1)]:
        months = [month_key(stage, ago) for ago in range(until, since + 1)]
        sales = [s for m in months for s in stage.all(Sale, month=m) if s.account_id in keys]
        usage = [u for m in months for u in stage.all(Usage, month=m) if u.account_id in keys]
        revenue = sum((sale.revenue for sale in sales), Decimal())
        bases = {
            "services": sum(s.revenue for s in sales if s.category == Category.SERVICES),
            "freight": sum(sale.hardware_cost for sale in sales),
            "support": sum(month.hosting_cost for month in usage),
        }
        cost = bases["freight"] + bases["support"] + Decimal(bases[kind]) * percent / 100
        if revenue > 0 and (bases[kind] > 100 or (since, until) == (6, 1)):
            names = month_name(stage, since), month_name(stage, until)
            return Question(SEGMENTS[column].format(value), *names, revenue, revenue - cost)
    raise Lacking(f"invoices to the {column} {value} in the last six months")
