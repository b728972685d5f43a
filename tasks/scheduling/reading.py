"""What solutions have to read to book a time: threads, days, colleagues and their free hours."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from dateutil.parser import parse

from mockcorp.taskkit import Desk, Row

DAY_NAMED = r"[A-Z][a-z]+day \d\d? [A-Z][a-z]+"
HALF_HOUR = timedelta(minutes=30)


def read_thread(desk: Desk, query: str) -> list[Row]:
    """The conversation of the newest message that matches."""
    newest = desk.all("email_list_messages", q=query)[0]
    return desk.all("email_get_thread", message_id=newest["id"])


def days_in(desk: Desk, text: str) -> list[date]:
    """Each is the next such day, since people leave out the year."""
    today = desk.now.date()
    days = (parse(named, default=desk.now).date() for named in re.findall(DAY_NAMED, text))
    return [day if day >= today else day.replace(year=day.year + 1) for day in days]


def free_starts(
    desk: Desk, person_ids: Sequence[str], monday: date, length: timedelta
) -> Iterator[datetime]:
    """In order, on the hour and the half hour."""
    since = datetime.combine(monday, time(), ZoneInfo(desk.me["timezone"]))
    for stretch in desk.all(
        "calendar_find_free_times",
        person_ids=list(person_ids),
        minutes=length // timedelta(minutes=1),
        since=since,
        until=since + timedelta(days=5),
    ):
        start, end = (datetime.fromisoformat(stretch[name]) for name in ("starts_at", "ends_at"))
        start += (since - start) % HALF_HOUR
        while start + length <= end:
            yield start
            start += HALF_HOUR


def heeds(words: str, start: datetime, length: timedelta, zone: str) -> bool:
    """Whether a time keeps to what someone said: before or by some hour, or not on some day."""
    opens, closes = (moment.astimezone(ZoneInfo(zone)) for moment in (start, start + length))
    return (
        all(hour <= f"{opens:%H:%M}" for hour in re.findall(r"before (\d\d:\d\d)", words))
        and all(f"{closes:%H:%M}" <= hour for hour in re.findall(r"by (\d\d:\d\d)", words))
        and f"{opens:%A}" not in words
    )
