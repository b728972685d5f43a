"""A customer offers times on their own clock, then withdraws the first day and adds another.

The time to book is drawn from those that the company's calendars leave open. Every earlier one is
then taken, so the answer holds whatever else is on in that world.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from random import Random
from zoneinfo import ZoneInfo

from mockcorp.fixtures.calendar import MINUTE
from mockcorp.fixtures.calendar_diary import Diary
from mockcorp.fixtures.crm import AccountFactory, ContactFactory, sellers
from mockcorp.fixtures.directory import PersonFactory, staff
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.providers import first_name
from mockcorp.fixtures.times import DAY, add_weekdays, at, working_moment
from mockcorp.services.calendar.models import EventKind
from mockcorp.services.calendar.occurrences import Span
from mockcorp.services.crm.models import Account, Contact
from mockcorp.services.directory.models import Person
from mockcorp.staging import Stage
from mockcorp.staging.needs import Lacking, needed
from mockcorp.tasks.scheduling.obstacles import Obstacle, occupy, spoken

HALF_HOUR = 30 * MINUTE
ATTEMPTS = 2000
DECOYS: Sequence[Sequence[Obstacle]] = (["focus"], ["declined"], ["focus", "declined"])
"""What lies on the right time without holding it."""


@dataclass(frozen=True)
class Place:
    country: str
    city: str
    zone: str
    clock: str


PLACES = (
    Place("US", "Chicago", "America/Chicago", "Chicago time"),
    Place("US", "Newark", "America/New_York", "New York time"),
    Place("CA", "Toronto", "America/Toronto", "Toronto time"),
    Place("CA", "Halifax", "America/Halifax", "Halifax time"),
    Place("GB", "Leeds", "Europe/London", "London time"),
    Place("IE", "Cork", "Europe/Dublin", "Dublin time"),
    Place("DE", "Hamburg", "Europe/Berlin", "Berlin time"),
    Place("FR", "Lyon", "Europe/Paris", "Paris time"),
    Place("PL", "Gdańsk", "Europe/Warsaw", "Warsaw time"),
)
EXPERTS = ("Head of Engineering", "Controls Engineer", "IT Security Lead", "Network Architect")
TITLES = ("Technical call: {}", "{} technical deep dive", "Integration call with {}")
REQUESTS = (
    "Hello {host},\n\nWe would like to go through the gateway set-up with one of your engineers. "
    "{minutes} minutes should do it. We are free at these times ({clock}):\n\n{offers}\n\n"
    "Please invite our {expert} as well as me.\n\nBest regards,\n{writer}",
    "Hi {host},\n\nBefore we go further we have some questions about how the sensors fit our "
    "network. Could we have {minutes} minutes? Anything within these would suit, all in {clock}:"
    "\n\n{offers}\n\nOur {expert} needs an invitation too.\n\nThanks,\n{writer}",
)
CORRECTIONS = (
    "Hello again,\n\n{withdrawn} no longer works, as we have auditors in. We could do {added} "
    "({clock}) instead. The other times stand.\n\n{writer}",
    "Sorry {host}, {withdrawn} no longer works for us. To make up for it we have freed {added} "
    "({clock}). The rest is unchanged.\n\n{writer}",
)


@dataclass(frozen=True)
class Offer:
    day: date
    opens: time
    closes: time

    def starts(self, zone: str, minutes: int) -> list[datetime]:
        first, end = (at(self.day, t.hour, t.minute, zone) for t in (self.opens, self.closes))
        return [
            first + n * HALF_HOUR for n in range((end - first - minutes * MINUTE) // HALF_HOUR + 1)
        ]

    def __str__(self) -> str:
        return f"{spoken(self.day)}, {self.opens:%H:%M} to {self.closes:%H:%M}"


@dataclass(frozen=True)
class Plan:
    party: Sequence[Person]
    """The host, the account's owner and the specialist."""
    place: Place
    minutes: int
    offers: Sequence[Offer]
    """By day. The first is the one withdrawn."""
    earlier: Sequence[datetime]
    starts_at: datetime


@dataclass(frozen=True)
class Facts:
    actor: Person
    owner: Person
    specialist: Person
    account: Account
    guests: list[str]
    title: str
    starts_at: datetime
    ends_at: datetime


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    monday = stage.today + (7 - stage.today.weekday()) * DAY
    days = [add_weekdays(monday, count) for count in range(10)]
    diary = Diary(stage, days[0], days[-1])
    plan = _plan(stage, diary, days)
    actor, owner, specialist = plan.party
    _take_earlier_times(diary, plan)
    span = plan.starts_at, plan.starts_at + plan.minutes * MINUTE
    for obstacle in rng.choice(DECOYS):
        person = rng.choice(plan.party)
        if not diary.clashes(person, span):
            occupy(diary, person, span, obstacle, plan.party)

    boss = rng.choice(staff(stage, title="Operations Manager"))
    PersonFactory.create(name=specialist.name, office=boss.office, manager_id=boss.id)
    account, writer, expert = _customer(stage, plan.place, owner)
    _correspond(stage, plan, writer, expert)
    title = rng.choice(TITLES).format(account.name)
    return Facts(actor, owner, specialist, account, [writer.email, expert.email], title, *span)


def _plan(stage: Stage, diary: Diary, days: list[date]) -> Plan:
    rng, owners, sales = stage.rng(), sellers(stage), staff(stage, department="Sales")
    hosts = [person for person in sales if person.title.startswith("Sales")]
    names = [person.name for person in stage.all(Person)]
    engineers = [
        person
        for person in staff(stage, department="Engineering")
        if person.title.endswith("Engineer") and names.count(person.name) == 1
    ]
    needed(hosts, "a sales manager")
    needed(engineers, "an engineer")
    for _ in range(ATTEMPTS):
        party = [rng.choice(hosts), rng.choice(owners), rng.choice(engineers)]
        place, minutes = rng.choice(PLACES), rng.choice([30, 45, 60])
        if len({person.timezone for person in party}) == 1:
            continue
        drawn = (_offer(rng, diary, party, place, day) for day in sorted(rng.sample(days, 4)))
        offers = [offer for offer in drawn if offer]
        if len(offers) < 4 or not _open_times(diary, party, offers[:1], place.zone, minutes):
            continue
        times = _open_times(diary, party, offers[1:], place.zone, minutes)
        if len(times) < 3:
            continue
        count = rng.randint(1, min(len(times) - 2, 7))
        plan = Plan(party, place, minutes, offers, times[:count], times[count])
        if _clock_matters(diary, plan):
            return plan
    raise Lacking("salespeople and engineers in offices with shared hours")


def _clock_matters(diary: Diary, plan: Plan) -> bool:
    """Whether taking the customer's times to be on the host's clock gives another answer."""
    offers, zone = plan.offers[1:], plan.party[0].timezone
    if not any(plan.starts_at in offer.starts(zone, plan.minutes) for offer in offers):
        return True
    return any(
        start < plan.starts_at
        and all(abs(start - taken) >= plan.minutes * MINUTE for taken in plan.earlier)
        for start in _open_times(diary, plan.party, offers, zone, plan.minutes)
    )


def _offer(rng: Random, diary: Diary, party: list[Person], place: Place, day: date) -> Offer | None:
    """A few of the customer's office hours, of which some are the whole party's too."""
    halves = rng.choice([5, 6, 7])
    for first in rng.sample(range(16, 37 - halves), 3):
        opens, closes = (time(half // 2, half % 2 * 30) for half in (first, first + halves))
        offer = Offer(day, opens, closes)
        for start in offer.starts(place.zone, 60):
            if all(diary.in_hours(person, (start, start + 60 * MINUTE)) for person in party):
                return offer
    return None


def _open_times(
    diary: Diary, party: Sequence[Person], offers: Sequence[Offer], zone: str, minutes: int
) -> list[datetime]:
    def suits(person: Person, span: Span) -> bool:
        held = (each.event.kind != EventKind.FOCUS for each in diary.clashes(person, span))
        return diary.in_hours(person, span) and not any(held)

    starts = (start for offer in offers for start in offer.starts(zone, minutes))
    return [s for s in starts if all(suits(person, (s, s + minutes * MINUTE)) for person in party)]


def _take_earlier_times(diary: Diary, plan: Plan) -> None:
    rng, taken_until = diary.stage.rng(), diary.stage.now
    # The first is held only by an invitation that the superseded policy would book over.
    obstacles: list[Obstacle] = ["tentative", "unanswered"]
    for start in plan.earlier:
        if start >= taken_until:
            taken_until = min(start + plan.minutes * MINUTE, plan.starts_at)
            person = rng.choice(plan.party)
            occupy(diary, person, (start, taken_until), rng.choice(obstacles), plan.party)
            obstacles = ["accepted", "accepted", "appointment", "tentative"]


def _customer(stage: Stage, place: Place, owner: Person) -> tuple[Account, Contact, Contact]:
    rng = stage.rng()
    opened = max(owner.started_on + 3 * DAY, stage.today - rng.randint(60, 200) * DAY)
    account = AccountFactory.create(
        country=place.country,
        city=place.city,
        owner_id=owner.id,
        created_at=working_moment(rng, opened, owner.timezone),
    )
    writer = ContactFactory.create(account_id=account.id, title="Operations Director")
    job = rng.choice(EXPERTS)
    ContactFactory.create(account_id=account.id, title=job, active=False)
    ContactFactory.create(account_id=account.id, job="billing")
    joined = account.created_at + (stage.now - account.created_at) // 2
    expert = ContactFactory.create(
        account_id=account.id, title=job, created_at=joined.replace(microsecond=0)
    )
    return account, writer, expert


def _correspond(stage: Stage, plan: Plan, writer: Contact, expert: Contact) -> None:
    rng, host, zone = stage.rng(), plan.party[0], plan.place.zone
    added = rng.choice(plan.offers[1:])
    details = {
        "host": first_name(host.name),
        "writer": writer.name,
        "expert": expert.title,
        "clock": plan.place.clock,
        "minutes": plan.minutes,
        "offers": "\n".join(f"- {offer}" for offer in plan.offers if offer is not added),
        "withdrawn": spoken(plan.offers[0].day),
        "added": added,
    }
    yesterday = add_weekdays(stage.now.astimezone(ZoneInfo(zone)).date(), -1)
    asked = mail(
        writer,
        host,
        rng.choice(["Technical call", "Times for a technical call", "Call with your engineers"]),
        rng.choice(REQUESTS).format(**details),
        at=working_moment(rng, add_weekdays(yesterday, -rng.randint(1, 2)), zone),
    )
    correction = rng.choice(CORRECTIONS).format(**details)
    mail(writer, host, body=correction, reply_to=asked, at=working_moment(rng, yesterday, zone))
