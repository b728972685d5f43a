"""The service: calendars, rooms, who is free when, and time away."""

from datetime import date, timedelta
from typing import Literal

from mockcorp.kit import (
    Conflict,
    Context,
    Count,
    Day,
    Forbidden,
    Instant,
    Invalid,
    Line,
    Page,
    Paging,
    Row,
    Service,
    page_of,
)
from mockcorp.services.calendar import availability, bookings, rules, views
from mockcorp.services.calendar.models import PEOPLE, Answer, Event, EventKind, EventStatus, Room
from mockcorp.services.calendar.occurrences import Occurrence, whole_days
from mockcorp.services.calendar.schemas import (
    Clock,
    Entry,
    FreeBusy,
    Ids,
    Minutes,
    Opening,
    Party,
    Settings,
    Window,
)
from mockcorp.text import fold

service = Service("calendar", "Meetings, recurring series, rooms, free/busy and time away.")

AWAY = "Out of office"


@service.get("/calendar")
def get_calendar(ctx: Context, person_id: str | None = None) -> Settings:
    """Get a person's time zone, working days and hours, their delegates, and whom they act for.

    Args:
        person_id: Defaults to you.
    """
    return availability.settings(ctx, ctx.lookup(PEOPLE, person_id or ctx.actor.id))


@service.patch("/calendar")
def update_calendar(
    ctx: Context,
    person_id: str | None = None,
    work_starts: Clock | None = None,
    work_ends: Clock | None = None,
    delegate_ids: Ids | None = None,
    clear: list[Literal["delegate_ids"]] | None = None,
) -> Settings:
    """Set working hours or delegates. The time zone is the directory's, and working days are HR's.

    Args:
        person_id: Defaults to you. Only an administrator changes someone else's.
        work_starts: HH:MM on the owner's clock.
        work_ends: HH:MM on the owner's clock.
        delegate_ids: All the people who may book, change and answer for the owner.
        clear: Fields to empty.
    """
    person = ctx.lookup(PEOPLE, person_id or ctx.actor.id)
    if person["id"] != ctx.actor.id and not ctx.actor.has("admin"):
        raise Forbidden(f"Only {person['name']} may change their calendar's settings.")
    if clear and delegate_ids is not None:
        raise Invalid("clear", "delegate_ids is both set and cleared; do one or the other")
    if not (work_starts or work_ends or clear) and delegate_ids is None:
        raise Invalid("arguments", "nothing to change; give work_starts, work_ends or delegate_ids")
    calendar = availability.calendar_of(ctx, person["id"])
    calendar.work_starts = work_starts or calendar.work_starts
    calendar.work_ends = work_ends or calendar.work_ends
    if calendar.work_ends <= calendar.work_starts:
        raise Invalid("work_ends", f"must be after work_starts, which is {calendar.work_starts}")
    if clear or delegate_ids is not None:
        delegates = rules.in_order([key for key in delegate_ids or () if key != person["id"]])
        rules.require_active(ctx, delegates)
        calendar.delegate_ids = delegates
    if calendar.id is None:
        ctx.add(calendar)
    return availability.settings(ctx, person)


service.resource(Room, "/rooms").list(
    "List meeting rooms.", filters=["office", "video", "bookable"], search=["name", "notes"]
)


@service.get("/free-rooms", slow=True)
def find_free_rooms(
    ctx: Context,
    office: Line,
    starts_at: Instant,
    ends_at: Instant,
    paging: Paging,
    min_seats: Count = 0,
) -> Page[Room]:
    """List an office's bookable rooms that are free for the whole of a time, smallest first."""
    offices = [entry["name"] for entry in ctx.company["offices"]]
    if fold(office) not in map(fold, offices):
        raise Invalid("office", f"choose from {', '.join(offices)}")
    span = starts_at, ends_at
    rules.require_sound_times(span, repeats=False)
    free = [
        room
        for room in ctx.all(Room, Room.bookable.is_(True), order=[Room.seats])
        if fold(room.office) == fold(office) and room.seats >= min_seats
        if all(booking.cancelled for booking in availability.in_room(ctx, room.id, span))
    ]
    return page_of(ctx, free, paging)


@service.get("/occurrences")
def list_occurrences(
    ctx: Context,
    window: Window,
    paging: Paging,
    person_id: str | None = None,
    room_id: str | None = None,
    event_id: str | None = None,
    include_cancelled: bool = False,
) -> Page[Entry]:
    """List the agenda of one person, room or event for up to a year, with series expanded.

    With none of the three it is your own. `occurrence` names an occurrence of a series: it is the
    day that the series put it on, even once it has moved. `answer` is the person's, and is null
    until they give one. Others' private events show only their times.
    """
    span = availability.span_of(window, 366)
    if sum(key is not None for key in (person_id, room_id, event_id)) > 1:
        raise Invalid("arguments", "give only one of person_id, room_id and event_id")
    found: list[tuple[Occurrence, Answer | None]]
    if room_id is not None:
        room = ctx.get(Room, room_id)
        found = [(each, None) for each in availability.in_room(ctx, room.id, span)]
    elif event_id is not None:
        which = Event.id == ctx.get(Event, event_id).id
        found = [(each, None) for each in availability.occurrences(ctx, which, span)]
    else:
        person = ctx.lookup(PEOPLE, ctx.actor.id if person_id is None else person_id)
        found = availability.agenda(ctx, person["id"], span)
    shown = (pair for pair in found if include_cancelled or not pair[0].cancelled)
    return page_of(ctx, [views.entry(ctx, *pair) for pair in shown], paging)


@service.get("/free-busy", slow=True)
def get_free_busy(ctx: Context, person_ids: Party, window: Window) -> FreeBusy:
    """Get people's working hours and the times they are taken, for up to 62 days.

    Times are in UTC, and working hours are on each person's own clock. Unanswered invitations show
    as tentative, declined ones are left out, and an office's public holidays are included.
    """
    span = availability.span_of(window, 62)
    people = [availability.schedule(ctx, key, span) for key in dict.fromkeys(person_ids)]
    return FreeBusy(people=people)


@service.get("/free-times", slow=True)
def find_free_times(
    ctx: Context,
    person_ids: Party,
    minutes: Minutes,
    window: Window,
    paging: Paging,
    over_focus: bool = False,
) -> Page[Opening]:
    """List the stretches, over up to 62 days, in which people are all at work and free.

    Tentative time counts as taken. Guests and rooms are not considered.

    Args:
        person_ids: Include yourself if you will attend.
        minutes: The shortest stretch of any use.
        over_focus: Count focus time as free.
    """
    span, length = availability.span_of(window, 62), timedelta(minutes=minutes)
    free = availability.openings(ctx, dict.fromkeys(person_ids), span, length, over_focus)
    return page_of(ctx, [Opening(starts_at=start, ends_at=end) for start, end in free], paging)


def _away(person: Row, first_day: date, last_day: date, title: str = AWAY) -> Event:
    start, end = whole_days(first_day, last_day, person["timezone"])
    return Event(
        title=title,
        kind=EventKind.OUT_OF_OFFICE,
        organizer_id=person["id"],
        starts_at=start,
        ends_at=end,
        timezone=person["timezone"],
    )


@service.post("/out-of-office", creates=True)
def mark_out_of_office(
    ctx: Context, first_day: Day, last_day: Day, title: Line = AWAY, person_id: str | None = None
) -> Event:
    """Block whole days, as for travel. It declines no meetings and books no leave.

    Leave that HR approves appears by itself.

    Args:
        last_day: Inclusive.
        person_id: Defaults to you. You must be the delegate of anyone else.
    """
    person = ctx.lookup(PEOPLE, person_id or ctx.actor.id)
    rules.require_acting_for(ctx, person["id"])
    rules.require_active(ctx, [person["id"]])
    if not timedelta(0) <= last_day - first_day < rules.LONGEST_EVENT:
        raise Invalid("last_day", "must be first_day or later, and within a year of it")
    event = _away(person, first_day, last_day, title)
    rules.require_not_over(ctx, event.ends_at, "last_day")
    if twin := ctx.first(
        Event,
        Event.organizer_id == person["id"],
        Event.kind == EventKind.OUT_OF_OFFICE,
        Event.status == EventStatus.CONFIRMED,
        Event.starts_at <= event.starts_at,
        Event.ends_at >= event.ends_at,
    ):
        by = "" if twin.private else f", by {twin.id}"
        raise Conflict(f"Those days are already blocked{by}.", "already_away")
    return ctx.add(event)


@service.on("hr.leave_approved")
def block_leave(ctx: Context, leave: Row) -> None:
    """The title never says what kind of leave it is, since all colleagues can read it."""
    release_leave(ctx, leave)
    days = date.fromisoformat(leave["start_date"]), date.fromisoformat(leave["end_date"])
    event = _away(ctx.lookup(PEOPLE, leave["person_id"]), *days)
    event.leave_request_id = leave["id"]
    ctx.add(event)


@service.on("hr.leave_cancelled")
def release_leave(ctx: Context, leave: Row) -> None:
    for event in ctx.all(Event, leave_request_id=leave["id"]):
        event.status = EventStatus.CANCELLED


service.on("meeting.booked")(bookings.book)
service.on("meeting.cancelled")(bookings.cancel)
