"""An episode as one snapshot and the steps since, each as small as what happened in it."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import TYPE_CHECKING, Any, Self

from mockcorp.episodes.audit import AuditEntry, Event, history
from mockcorp.episodes.snapshot import Snapshot

if TYPE_CHECKING:
    from mockcorp.timeline.cues import Cue


@dataclass(frozen=True)
class Step:
    """The rows follow from the changes of its calls and events."""

    now: datetime
    audit: list[AuditEntry]
    events: list[Event]
    numbers: dict[str, int]
    remembered: dict[str, list[Any]]
    faults: dict[str, Any]
    """Like `numbers` and `remembered`, only the entries that are new or differ."""
    cues: tuple["Cue", ...] | None
    """None if they are as they were."""

    def to_dict(self) -> dict[str, Any]:
        parts = {
            "now": self.now.isoformat(),
            "audit": [entry.to_dict() for entry in self.audit],
            "events": [event.to_dict() for event in self.events],
            "numbers": self.numbers,
            "remembered": self.remembered,
            "faults": self.faults,
        }
        if self.cues is None:
            return parts
        return parts | {"scheduled": [cue.model_dump(mode="json") for cue in self.cues]}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        from mockcorp.timeline.cues import stored_cues

        return cls(
            now=datetime.fromisoformat(data["now"]),
            audit=[*map(AuditEntry.from_dict, data["audit"])],
            events=[*map(Event.from_dict, data["events"])],
            numbers=data["numbers"],
            remembered=data["remembered"],
            faults=data["faults"],
            cues=stored_cues(data["scheduled"]) if "scheduled" in data else None,
        )


class Trail:
    """Where a snapshot and the steps that followed it lead."""

    def __init__(self, start: Snapshot) -> None:
        self._start, self.now, self.cues = start, start.now, start.cues
        self.audit, self.events = list(start.audit), list(start.events)
        self.numbers, self.faults = dict(start.numbers), dict(start.faults)
        self.remembered = dict(start.remembered)

    def follow(self, step: Step) -> None:
        self.now, self.cues = step.now, self.cues if step.cues is None else step.cues
        self.audit += step.audit
        self.events += step.events
        self.numbers |= step.numbers
        self.remembered |= step.remembered
        self.faults |= step.faults

    def snapshot(self) -> Snapshot:
        start = self._start
        since = history(self.audit[len(start.audit) :], self.events[len(start.events) :])
        latest = {(c.table, c.key): c.after for happening in since for c in happening.changes}
        overlay = start.overlay | latest
        for address, row in latest.items():
            if row == start.world.row(*address):
                del overlay[address]
        return replace(
            start,
            now=self.now,
            overlay=overlay,
            numbers=dict(self.numbers),
            audit=tuple(self.audit),
            events=tuple(self.events),
            remembered=dict(self.remembered),
            faults=dict(self.faults),
            cues=self.cues,
        )
