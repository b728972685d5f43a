"""A query is graded by its rows. The second month catches SQL that only fits the first."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from mockcorp.fixtures.chat import channel_named, post
from mockcorp.fixtures.directory import anyone, staff
from mockcorp.fixtures.finance import CONTROLLER
from mockcorp.fixtures.times import DAY, working_moment
from mockcorp.fixtures.warehouse import SavedQueryFactory, checksum
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.directory.models import Person
from mockcorp.services.warehouse.models import Category, Customer, Sale, SavedQuery, Usage
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.analytics.casting import histories, month_key

from .broken import scorecard_sql

DEFINITION = """
The scorecard for a month covers {months} months: that one and the {earlier} before it. It has a row
for each {segment} with any sales or usage in that time. Former customers count like any other.

| Column | Meaning |
|---|---|
| {segment} | As the warehouse spells it |
| buyers | How many customers were invoiced. A credit note alone does not make a buyer. |
| revenue | What was billed, net of discounts and credit notes, in the company's currency |
| hosting | The hosting cost of all its customers, whether or not they were billed |

Money is given to the cent, and nothing is shown as 0, not as NULL. There is no row for the total.

Related parties are left out of every column. The Controllers say in #finance which accounts those
are, and their latest word applies to all months, past ones included.
"""
DECLARED = (
    "For the record, {} is a related party: one of our directors sits on their board.",
    "The auditors want {} treated as a related party, so that is what it is from now on.",
    "Please note that {} counts as a related party. Our main investor has bought into it.",
)
RELEASED = (
    "{} is no longer a related party. The holding has been sold.",
    "Legal has had another look, and {} is not a related party after all.",
)
DOUBT = "Shouldn't {} be a related party too? I heard that we share a landlord."
DENIAL = "No, that is not enough. They stay in the numbers."


@dataclass(frozen=True)
class Facts:
    analyst: Person
    controller: Person
    definition: WikiPage
    query: SavedQuery
    month: str
    repaired: str
    moved_on: str
    """The checksums of the right rows, for the saved month and for the next."""


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    analyst, controller = anyone(stage, title="Data Analyst"), anyone(stage, title=CONTROLLER)
    segment, (months, former) = rng.choice(["region", "tier"]), rng.sample([2, 3, 4], 2)
    title, definition = "The board scorecard", None
    for span, days in ((former, 420), (months, 70)):
        text = DEFINITION.format(months=span, earlier=span - 1, segment=segment)
        definition = write_policy(
            stage, "Finance", title, text, stage.today - days * DAY, definition
        )
    assert definition

    kept, released, added, doubted = (customer for customer, _ in histories(stage, 3)[:4])
    _declare(stage, controller, kept, released, added, doubted)
    faults = rng.sample(["window", "currency", "fan_out", "buyers", "inner_join"], 2)
    faults.append(rng.choice(["credits", "leavers"]))
    # With the former span, a window one too long could come out right by accident.
    span = months if "window" in faults else rng.choice([months, former])
    query = SavedQueryFactory.create(
        name=rng.choice(["Board scorecard", f"Scorecard by {segment}", "Monthly scorecard"]),
        description="Buyers, revenue and hosting for the board pack.",
        sql=scorecard_sql(segment, span, [kept.account_id, released.account_id], faults),
        parameters=[{"name": "month", "value": month_key(stage, 2), "type": "text"}],
        owner_id=rng.choice(staff(stage, title="Data Analyst")).id,
        created_at=working_moment(rng, stage.today - rng.randint(80, 95) * DAY),
        updated_at=working_moment(rng, stage.today - rng.randint(30, 38) * DAY),
    )
    left_out = {kept.account_id, added.account_id}
    repaired, moved_on = (_right(stage, segment, range(n, n + months), left_out) for n in (2, 1))
    return Facts(analyst, controller, definition, query, month_key(stage, 1), repaired, moved_on)


def _declare(stage: Stage, controller: Person, *customers: Customer) -> None:
    rng, channel = stage.rng(), channel_named("finance")
    kept, released, added, doubted = (f"{c.name} ({c.account_id})" for c in customers)
    days = (rng.randint(low, low + 8) for low in (130, 105, 40, 24, 8))
    first, second, third, fourth, fifth = (
        working_moment(rng, stage.today - n * DAY, controller.timezone) for n in days
    )
    wording = rng.sample(DECLARED, 3)
    post(channel, controller, wording[0].format(kept), created_at=first)
    thread = post(channel, controller, wording[1].format(released), created_at=second)
    post(channel, controller, wording[2].format(added), created_at=third)
    post(thread, controller, rng.choice(RELEASED).format(released), created_at=fourth)
    doubt = post(
        channel, anyone(stage, title="Accountant"), DOUBT.format(doubted), created_at=fifth
    )
    post(doubt, controller, DENIAL, created_at=fifth + DAY / 48)


def _right(stage: Stage, segment: str, months_ago: range, left_out: set[str]) -> str:
    segments = {c.account_id: getattr(c, segment) for c in stage.all(Customer)}
    buyers: defaultdict[str, set[str]] = defaultdict(set)
    revenue: defaultdict[str, Decimal] = defaultdict(Decimal)
    hosting: defaultdict[str, Decimal] = defaultdict(Decimal)
    for month in (month_key(stage, ago) for ago in months_ago):
        for sale in stage.all(Sale, month=month):
            if sale.account_id not in left_out:
                revenue[segments[sale.account_id]] += sale.revenue
                if sale.category != Category.CREDIT:
                    buyers[segments[sale.account_id]].add(sale.account_id)
        for usage in stage.all(Usage, month=month):
            if usage.account_id not in left_out:
                hosting[segments[usage.account_id]] += usage.hosting_cost
    names = sorted({*revenue, *hosting})
    return checksum((name, len(buyers[name]), revenue[name], hosting[name]) for name in names)
