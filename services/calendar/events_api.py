"""The operations on events, their occurrences and the people invited."""

from typing import Literal

from mockcorp.kit import Condition, Conflict, Context, Day, Forbidden, Instant, Invalid, Text
from mockcorp.services.calendar import availability, notices, rules, views
from mockcorp.services.calendar.api import service
from mockcorp.services.calendar.models import PEOPLE, Answer, Event, EventStatus, Room, Rsvp
from mockcorp.services.calendar.occurrences import usual_span
from mockcorp.services.calendar.schemas import Addresses, Entry, Ids

__all__ = ["service"]

service.visible(Event)(views.open_to_actor)
service.shows(Event)(views.local_time)
for detail in (views.attendees, views.exceptions, views.occurrence_answers):
    service.shows(Event, detail=True)(detail)


def person_id(ctx: Context, value: str) -> Condition:
    """Only those that this person organizes or is invited to."""
    return availability.involving(ctx.lookup(PEOPLE, value)["id"])


def recurring(ctx: Context, value: bool) -> Condition:
    """Only series, or only single events."""
    return Event.recurrence.is_not(None) if value else Event.recurrence.is_(None)


EDITABLE = ("organizer_id", "timezone", "recurrence", "room_id", "location", "description")

events = service.resource(Event, "/events")
events.list(
    "Search the whole company's events, apart from others' private ones. A series is listed once, "
    "under the time of its first occurrence: for what is on when, use calendar_list_occurrences.",
    filters=[person_id, "organizer_id", "guests", "kind", "status", recurring, "starts_at"],
    search=["title", "description", "location"],
    sort="starts_at",
)
events.get("Get an event with its attendees' answers and, for a series, its exceptions.")
events.create(
    "Create an event or a series, and email the invitations. The organizer defaults to you (a "
    "delegate may name another), and the time zone to theirs. A room that is taken is refused, but "
    "people who are busy are not: check free/busy first. A series runs for three years at most.",
    required=["title", "starts_at", "ends_at"],
    optional=["attendee_ids", "optional_ids", "guests", "kind", *EDITABLE, "private"],
    before=rules.prepare_event,
    after=rules.open_event,
)
events.update(
    "Change an event, or a whole series, and email everyone invited. For one occurrence use "
    "calendar_move_occurrence. A new start alone keeps the length, and new times void all answers. "
    "To end a series, put UNTIL in its recurrence. A new organizer replaces the old one, who does "
    "not stay invited. Only the organizer and their delegates may change an event.",
    fields=["title", "starts_at", "ends_at", *EDITABLE, "private"],
    before=rules.check_edit,
    after=rules.follow_edit,
)


@service.post("/events/{event_id}/cancel")
def cancel_event(ctx: Context, event_id: str, reason: Text | None = None) -> Event:
    """Cancel an event or a whole series for good, free its room, and email everyone invited."""
    event = ctx.get(Event, event_id)
    rules.require_editable(ctx, event)
    event.status, event.cancel_reason = EventStatus.CANCELLED, reason
    notices.tell(ctx, "Cancelled", event, note=reason)
    return event


@service.post("/events/{event_id}/add-attendees")
def add_attendees(
    ctx: Context,
    event_id: str,
    attendee_ids: Ids | None = None,
    optional_ids: Ids | None = None,
    guests: Addresses | None = None,
) -> Event:
    """Invite more people to an event or a whole series. Only the newcomers are emailed.

    Args:
        attendee_ids: Colleagues to invite, or to make required.
        optional_ids: Colleagues to invite as optional, or to make optional.
        guests: The addresses of people from outside.
    """
    event = ctx.get(Event, event_id)
    rules.require_editable(ctx, event)
    if not (attendee_ids or optional_ids or guests):
        raise Invalid("arguments", "give attendee_ids, optional_ids or guests")
    known = {*event.attendee_ids, *event.guests}
    rules.invite(ctx, event, attendee_ids or (), optional_ids or (), guests or ())
    newcomers = (
        [key for key in event.attendee_ids if key not in known],
        [address for address in event.guests if address not in known],
    )
    note = f"{ctx.actor.name} has invited you."
    notices.tell(ctx, "Invitation", event, note=note, only=newcomers)
    return event


@service.post("/events/{event_id}/remove-attendees")
def remove_attendees(
    ctx: Context, event_id: str, attendee_ids: Ids | None = None, guests: Addresses | None = None
) -> Event:
    """Take people off an event or a whole series. They alone are emailed a cancellation."""
    event = ctx.get(Event, event_id)
    rules.require_editable(ctx, event)
    leaving = rules.in_order(attendee_ids or ()), sorted(set(guests or ()))
    if not any(leaving):
        raise Invalid("arguments", "give attendee_ids or guests")
    for field, named in zip(("attendee_ids", "guests"), leaving, strict=True):
        if strangers := [who for who in named if who not in getattr(event, field)]:
            raise Invalid(field, f"{strangers[0][:100]} is not among the {field} of {event.id}")
    rules.uninvite(ctx, event, *leaving)
    notices.tell(ctx, "Cancelled", event, note="You are no longer invited.", only=leaving)
    return event


@service.post("/events/{event_id}/respond")
def respond_to_event(
    ctx: Context,
    event_id: str,
    answer: Answer,
    occurrence: Day | None = None,
    comment: Text | None = None,
    person_id: str | None = None,
) -> Rsvp:
    """Answer an invitation, and email the organizer. Declining frees the time.

    Args:
        occurrence: To answer for one occurrence of a series: the day the series put it on.
            Without it, the answer is for the whole series.
        person_id: Defaults to you. You must be the delegate of anyone else.
    """
    event, person_id = ctx.get(Event, event_id), person_id or ctx.actor.id
    rules.require_acting_for(ctx, person_id)
    rules.require_confirmed(event)
    if person_id == event.organizer_id:
        raise Conflict("An organizer moves, cancels or hands over an event instead.", "organizer")
    if person_id not in event.attendee_ids:
        raise Forbidden(f"{person_id} is not invited to {event.id}.", "not_invited")
    single = rules.find_occurrence(ctx, event, occurrence) if occurrence else None
    if single:
        rules.require_taking_place(single)
    rsvp = ctx.first(Rsvp, event_id=event.id, person_id=person_id, occurrence=occurrence)
    if rsvp and (rsvp.answer, rsvp.comment) == (answer, comment):
        return rsvp
    rsvp = rsvp or ctx.add(Rsvp(event_id=event.id, person_id=person_id, occurrence=occurrence))
    rsvp.answer, rsvp.comment = answer, comment
    notices.tell_organizer(ctx, event, rsvp, single)
    return rsvp


@service.post("/events/{event_id}/move-occurrence")
def move_occurrence(
    ctx: Context,
    event_id: str,
    occurrence: Day,
    starts_at: Instant | None = None,
    ends_at: Instant | None = None,
    room_id: str | None = None,
    clear: list[Literal["room_id"]] | None = None,
    note: Text | None = None,
) -> Entry:
    """Give one occurrence of a series another time or room, and email everyone invited.

    The rest of the series stays as it is. A room that is taken is refused; busy people are not.

    Args:
        occurrence: The day that the series put it on, in the series' time zone.
        ends_at: Without it, the length is kept.
        room_id: Without it, the room is kept.
        clear: Fields to empty.
        note: Goes into the email.
    """
    event = ctx.get(Event, event_id)
    rules.require_editable(ctx, event)
    current = rules.find_occurrence(ctx, event, occurrence)
    rules.require_taking_place(current)
    if clear and room_id is not None:
        raise Invalid("clear", "room_id is both set and cleared; do one or the other")
    if not (starts_at or ends_at or clear) and room_id is None:
        raise Invalid("arguments", "nothing to change; give starts_at, ends_at or room_id")
    start = starts_at or current.starts_at
    span = start, ends_at or start + (current.ends_at - current.starts_at)
    rules.require_sound_times(span, repeats=True)
    rules.require_not_over(ctx, span[1])
    if room_id is not None:
        room_id = ctx.get(Room, room_id).id
    elif not clear:
        room_id = current.room_id
    if (span, room_id) == (current.span, current.room_id):
        return views.entry(ctx, current)
    moved = rules.depart(ctx, event, occurrence, span, room_id, note=note)
    notices.tell(ctx, "Updated invitation", event, note=note, occurrence=moved)
    return views.entry(ctx, moved)


@service.post("/events/{event_id}/cancel-occurrence")
def cancel_occurrence(
    ctx: Context, event_id: str, occurrence: Day, note: Text | None = None
) -> Entry:
    """Cancel one occurrence of a series, free its room, and email everyone invited.

    Args:
        occurrence: The day that the series put it on, in the series' time zone.
        note: Goes into the email.
    """
    event = ctx.get(Event, event_id)
    rules.require_editable(ctx, event)
    current = rules.find_occurrence(ctx, event, occurrence)
    rules.require_taking_place(current)
    cancelled = rules.depart(
        ctx, event, occurrence, current.span, current.room_id, cancelled=True, note=note
    )
    notices.tell(ctx, "Cancelled", event, note=note, occurrence=cancelled)
    return views.entry(ctx, cancelled)


@service.post("/events/{event_id}/restore-occurrence")
def restore_occurrence(ctx: Context, event_id: str, occurrence: Day) -> Entry:
    """Put a moved or cancelled occurrence back at its series' time and room, and email everyone.

    Args:
        occurrence: The day that the series put it on, in the series' time zone.
    """
    event = ctx.get(Event, event_id)
    rules.require_editable(ctx, event)
    if rules.find_occurrence(ctx, event, occurrence).exception is None:
        raise Conflict(f"The occurrence of {occurrence} is as its series has it.", "not_changed")
    span = usual_span(event, occurrence)
    rules.require_not_over(ctx, span[1], "occurrence")
    restored = rules.depart(ctx, event, occurrence, span, event.room_id)
    notices.tell(ctx, "Updated invitation", event, note="Back as usual.", occurrence=restored)
    return views.entry(ctx, restored)
