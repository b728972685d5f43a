"""Meetings that other services book, such as interviews. Each follows the record that caused it."""

from datetime import datetime

from mockcorp.kit import Context, Row
from mockcorp.services.calendar import notices, rules
from mockcorp.services.calendar.models import Event, EventStatus

_AS_GIVEN = ("title", "organizer_id", "room_id", "location", "description", "private")
_INVITED = ("attendee_ids", "optional_ids", "guests")
_TIMES = ("starts_at", "ends_at")


def _booked(ctx: Context, source_id: str) -> Event | None:
    return ctx.first(Event, source_id=source_id, status=EventStatus.CONFIRMED)


def book(ctx: Context, meeting: Row) -> None:
    """Book the meeting of `source_id`, or bring the one that it has into line."""
    wanted = Event(
        source_id=meeting["source_id"],
        **{name: datetime.fromisoformat(meeting[name]) for name in _TIMES},
        **{name: meeting[name] for name in (*_AS_GIVEN, *_INVITED) if meeting.get(name)},
    )
    rules.check_new_event(ctx, wanted)
    if event := _booked(ctx, meeting["source_id"]):
        _rebook(ctx, event, wanted)
    else:
        rules.open_event(ctx, ctx.add(wanted))


def _rebook(ctx: Context, event: Event, wanted: Event) -> None:
    staying = {wanted.organizer_id, *wanted.attendee_ids, *wanted.guests}
    known = {event.organizer_id, *event.attendee_ids, *event.guests}
    dropped = (
        [key for key in (event.organizer_id, *event.attendee_ids) if key not in staying],
        [address for address in event.guests if address not in staying],
    )
    notices.tell(ctx, "Cancelled", event, note="You are no longer invited.", only=dropped)
    rules.uninvite(ctx, event, *dropped)
    old = {}
    for name in (*_AS_GIVEN, *_INVITED, *_TIMES):
        if getattr(event, name) != getattr(wanted, name):
            old[name] = getattr(event, name)
            setattr(event, name, getattr(wanted, name))
    rules.follow_edit(ctx, event, old)
    if not old.keys() & rules.ANNOUNCED:
        newcomers = (
            [key for key in event.attendee_ids if key not in known],
            [address for address in event.guests if address not in known],
        )
        note = f"{ctx.actor.name} has invited you."
        notices.tell(ctx, "Invitation", event, note=note, only=newcomers)


def cancel(ctx: Context, meeting: Row) -> None:
    """One that is over stays in the calendar, since it took place."""
    event = _booked(ctx, meeting["source_id"])
    if event and event.ends_at > ctx.now:
        event.status, event.cancel_reason = EventStatus.CANCELLED, meeting.get("reason")
        notices.tell(ctx, "Cancelled", event, note=event.cancel_reason)
