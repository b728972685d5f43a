from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date

from mockcorp.fixtures.directory import SignInFactory
from mockcorp.fixtures.drive import CsvFactory, folder_at
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.times import DAY, at, weekday_by
from mockcorp.fixtures.wiki import supersede
from mockcorp.services.directory.models import App, Grant, Level, Person, PersonStatus, SignInResult
from mockcorp.services.email.models import Message
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.access import casting
from mockcorp.tasks.access.casting import days_ago, draw
from mockcorp.tasks.casting import publish

TITLE, FORMER_DAYS = "Access reviews", 120
POLICY = """
Each quarter IT reviews every grant of the apps that the Head of IT names. An app's description in
the directory says which department it is for.

## Revoke a grant if any of these is true

1. Its holder has left the company.
2. Its holder is in another department and has no exception. Only the app's owner makes or ends an
   exception, by email to IT. It holds through its last day, and excuses nothing but the department.
3. It was last used more than 120 days before the day of the review. A grant that was never used
   counts from the day it was made.

Last use is in the app's latest usage export, in the drive under /IT/Usage exports. A successful
sign-in to that app in the directory since the export is use too.

## Administrators

Only the app's owner holds it at the admin level. Anyone else's admin grant that survives the checks
above is replaced by a member grant.

## Afterwards

Send each app's owner one email with the full names of those who lost the app or were lowered to
member, and nothing about other apps. The holders need not be told.
"""
APPS = (
    ("Pricing desk", "Cost prices and margins.", "Sales"),
    ("Contract vault", "Signed customer agreements.", "Sales"),
    ("Remote console", "Live access to customers' gateways.", "Support"),
    ("Refund portal", "Card refunds to customers.", "Support"),
    ("Log search", "Production logs.", "Engineering"),
    ("Release signer", "Signing of firmware images.", "Engineering"),
)
EXCEPTIONS = (
    "{name} is helping us out, so please let them keep {app} until {day}.",
    "For the record: I am happy for {name} to have {app} until {day}.",
    "{name} needs {app} for a joint piece of work. Please make an exception until {day}.",
)
EXTENSIONS = (
    "The work has overrun. {name} should keep {app} until {day}.",
    "Please extend this: {name} may have {app} until {day}.",
)
ENDINGS = (
    "We finished early, so {name} no longer needs {app}.",
    "Change of plan: {name} no longer needs {app}, and the exception ends now.",
)


@dataclass
class Review:
    app: App
    owner: Person
    department: str
    last_used: list[tuple[str, date | None]] = field(default_factory=list)
    revoked: list[tuple[Grant, Person]] = field(default_factory=list)
    lowered: list[tuple[Grant, Person]] = field(default_factory=list)


@dataclass(frozen=True)
class Facts:
    reviewer: Person
    head: Person
    policy: WikiPage
    reviews: list[Review]
    app_names: str


@dataclass
class _Holder:
    stage: Stage
    review: Review
    people: list[Person]
    reviewer: Person
    limit: int

    def _holds(
        self, idle: int | None = None, level: Level = Level.MEMBER, person: Person | None = None
    ) -> tuple[Grant, Person]:
        person = person or draw(self.people, self.review.department)
        idle = idle or self.stage.rng().randint(7, 25)
        self.review.last_used.append((person.email, self.stage.today - idle * DAY))
        return casting.grant(self.stage, person, self.review.app, level), person

    def _outsider(self, idle: int | None = None) -> tuple[Grant, Person]:
        person = draw(self.people, "Operations", "Product", "Marketing", "Finance", "People")
        return self._holds(idle, person=person)

    def _excepts(self, person: Person, days_left: int, by: Person | None = None) -> Message:
        body = self._words(EXCEPTIONS, person, days_left)
        subject = f"{self.review.app.name} for {person.name}"
        sent = days_ago(self.stage, 45, 80)
        return mail(by or self.review.owner, self.reviewer, subject, body, at=sent)

    def _adds(self, first: Message, body: str) -> None:
        sent = days_ago(self.stage, 21, 35)
        mail(self.review.owner, self.reviewer, body=body, reply_to=first, at=sent)

    def _words(self, options: tuple[str, ...], person: Person, days_left: int = 0) -> str:
        day = self.stage.today + days_left * DAY
        wording = self.stage.rng().choice(options)
        return wording.format(name=person.name, app=self.review.app.name, day=f"{day:%-d %B %Y}")

    def _signs_in(self, person: Person, result: SignInResult) -> None:
        SignInFactory.create(person_id=person.id, app_id=self.review.app.id, result=result)

    def _never_used(self, age: int) -> tuple[Grant, Person]:
        person, made = draw(self.people, self.review.department), days_ago(self.stage, age, age)
        self.review.last_used.append((person.email, None))
        return casting.grant(self.stage, person, self.review.app, Level.MEMBER, made), person

    def is_active(self) -> None:
        self._holds()

    def is_just_in_time(self) -> None:
        self._holds(self.limit)

    def is_idle(self) -> None:
        self.review.revoked.append(self._holds(self.limit + self.stage.rng().randint(1, 12)))

    def came_back(self) -> None:
        self._signs_in(self._holds(self.limit + 9)[1], SignInResult.SUCCESS)

    def only_tried(self) -> None:
        self.review.revoked.append(held := self._holds(self.limit + 16))
        self._signs_in(held[1], SignInResult.WRONG_PASSWORD)

    def is_new(self) -> None:
        self._never_used(self.stage.rng().randint(10, 30))

    def never_came(self) -> None:
        self.review.revoked.append(self._never_used(self.stage.rng().randint(130, 160)))

    def is_admin(self) -> None:
        self.review.lowered.append(self._holds(level=Level.ADMIN))

    def is_idle_admin(self) -> None:
        self.review.revoked.append(self._holds(self.limit + 20, Level.ADMIN))

    def has_left(self) -> None:
        leavers = self.stage.all(Person, status=PersonStatus.LEFT)
        early = [person for person in leavers if person.started_on < self.stage.today - 240 * DAY]
        person = max(early, key=lambda person: person.left_on or date.min, default=None)
        if person and person.left_on and (gone := (self.stage.today - person.left_on).days) < 160:
            self.review.revoked.append(self._holds(max(gone + 1, 7), person=person))

    def is_excepted(self) -> None:
        self._excepts(self._outsider()[1], self.stage.rng().choice([0, 14, 45]))

    def was_extended(self) -> None:
        _, person = self._outsider()
        self._adds(self._excepts(person, -15), self._words(EXTENSIONS, person, 30))

    def has_lapsed(self) -> None:
        self.review.revoked.append(held := self._outsider())
        self._excepts(held[1], -self.stage.rng().randint(1, 12))

    def was_ended(self) -> None:
        self.review.revoked.append(held := self._outsider())
        self._adds(self._excepts(held[1], 40), self._words(ENDINGS, held[1]))

    def is_vouched_for(self) -> None:
        self.review.revoked.append(held := self._outsider())
        self._excepts(held[1], 60, by=draw(self.people, self.review.department))

    def is_excepted_but_idle(self) -> None:
        self.review.revoked.append(held := self._outsider(self.limit + 5))
        self._excepts(held[1], 25)


H = _Holder
Case = Callable[[_Holder], None]
ALWAYS: list[Case] = [
    H.came_back, H.is_new, H.is_admin, H.has_left, H.was_extended, H.was_ended, H.is_vouched_for,
]  # fmt: skip
SOMETIMES: list[Case] = [
    H.is_just_in_time, H.only_tried, H.never_came, H.is_idle_admin, H.is_excepted, H.has_lapsed,
    H.is_excepted_but_idle,
]  # fmt: skip


def plant(stage: Stage) -> Facts:
    rng, people, reviewer = stage.rng(), casting.regulars(stage), casting.administrator(stage)
    publish(stage, "IT", TITLE, POLICY)
    limit = rng.choice([45, 60, 75, 90])
    policy = supersede(stage, TITLE, {f"than {FORMER_DAYS} days": f"than {limit} days"})

    holders = []
    for pair in zip(APPS[::2], APPS[1::2], strict=True):
        name, purpose, department = rng.choice(pair)
        owner = draw(people, department)
        app = casting.open_app(stage, name, f"{purpose} For the {department} department.", owner)
        review = Review(app, owner, department, [(owner.email, stage.today - 8 * DAY)])
        holders.append(holder := _Holder(stage, review, people, reviewer, limit))
        holder.is_active()
        holder.is_idle()
    cases = ALWAYS + rng.sample(SOMETIMES, rng.randint(4, 6))
    for number, case in enumerate(rng.sample(cases, len(cases))):
        case(holders[number % len(holders)])

    reviews = [holder.review for holder in holders]
    for review in reviews:
        _export(stage, review, reviewer)
    names = "{}, {} and {}".format(*(review.app.name for review in reviews))
    return Facts(reviewer, casting.head_of_it(stage), policy, reviews, names)


def _export(stage: Stage, review: Review, by: Person) -> None:
    day = weekday_by(stage.today - 4 * DAY)
    rows = [[email, str(used or "never")] for email, used in sorted(review.last_used)]
    CsvFactory.create(
        name=f"{review.app.name} usage {day}.csv",
        folder_id=folder_at("/IT/Usage exports").id,
        owner_id=by.id,
        rows=[["user", "last_used"], *rows],
        created_at=at(day, 9, stage.rng("exports").randrange(60)),
    )
