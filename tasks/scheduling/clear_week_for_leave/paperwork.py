"""What is written about the leave: the policy, the requests in HR, and the mail about cover."""

from datetime import datetime

from mockcorp.fixtures.calendar import block_leave
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.hr import LeaveBook, employee_of
from mockcorp.fixtures.providers import first_name
from mockcorp.fixtures.times import DAY, add_weekdays, working_moment
from mockcorp.fixtures.wiki import supersede, write_policy
from mockcorp.services.hr.models import LeaveStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.scheduling.obstacles import spoken

from .absence import WEEK_OFF, Absence

POLICY = """
Before you go on leave, deal with every meeting that falls in it, in whole or in part.

## Which days
Whole days on your own clock, as far as HR shows them approved. Approved requests that follow on
from one another are one leave. Days that are only asked for do not count, however likely they are.

## Other people's meetings
Decline each one, optional or not, unless you have already. Of a series, decline only the
occurrences in your leave.

## Your own meetings
- **A series:** cancel the occurrences in your leave, and keep the rest. Do not move them.
- **A single meeting:** make that day's stand-in its organizer, if they can take it, and change
  nothing else. If they cannot, cancel it. Do not move it or offer it to anyone else.

Your manager names your stand-in, and their latest word counts. A stand-in can take a meeting if
they are within their working hours and free for all of it, as "Scheduling meetings" defines free.
An invitation to that same meeting does not make them busy.

## What stays
Focus time and personal appointments stay as they are. Approved leave shows in your calendar by
itself, and the calendar tells everyone of each change.
"""
ANNOUNCING = "The calendar tells everyone invited, so no separate announcement is needed."
EXCEPTION = (
    "These steps do not apply to an occurrence that falls in its organizer's leave: see "
    '"Meetings during leave".'
)
NAMINGS = (
    "Hi {person},\n\n{first} will stand in for you while you are on leave. Have a good break."
    "\n\n{manager}",
    "{person}, I have asked {first} to be your stand-in for the whole of your leave.\n\n{manager}",
)
CHANGES = (
    "One change: I need {first} on something else. From {day} until you are back, your stand-in "
    "is {second}. The days before that stay as they were.\n\n{manager}",
    "On reflection that is too much for one person. {second} takes over as your stand-in on {day}, "
    "first thing, and for the rest of your leave. Until then it is still {first}.\n\n{manager}",
)


def publish_policy(stage: Stage) -> WikiPage:
    days_ago = stage.rng().randint(30, 80)
    amended = {ANNOUNCING: f"{ANNOUNCING}\n\n{EXCEPTION}"}
    supersede(stage, "Recurring meetings and rooms", amended, effective_days_ago=days_ago)
    effective_on = stage.today - days_ago * DAY
    return write_policy(stage, "Company", "Meetings during leave", POLICY, effective_on)


def request_leave(stage: Stage, absence: Absence, asked: datetime) -> None:
    book, employee, days = LeaveBook(stage), employee_of(absence.person.id), absence.days
    block_leave(book.book(employee, days[0], days[WEEK_OFF - 1], asked))
    later = working_moment(stage.rng(), add_weekdays(stage.today, -5), absence.person.timezone)
    status = LeaveStatus.APPROVED if absence.extended else LeaveStatus.PENDING
    note = "Two more days, straight after my week off."
    extra = book.book(employee, days[WEEK_OFF], days[-1], later, status, note=note)
    if absence.extended:
        block_leave(extra)


def name_stand_ins(stage: Stage, absence: Absence) -> None:
    rng, person, manager = stage.rng(), absence.person, absence.manager
    first, second = absence.stand_ins
    details = {
        "person": first_name(person.name),
        "manager": first_name(manager.name),
        "first": first.name,
        "second": second.name,
        "day": spoken(absence.change_over),
    }
    named = mail(
        manager,
        person,
        rng.choice(["Cover for your leave", "Cover while you are away"]),
        rng.choice(NAMINGS).format(**details),
        cc=first,
        at=working_moment(rng, add_weekdays(stage.today, -rng.randint(3, 4)), manager.timezone),
    )
    mail(
        manager,
        person,
        body=rng.choice(CHANGES).format(**details),
        cc=[first, second],
        reply_to=named,
        at=working_moment(rng, add_weekdays(stage.today, -1), manager.timezone),
    )
