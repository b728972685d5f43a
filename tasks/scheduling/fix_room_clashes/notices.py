"""What is written about the works: the policy, and the thread that announces them."""

from datetime import date

from mockcorp.fixtures.calendar import MINUTE
from mockcorp.fixtures.chat import channel_named, post
from mockcorp.fixtures.directory import person_of
from mockcorp.fixtures.times import DAY, add_weekdays, at
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.calendar.models import Event
from mockcorp.services.chat.models import ChatMessage
from mockcorp.services.directory.models import Person
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.scheduling.obstacles import spoken

from .closure import Closure

POLICY = """
Short works are announced in #general, and any change of plan in that post's thread. They are not
put in the calendar, which goes on offering the rooms. An administrator rehouses the meetings.

## Which meetings
Every meeting that is in a closed room for any part of the works. One that ends as they begin, or
begins as they end, stays where it is.

## What changes
- The meeting goes ahead at its usual time. Change its room and nothing else, and of a series only
  the occurrence that clashes.
- Choose the new room as "Recurring meetings and rooms" says. It must be free, and open, for the
  whole meeting. Between rooms of one size, take the first in alphabetical order.
- Meetings choose one at a time, and {turns}
- If its organizer says in the thread that a meeting can do without a room, take the room off and
  give it no other. Nobody else can give up a meeting's room.
- If no room will do, take the room off too. The meeting is then held as a call.

The calendar tells everyone invited. Do not book placeholders in the closed rooms.
"""
BY_BOOKING = "the one that was booked first goes first. A series was booked when it was created."
BY_SEATS = (
    "the one that needs the most seats goes first. Among equals, the one that was\n"
    "  created first does."
)
ANNOUNCEMENTS = (
    "{office} office: {rooms} will be shut for {works} on {day}, from {hours} {office} time.",
    "Heads-up for {office}: because of {works}, nobody can use {rooms} on {day}, from {hours} "
    "local time. Sorry for the bother.",
)
CHANGES = (
    "The contractor has changed the day: it is now {day}, same rooms and same hours. The day I "
    "first gave is back to normal.",
    "Change of plan, as the crew is double-booked. They will come on {day} instead. The hours "
    "and the rooms are as above.",
)
WAIVERS = (
    'No need to find another room for "{}" that day. We can do it as a call.',
    '"{}" can do without a room that day. We will all dial in.',
)


def publish_policy(stage: Stage, by_seats: bool) -> WikiPage:
    body = POLICY.format(turns=BY_SEATS if by_seats else BY_BOOKING)
    effective_on = stage.today - stage.rng().randint(40, 150) * DAY
    return write_policy(stage, "Company", "Rooms that are out of use", body, effective_on)


def announce(
    stage: Stage, announcer: Person, works: str, closure: Closure, first_said: date
) -> tuple[ChatMessage, ChatMessage]:
    """The post, and the reply that moves the works to their real day."""
    rng, zone = stage.rng(), closure.zone
    text = rng.choice(ANNOUNCEMENTS).format(
        office=closure.office,
        rooms=" and ".join(room.name for room in closure.rooms),
        works=works,
        day=spoken(first_said),
        hours=f"{closure.opens:02}:00 to {closure.closes:02}:00",
    )
    posted = at(add_weekdays(stage.today, -3), rng.randint(9, 16), rng.randrange(60), zone)
    notice = post(channel_named("general"), announcer, text, created_at=posted)
    changed = at(add_weekdays(stage.today, -2), rng.randint(9, 16), rng.randrange(60), zone)
    change = rng.choice(CHANGES).format(day=spoken(closure.day))
    return notice, post(notice, announcer, change, created_at=changed)


def offer_rooms(stage: Stage, notice: ChatMessage, waived: Event, kept: Event, zone: str) -> None:
    """The organizer of one meeting gives up its room, and a mere attendee that of another."""
    rng = stage.rng()
    offers = ((waived.organizer_id, waived), (rng.choice(kept.attendee_ids), kept))
    for (author_id, event), text in zip(offers, rng.sample(WAIVERS, 2), strict=True):
        when = at(add_weekdays(stage.today, -1), 9, zone=zone) + rng.randrange(420) * MINUTE
        post(notice, person_of(author_id), text.format(event.title), created_at=when)
