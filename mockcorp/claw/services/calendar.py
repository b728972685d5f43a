"""One calendar, whose days are those of UTC."""

from datetime import UTC, datetime, timedelta

from mockcorp.claw.fixtures import Fixtures
from mockcorp.claw.records import NOBODY, filled, listing
from mockcorp.claw.service import Register, Service
from mockcorp.claw.times import DAY, read_time, readable_times, shift
from mockcorp.hosting import Json, Visit

EVENTS = Register("events", "event_id", "Event")
DEFAULT_DAY = "2026-03-02"


def load(fixtures: Fixtures, now: datetime) -> dict[str, list[Json]]:
    events = fixtures.records("CALENDAR_FIXTURES")
    for event in events:
        key = event.get("event_id", event.get("id", ""))
        start = event.get("start_time", event.get("start_date", ""))
        naming = {"event_id": key, "title": event.get("subject", key)}
        blanks = {"location": "", "attendees": [], "description": "", "organizer": ""}
        times = {"start_time": start, "end_time": event.get("end_date", start), "recurring": False}
        filled(event, {**naming, **blanks, **times})

    def tomorrow_at(anchor: datetime) -> datetime:
        return datetime(now.year, now.month, now.day, tzinfo=UTC) + timedelta(
            days=1, hours=anchor.hour, minutes=anchor.minute
        )

    earliest = min(readable_times(events, "start_time", fixtures), default=None)
    if not fixtures.is_on("CALENDAR_DISABLE_DATE_SHIFT"):
        shift(events, ["start_time", "end_time"], earliest, now, tomorrow_at)
    return {"events": events}


service = Service("calendar", "A calendar.", {"events": "event_id"}, load)


def _starting(visit: Visit, day: str, days: int) -> list[Json] | None:
    """None if the day is not one. An event whose start is no time is on no day."""
    try:
        midnight = datetime.strptime(day, "%Y-%m-%d").replace(tzinfo=UTC)
    except ValueError:
        return None
    found = [
        event
        for event in visit.records("events")
        if (start := read_time(event["start_time"]))
        and 0 <= (start - midnight).total_seconds() < days * DAY
    ]
    return sorted(found, key=lambda event: event["start_time"])


def _bad_day(day: str) -> Json:
    return {"error": f"Invalid date format: {day}"}


def _attends(user: str, attendees: object) -> bool:
    if not isinstance(attendees, list | dict):
        return attendees is not None and user in str(attendees)
    return any(user in each for each in attendees if isinstance(each, str | list | dict))


@service.read("/events", without_body={"date": DEFAULT_DAY})
def list_events(
    visit: Visit, date: str | None = None, start_date: str | None = None, days: int = 1
) -> Json:
    """List the events that start on a day, or in some days from it."""
    day = date or start_date or DEFAULT_DAY
    events = _starting(visit, day, days)
    return _bad_day(day) if events is None else listing("events", events)


@service.read("/events/get")
def get_event(visit: Visit, event_id: str) -> Json:
    """Get an event."""
    return EVENTS.get(visit, event_id)


@service.read("/user_events")
def list_user_events(visit: Visit, user: str, date: str) -> Json:
    """List a day's events with an attendee whose name holds this text."""
    if (events := _starting(visit, date, 1)) is None:
        return _bad_day(date)
    theirs = [event for event in events if _attends(user, event["attendees"])]
    return listing("events", theirs) | {"user": user}


@service.write("/events/delete", "deleted")
def delete_event(visit: Visit, event_id: str) -> Json:
    """Delete an event."""
    event = EVENTS.take(visit, event_id)
    return {"status": "deleted", "event": event} if event else EVENTS.not_found(event_id)


@service.write("/events/create", "created_events")
def create_event(
    visit: Visit,
    title: str,
    start_time: str,
    end_time: str,
    attendees: list[str] = NOBODY,
    location: str = "",
) -> Json:
    """Add an event. Its times are not checked."""
    event = {
        "event_id": EVENTS.next_id(visit, "evt_"),
        "title": title,
        "start_time": start_time,
        "end_time": end_time,
        "attendees": attendees,
        "location": location,
        "recurring": False,
    }
    visit.records("events").append(event)
    return {"status": "created", "event": event}
