"""Reading, writing and shifting times as the benchmark does."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from mockcorp.claw.fixtures import Fixtures
from mockcorp.hosting import Json

RECENT = timedelta(days=45)
DAY = 86_400


def stamp(now: datetime) -> str:
    return now.isoformat(timespec="microseconds")


def with_z(moment: datetime) -> str:
    """The moment's own wall time, called UTC whatever its offset."""
    return f"{moment.replace(tzinfo=None).isoformat(timespec='seconds')}Z"


def read_time(value: object) -> datetime | None:
    """None for what is no ISO 8601 time. One with no offset is in UTC."""
    try:
        moment = datetime.fromisoformat(value if isinstance(value, str) else "")
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def readable_times(records: Sequence[Json], field: str, fixtures: Fixtures) -> list[datetime]:
    times = [read_time(record[field]) for record in records]
    if None in times:
        number = times.index(None) + 1
        fixtures.note(f"the {field} of item {number} is not an ISO 8601 time")
    return [moment for moment in times if moment]


def shift(
    records: Sequence[Json],
    fields: Sequence[str],
    anchor: datetime | None,
    now: datetime,
    target: Callable[[datetime], datetime],
) -> None:
    """Move every record by as much as takes a stale anchor to its target."""
    if anchor is None or abs(now - anchor) <= RECENT:
        return
    distance = target(anchor) - anchor
    for record in records:
        for field in fields:
            if moment := read_time(record[field]):
                with suppress(OverflowError):
                    record[field] = with_z(moment + distance)
