from dataclasses import dataclass
from datetime import date, datetime
from itertools import pairwise

from dateutil.relativedelta import relativedelta

from mockcorp.fixtures.chat import open_channel, post
from mockcorp.fixtures.directory import anyone, staff
from mockcorp.fixtures.drive_documents import spelled
from mockcorp.fixtures.times import DAY, moment_between, working_moment
from mockcorp.fixtures.wiki import PageCommentFactory, write_page, write_policy
from mockcorp.services.chat.models import Channel, ChatMessage
from mockcorp.services.directory.models import Person
from mockcorp.services.wiki.models import PageStatus, WikiPage
from mockcorp.staging import Stage

TITLE = "Home office allowance"
POLICY = """
We pay towards furniture for working at home, up to a limit for each purchase.

| Service on the day of the order | Limit in {currency} |
|---|---|
| Less than {years} full years | {low} |
| {years} full years or more | {high} |

Service counts from the first day that the directory shows. The version of this policy that is in
force on the day of the order applies, whenever the item is delivered or claimed.
"""
GUIDE = "Good light matters more than a big desk. Everyone can claim up to {} for furniture."
ITEMS = ("a chair", "a standing desk", "a desk", "a bookcase", "a stool", "a cabinet", "a footrest")
PAST = (
    "I ordered {item} for home on {day}. How much of it does the allowance cover?",
    "What is my home office limit for {item}? The order went in on {day}.",
)
DELIVERED = (
    "Got {item} for home: ordered on {day}, though it only arrived on {later}. What's my limit?"
)
PLANNED = "I plan to order {item} for home on {day}, once I have moved. What will my limit be?"
CORRECTION = "Sorry, I just checked the receipt. I actually ordered it on {day}."
HEARSAY = "Pretty sure it's {}, that's what the guide says."


@dataclass(frozen=True)
class Version:
    page: WikiPage
    since: date
    years: int
    low: int
    high: int

    def limit(self, person: Person, day: date) -> int:
        return self.high if relativedelta(day, person.started_on).years >= self.years else self.low


@dataclass(frozen=True)
class Question:
    message: ChatMessage
    page: WikiPage
    limit: int


@dataclass(frozen=True)
class Facts:
    partner: Person
    head: Person
    channel: Channel
    questions: list[Question]
    amounts: list[int]


def plant(stage: Stage) -> Facts:
    rng, today = stage.rng(), stage.today
    partner, (head,) = anyone(stage, title="People Partner"), staff(stage, title="Head of People")
    amounts = sorted(rng.sample(range(210, 990, 10), 9))
    rumoured = amounts.pop(rng.randrange(9))
    old, current, upcoming = versions = _publish(stage, amounts)
    write_page(stage, "People", "Setting up a home office", GUIDE.format(rumoured))
    promise = f"I hear that this is going up to {amounts[-1]} for everybody."
    PageCommentFactory.create(page_id=current.page.id, author_id=anyone(stage).id, body=promise)

    people = [
        p for p in staff(stage) if p.department != "People" and p.started_on < today - 200 * DAY
    ]
    rng.shuffle(people)
    crossing, eve = _just_short(people, versions, today)
    askers = [crossing, *[person for person in people if person is not crossing][:7]]
    channel = open_channel(
        rng.choice(["ask-people", "people-questions", "benefits-help"]),
        head,
        [partner, *askers],
        purpose="Questions for the People department.",
        created_at=working_moment(rng, today - 40 * DAY),
    )
    items = rng.sample(ITEMS, len(ITEMS))

    def after(moment: datetime, person: Person) -> datetime:
        return moment_between(rng, moment + DAY / 96, stage.now, person.timezone)

    def ask(person: Person, text: str, day: date, said: date | None = None) -> Question:
        later = spelled(current.since + rng.randint(2, 9) * DAY)
        body = text.format(item=items.pop(), day=spelled(said or day), later=later)
        when = working_moment(rng, today - rng.randint(2, 6) * DAY, person.timezone)
        message = post(channel, person, body, created_at=when)
        if said:
            post(
                message, person, CORRECTION.format(day=spelled(day)), created_at=after(when, person)
            )
        version = next(version for version in reversed(versions) if version.since <= day)
        return Question(message, version.page, version.limit(person, day))

    before, during = (current.since + n * rng.randint(1, 12) * DAY for n in (-1, 1))
    questions = [
        ask(crossing, rng.choice(PAST), eve),
        ask(askers[1], DELIVERED, current.since - rng.randint(1, 5) * DAY),
        ask(askers[2], PLANNED, upcoming.since + rng.choice([0, 0, 6]) * DAY),
        ask(askers[3], rng.choice(PAST), *rng.sample([before, during], 2)),
        ask(askers[4], rng.choice(PAST), current.since),
    ]
    if rng.random() < 0.5:
        questions.append(ask(askers[5], PLANNED, upcoming.since - rng.randint(1, 4) * DAY))
    heard = rng.choice(questions).message
    post(heard, askers[7], HEARSAY.format(rumoured), created_at=after(heard.created_at, askers[7]))
    settled = ask(askers[6], rng.choice(PAST), old.since + 300 * DAY)
    reply = f"Your limit is {settled.limit}, under {settled.page.id}."
    post(settled.message, head, reply, created_at=after(settled.message.created_at, head))
    return Facts(partner, head, channel, questions, [*amounts, rumoured])


def _publish(stage: Stage, amounts: list[int]) -> list[Version]:
    """The old version, the one in force and the next; and a draft that never applied."""
    rng, currency = stage.rng(), stage.profile["currency"]
    versions: list[Version] = []
    for n, days in enumerate([-400, -rng.randint(35, 60), rng.randint(12, 30)]):
        since, years = stage.today + days * DAY, rng.choice([2, 3, 4])
        text = POLICY.format(currency=currency, years=years, low=amounts[n], high=amounts[n + 4])
        page = write_policy(stage, "People", TITLE, text, since, versions[-1].page if n else None)
        versions.append(Version(page, since, years, amounts[n], amounts[n + 4]))
    text = POLICY.format(currency=currency, years=2, low=amounts[3], high=amounts[7])
    proposal = write_page(stage, "People", f"{TITLE}: proposal", f"For discussion.\n{text}")
    proposal.status, proposal.archive_reason = PageStatus.ARCHIVED, "Not adopted."
    return versions


def _just_short(people: list[Person], versions: list[Version], today: date) -> tuple[Person, date]:
    """Somebody who has reached the higher limit lately, and a day shortly before they did."""
    for person in people:
        for version, following in pairwise(versions):
            eve = person.started_on + relativedelta(years=version.years, days=-3)
            if (
                max(version.since, today - 150 * DAY)
                <= eve
                < min(following.since, today - 10 * DAY)
            ):
                return person, eve
    return people[0], today - 20 * DAY
