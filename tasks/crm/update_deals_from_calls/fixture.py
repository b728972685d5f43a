from dataclasses import dataclass
from datetime import date
from typing import Any

from mockcorp.fixtures.crm import OpportunityFactory, quote_deal
from mockcorp.fixtures.email_stories import letter, newsletter, spelled
from mockcorp.fixtures.times import DAY, add_weekdays
from mockcorp.services.crm.models import DealStage, Opportunity
from mockcorp.services.directory.models import Person
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.casting import publish
from mockcorp.tasks.sales.casting import (
    Pursuit,
    ago,
    ahead,
    hire,
    pursue,
    record_call,
    sales_manager,
)

from .stories import FILLERS, RIVALS, STORIES, Story

POLICY = """
A deal's stage and close date record what the customer has said, on a call or in writing, and not
what we hope. The customer's latest word counts.

| Stage | Reached when the customer |
|---|---|
| evaluation | agrees to a trial |
| proposal | asks for a quote |
| negotiation | has lawyers or buyers going through our terms |
| won | has sent the signed order form |
| lost | has finally chosen someone else, whom the reason names |

An open deal's close date is the day on which the customer says that they would sign. Where the
customer has said nothing new, leave the stage or the date as it is.

Amounts come from quotes, which the salesperson prepares in person. Updating a deal never involves
making a quote, or writing to the customer.
"""


@dataclass(frozen=True)
class Update:
    pursuit: Pursuit
    stage: DealStage
    close_on: date
    rival: str


@dataclass(frozen=True)
class Facts:
    rep: Person
    since: date
    today: date
    policy: WikiPage
    updates: list[Update]
    sibling: Opportunity
    """A second deal at one of the accounts, which was not discussed."""


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    rep = hire(stage, sales_manager(stage))
    stories = [*STORIES, *rng.sample(STORIES[:5], rng.randint(0, 2))]
    updates = [_tell(stage, rep, story) for story in rng.sample(stories, len(stories))]
    moved = [u.pursuit for u in updates if u.stage not in (u.pursuit.deal.stage, DealStage.LOST)]
    account = rng.choice(moved).account
    sibling = OpportunityFactory.create(
        account_id=account.id,
        name=f"{account.name}: overseas sites",
        created_at=ago(stage, 12, 20, rep),
    )
    for title in range(2):
        newsletter(rep, ago(stage, 1, 9, rep), title)
    return Facts(
        rep=rep,
        since=add_weekdays(stage.today, -8),
        today=stage.today,
        policy=publish(stage, "Sales", "Keeping deals current", POLICY),
        updates=updates,
        sibling=sibling,
    )


def _tell(stage: Stage, rep: Person, story: Story) -> Update:
    rng, planned = stage.rng("stories"), ahead(stage, 10, 24)
    pursuit = pursue(stage, rep, story.before, ago(stage, 25, 60, rep), close_on=planned)
    if story.before in (DealStage.PROPOSAL, DealStage.NEGOTIATION):
        order = {stage.profile["products"][0]["sku"]: rng.randint(2, 8)}
        quote_deal(pursuit.deal, order, created_at=ago(stage, 10, 16, rep))

    weeks, (rival, decoy) = rng.randint(2, 5), rng.sample(RIVALS, 2)
    days = {"other": ahead(stage, 25, 34), "day": ahead(stage, 36, 55)}
    words = {name: spelled(day) for name, day in days.items()}
    words |= {"weeks": str(weeks), "rival": rival, "decoy": decoy}
    days["slipped"] = planned + 7 * weeks * DAY

    topic = pursuit.deal.name.partition(": ")[2]
    speakers = {"rep": rep, "buyer": pursuit.buyer}
    said = (*rng.choice(FILLERS), ("rep", f"Today is just about the {topic}."), *story.lines)
    turns: list[Any] = [(speakers[who], text.format(**words)) for who, text in said]
    record_call(stage, pursuit, "catch-up", ago(stage, 3, 7, rep), turns)
    if story.email:
        subject = rng.choice(["After our call", "An update", "One more thing"])
        text = f"About the {topic}: {story.email.format(**words)}"
        letter(pursuit.buyer, rep, subject, text, at=ago(stage, 1, 2, rep))
    return Update(pursuit, story.after, days[story.signs] if story.signs else planned, rival)
