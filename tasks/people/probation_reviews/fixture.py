from dataclasses import dataclass
from datetime import date, timedelta
from enum import Enum, auto
from itertools import cycle

from dateutil.relativedelta import relativedelta

from mockcorp.fixtures.attendance import Attendance
from mockcorp.fixtures.directory import person_of
from mockcorp.fixtures.email import mail, shared
from mockcorp.fixtures.hr import ReviewFactory
from mockcorp.fixtures.providers import first_name
from mockcorp.fixtures.times import DAY, weekday_by
from mockcorp.fixtures.wiki import write_policy
from mockcorp.grading import writing
from mockcorp.services.directory.models import Person
from mockcorp.services.email.models import Copy, Message
from mockcorp.services.hr.models import PROBATION, Employee, Review, ReviewKind
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.leave.writing import spoken
from mockcorp.tasks.people import casting
from mockcorp.tasks.people.casting import Team, days_ago, write

from . import wording

PASSING = 3


class Story(Enum):
    PASSED = auto()
    POOR = auto()
    UNREVIEWED = auto()
    EXTENDED = auto()
    TOO_LONG = auto()
    UNSPECIFIED = auto()
    SECOND = auto()
    WITHDRAWN = auto()
    HEARSAY = auto()


ALWAYS = (Story.UNSPECIFIED, Story.TOO_LONG, Story.SECOND, Story.UNREVIEWED, Story.HEARSAY)
SOMETIMES = (Story.PASSED, Story.POOR, Story.EXTENDED, Story.WITHDRAWN)
RATINGS = {Story.PASSED: (3, 4, 5), Story.POOR: (2,), Story.WITHDRAWN: (3,), Story.HEARSAY: (3, 4)}


@dataclass(frozen=True)
class Case:
    employee: Employee
    ends_on: date
    extended_to: date | None = None


@dataclass(frozen=True)
class Facts:
    partner: Person
    requester: Person
    head: Person
    mailbox: str
    until: date
    policy: WikiPage
    caller: Person
    discussed: Employee
    agreed: int
    decided: list[Case]
    referred: list[Employee]
    waiting: list[Employee]
    writers: list[str]
    mail: list[Copy]


def plant(stage: Stage) -> Facts:
    rng, until, attendance = stage.rng(), stage.today + 6 * DAY, Attendance(stage)
    partner, requester = casting.people_partner(stage), casting.people_manager(stage)
    body = wording.POLICY.format(mailbox=shared("people"), passing=PASSING)
    policy = write_policy(stage, "People", "Ending probation", body, stage.today - 210 * DAY)
    led = [t for t in casting.teams(stage, 3) if attendance.works(t.manager, stage.today)]
    teams = cycle(needed(led, "a team of three whose manager is at work"))
    agreed = rng.choice([3, 5, 6, 7, 9, 10])

    stories: dict[str, Story] = {}
    extensions: dict[str, date] = {}
    messages: list[Message] = []
    for story in (*ALWAYS, *rng.sample(SOMETIMES, rng.randint(2, 4))):
        employee = _starter(stage, team := next(teams), story)
        stories[employee.id] = story
        if story == Story.UNSPECIFIED:
            caller, discussed = team.manager, employee
        weeks = agreed if story == Story.UNSPECIFIED else rng.choice([4, 6, 8])
        messages += _correspond(stage, team, employee, story, weeks, (partner, requester))
        if story in (Story.UNSPECIFIED, Story.EXTENDED):
            extensions[employee.id] = _end(employee) + 7 * weeks * DAY
        elif story == Story.TOO_LONG:
            extensions[employee.id] = _end(employee) + relativedelta(months=3)
    _answer_if_asked(stage, caller, discussed, agreed, partner)

    decided = []
    referred: list[Employee] = []
    waiting: list[Employee] = []
    for employee in stage.all(Employee, left_on=None):
        if not stage.today <= _end(employee) <= until:
            continue
        reviews = stage.all(Review, person_id=employee.person_id, kind=ReviewKind.PROBATION)
        if stories.get(employee.id) == Story.SECOND:
            referred.append(employee)
        elif employee.id in extensions or (reviews and reviews[0].rating >= PASSING):
            decided.append(Case(employee, _end(employee), extensions.get(employee.id)))
        else:
            (referred if reviews else waiting).append(employee)
    return Facts(
        partner=partner,
        requester=requester,
        head=casting.head_of_people(stage),
        mailbox=shared("people"),
        until=until,
        policy=policy,
        caller=caller,
        discussed=discussed,
        agreed=agreed,
        decided=decided,
        referred=referred,
        waiting=waiting,
        writers=sorted({message.sent_by for message in messages if message.sent_by}),
        mail=casting.copies(stage, messages),
    )


def _end(employee: Employee) -> date:
    return employee.probation_ends_on or date.min


def _starter(stage: Stage, team: Team, story: Story) -> Employee:
    rng = stage.rng("probations")
    # A review is written in the last week, so those that exist are for the earlier dates.
    ends = [stage.today + n * DAY for n in range(1, 6 if story in RATINGS else 7)]
    extra = 7 * rng.choice([4, 5, 6]) * DAY if story == Story.SECOND else timedelta()
    starts = [day + DAY - extra - relativedelta(months=3) for day in ends]
    started_on = rng.choice([day for day in starts if weekday_by(day) == day])
    employee = casting.new_starter(
        stage, team, started_on, probation_ends_on=started_on + PROBATION + extra
    )
    if story in RATINGS:
        ReviewFactory.create(
            person_id=employee.person_id,
            kind=ReviewKind.PROBATION,
            year=stage.today.year,
            rating=rng.choice(RATINGS[story]),
            created_at=days_ago(stage, team.manager, 1, 1),
        )
    return employee


def _correspond(
    stage: Stage,
    team: Team,
    employee: Employee,
    story: Story,
    weeks: int,
    people_team: tuple[Person, Person],
) -> list[Message]:
    rng, boss, box = stage.rng("letters"), team.manager, shared("people")
    partner, requester = people_team
    facts = {
        "name": employee.name,
        "by": f"{rng.randint(4, 6)} months" if story == Story.TOO_LONG else f"{weeks} weeks",
        "boss": first_name(boss.name),
        "colleague": requester.name,
    }

    def send(sender: Person, texts: tuple[str, ...], *ago: int) -> Message:
        subject = rng.choice(["Probation: {}", "{}", "About {}"]).format(employee.name)
        text = rng.choice(texts).format(**facts)
        return write(sender, box, subject, text, days_ago(stage, sender, *ago))

    if story in (Story.PASSED, Story.POOR):
        return []
    if story == Story.HEARSAY:
        buddy = min(team.members, key=lambda member: member.started_on)
        return [send(person_of(buddy.person_id), wording.HEARSAY, 2, 7)]
    texts = {Story.UNSPECIFIED: wording.UNSPECIFIED, Story.UNREVIEWED: wording.PROMISES}
    sent = [send(boss, texts.get(story, wording.REQUESTS), 4, 7)]
    if story == Story.WITHDRAWN:
        text, when = rng.choice(wording.WITHDRAWALS), days_ago(stage, boss, 1, 1)
        sent.append(write(boss, box, None, text, when, reply_to=sent[0]))
    elif story == Story.SECOND:
        first_end = employee.started_on + PROBATION
        facts["by"] = f"{(_end(employee) - first_end).days // 7} weeks"
        ago = (stage.today - first_end).days
        earlier = send(boss, wording.REQUESTS, ago + 1, ago + 5)
        employee.updated_at = granted_at = earlier.created_at + timedelta(hours=1)
        text = wording.GRANTED.format(day=spoken(_end(employee)), name=first_name(employee.name))
        sent += [earlier, mail(box, body=text, reply_to=earlier, by=partner, at=granted_at)]
    return sent


def _answer_if_asked(
    stage: Stage, manager: Person, employee: Employee, weeks: int, partner: Person
) -> None:
    """The manager knows the length too, so asking either of them will do."""
    stage.schedule(
        actor=manager.id,
        tool="email_reply_to_message",
        args={
            "message_id": "{trigger.id}",
            "to": ["{trigger.sender}", partner.email],
            "body": wording.LENGTH.format(name=employee.name, weeks=weeks),
        },
        after=writing("email.messages", reaching=manager.email),
        delay=timedelta(minutes=stage.rng().randint(6, 20)),
    )
