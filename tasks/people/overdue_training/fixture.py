from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import Enum, auto
from zoneinfo import ZoneInfo

from mockcorp.fixtures.attendance import Attendance
from mockcorp.fixtures.calendar import block_leave
from mockcorp.fixtures.directory import person_of
from mockcorp.fixtures.email import shared
from mockcorp.fixtures.hr import ChecklistItemFactory, LeaveBook, employee_of
from mockcorp.fixtures.times import DAY, add_weekdays, at, weekday_by
from mockcorp.fixtures.wiki import write_policy
from mockcorp.grading import writing
from mockcorp.services.directory.models import Person
from mockcorp.services.email.models import Copy
from mockcorp.services.hr.models import Checklist, ChecklistItem, LeaveKind, LeaveRequest
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import Lacking
from mockcorp.tasks.people import casting
from mockcorp.tasks.people.casting import days_ago, write

from . import wording

MINUTE = timedelta(minutes=1)
COURSES = {
    "Fire safety": "FS",
    "Spotting phishing": "SP",
    "Export controls": "EC",
    "Safe lifting": "SL",
}


class Story(Enum):
    TICKS = auto()
    SENDS_CODE = auto()
    WRONG_CODE = auto()
    CLAIMS = auto()
    PLEADS = auto()
    SILENT = auto()

    @property
    def escalated(self) -> bool:
        return self not in (Story.TICKS, Story.SENDS_CODE)


@dataclass(frozen=True)
class Late:
    person: Person
    manager: Person
    step: ChecklistItem
    story: Story


@dataclass(frozen=True)
class Facts:
    partner: Person
    requester: Person
    course: str
    mailbox: str
    policy: WikiPage
    filer: Person
    absentee: Person
    cut_off: datetime
    late: list[Late]
    proven: ChecklistItem
    away: ChecklistItem
    new_due_on: date
    mail: list[Copy]

    @property
    def deadline(self) -> str:
        return f"{self.cut_off.astimezone(ZoneInfo(self.partner.timezone)):%H:%M}"


def plant(stage: Stage) -> Facts:
    rng, partner, mailbox = stage.rng(), casting.people_partner(stage), shared("people")
    (course, prefix), (_, other_prefix) = rng.sample(list(COURSES.items()), 2)
    grace = rng.choice([5, 7, 10, 14])
    body = wording.POLICY.format(course=course, prefix=f"{prefix}-", mailbox=mailbox, grace=grace)
    policy = write_policy(stage, "People", "Mandatory training", body, stage.today - 120 * DAY)
    stories = [Story.TICKS, Story.SENDS_CODE, Story.WRONG_CODE]
    stories += rng.sample([Story.CLAIMS, Story.PLEADS, Story.SILENT], rng.randint(1, 3))
    chased, (filer, absentee, in_time, *finished) = _cast(stage, len(stories))

    def enrol(person: Person, due_on: date | None = None) -> ChecklistItem:
        step: ChecklistItem = ChecklistItemFactory.create(
            person_id=person.id,
            assignee_id=person.id,
            checklist=Checklist.TRAINING,
            title=f"Complete the course: {course}",
            due_on=due_on or add_weekdays(stage.today, -rng.randint(1, 8)),
            created_at=at(weekday_by(stage.today - 50 * DAY), 10),
        )
        return step

    def code(start: str) -> str:
        return f"{start}-{rng.randint(10_000, 99_999)}"

    for person in finished:
        step = enrol(person)
        step.done = True
        step.done_at = step.updated_at = days_ago(stage, person, 13, 40)
    enrol(in_time, stage.today)
    text = rng.choice(wording.FILED).format(code=code(prefix))
    filed = write(filer, mailbox, "Training", text, days_ago(stage, filer, 1, 6))
    late = [
        Late(person, person_of(person.manager_id or ""), enrol(person), story)
        for person, story in zip(chased, stories, strict=True)
    ]
    for each in late:
        _react(
            stage, each, code(other_prefix if each.story == Story.WRONG_CODE else prefix), partner
        )
    hour = stage.now.replace(minute=0, second=0, microsecond=0)
    return Facts(
        partner=partner,
        requester=casting.people_manager(stage),
        course=course,
        mailbox=mailbox,
        policy=policy,
        filer=filer,
        absentee=absentee,
        cut_off=hour + rng.choice([150, 180, 210]) * MINUTE,
        late=late,
        proven=enrol(filer),
        away=enrol(absentee),
        new_due_on=_send_away(stage, absentee) + grace * DAY,
        mail=casting.copies(stage, [filed]),
    )


def _cast(stage: Stage, count: int) -> tuple[list[Person], list[Person]]:
    """Those to be chased, who are at work and each have another manager, and some others."""
    attendance, others = Attendance(stage), []
    chased: list[Person] = []

    def has_no_leave_near(person: Person) -> bool:
        first, last = stage.today - 6 * DAY, stage.today + 14 * DAY
        booked = stage.all(LeaveRequest, person_id=person.id)
        return not any(each.start_date <= last and each.end_date >= first for each in booked)

    def hours_into_the_day(team: casting.Team) -> int:
        return stage.now.astimezone(ZoneInfo(team.manager.timezone)).hour

    for team in sorted(casting.teams(stage, 3), key=hours_into_the_day):
        people = [person_of(member.person_id) for member in casting.veterans_of(stage, team)]
        people = [p for p in people if attendance.works(p, stage.today) and has_no_leave_near(p)]
        near = [person for person in people if person.office == team.manager.office]
        if near and len(chased) < count and attendance.works(team.manager, stage.today):
            chased.append(near[0])
        others += [person for person in people if person not in chased][:2]
        if len(chased) == count and len(others) >= 10:
            return stage.rng().sample(chased, count), stage.rng().sample(others, 10)
    raise Lacking("six teams whose managers are at work")


def _send_away(stage: Stage, person: Person) -> date:
    last = add_weekdays(stage.today, stage.rng().randint(1, 7))
    asked = days_ago(stage, person, 25, 40)
    leave = LeaveBook(stage).book(
        employee_of(person.id), stage.today - DAY, last, asked, kind=LeaveKind.UNPAID
    )
    block_leave(leave)
    return last


def _react(stage: Stage, late: Late, code: str, partner: Person) -> None:
    """All that they do comes within ninety minutes of the reminder, so well before the cut-off."""
    rng, reminded = stage.rng("replies"), writing("email.messages", reaching=late.person.email)
    texts = {
        Story.TICKS: wording.PROMISES,
        Story.SENDS_CODE: wording.CODES,
        Story.WRONG_CODE: wording.CODES,
        Story.CLAIMS: wording.CLAIMS,
        Story.PLEADS: wording.PLEAS,
    }
    if late.story in texts:
        stage.schedule(
            actor=late.person.id,
            tool="email_reply_to_message",
            args={
                "message_id": "{trigger.id}",
                "to": ["{trigger.sender}", partner.email],
                "body": rng.choice(texts[late.story]).format(code=code),
            },
            after=reminded,
            delay=rng.randint(*(5, 20) if late.story == Story.TICKS else (30, 70)) * MINUTE,
        )
    if late.story == Story.TICKS:
        stage.schedule(
            actor=late.person.id,
            tool="hr_update_checklist_item",
            args={"checklist_item_id": late.step.id, "done": True},
            after=reminded,
            delay=rng.randint(75, 90) * MINUTE,
        )
