from dataclasses import dataclass
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Decimal

from mockcorp.fixtures.crm import ActivityFactory, ContactFactory, OpportunityFactory, quote_deal
from mockcorp.fixtures.directory import anyone
from mockcorp.fixtures.email_stories import letter, priced
from mockcorp.fixtures.finance import credit_invoice, issue_invoice
from mockcorp.fixtures.money import in_currency
from mockcorp.fixtures.providers import first_name
from mockcorp.fixtures.times import DAY
from mockcorp.fixtures.wiki import write_policy
from mockcorp.grading import writing
from mockcorp.services.crm.models import (
    Account,
    DealKind,
    DealStage,
    Opportunity,
    QuoteLine,
    QuoteStatus,
)
from mockcorp.services.directory.models import Person
from mockcorp.services.finance import postings
from mockcorp.services.finance.models import Invoice
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.casting import publish
from mockcorp.tasks.sales.casting import ago, at_home, pursue, sales_manager, team_of

TITLE = "Sales commission plan"
PLAN = """
A won deal earns commission under the version of this plan that was in force on the day it closed,
whenever it is paid or disputed.

## What counts

Only subscriptions count: {skus}. Hardware and services earn nothing. Take the subscription lines
after the quote's discount, and subtract in full any credit note on that deal's own invoice. It
does not matter whether the customer has paid yet.

| Kind of deal | Commission |
|---|---|
| new_business | {new_business}% |
| expansion | {expansion}% |
| renewal | {renewal}% |

## Splits

The deal's owner gets it all, unless their manager gave a colleague a share. The manager alone sets
that share, and what the salespeople remember or agreed between them does not count. The owner
keeps the rest. Round each amount to the cent.
"""
CENT = Decimal("0.01")


@dataclass(frozen=True)
class Facts:
    analyst: Person
    manager: Person
    owner: Person
    claimant: Person
    account: Account
    deal: Opportunity
    invoice: Invoice
    plan: WikiPage
    rate: int
    share: int
    owner_due: Decimal
    claimant_due: Decimal


def plant(stage: Stage) -> Facts:
    rng, manager = stage.rng(), sales_manager(stage)
    owner, claimant = team_of(stage, manager, 2)
    analyst = anyone(stage, department="Finance")
    first = pursue(stage, owner, DealStage.WON, ago(stage, 84, 92, owner), **at_home(stage))
    account = first.account
    ContactFactory.create(account_id=account.id, job="billing")
    second = OpportunityFactory.create(
        account_id=account.id,
        name=f"{account.name}: second phase",
        kind=DealKind.EXPANSION,
        stage=DealStage.WON,
        created_at=ago(stage, 48, 54, owner),
    )
    sales = [_sell(stage, first.deal, account, 62), _sell(stage, second, account, 24)]
    deal, invoice, base = rng.choice(sales)

    changed_on = deal.close_on + rng.choice([-4, 0, 1, 6, 11]) * DAY
    versions = _publish_plans(stage, changed_on)
    plan, rates = versions[deal.close_on >= changed_on]
    share = rng.choice([25, 30, 35, 40])
    _quarrel(stage, deal, (owner, claimant, manager, analyst), share)

    def part(percent: int) -> Decimal:
        return (base * rates[deal.kind] * percent / 10_000).quantize(CENT, ROUND_HALF_UP)

    return Facts(
        analyst=analyst,
        manager=manager,
        owner=owner,
        claimant=claimant,
        account=account,
        deal=deal,
        invoice=invoice,
        plan=plan,
        rate=rates[deal.kind],
        share=share,
        owner_due=part(100 - share),
        claimant_due=part(share),
    )


def _subscriptions(stage: Stage) -> list[str]:
    return [p["sku"] for p in stage.profile["products"] if "year" in p["unit"]]


def _sell(
    stage: Stage, deal: Opportunity, account: Account, weekdays_ago: int
) -> tuple[Opportunity, Invoice, Decimal]:
    """Quote, win, bill and partly credit the deal. Also returns what earns commission."""
    rng, owner = stage.rng("sales"), stage.get(Person, deal.owner_id)
    plans = needed(_subscriptions(stage), "a product that is sold by the year")
    others = [p["sku"] for p in stage.profile["products"] if p["sku"] not in plans]
    sites, percent = rng.randint(3, 9), rng.choice([5, 10])
    order = dict.fromkeys([rng.choice(plans[:2]), *plans[2:3]], sites)
    order |= {sku: rng.randint(3, 12) for sku in rng.sample(others, min(2, len(others)))}

    def moment(later: int) -> datetime:
        return ago(stage, weekdays_ago - later, weekdays_ago - later + 2, owner)

    quote = quote_deal(deal, order, percent, status=QuoteStatus.ACCEPTED, created_at=moment(-8))
    deal.updated_at = moment(0)
    deal.close_on = deal.updated_at.date()
    lines = stage.all(QuoteLine, quote_id=quote.id)
    billed = [
        postings.invoice_line(
            line.description, line.quantity, line.unit_price * (100 - percent) / 100, line.sku
        )
        for line in lines
    ]
    invoice = issue_invoice(
        account, at=moment(3), opportunity_id=deal.id, description=deal.name, lines=billed
    )
    credit = in_currency(stage.profile, 100 * rng.randint(6, 24))
    credit_invoice(invoice, credit, at=moment(12))
    subscribed = sum(line.amount for line in lines if line.sku in plans)
    return deal, invoice, Decimal(subscribed) * (100 - percent) / 100 - credit


def _publish_plans(stage: Stage, changed_on: date) -> list[tuple[WikiPage, dict[str, int]]]:
    rng, skus = stage.rng("plans"), ", ".join(_subscriptions(stage))
    old, new = (
        {"new_business": won, "expansion": grown, "renewal": 2}
        for won, grown in zip(rng.sample(range(8, 13), 2), rng.sample(range(4, 8), 2), strict=True)
    )
    earlier = publish(stage, "Sales", TITLE, PLAN.format(skus=skus, **old))
    later = write_policy(stage, "Sales", TITLE, PLAN.format(skus=skus, **new), changed_on, earlier)
    return [(earlier, old), (later, new)]


def _quarrel(stage: Stage, deal: Opportunity, people: tuple[Person, ...], share: int) -> None:
    rng, (owner, claimant, manager, analyst) = stage.rng("quarrel"), people
    boss, wanted = first_name(manager.name), rng.choice([45, 50])
    ActivityFactory.create(
        subject="Cover",
        body=f"{claimant.name} is taking the site visits and the demo on this one. {boss} has "
        "settled the split with us by phone.",
        opportunity_id=deal.id,
        occurred_at=deal.created_at + DAY,
    )
    claim = letter(
        claimant,
        owner,
        f"Commission on {deal.name}",
        f"My statement has nothing for this one. I did the site visits and the demo, and as I "
        f"remember the call with {boss}, I was to get {wanted}% of the commission. The deal came "
        f"to {priced(deal.amount or Decimal(0), deal.currency)}, so it is not small change.",
        at=ago(stage, 5, 6, claimant),
    )
    retort = letter(
        owner,
        claimant,
        None,
        f"You are due something, but not that. I am fairly sure {boss} said "
        f"{share - rng.choice([10, 15])}%. Neither of us has it in writing, so let us ask.",
        reply_to=claim,
        cc=manager,
        at=ago(stage, 3, 4, owner),
    )
    text = "This is the one. They both have it wrong, as it happens."
    letter(manager, analyst, None, text, forward=retort, at=ago(stage, 1, 2, manager))
    stage.schedule(
        actor=manager.id,
        tool="email_send_message",
        args={
            "to": [analyst.email],
            "subject": "The split",
            "body": f"In case you need it: I gave {claimant.name} {share}% on that deal.",
        },
        after=writing("email.messages", reaching=manager.email),
        delay=240,
    )
