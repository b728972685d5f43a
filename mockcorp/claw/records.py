"""What the services' handlers have in common."""

from collections.abc import Iterable, Sequence
from typing import Any

from mockcorp.claw.times import stamp
from mockcorp.hosting import Json, Visit

NOBODY: list[str] = []
"""A default, which validation copies."""


def filled(record: Json, defaults: Json) -> Json:
    """Absent fields follow the record's own. A null stays, unless the default is a list."""
    for name, default in defaults.items():
        if name not in record or (record[name] is None and isinstance(default, list)):
            record[name] = default
    return record


def picked(record: Json, *names: str) -> Json:
    return {name: record.get(name) for name in names}


def matching(records: Iterable[Json], **filters: str | None) -> list[Json]:
    """A null or empty filter is off."""
    wanted = {name: value for name, value in filters.items() if value}
    return [record for record in records if picked(record, *wanted) == wanted]


def in_status(records: Iterable[Json], status: str) -> list[Json]:
    """Unlike other filters, an empty status is compared."""
    return [record for record in records if status in ("all", record["status"])]


def listing(plural: str, records: Sequence[Json]) -> Json:
    return {plural: records, "total": len(records)}


def edit(record: Json, **values: Any) -> Json:
    record.update({name: value for name, value in values.items() if value is not None})
    return record


def logged(visit: Visit, table: str, **values: Any) -> Json:
    """A write that checks nothing and that no read shows."""
    visit.records(table).append(entry := values | {"timestamp": stamp(visit.now)})
    return entry
