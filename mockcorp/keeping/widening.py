"""Carrying an episode's rows over to a mockcorp whose tables have gained columns."""

from dataclasses import replace
from typing import TypeVar

from mockcorp.episodes.audit import AuditEntry, Event
from mockcorp.episodes.snapshot import Snapshot
from mockcorp.staging.stored import with_defaults
from mockcorp.state.tables import Row
from mockcorp.state.world import World

H = TypeVar("H", AuditEntry, Event)


def widened(snapshot: Snapshot, world: World) -> Snapshot:
    """The snapshot on `world`, which is what `fitted` made of its own."""
    if world is snapshot.world:
        return snapshot
    return replace(
        snapshot,
        world=world,
        overlay={address: _row(address[0], row) for address, row in snapshot.overlay.items()},
        audit=tuple(map(_happening, snapshot.audit)),
        events=tuple(map(_happening, snapshot.events)),
    )


def _row(table: str, row: Row | None) -> Row | None:
    return row and with_defaults(table, row)


def _happening(happening: H) -> H:
    changes = (
        replace(c, before=_row(c.table, c.before), after=_row(c.table, c.after))
        for c in happening.changes
    )
    return replace(happening, changes=tuple(changes))
