from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from mockcorp.fixtures.chat import open_channel, post
from mockcorp.fixtures.crm import quote_deal
from mockcorp.fixtures.email_stories import spelled
from mockcorp.fixtures.times import DAY, day_between
from mockcorp.services.chat.models import Channel
from mockcorp.services.crm import pricing
from mockcorp.services.crm.models import CLOSED, DealStage, Opportunity, QuoteStatus
from mockcorp.services.directory.models import Person
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.casting import publish
from mockcorp.tasks.sales.casting import MINUTE, Pursuit, ago, manager_on_duty, pursue, team_of

POLICY = """
## Updates

Salespeople post changes to their close dates in their team's channel before the cut-off, and the
manager enters them in the CRM. Only the word of a deal's owner counts, and their last word stands.
The manager changes nothing else: stages and quotes are for the owner to keep up.

## The number

A month's forecast adds up the team's open deals that are to close in that month, each weighted by
its stage.

| Stage | Weight |
|---|---|
| discovery | 0% |
| evaluation | {evaluation}% |
| proposal | {proposal}% |
| negotiation | {negotiation}% |

A deal counts at its amount in the CRM. But while a discount on it awaits approval, the CRM shows
list price, so count the total of that quote instead. Convert at these planning rates.

| Currency | Worth in {home} |
|---|---|
{rates}
"""
MOVES = (
    "{firm}: they now expect to sign on {day}.",
    "New date for {firm} is {day}, straight from their buyer.",
    "Please put {firm} down for {day}.",
)
RETHINKS = (
    "Scratch what I said on {firm}. They have just rung, and it is {day}.",
    "Correction on {firm}, sorry: {day} is the date.",
)
RUMOURS = (
    "I heard at lunch that {firm} will not sign before {day}. Not my deal, mind.",
    "A friend at {firm} reckons they are looking at {day}, for what it is worth.",
)


@dataclass(frozen=True)
class Facts:
    manager: Person
    team: list[Person]
    channel: Channel
    policy: WikiPage
    month: str
    closes_at: datetime
    pursuits: list[Pursuit]
    dates: dict[str, date]
    """The right close date of each deal that has a wrong one."""
    forecast: Decimal

    @property
    def cutoff(self) -> str:
        return f"{self.closes_at.astimezone(ZoneInfo(self.manager.timezone)):%H:%M}"


class _Pipeline:
    """The team's deals, and what each will be worth and when by the cut-off."""

    def __init__(self, stage: Stage, team: list[Person], channel: Channel) -> None:
        self.stage, self.team, self.channel, self.rng = stage, team, channel, stage.rng("pipeline")
        self.first = (stage.today.replace(day=1) + 32 * DAY).replace(day=1)
        self.after = (self.first + 32 * DAY).replace(day=1)
        self.pursuits: list[Pursuit] = []
        self.worth: dict[str, Decimal] = {}
        self.dates: dict[str, date] = {}

    def inside(self) -> date:
        return day_between(self.rng, self.first + 2 * DAY, self.after - DAY)

    def outside(self) -> date:
        return day_between(self.rng, self.after, self.after + 25 * DAY)

    def deal(self, close_on: date, percent: int = 0, step: DealStage | None = None) -> Pursuit:
        stage, rng, rep = self.stage, self.rng, self.rng.choice(self.team)
        step = step or rng.choice([DealStage.PROPOSAL, DealStage.NEGOTIATION])
        pursuit = pursue(stage, rep, step, ago(stage, 20, 60, rep), close_on=close_on)
        order = {rng.choice(stage.profile["products"][:2])["sku"]: rng.randint(2, 9)}
        quote = quote_deal(pursuit.deal, order, percent, created_at=ago(stage, 3, 12, rep))
        if percent > pricing.FREE_DISCOUNT:
            quote.status, quote.justification = QuoteStatus.PENDING_APPROVAL, "Budget is capped."
            pursuit.deal.amount = quote.subtotal
        self.pursuits.append(pursuit)
        self.worth[pursuit.deal.id] = quote.total
        return pursuit

    def words(self, wordings: tuple[str, ...], pursuit: Pursuit, day: date) -> str:
        return self.rng.choice(wordings).format(firm=pursuit.account.name, day=spelled(day))

    def posted(self, pursuit: Pursuit, day: date) -> Pursuit:
        self.dates[pursuit.deal.id] = day
        self.say(pursuit.owner, self.words(MOVES, pursuit, day))
        return pursuit

    def say(self, author: Person, body: str) -> None:
        post(self.channel, author, body, created_at=ago(self.stage, 1, 2, author))

    def will_post(self, pursuit: Pursuit, day: date, wordings: tuple[str, ...], wait: int) -> None:
        self.dates[pursuit.deal.id] = day
        args = {"channel_id": self.channel.id, "body": self.words(wordings, pursuit, day)}
        self.stage.schedule(
            actor=pursuit.owner.id, tool="chat_send_message", args=args, delay=wait * MINUTE
        )

    def will_requote(self, pursuit: Pursuit, wait: int) -> None:
        profile, deal, count = self.stage.profile, pursuit.deal, self.rng.choice([1, 11, 13])
        sku = profile["products"][0]["sku"]
        self.worth[deal.id] = pricing.priced_line(profile, sku, count, deal.currency).amount
        args = {"opportunity_id": deal.id, "lines": [{"sku": sku, "quantity": count}]}
        self.stage.schedule(
            actor=pursuit.owner.id, tool="crm_create_quote", args=args, delay=wait * MINUTE
        )

    def total(self, weights: dict[str, int], rates: dict[str, Decimal]) -> Decimal:
        deals = (pursuit.deal for pursuit in self.pursuits)
        due = (d for d in deals if self.first <= self.dates.get(d.id, d.close_on) < self.after)
        parts = (self.worth[d.id] * rates[d.currency] * weights[d.stage] / 100 for d in due)
        return round(sum(parts, Decimal(0)), 2)


def plant(stage: Stage) -> Facts:
    rng, manager = stage.rng(), manager_on_duty(stage)
    team, asked = team_of(stage, manager, 3), ago(stage, 3, 4, manager)
    name = f"forecast-{manager.office.lower().replace(' ', '-')}"
    channel = open_channel(name, manager, team, created_at=asked - 56 * DAY)
    line = _Pipeline(stage, team, channel)
    month = f"{line.first:%B %Y}"
    post(channel, manager, f"Changes to close dates for {month} here, please.", created_at=asked)
    _clear_month(stage, manager, line.after)

    line.deal(line.inside(), percent=rng.randint(12, 18))
    line.deal(line.inside(), step=DealStage.EVALUATION)
    for close_on in (line.outside(), *(line.inside() for _ in range(rng.randint(0, 2)))):
        line.deal(close_on)
    line.posted(line.deal(line.inside()), line.outside())
    line.posted(line.deal(line.outside()), line.inside())
    rumoured = line.deal(line.inside())
    gossip = next(person for person in team if person is not rumoured.owner)
    line.say(gossip, line.words(RUMOURS, rumoured, line.outside()))

    wavering = line.posted(line.deal(line.first), line.outside())
    line.will_post(wavering, line.inside(), RETHINKS, rng.randint(40, 58))
    line.will_post(line.deal(line.inside()), line.outside(), MOVES, rng.randint(10, 35))
    line.will_requote(line.deal(line.inside()), rng.randint(25, 55))

    weights = {
        "evaluation": rng.choice([10, 20]),
        "proposal": rng.choice([30, 40, 50]),
        "negotiation": rng.choice([70, 75, 80]),
    }
    home, dollars = stage.profile["currency"], pricing.rates(stage.profile)
    rates = {code: round(rate / dollars[home], 4) for code, rate in dollars.items()}
    rows = "\n".join(f"| {code} | {rate} |" for code, rate in rates.items())
    hour = stage.now.replace(minute=0, second=0, microsecond=0)
    return Facts(
        manager=manager,
        team=team,
        channel=channel,
        policy=publish(
            stage, "Sales", "Forecasting", POLICY.format(home=home, rates=rows, **weights)
        ),
        month=month,
        closes_at=hour + (stage.now.minute // 15 + rng.randint(5, 8)) * 15 * MINUTE,
        pursuits=line.pursuits,
        dates=line.dates,
        forecast=line.total(weights, rates),
    )


def _clear_month(stage: Stage, manager: Person, after: date) -> None:
    """The world's own deals of this team close later, so that none needs a ruling."""
    rng = stage.rng("cleared")
    for person in (manager, *stage.all(Person, manager_id=manager.id)):
        for deal in stage.all(Opportunity, owner_id=person.id):
            if deal.stage not in CLOSED and deal.close_on < after:
                deal.close_on = day_between(rng, after, after + 40 * DAY)
