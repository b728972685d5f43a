from collections.abc import Sequence
from datetime import date, datetime

from mockcorp.kit import Conflict, Context, Forbidden, Invalid, Values
from mockcorp.services.calendar import availability, notices, recurrence
from mockcorp.services.calendar.models import (
    PEOPLE,
    Event,
    EventKind,
    EventStatus,
    Room,
    Rsvp,
    SeriesException,
)
from mockcorp.services.calendar.occurrences import (
    DAY,
    Occurrence,
    Span,
    expand,
    falls_on,
    local_start,
    occurrence_on,
    overlap,
    usual_span,
)
from mockcorp.services.calendar.schemas import MAX_INVITED

LONGEST_EVENT = 366 * DAY
TIMING = {"starts_at", "ends_at", "timezone", "recurrence"}
ANNOUNCED = TIMING | {"title", "description", "room_id", "location", "organizer_id"}


def acts_for(ctx: Context) -> list[str]:
    return [ctx.actor.id, *availability.principals(ctx, ctx.actor.id)]


def require_acting_for(ctx: Context, person_id: str) -> None:
    name = ctx.name_of(PEOPLE, person_id)
    if not ctx.actor.has("admin") and person_id not in acts_for(ctx):
        raise Forbidden(f"Only {name} and their calendar's delegates may do this.")


def require_confirmed(event: Event) -> None:
    if event.status == EventStatus.CANCELLED:
        raise Conflict(f"{event.id} is cancelled.", "event_cancelled")


def require_editable(ctx: Context, event: Event) -> None:
    require_acting_for(ctx, event.organizer_id)
    require_confirmed(event)
    if event.leave_request_id:
        raise Conflict(
            f"{event.id} follows leave request {event.leave_request_id}; change that in HR.",
            "managed_by_hr",
        )
    if event.source_id:
        raise Conflict(
            f"{event.id} follows {event.source_id}; move or cancel that instead.",
            "managed_elsewhere",
        )


def require_active(ctx: Context, person_ids: Sequence[str]) -> None:
    for person in (ctx.lookup(PEOPLE, person_id) for person_id in person_ids):
        if person["status"] != "active":
            problem = f"{person['name']} ({person['id']}) is not active: {person['status']}."
            raise Conflict(problem, "person_inactive")


def require_sound_times(span: Span, *, repeats: bool) -> None:
    start, end = span
    if end <= start:
        raise Invalid("ends_at", "must be after starts_at", "ends_before_start")
    if end - start > (DAY if repeats else LONGEST_EVENT):
        raise Invalid(
            "ends_at",
            "is too late: an event lasts a year at most, and an occurrence of a series a day. "
            "To end a series, put UNTIL or COUNT in its recurrence",
        )


def require_not_over(ctx: Context, ends_at: datetime, field: str = "starts_at") -> None:
    if ends_at <= ctx.now:
        raise Invalid(field, f"is in the past; it is now {ctx.now:%Y-%m-%dT%H:%M:%SZ}", "past")


def in_order(person_ids: Sequence[str]) -> list[str]:
    """One spelling per set of people, so that the order they were named in is no change."""
    return sorted(set(person_ids), key=lambda key: (len(key), key))


def invite(
    ctx: Context,
    event: Event,
    required: Sequence[str],
    optional: Sequence[str],
    guests: Sequence[str],
) -> None:
    """Add to who is invited. Someone named in both lists is optional."""
    require_active(ctx, [*required, *optional])
    for address in guests:
        if address.endswith(f"@{ctx.company['domain']}"):
            raise Invalid("guests", f"{address} is in the company; put person ids in attendee_ids")
    invited = [key for key in (*required, *optional) if key != event.organizer_id]
    still_optional = [key for key in event.optional_ids if key not in required]
    event.attendee_ids = in_order([*event.attendee_ids, *invited])
    event.optional_ids = in_order([*still_optional, *(key for key in invited if key in optional)])
    event.guests = sorted({*event.guests, *guests})
    if len(event.attendee_ids) + len(event.guests) > MAX_INVITED:
        raise Invalid("attendee_ids", f"an event has at most {MAX_INVITED} people")
    if event.kind != EventKind.MEETING and (event.attendee_ids or event.guests):
        raise Invalid("attendee_ids", f"only a meeting has attendees, and this is {event.kind}")


def exceptions_of(ctx: Context, event: Event) -> list[SeriesException]:
    order = [SeriesException.occurrence]
    return ctx.all(SeriesException, SeriesException.event_id == event.id, order=order)


def upcoming(ctx: Context, event: Event) -> list[Occurrence]:
    window = (ctx.now, max(ctx.now, event.starts_at) + recurrence.HORIZON + 2 * DAY)
    return [each for each in expand(event, exceptions_of(ctx, event), window) if not each.cancelled]


def require_free_rooms(ctx: Context, wanted: Sequence[Occurrence]) -> None:
    """Refuse occurrences, already stored, that share their room with any other."""
    for room_id in sorted({occurrence.room_id for occurrence in wanted if occurrence.room_id}):
        room = ctx.get(Room, room_id)
        if not room.bookable:
            problem = f"{room.name} ({room.id}) cannot be booked. {room.notes or ''}"
            raise Conflict(problem.strip(), "room_closed")
        mine = [occurrence for occurrence in wanted if occurrence.room_id == room_id]
        window = min(each.starts_at for each in mine), max(each.ends_at for each in mine)
        keys = {(each.event.id, each.day) for each in mine}
        running: list[Occurrence] = []
        for booking in availability.in_room(ctx, room_id, window):
            if booking.cancelled:
                continue
            running = [other for other in running if overlap(other.span, booking.span)]
            for other in running:
                if (booking.event.id, booking.day) in keys:
                    raise _taken(room, other)
                if (other.event.id, other.day) in keys:
                    raise _taken(room, booking)
            running.append(booking)


def _taken(room: Room, holder: Occurrence) -> Conflict:
    by = "a private event" if holder.event.private else holder.event.id
    when = notices.local_time(holder.span, holder.event.timezone)
    return Conflict(f"{room.name} ({room.id}) is taken by {by} on {when}.", "room_taken")


def prepare_event(ctx: Context, event: Event) -> None:
    event.organizer_id = event.organizer_id or ctx.actor.id
    require_acting_for(ctx, event.organizer_id)
    check_new_event(ctx, event)


def check_new_event(ctx: Context, event: Event) -> None:
    require_active(ctx, [event.organizer_id])
    event.timezone = event.timezone or ctx.lookup(PEOPLE, event.organizer_id)["timezone"]
    require_sound_times((event.starts_at, event.ends_at), repeats=bool(event.recurrence))
    require_not_over(ctx, event.ends_at)
    if event.recurrence:
        event.recurrence = recurrence.normalise(event.recurrence, event.starts_at, event.timezone)
    named = event.attendee_ids, event.optional_ids, event.guests
    event.attendee_ids, event.optional_ids, event.guests = [], [], []
    invite(ctx, event, *named)


def open_event(ctx: Context, event: Event) -> None:
    require_free_rooms(ctx, upcoming(ctx, event))
    notices.tell(ctx, "Invitation", event, note=f"{ctx.actor.name} has invited you.")


def check_edit(ctx: Context, event: Event, new: Values) -> None:
    require_editable(ctx, event)
    if "organizer_id" in new:
        require_active(ctx, [new["organizer_id"]])
        if event.kind != EventKind.MEETING:
            raise Invalid("organizer_id", "only a meeting can be handed to someone else")
    if "starts_at" in new and "ends_at" not in ctx.arguments:
        new["ends_at"] = new["starts_at"] + (event.ends_at - event.starts_at)
    if not TIMING & new.keys():
        return
    start, end, zone, rule = (
        new.get(name, getattr(event, name))
        for name in ("starts_at", "ends_at", "timezone", "recurrence")
    )
    require_sound_times((start, end), repeats=bool(rule))
    if rule is None:
        require_not_over(ctx, end)
    elif (rule := recurrence.normalise(rule, start, zone)) != event.recurrence:
        new["recurrence"] = rule
    else:
        new.pop("recurrence", None)


def follow_edit(ctx: Context, event: Event, old: Values) -> None:
    with ctx.derived():
        if "organizer_id" in old:
            uninvite(ctx, event, [event.organizer_id], [])
        if old.keys() & (TIMING | {"room_id"}):
            _realign(ctx, event, old)
            require_free_rooms(ctx, upcoming(ctx, event))
    if old.keys() & ANNOUNCED:
        notices.tell(ctx, "Updated invitation", event, note=f"{ctx.actor.name} changed this event.")


def _realign(ctx: Context, event: Event, old: Values) -> None:
    """Carry a change to a series over to its exceptions, and void answers given for other times."""
    before = Event(**{name: old.get(name, getattr(event, name)) for name in (*TIMING, "room_id")})
    for exception in exceptions_of(ctx, event):
        day = exception.occurrence
        if not falls_on(event, day):
            ctx.delete(exception)
        elif (exception.starts_at, exception.ends_at) == usual_span(before, day):
            exception.starts_at, exception.ends_at = usual_span(event, day)
            if exception.room_id == before.room_id:
                exception.room_id = event.room_id
    retimed = old.keys() & {"starts_at", "ends_at", "timezone"}
    for rsvp in ctx.all(Rsvp, event_id=event.id):
        if retimed or (rsvp.occurrence and not falls_on(event, rsvp.occurrence)):
            ctx.delete(rsvp)


def uninvite(ctx: Context, event: Event, person_ids: Sequence[str], guests: Sequence[str]) -> None:
    event.attendee_ids = [key for key in event.attendee_ids if key not in person_ids]
    event.guests = [address for address in event.guests if address not in guests]
    with ctx.derived():
        event.optional_ids = [key for key in event.optional_ids if key not in person_ids]
        theirs = Rsvp.person_id.in_(person_ids) | Rsvp.guest.in_(guests)
        for rsvp in ctx.all(Rsvp, Rsvp.event_id == event.id, theirs):
            ctx.delete(rsvp)


def find_occurrence(ctx: Context, event: Event, day: date) -> Occurrence:
    """An occurrence of a series that is not over yet."""
    if event.recurrence is None:
        raise Conflict(f"{event.id} does not repeat; act on the event itself.", "not_a_series")
    if not falls_on(event, day):
        first = local_start(event).date()
        days = recurrence.days_of(event.recurrence, first, first + recurrence.HORIZON)
        near = ", ".join(map(str, sorted(sorted(days, key=lambda other: abs(other - day))[:3])))
        raise Invalid("occurrence", f"the series has none on {day}; the nearest are {near}")
    same = SeriesException.event_id == event.id, SeriesException.occurrence == day
    occurrence = occurrence_on(event, day, ctx.first(SeriesException, *same))
    require_not_over(ctx, occurrence.ends_at, "occurrence")
    return occurrence


def require_taking_place(occurrence: Occurrence) -> None:
    if occurrence.cancelled:
        raise Conflict(f"The occurrence of {occurrence.day} is cancelled.", "occurrence_cancelled")


def depart(
    ctx: Context,
    event: Event,
    day: date,
    span: Span,
    room_id: str | None,
    *,
    cancelled: bool = False,
    note: str | None = None,
) -> Occurrence:
    """Set how one occurrence stands. One that is back in line with its series has no exception."""
    current = find_occurrence(ctx, event, day)
    exception = current.exception
    if (span, room_id, cancelled) == (usual_span(event, day), event.room_id, False):
        if exception:
            ctx.delete(exception)
        exception = None
    else:
        row = exception or SeriesException(event_id=event.id, occurrence=day)
        row.starts_at, row.ends_at = span
        row.room_id, row.cancelled, row.note = room_id, cancelled, note
        exception = exception or ctx.add(row)
    if span != current.span:
        with ctx.derived():
            for rsvp in ctx.all(Rsvp, event_id=event.id, occurrence=day):
                ctx.delete(rsvp)
    changed = occurrence_on(event, day, exception)
    if not cancelled:
        require_free_rooms(ctx, [changed])
    return changed
