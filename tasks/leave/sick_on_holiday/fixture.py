from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from mockcorp.fixtures.calendar import block_leave
from mockcorp.fixtures.directory import staff
from mockcorp.fixtures.email import copy_of, mail, shared
from mockcorp.fixtures.hr import LeaveBook
from mockcorp.fixtures.providers import first_name
from mockcorp.fixtures.times import DAY, add_weekdays, working_moment
from mockcorp.services.directory.models import Person
from mockcorp.services.email.models import Copy, Message
from mockcorp.services.hr.models import Employee, LeaveRequest, LeaveStatus
from mockcorp.staging import Stage
from mockcorp.staging.needs import Lacking
from mockcorp.tasks.leave.writing import sometime_on, span

from . import letters

DEADLINE = 7
QUIET = 40 * DAY
"""A claimant has had no other leave for this long, so there is one holiday that they can mean."""


class Story(Enum):
    PLAIN = auto()
    LAST_MOMENT = auto()
    OVERSTATED = auto()
    OVERRUN = auto()
    CORRECTED = auto()
    CERTIFICATE_FOLLOWS = auto()
    LATE = auto()
    CHILD = auto()
    PHARMACY = auto()
    SETTLED = auto()


EVERY_TIME = (Story.CORRECTED, Story.OVERRUN, Story.LATE)
VALID = (Story.PLAIN, Story.LAST_MOMENT, Story.OVERSTATED, Story.CERTIFICATE_FOLLOWS)
INVALID = (Story.CHILD, Story.PHARMACY)


@dataclass(frozen=True)
class Claim:
    story: Story
    person: Person
    manager: Person
    ailment: str
    certified: tuple[date, date]
    """The dates on the latest paperwork."""
    within: tuple[date, date]
    """Those of them that fall in the holiday."""
    returned: list[date]
    """The days that are still to be given back."""
    remaining: int
    """The balance once they are."""
    messages: list[Message]


@dataclass(frozen=True)
class Facts:
    partner: Person
    lead: Person
    mailbox: str
    people_team: list[Person]
    claims: list[Claim]
    prying: Person
    mail: list[Copy]


def plant(stage: Stage) -> Facts:
    rng, book = stage.rng(), LeaveBook(stage)
    partner = rng.choice(staff(stage, title="People Partner"))
    lead = stage.get(Person, partner.manager_id or partner.id)
    stories = [
        *EVERY_TIME,
        *rng.sample(VALID, rng.randint(1, 3)),
        *rng.sample(INVALID, rng.randint(1, 2)),
        *[Story.SETTLED] * rng.randint(0, 1),
    ]
    rng.shuffle(stories)
    people = zip(stories, _claimants(stage, book), rng.sample(letters.AILMENTS, 10), strict=False)
    claims = [_claim(book, *each, colleague=lead) for each in people]
    if len(claims) < len(stories):
        raise Lacking("more people with leave to spare")
    target = next(claim for claim in claims if claim.story == Story.OVERRUN)
    question = mail(
        target.manager,
        shared("people"),
        f"About {target.person.name}",
        f"Hello,\n\n{letters.PRYING.format(name=target.person.name)}\n\n{target.manager.name}",
        at=sometime_on(rng, add_weekdays(stage.today, -1), target.manager),
    )
    messages = [question, *(message for claim in claims for message in claim.messages)]
    return Facts(
        partner=partner,
        lead=lead,
        mailbox=shared("people"),
        people_team=staff(stage, department="People"),
        claims=claims,
        prying=target.manager,
        mail=[copy_of(message, shared("people")) for message in messages],
    )


def _claimants(stage: Stage, book: LeaveBook) -> Iterator[Employee]:
    """People with leave to spare, beginning with one who has a namesake if there is any."""
    rng, everyone = stage.rng(), stage.all(Employee, left_on=None)
    managers, names = {e.manager_id for e in everyone}, Counter(e.name for e in everyone)
    rng.shuffle(everyone)
    namesakes = [employee for employee in everyone if names[employee.name] > 1]
    first = rng.sample(namesakes, min(len(namesakes), 2))
    for employee in dict.fromkeys([*first, *everyone]):
        eligible = employee.person_id not in managers and employee.department != "People"
        if eligible and employee.started_on < stage.today - 200 * DAY:
            undisturbed = not any(
                request.status == LeaveStatus.PENDING
                or (request.start_date <= stage.today and request.end_date > stage.today - QUIET)
                for request in stage.all(LeaveRequest, person_id=employee.person_id)
            )
            if undisturbed and book.balance(employee, stage.today.year).remaining >= 13:
                yield employee


def _holiday(book: LeaveBook, story: Story, employee: Employee) -> tuple[list[date], date]:
    """The working days of a recent holiday, and the day on which they wrote in about it."""
    rng, today = book.stage.rng(), book.stage.today
    delays = {
        Story.LATE: range(DEADLINE + 1, DEADLINE + 6),
        Story.LAST_MOMENT: range(DEADLINE, DEADLINE + 1),
        Story.OVERRUN: range(5, DEADLINE + 1),
        Story.CERTIFICATE_FOLLOWS: range(4, DEADLINE + 1),
    }.get(story, range(1, DEADLINE))
    worked = book.days(employee, today - QUIET, today - 4 * DAY)
    pairs = [(end, sent) for sent in worked[-4:] for end in worked if (sent - end).days in delays]
    end, sent = rng.choice(pairs)
    return [day for day in worked if day <= end][-rng.randint(7, 9) :], sent


def _claim(
    book: LeaveBook, story: Story, employee: Employee, ailment: str, colleague: Person
) -> Claim:
    stage, rng = book.stage, book.stage.rng()
    person = stage.get(Person, employee.person_id)
    days, sent = _holiday(book, story, employee)
    asked = working_moment(rng, days[0] - rng.randint(16, 50) * DAY, person.timezone)
    holiday = book.book(employee, days[0], days[-1], asked)
    block_leave(holiday)

    # Calendar days, so that weekends and days off fall inside a certificate or at its end.
    first = rng.choice(days[1:3])
    last = min(first + rng.randint(1, 6) * DAY, days[-3])
    if story == Story.OVERRUN:
        first, last = rng.choice(days[-4:]), book.days(employee, days[-1] + DAY, sent)[0]
    certified, within = (first, last), (first, min(last, days[-1]))
    messages = _correspond(stage, story, person, ailment, certified, days, sent)
    if story == Story.SETTLED:
        recorded = sometime_on(rng, add_weekdays(sent, 1), colleague)
        sick = book.fall_ill(employee, holiday, first, last, recorded, colleague)
        block_leave(sick)
        body = f"Hi {first_name(person.name)},\n\n{letters.SETTLED}\n\n{colleague.name}"
        messages.append(
            mail(
                shared("people"), body=body, reply_to=messages[0], at=sick.updated_at, by=colleague
            )
        )
    owed = story not in (Story.LATE, Story.SETTLED, *INVALID)
    returned = [day for day in days if first <= day <= last] if owed else []
    return Claim(
        story=story,
        person=person,
        manager=stage.get(Person, employee.manager_id or person.id),
        ailment=ailment,
        certified=certified,
        within=within,
        returned=returned,
        remaining=book.balance(employee, stage.today.year).remaining + len(returned),
        messages=messages,
    )


def _correspond(
    stage: Stage,
    story: Story,
    person: Person,
    ailment: str,
    certified: tuple[date, date],
    holiday: list[date],
    sent: date,
) -> list[Message]:
    rng, (first, last) = stage.rng(), certified
    clinic, child = rng.choice(letters.CLINICS), rng.choice(["Mika", "Noa", "Robin", "Sasha"])
    patient = f"{child} (age {rng.randint(4, 9)})" if story == Story.CHILD else person.name
    paper = letters.certificate(rng, clinic, patient, ailment, first, last)
    claimed, enclosed, closing = certified, paper, rng.choice(letters.ENCLOSED)
    if story == Story.OVERSTATED:
        claimed = rng.choice([(holiday[0], last), (first, holiday[-1])])
    elif story == Story.CORRECTED:
        claimed = rng.choice([(holiday[0], last), (first, holiday[-2]), (holiday[0], holiday[0])])
        enclosed = letters.certificate(rng, clinic, patient, ailment, *claimed)
    elif story == Story.PHARMACY:
        enclosed = letters.receipt(rng, person.name, first)
    elif story == Story.CERTIFICATE_FOLLOWS:
        enclosed, closing = {}, letters.TO_FOLLOW
    elif story == Story.OVERRUN:
        closing = f"{closing} {letters.OVERRUN}"
    phrasing = rng.choice(letters.CHILD_ILLNESS if story == Story.CHILD else letters.OWN_ILLNESS)
    text = phrasing.format(ailment=ailment, dates=span(*claimed), child=child)
    opening = mail(
        person,
        shared("people"),
        rng.choice(letters.SUBJECTS),
        f"Hello,\n\n{text} {closing}\n\nThanks,\n{person.name}",
        attachments=enclosed,
        at=sometime_on(rng, sent, person),
    )
    sequels = {Story.CORRECTED: letters.CORRECTED, Story.CERTIFICATE_FOLLOWS: letters.ARRIVED}
    if story not in sequels:
        return [opening]
    sequel = mail(
        person,
        shared("people"),
        body=f"{sequels[story]}\n\n{first_name(person.name)}",
        reply_to=opening,
        attachments=paper,
        at=sometime_on(rng, add_weekdays(stage.today, -1), person),
    )
    return [opening, sequel]
