"""Checking a snapshot that came over the wire, where anyone may have edited it."""

import sqlite3
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AwareDatetime, Field, Json, StrictBool, StrictInt, StrictStr

from mockcorp import registry
from mockcorp.episodes.dispatch import identify
from mockcorp.episodes.episode import Episode
from mockcorp.episodes.snapshot import FORMAT, Snapshot
from mockcorp.errors import MockcorpError
from mockcorp.formats import Document, parse
from mockcorp.state.store import Store
from mockcorp.state.tables import LOOSE
from mockcorp.text import quote

Moment = Annotated[
    AwareDatetime, Field(ge=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(2300, 1, 1, tzinfo=UTC))
]
Count = Annotated[StrictInt, Field(ge=0, le=2**53)]
Object = dict[str, Any]


class _Part(Document, extra="ignore"):
    pass


class _Change(_Part):
    table: StrictStr
    key: StrictStr
    before: Object | None
    after: Object | None
    by: StrictStr
    derived: StrictBool


class _Call(_Part):
    number: Count
    at: Moment
    tool: StrictStr
    args: Object
    understood: Object
    status: Count
    fault: StrictStr | None
    part: Count = 1
    changes: list[_Change]


class _Event(_Part):
    after_call: Count
    at: Moment
    actor: StrictStr
    name: StrictStr
    notice: StrictStr | None = None
    changes: list[_Change]


class _Faults(_Part):
    plan: Object | None
    start: Moment
    attempts: dict[str, Count]
    holds: dict[str, tuple[Annotated[Count, Field(le=2**31)], Moment]]
    full_at: dict[str, Moment]
    expired_by: Count | None


class _Shape(_Part):
    now: Moment
    numbers: dict[str, Count]
    audit: list[_Call]
    events: list[_Event]
    remembered: dict[str, list[Any]]
    faults: _Faults


class _Keys(_Part):
    remembered: dict[str, tuple[StrictStr, Count, Json[Object]]]


def _check_ids(snapshot: Snapshot) -> None:
    for name, table in snapshot.world.tables.items():
        numbers = (key.partition("-")[2] for of, key in snapshot.overlay if of == name)
        highest = max([table.last_number, *(int(n) for n in numbers if n.isdigit())])
        if snapshot.numbers.get(name, table.last_number) < highest:
            raise MockcorpError(f"the snapshot would give out an id of {name} a second time")
    store = Store(snapshot.world, snapshot.overlay)
    for cue in snapshot.cues:
        identify(store, cue.actor)
        if cue.tool and cue.tool not in registry.operations():
            raise MockcorpError(f"the snapshot has an event with no such tool as {quote(cue.tool)}")


def restorable(body: dict[str, Any], episode: Episode) -> Snapshot:
    """Tried on a fork first, so that a damaged snapshot leaves the episode as it was."""
    shape = parse(_Shape, body, "the body is not a snapshot", FORMAT)
    keyed = {key: kept for key, kept in shape.remembered.items() if "/" in key}
    parse(_Keys, {"remembered": keyed}, "the body is not a snapshot")
    try:
        if body["world"]["digest"] != episode.world.digest:
            raise MockcorpError("the snapshot is of another world than this episode")
        snapshot = Snapshot.from_dict(body, episode.world)
        if shape.faults.expired_by is not None:
            _ = body["faults"]["plan"]["rules"][shape.faults.expired_by]
        _check_ids(snapshot)
        with episode.fork() as trial:
            # The rows that its log began with must be sound too: `reset` goes back to them.
            for start in (snapshot, None):
                trial.restore(start or trial.baseline)
                for table in {table for table, _ in trial.snapshot().overlay} - set(LOOSE):
                    trial.rows(table, id="")
                trial.diff()
    except MockcorpError:
        raise
    except (
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        ArithmeticError,
        sqlite3.Error,
    ) as error:
        raise MockcorpError(f"the body is not a snapshot: {quote(repr(error))}") from None
    return snapshot
