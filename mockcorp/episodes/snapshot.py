"""An episode at one moment, and the difference between two such moments."""

import json
import os
import tempfile
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from mockcorp.episodes.audit import AuditEntry, Event, Happening, history
from mockcorp.errors import MockcorpError
from mockcorp.formats import check_format
from mockcorp.state.changes import Author, Change
from mockcorp.state.store import Address, Overlay, Store, address_order, state_digest
from mockcorp.state.tables import LOOSE, Row, copy_row
from mockcorp.state.world import World

if TYPE_CHECKING:
    from mockcorp.timeline.cues import Cue

FORMAT = 1
_STATE = "snapshot.json"


@dataclass(frozen=True)
class Snapshot:
    world: World = field(repr=False)
    task: str | None
    seed: int
    now: datetime
    overlay: Overlay = field(repr=False)
    numbers: dict[str, int] = field(repr=False)
    audit: tuple[AuditEntry, ...] = field(repr=False)
    remembered: dict[str, list[Any]] = field(repr=False)
    """By idempotency key: the request, and the status and body that it got."""
    faults: dict[str, Any] = field(repr=False)
    events: tuple[Event, ...] = field(repr=False)
    cues: tuple["Cue", ...] = field(repr=False)
    """What colleagues have yet to do."""

    def digest(self) -> str:
        return state_digest(self.world, self.overlay)

    def rows(self, table: str, /, **equal: Any) -> list[Row]:
        store = Store(self.world, self.overlay)
        try:
            return store.rows(table, **equal)
        finally:
            store.close()

    def row(self, address: Address) -> Row | None:
        return self.overlay[address] if address in self.overlay else self.world.row(*address)

    def at_start(self) -> Overlay:
        """The rows with all that calls and events did undone, and so with only what was planted."""
        overlay = dict(self.overlay)
        for happening in reversed(history(self.audit, self.events)):
            for change in reversed(happening.changes):
                overlay[address := (change.table, change.key)] = change.before
                if change.before == self.world.row(*address):
                    del overlay[address]
        return overlay

    def with_planted(self, planted: Sequence[Change], numbers: Mapping[str, int]) -> Self:
        """This state with the same planting done to it, and nothing else that happened since."""
        overlay = dict(self.overlay)
        for change in planted:
            address = (change.table, change.key)
            row, ours = copy_row(change.after), self.row(address)
            if change.before and row:
                moved = {name: value for name, value in row.items() if value != change.before[name]}
                row = ours and ours | moved
            overlay[address] = row
            if row == self.world.row(*address):
                del overlay[address]
        numbered = (c for c in planted if c.kind == "added" and c.table not in LOOSE)
        used = {change.table: numbers[change.table] for change in numbered}
        return replace(self, overlay=overlay, numbers=self.numbers | used)

    def to_dict(self) -> dict[str, Any]:
        """Everything but the world itself: `rows` are those that differ from it."""
        return {
            "format": FORMAT,
            "world": {
                "name": self.world.name,
                "seed": self.world.seed,
                "digest": self.world.digest,
            },
            "task": self.task,
            "seed": self.seed,
            "now": self.now.isoformat().replace("+00:00", "Z"),
            "digest": self.digest(),
            "rows": [
                {"table": table, "key": key, "row": copy_row(self.overlay[table, key])}
                for table, key in sorted(self.overlay, key=address_order)
            ],
            "numbers": dict(sorted(self.numbers.items())),
            "audit": [entry.to_dict() for entry in self.audit],
            "events": [event.to_dict() for event in self.events],
            "scheduled": [cue.model_dump(mode="json") for cue in self.cues],
            "remembered": deepcopy(self.remembered),
            "faults": deepcopy(self.faults),
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any], world: World) -> Self:
        from mockcorp.timeline.cues import stored_cues

        check_format("the snapshot", data["format"], FORMAT)
        snapshot = cls(
            world=world,
            task=data["task"],
            seed=data["seed"],
            now=datetime.fromisoformat(data["now"]),
            overlay={(item["table"], item["key"]): item["row"] for item in data["rows"]},
            numbers=data["numbers"],
            audit=tuple(map(AuditEntry.from_dict, data["audit"])),
            remembered=data["remembered"],
            faults=data["faults"],
            events=tuple(map(Event.from_dict, data["events"])),
            cues=stored_cues(data["scheduled"]),
        )
        if snapshot.digest() != data["digest"]:
            raise MockcorpError("the snapshot's rows do not match its digest")
        return snapshot

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one zip file that holds the world too, so it outlives the cache and the seeds."""
        target = Path(path)
        files = [(_STATE, json.dumps(self.to_dict()).encode()), *self.world.files()]
        try:
            with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
                ready = Path(scratch, "snapshot")
                with zipfile.ZipFile(ready, "w") as archive:
                    for name, content in files:
                        archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
                ready.replace(target)
        except OSError as error:
            raise MockcorpError(f"cannot write {target}: {error.strerror}") from error

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        try:
            with zipfile.ZipFile(path) as archive:
                return cls.from_dict(
                    json.loads(archive.read(_STATE)), World.from_files(archive.read)
                )
        except (OSError, zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError) as error:
            raise MockcorpError(f"cannot load the snapshot {path}: {error}") from error


def diff(before: Snapshot, after: Snapshot) -> list[Change]:
    """The net changes from one snapshot to another of the same world, by table and id."""
    if before.world.digest != after.world.digest:
        raise MockcorpError("these snapshots are of different worlds")
    authors: dict[Address, Author] = {}
    direct: set[Address] = set()
    # A row that both touched is the agent's to answer for.
    happenings: list[Happening] = [*before.events, *after.events]
    for happening in (*happenings, *before.audit, *after.audit):
        for change in happening.changes:
            authors[change.table, change.key] = change.by
            if not change.derived:
                direct.add((change.table, change.key))
    changes = []
    for address in sorted(before.overlay.keys() | after.overlay.keys(), key=address_order):
        old, new = before.row(address), after.row(address)
        if old != new:
            by, derived = (
                authors.get(address, "world"),
                address in authors and address not in direct,
            )
            changes.append(Change(*address, copy_row(old), copy_row(new), by, derived))
    return changes
