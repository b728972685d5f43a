"""Who and what is taken when."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta

from sqlalchemy import select

from mockcorp.kit import Condition, Context, Invalid, Row, holds
from mockcorp.services.calendar.models import (
    PEOPLE,
    Answer,
    Calendar,
    Event,
    EventKind,
    Rsvp,
    SeriesException,
)
from mockcorp.services.calendar.occurrences import (
    DAY,
    Occurrence,
    Span,
    answer_to,
    expand,
    on_clock,
    overlap,
    whole_days,
)
from mockcorp.services.calendar.schemas import Block, Schedule, Settings, ShowAs, Window

WEEK = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


def span_of(window: Window, most_days: int) -> Span:
    if window.until <= window.since:
        raise Invalid("until", "must be after since")
    if window.until - window.since > most_days * DAY:
        raise Invalid("until", f"ask for at most {most_days} days at a time")
    return window.since, window.until


def involving(person_id: str) -> Condition:
    return (Event.organizer_id == person_id) | holds(Event.attendee_ids, person_id)


def occurrences(ctx: Context, which: Condition, window: Span) -> list[Occurrence]:
    """Those of the chosen events that touch the window, in order, cancelled ones included."""
    within = (Event.starts_at < window[1]) & (Event.ends_at > window[0])
    events = ctx.all(Event, which, Event.recurrence.is_not(None) | within)
    series = [event.id for event in events if event.recurrence]
    exceptions = defaultdict(list)
    for exception in ctx.all(SeriesException, SeriesException.event_id.in_(series)):
        exceptions[exception.event_id].append(exception)
    found = [each for event in events for each in expand(event, exceptions[event.id], window)]
    return sorted(found, key=lambda occurrence: occurrence.span)


def in_room(ctx: Context, room_id: str, window: Span) -> list[Occurrence]:
    visiting = select(SeriesException.event_id).where(SeriesException.room_id == room_id)
    found = occurrences(ctx, (Event.room_id == room_id) | Event.id.in_(visiting), window)
    return [occurrence for occurrence in found if occurrence.room_id == room_id]


def agenda(ctx: Context, person_id: str, window: Span) -> list[tuple[Occurrence, Answer | None]]:
    """What a person organizes or is invited to, each with their answer."""
    rsvps = defaultdict(list)
    for rsvp in ctx.all(Rsvp, person_id=person_id):
        rsvps[rsvp.event_id].append(rsvp)
    return [
        (occurrence, answer_to(occurrence, person_id, rsvps[occurrence.event.id]))
        for occurrence in occurrences(ctx, involving(person_id), window)
    ]


def calendar_of(ctx: Context, person_id: str) -> Calendar:
    """Their stored settings, or the defaults as a record that is not stored yet."""
    return ctx.first(Calendar, owner_id=person_id) or Calendar(owner_id=person_id)


def principals(ctx: Context, person_id: str) -> list[str]:
    """The people who have made this one their delegate."""
    return [each.owner_id for each in ctx.all(Calendar, holds(Calendar.delegate_ids, person_id))]


def _work_days(ctx: Context, person_id: str) -> list[str]:
    contracts = ctx.find("hr.employees", person_id=person_id)
    return list(contracts[-1]["work_days"] if contracts else WEEK[:5])


def settings(ctx: Context, person: Row) -> Settings:
    calendar = calendar_of(ctx, person["id"])
    return Settings(
        person_id=person["id"],
        name=person["name"],
        office=person["office"],
        timezone=person["timezone"],
        work_days=_work_days(ctx, person["id"]),
        work_starts=calendar.work_starts,
        work_ends=calendar.work_ends,
        delegate_ids=calendar.delegate_ids,
        delegate_for=principals(ctx, person["id"]),
    )


def _block(occurrence: Occurrence, answer: Answer | None) -> Block:
    event = occurrence.event
    if event.kind == EventKind.OUT_OF_OFFICE:
        show_as = ShowAs.OUT_OF_OFFICE
    elif event.kind == EventKind.FOCUS and not event.private:
        show_as = ShowAs.FOCUS
    else:
        show_as = ShowAs.BUSY if answer == Answer.ACCEPTED else ShowAs.TENTATIVE
    block = Block(starts_at=occurrence.starts_at, ends_at=occurrence.ends_at, show_as=show_as)
    if not event.private:
        block.event_id, block.occurrence = event.id, occurrence.day
    return block


def schedule(ctx: Context, person_id: str, window: Span) -> Schedule:
    person, calendar = ctx.lookup(PEOPLE, person_id), calendar_of(ctx, person_id)
    busy = [
        _block(occurrence, answer)
        for occurrence, answer in agenda(ctx, person_id, window)
        if not occurrence.cancelled and answer != Answer.DECLINED
    ]
    for holiday in ctx.find("hr.holidays", office=person["office"]):
        day = date.fromisoformat(holiday["day"])
        start, end = whole_days(day, day, person["timezone"])
        if overlap((start, end), window):
            busy.append(Block(starts_at=start, ends_at=end, show_as=ShowAs.HOLIDAY))
    return Schedule(
        person_id=person_id,
        name=person["name"],
        timezone=person["timezone"],
        work_days=_work_days(ctx, person_id),
        work_starts=calendar.work_starts,
        work_ends=calendar.work_ends,
        busy=sorted(busy, key=lambda block: (block.starts_at, block.ends_at)),
    )


def _off_hours(person: Row, hours: Schedule, window: Span) -> Iterator[Span]:
    start, end = time.fromisoformat(hours.work_starts), time.fromisoformat(hours.work_ends)
    day, off_since = window[0].date() - DAY, window[0]
    while day <= window[1].date() + DAY:
        today = day.isoformat()
        employed = person["started_on"] <= today <= (person["left_on"] or today)
        if employed and WEEK[day.weekday()] in hours.work_days:
            yield off_since, on_clock(day, start, hours.timezone)
            off_since = on_clock(day, end, hours.timezone)
        day += DAY
    yield off_since, window[1]


def openings(
    ctx: Context, person_ids: Iterable[str], window: Span, length: timedelta, over_focus: bool
) -> list[Span]:
    """The stretches of at least that length in which they are all at work and free."""
    taken = [(window[0], ctx.now), (window[1], window[1] + DAY)]
    for person_id in person_ids:
        hours = schedule(ctx, person_id, window)
        taken += _off_hours(ctx.lookup(PEOPLE, person_id), hours, window)
        taken += [
            (block.starts_at, block.ends_at)
            for block in hours.busy
            if not (over_focus and block.show_as == ShowAs.FOCUS)
        ]
    free, free_since = [], window[0]
    for start, end in sorted(span for span in taken if span[0] < span[1]):
        if start <= window[1] and start - free_since >= length:
            free.append((free_since, start))
        free_since = max(free_since, end)
    return free
