from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from mockcorp.fixtures.crm import ActivityFactory, quote_deal
from mockcorp.fixtures.times import add_weekdays
from mockcorp.services.crm import pricing
from mockcorp.services.crm.models import DealStage, QuoteStatus
from mockcorp.services.directory.models import Person
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.casting import publish
from mockcorp.tasks.sales.casting import (
    Pursuit,
    ago,
    at_home,
    head_of_sales,
    hire,
    pursue,
    record_call,
    sales_manager,
)

from .stories import BROKEN, FILLERS, PROMISES, STORIES, Story

POLICY = """
Whatever we promise a customer belongs on the quote that they accept.

## What is a promise

A salesperson's firm word to the customer that the order includes some quantity of a product. A
customer's wish is not one, and nor is a maybe or a withdrawn quote. A promise stands until the
salesperson tells the customer a new figure, higher or lower.

## A promise audit

For each won deal, go through the recorded calls and the calls logged in the CRM, and compare the
promises that stand with the accepted quote. The shortfall is whatever was promised and is not on
that quote, valued at list price with no discount. A quote's unit prices are list prices.

Leave one note on each deal that has a shortfall, with the product's SKU and the value of the
shortfall. Leave nothing on the other deals, and change no deal or quote.
"""
WINDOW = 60
"""In weekdays."""


@dataclass(frozen=True)
class Shortfall:
    pursuit: Pursuit
    sku: str
    value: Decimal


@dataclass(frozen=True)
class Facts:
    manager: Person
    head: Person
    rep: Person
    since: date
    policy: WikiPage
    shortfalls: list[Shortfall]


def plant(stage: Stage) -> Facts:
    rng, manager = stage.rng(), sales_manager(stage)
    rep = hire(stage, manager)
    stories = [*rng.sample(STORIES, len(STORIES)), *rng.sample(STORIES, rng.randint(0, 2))]
    sold = [(story, _sell(stage, rep, story, rng.randint(3, WINDOW - 3))) for story in stories]
    _sell(stage, rep, BROKEN, WINDOW + rng.randint(2, 8))
    return Facts(
        manager=manager,
        head=head_of_sales(stage),
        rep=rep,
        since=add_weekdays(stage.today, -WINDOW),
        policy=publish(stage, "Sales", "Promises to customers", POLICY),
        shortfalls=[gap for story, gap in sold if story.falls_short],
    )


def _counted(product: dict[str, Any], count: int) -> str:
    if product["unit"] == "each":
        return f"{count} {product['name']}s"
    return f"{count} {product['unit']}s of {product['name'].lower()}"


def _sell(stage: Stage, rep: Person, story: Story, won: int) -> Shortfall:
    """A deal won that many weekdays ago, and what it lacks if its bigger figure stands."""
    rng, products = stage.rng("sales"), stage.profile["products"]
    pursuit = pursue(
        stage, rep, DealStage.WON, ago(stage, won + 22, won + 35, rep), **at_home(stage)
    )
    deal, plan = pursuit.deal, {rng.choice(products[:2])["sku"]: rng.randint(1, 5)}
    outright = [product for product in products if "year" not in product["unit"]]
    extra = rng.choice(needed(outright, "a product that is not sold by the year"))
    quoted, missing = rng.randint(2, 9), rng.randint(1, 5)
    more = quoted + missing

    if rng.random() < 0.5:
        drafted = ago(stage, won + 10, won + 12, rep)
        order = plan | {extra["sku"]: more}
        quote_deal(deal, order, status=QuoteStatus.WITHDRAWN, created_at=drafted)
    order, percent = plan | {extra["sku"]: quoted}, rng.choice([0, 5, 10])
    issued = ago(stage, won + 1, won + 2, rep)
    quote_deal(deal, order, percent, status=QuoteStatus.ACCEPTED, created_at=issued)
    deal.updated_at = ago(stage, won, won, rep)
    deal.close_on = deal.updated_at.date()

    words = {"more": _counted(extra, more), "quoted": _counted(extra, quoted)}
    words |= {f"promise_{name}": rng.choice(PROMISES).format(text) for name, text in words.items()}
    speakers, fillers = {"rep": rep, "buyer": pursuit.buyer}, rng.sample(FILLERS, 4)
    calls = (("requirements", story.first, won + 15), ("commercial terms", story.second, won + 7))
    for title, lines, back in calls:
        said = (*fillers.pop(), *lines, *fillers.pop())
        turns: list[Any] = [(speakers[who], text.format(**words)) for who, text in said]
        record_call(stage, pursuit, title, ago(stage, back, back + 2, rep), turns)
    ActivityFactory.create(
        kind="call",
        subject=rng.choice(["Follow-up", "Quick call", "Before signing"]),
        body=(story.logged or "Rang about the paperwork. It is with their director.").format(
            **words
        ),
        opportunity_id=deal.id,
        contact_id=pursuit.buyer.id,
        occurred_at=ago(stage, won + 3, won + 5, rep),
    )
    value = pricing.priced_line(stage.profile, extra["sku"], missing, deal.currency).amount
    return Shortfall(pursuit, extra["sku"], value)
