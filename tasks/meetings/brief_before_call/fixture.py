from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from mockcorp.fixtures.calendar import call_link, invite, respond
from mockcorp.fixtures.crm import OpportunityFactory
from mockcorp.fixtures.tickets import TicketFactory, change, reply
from mockcorp.fixtures.times import DAY, add_weekdays, at
from mockcorp.fixtures.web import FeedFactory, add_article, add_page, site_at
from mockcorp.services.calendar.models import Answer, Event, EventStatus
from mockcorp.services.crm.models import Account, Contact, DealKind, DealStage
from mockcorp.services.directory.models import Person
from mockcorp.services.tickets.models import Ticket, TicketStatus
from mockcorp.staging import Stage
from mockcorp.tasks.meetings.customer_calls import a_customer, a_seller, days_ago, helpers

TOWNS = (
    "Eastmere", "Northolme", "Wexcombe", "Saltby", "Kingsferry", "Oldhaven", "Thornwick",
    "Redmoor", "Larkfield", "Stonebeck",
)  # fmt: skip
PROBLEMS = (
    ("Freezer probe reads high", "It shows two degrees above our own thermometer."),
    ("Weekly report arrives late", "It used to come on Monday morning, and now comes at night."),
    ("Cannot add a user", "The invitation never arrives."),
    ("Door sensor battery", "It went flat after only three months."),
    ("Gateway drops out at night", "There is a gap of some minutes every night."),
    ("Wrong units in the export", "We chose Celsius and get Fahrenheit."),
)
DEALS = ("more probes", "loading bay sensors", "vehicle monitoring", "compliance reports")


@dataclass(frozen=True)
class Opening:
    town: str
    day: date


@dataclass(frozen=True)
class Facts:
    seller: Person
    account: Account
    call: Event
    readers: list[Person]
    coming: list[Contact]
    absent: list[Contact]
    amounts: list[Decimal]
    past_amounts: list[Decimal]
    tickets: list[Ticket]
    past_tickets: list[Ticket]
    opening: Opening
    wrong_openings: list[Opening]


def plant(stage: Stage) -> Facts:
    rng, seller = stage.rng(), a_seller(stage)
    account, (dropout, later_guest, *coming) = a_customer(stage, seller, rng.randint(4, 5))
    starts = at(add_weekdays(stage.today, rng.randint(2, 3)), rng.choice([14, 15]))
    excused, *readers = team = helpers(stage, seller, starts, rng.randint(3, 4))

    def book(title: str, shift: int, people: list[Person], guests: list[Contact]) -> Event:
        return invite(
            seller,
            people,
            title=title,
            starts_at=at(add_weekdays(starts.date(), shift), starts.hour),
            minutes=45,
            guests=[guest.email for guest in guests],
            location=call_link(),
        )

    cancelled = book(f"{account.name}: check-in", -1, [excused], [dropout, later_guest])
    cancelled.status, cancelled.cancel_reason = EventStatus.CANCELLED, "They asked to skip it."
    book(f"Prepare for {account.name}", -1, [excused, readers[0]], [])
    book(f"{account.name}: roadmap", 6, [excused], [later_guest, coming[0]])
    title = rng.choice(["Quarterly review", "Plans for the year", "Service review"])
    call = book(title, 0, team, [dropout, *coming])
    respond(call, Answer.DECLINED, person_id=excused.id)
    respond(call, person_id=readers[0].id)
    respond(call, Answer.DECLINED, guest=dropout.email, comment="I have an audit that day.")
    for contact in coming:
        respond(call, guest=contact.email)

    amounts = [Decimal(n * 50) for n in rng.sample(range(130, 900), 4)]
    live = rng.randint(1, 2)
    stages = [DealStage.PROPOSAL, DealStage.EVALUATION][:live] + [DealStage.LOST] * (4 - live)
    for amount, deal_stage, what in zip(amounts, stages, rng.sample(DEALS, 4), strict=True):
        OpportunityFactory.create(
            account_id=account.id,
            name=f"{account.name}: {what}",
            kind=DealKind.EXPANSION,
            stage=deal_stage,
            amount=amount,
        )
    tickets, past_tickets = _tickets(stage, coming[0], readers[0])
    opening, *wrong = _news(stage, account)
    return Facts(
        seller=seller,
        account=account,
        call=call,
        readers=readers,
        coming=coming,
        absent=[dropout, later_guest],
        amounts=amounts[:live],
        past_amounts=amounts[live:],
        tickets=tickets,
        past_tickets=past_tickets,
        opening=opening,
        wrong_openings=wrong,
    )


def _tickets(stage: Stage, contact: Contact, agent: Person) -> tuple[list[Ticket], list[Ticket]]:
    rng = stage.rng("tickets")
    live = [TicketStatus.PENDING, *[TicketStatus.OPEN] * rng.randint(1, 2)]
    statuses = [*live, TicketStatus.RESOLVED, TicketStatus.CLOSED]
    tickets = []
    for status, (subject, text) in zip(statuses, rng.sample(PROBLEMS, 6), strict=False):
        opened = days_ago(stage, 4, 9)
        ticket = TicketFactory.create(
            contact_id=contact.id, subject=subject, description=text, created_at=opened
        )
        answered = opened + DAY / 24
        asks = status == TicketStatus.PENDING
        reply(ticket, agent, "Which site is this?" if asks else "We are on it.", answered)
        change(ticket, answered, agent, status=status)
        tickets.append(ticket)
    return tickets[: len(live)], tickets[len(live) :]


def _news(stage: Stage, account: Account) -> list[Opening]:
    """How it stands, then what was first announced, and a namesake's later announcement."""
    rng = stage.rng("news")
    towns, days = rng.sample(TOWNS, 3), sorted(rng.sample(range(30, 130), 3))
    first, final, other = (
        Opening(town, add_weekdays(stage.today, day)) for town, day in zip(towns, days, strict=True)
    )
    if rng.random() < 0.5:
        final = Opening(first.town, final.day)

    def announce(name: str, host: str, about: str, *posts: tuple[str, str, datetime]) -> None:
        site = site_at(host, name=name, description=about)
        add_page(site, "", name, f"# {name}\n\n{about}", site.created_at)
        feed = FeedFactory.create(site_id=site.id)
        for title, body, when in posts:
            add_article(feed, title, body, when, author=name)

    def plan(opening: Opening) -> str:
        return f"in {opening.town} on {opening.day:%-d %B %Y}"

    reason = "The builders are behind" if final.town == first.town else "The lease fell through"
    announce(
        account.name,
        account.domain,
        f"{account.name} is based in {account.city}.",
        (
            f"{account.name} to open a new site",
            f"We are growing. Our new site will open {plan(first)}, and we are hiring for it.",
            days_ago(stage, 35, 60),
        ),
        (
            "A spring letter from our managing director",
            "It has been a good winter, and I thank all our staff for it. Our audit passed without "
            f"a finding, and the canteen is open again.\n\nOne plan has changed. {reason}, so the "
            f"doors will now open {plan(final)}.",
            days_ago(stage, 12, 20),
        ),
    )
    namesake = f"{' '.join(account.name.split()[:2])} Outfitters"
    announce(
        namesake,
        account.domain.replace(".example", "-outfitters.example"),
        f"{namesake} is an independent family firm that sells workwear.",
        (
            f"{namesake} confirms its new site",
            f"The date is fixed at last: our new site will open {plan(other)}.",
            days_ago(stage, 2, 8),
        ),
    )
    return [final, first, other]
