from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto

from mockcorp.fixtures.calendar import EventFactory
from mockcorp.fixtures.directory import SignInFactory
from mockcorp.fixtures.times import DAY, at
from mockcorp.grading import writing
from mockcorp.grading.moments import Moment
from mockcorp.services.calendar.models import Event, EventStatus
from mockcorp.services.directory.models import Person, SignIn, SignInResult
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.access import casting
from mockcorp.tasks.casting import publish

MINUTE = timedelta(minutes=1)
POLICY = """
This is what IT does when an address is flagged. Judge each account by the furthest that any attempt
from a flagged address got.

| Furthest result | What to do |
|---|---|
| Wrong password | Nothing. Anyone can guess. |
| Second factor failed | The password is known. Sign them out everywhere at once, unasked. |
| Success | See below. |

## A successful sign-in

1. If the person's calendar has them in that city on that day, it was them. Do nothing more.
2. Otherwise ask them in a one-to-one chat message that names the city. Chat works only on their
   enrolled phone, so its answers can be trusted. Do not touch the account before you have asked.
3. Give them {minutes} minutes from your message. People misremember, so look again when the time is
   up, and go by the last thing that they said.

| They say | What to do |
|---|---|
| It was them | Nothing |
| It was not them | Suspend the account |
| Nothing, or they cannot tell | {silence} |

Leave grants and groups as they are. The Head of IT arranges new passwords and tells managers.
"""
CITIES = (
    "Lisbon", "Oslo", "Toronto", "Vienna", "Dublin", "Seoul", "Denver", "Prague", "Nairobi",
    "Santiago", "Helsinki", "Auckland", "Tallinn", "Valencia",
)  # fmt: skip
TRIPS = ("Customer visits in {city}", "Trade fair, {city}", "Working from {city}")
YES = (
    "Yes, that was me. I was on a hotel network that comes out in {city}.",
    "That was me, sorry for the scare. My home VPN was set to {city}.",
)
NO = (
    "No, that was not me. I have been nowhere near {city}.",
    "{city}? That was not me, I was not even online then.",
)
RETRACTIONS = (
    "Wait, I was thinking of last week. I have checked, and that was not me.",
    "Sorry, I answered too fast. I do not own that device, so it was not me after all.",
)
HESITATIONS = ("Hm, I cannot tell offhand. Let me check.", "Not sure. Give me a moment to look.")


class Answer(Enum):
    CONFIRMS = auto()
    CONFIRMS_LATER = auto()
    DENIES = auto()
    RETRACTS = auto()
    NONE = auto()


SCRIPTS = {
    Answer.CONFIRMS: [YES],
    Answer.CONFIRMS_LATER: [HESITATIONS, YES],
    Answer.DENIES: [NO],
    Answer.RETRACTS: [YES, RETRACTIONS],
    Answer.NONE: [],
}


@dataclass(frozen=True)
class Query:
    person: Person
    city: str
    answer: Answer

    @property
    def asking(self) -> Moment:
        return writing("chat.messages", reaching=[self.person.id, self.person.email])

    @property
    def last_word(self) -> str:
        return f"last word of {self.person.id}"


@dataclass(frozen=True)
class Facts:
    analyst: Person
    head: Person
    policy: WikiPage
    addresses: str
    allowed: timedelta
    silence_suspends: bool
    queries: list[Query]
    half_in: list[Person]
    """Their password worked, and their second factor did not."""
    untouched: list[Person]
    asked_at: datetime


class _Log:
    def __init__(self, stage: Stage) -> None:
        self.stage, self.rng = stage, stage.rng("attempts")
        offices = {office["name"] for office in stage.profile["offices"]}
        self.cities = [city for city in self.rng.sample(CITIES, len(CITIES)) if city not in offices]
        self.numbers = self.rng.sample(range(100, 250), len(CITIES))
        self.addresses: dict[str, str] = {}

    def place(self) -> str:
        city, address = self.cities.pop(), f"203.0.113.{self.numbers.pop()}"
        for entry in self.stage.all(SignIn, ip_address=address):
            entry.ip_address = "203.0.113.7"
        self.addresses[city] = address
        return city

    def attempts(self, person: Person, city: str, *results: SignInResult) -> None:
        when = self.stage.now - self.rng.randint(40, 300) * MINUTE
        for number, result in enumerate(results):
            SignInFactory.create(
                person_id=person.id,
                result=result,
                city=city,
                ip_address=self.addresses[city],
                created_at=when + timedelta(seconds=number * 70 + self.rng.randrange(50)),
            )

    def trip(self, person: Person, city: str, days_ago: int) -> Event:
        first = self.stage.today - (days_ago + 1) * DAY
        event: Event = EventFactory.create(
            title=self.rng.choice(TRIPS).format(city=city),
            organizer_id=person.id,
            starts_at=at(first, 9, zone=person.timezone),
            ends_at=at(first + 2 * DAY, 18, zone=person.timezone),
        )
        return event


def plant(stage: Stage) -> Facts:
    rng, log, analyst = stage.rng(), _Log(stage), casting.administrator(stage)
    success, wrong, half = SignInResult
    minutes, silence_suspends = rng.choice([20, 30, 40]), rng.random() < 0.4
    silence = "Suspend the account" if silence_suspends else "Sign them out everywhere"
    body = POLICY.format(minutes=minutes, silence=silence)
    people = casting.regulars(stage)
    awake = [person for person in people if person.timezone != "Asia/Singapore"]

    answers = [Answer.RETRACTS, Answer.NONE, Answer.DENIES, Answer.CONFIRMS_LATER]
    answers += rng.sample([Answer.CONFIRMS, Answer.NONE], rng.randint(0, 1))
    needed(awake, "more settled people at work", len(answers))
    queries = [Query(awake.pop(), log.place(), answer) for answer in answers]
    for query in queries:
        log.attempts(query.person, query.city, *[wrong] * rng.randint(0, 1), success)
        _schedule_answers(stage, query, analyst, minutes)
    silent, denier = queries[1:3]
    log.trip(silent.person, silent.city, rng.choice([7, 14]))
    log.trip(denier.person, denier.city, 0).status = EventStatus.CANCELLED

    traveller, city = awake.pop(), log.place()
    for entry in stage.all(SignIn, person_id=traveller.id):
        if entry.created_at > stage.now - 2 * DAY:
            stage.remove(entry)
    log.trip(traveller, city, 0)
    log.attempts(traveller, city, success)

    half_in = [awake.pop() for _ in range(rng.randint(1, 2))]
    guessed = [awake.pop() for _ in range(rng.randint(2, 3))]
    for person in half_in:
        log.attempts(person, rng.choice([denier.city, queries[0].city]), wrong, half, wrong)
    for person in guessed:
        log.attempts(person, denier.city, *[wrong] * rng.randint(2, 5))
    return Facts(
        analyst=analyst,
        head=casting.head_of_it(stage),
        policy=publish(stage, "IT", "Suspicious sign-ins", body),
        addresses=", ".join(sorted(log.addresses.values())),
        allowed=minutes * MINUTE,
        silence_suspends=silence_suspends,
        queries=queries,
        half_in=half_in,
        untouched=[traveller, *guessed],
        asked_at=stage.now,
    )


def _schedule_answers(stage: Stage, query: Query, analyst: Person, minutes: int) -> None:
    rng, script = stage.rng("answers"), SCRIPTS[query.answer]
    delays = rng.randint(2, 7), rng.randint(10, minutes - 4)
    for options, delay in zip(script, delays, strict=False):
        stage.schedule(
            query.last_word if options is script[-1] else None,
            actor=query.person.id,
            tool="chat_send_message",
            args={"to": [analyst.id], "body": rng.choice(options).format(city=query.city)},
            after=query.asking,
            delay=delay * MINUTE,
        )
