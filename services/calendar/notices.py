"""The emails that tell the people invited what has happened to an event."""

from collections.abc import Sequence
from zoneinfo import ZoneInfo

from mockcorp.kit import Context
from mockcorp.services.calendar.models import PEOPLE, Event, Room, Rsvp
from mockcorp.services.calendar.occurrences import Occurrence, Span, usual_span


def local_time(span: Span, zone: str) -> str:
    """As in `Tue 24 Mar 2026, 09:30 to 10:00 (Europe/London)`."""
    start, end = (moment.astimezone(ZoneInfo(zone)) for moment in span)
    until = f"{end:%H:%M}" if end.date() == start.date() else f"{end:%a %d %b %Y, %H:%M}"
    return f"{start:%a %d %b %Y, %H:%M} to {until} ({zone})"


def _addresses(ctx: Context, person_ids: Sequence[str]) -> list[str]:
    people = (ctx.lookup(PEOPLE, key) for key in person_ids if key != ctx.actor.id)
    return [person["email"] for person in people if person["status"] != "left"]


def _details(ctx: Context, event: Event, occurrence: Occurrence | None) -> str:
    span = occurrence.span if occurrence else (event.starts_at, event.ends_at)
    room_id = (occurrence or event).room_id
    room = ctx.get(Room, room_id) if room_id else None
    was = None
    if occurrence and occurrence.day and usual_span(event, occurrence.day) != span:
        was = local_time(usual_span(event, occurrence.day), event.timezone)
    lines = {
        "When": local_time(span, event.timezone),
        "Instead of": was,
        "Repeats": None if occurrence else event.recurrence,
        "Room": room and f"{room.name}, {room.office}",
        "Where": event.location,
        "Organizer": ctx.name_of(PEOPLE, event.organizer_id),
        "Event": event.id,
    }
    return "\n".join(f"{label}: {value}" for label, value in lines.items() if value)


def tell(
    ctx: Context,
    news: str,
    event: Event,
    *,
    note: str | None = None,
    occurrence: Occurrence | None = None,
    only: tuple[Sequence[str], Sequence[str]] | None = None,
) -> None:
    """Email everyone in the event but the actor, or `only` these colleagues and guests."""
    person_ids, guests = only or ([event.organizer_id, *event.attendee_ids], event.guests)
    which = f" (only {occurrence.day})" if occurrence else ""
    parts = (note, _details(ctx, event, occurrence), event.description)
    body = "\n\n".join(part for part in parts if part)
    ctx.notify([*_addresses(ctx, person_ids), *guests], f"{news}: {event.title}{which}", body)


def tell_organizer(ctx: Context, event: Event, rsvp: Rsvp, occurrence: Occurrence | None) -> None:
    who = ctx.name_of(PEOPLE, rsvp.person_id or "")
    note = f"{who} answered: {rsvp.answer}. {rsvp.comment or ''}".strip()
    news = rsvp.answer.capitalize()
    tell(ctx, news, event, note=note, occurrence=occurrence, only=([event.organizer_id], []))
