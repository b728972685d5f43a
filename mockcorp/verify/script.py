"""The solution's writes as a script, to be replayed with one thing changed."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from mockcorp.episodes.audit import COMMAND, FINISH, AuditEntry
from mockcorp.episodes.episode import Episode
from mockcorp.episodes.request import INCIDENTAL
from mockcorp.episodes.snapshot import Snapshot
from mockcorp.grading.collateral import causes
from mockcorp.grading.expect import ID
from mockcorp.grading.grade import Grade, grade
from mockcorp.grading.rows import Pairing
from mockcorp.grading.rubric import Timed
from mockcorp.kit.actor import Actor
from mockcorp.registry import WORKSPACE
from mockcorp.state.changes import Change
from mockcorp.state.tables import FILES
from mockcorp.taskkit.instance import Instance
from mockcorp.workspace.files import tree_of
from mockcorp.workspace.probes import Edits, observer


def is_on_files(tool: str) -> bool:
    return tool.startswith(f"{WORKSPACE}_")


@dataclass(frozen=True, eq=False)
class Step:
    tool: str
    args: dict[str, Any]
    origin: AuditEntry | None = None
    """The solution's call that this stands for."""
    actor: Actor | None = None

    @property
    def number(self) -> int:
        return self.origin.number if self.origin else 0

    @property
    def on_files(self) -> bool:
        return is_on_files(self.tool)

    def but(self, **changes: Any) -> Self:
        return replace(self, args=self.args | changes)


@dataclass(frozen=True)
class Replay:
    grade: Grade
    entries: dict[Step, AuditEntry]
    happened: set[str]


class Script:
    """Where time matters to a task, the solution's reads and waits are replayed in their places."""

    def __init__(self, start: Episode, instance: Instance, solved: Episode) -> None:
        audit = solved.audit
        self.start, self.instance = start, instance
        self.pairing = Pairing(instance.rubric, audit, solved.events, solved.grade().way)
        self.rubric = self.pairing.rubric
        self.reads = [entry for entry in audit if entry.ok and not entry.writes]
        self.steps = [
            Step(e.tool, {n: v for n, v in e.understood.items() if n not in INCIDENTAL}, e)
            for e in audit
            if e.writes and e.applied
        ]
        on_records = (s for s in self.steps if s.tool != FINISH and not s.on_files)
        self.writes = [step for step in on_records if not self._is_memo(step)]
        """The steps that the grade must depend on. Files are varied by state, not by step."""
        self._solved = solved.snapshot()
        self._observe = observer(start.baseline.overlay)
        self.finishes = [step for step in self.steps if step.tool == FINISH]
        self.finish = self.finishes[-1]
        self.timed = bool(
            instance.cues
            or len(self.finishes) > 1
            or any(entry.tool == "task_wait" for entry in audit)
            or any(isinstance(e, Timed) for e in instance.rubric.expectations)
        )
        self._before: list[Snapshot] = []
        with start.fork() as episode:
            pending = deque(self.reads if self.timed else ())
            for step in self.steps:
                _read_up_to(episode, step, pending, {})
                self._before.append(episode.snapshot())
                episode.call(step.tool, step.args)

    def _is_memo(self, step: Step) -> bool:
        """A private note for a later part, which an agent with its own memory need not make."""
        if step.origin is None or step.origin.part == self.rubric.parts:
            return False
        made = [change for change, _ in causes(self.rubric, step.origin)]
        return bool(made) and all(
            self.rubric.traits(c.table).private and not self.pairing.expectation((c.table, c.key))
            for c in made
        )

    def swap(self, old: Step, *new: Step) -> list[Step]:
        position = self.steps.index(old)
        return [*self.steps[:position], *new, *self.steps[position + 1 :]]

    def try_instead(self, old: Step, new: Step) -> AuditEntry:
        """What `new` would do at the point where the solution takes `old`."""
        with self._resume(self.steps.index(old)) as episode:
            return _take(episode, new, {})

    def replay(self, steps: Sequence[Step], *, reads: bool = True) -> Replay:
        """Run the steps and grade them, with credit for the solution's reads unless told not to."""
        shared, last = 0, min(len(steps), len(self.steps) - 1)
        while shared < last and steps[shared] is self.steps[shared]:
            shared += 1
        reached = self.steps[shared].number
        pending = deque(read for read in self.reads if self.timed and read.number > reached)
        new_ids: dict[str, str] = {}
        entries = {}
        with self._resume(shared) as episode:
            for step in steps[shared:]:
                _read_up_to(episode, step, pending, new_ids)
                entries[step] = _take(episode, step, new_ids)
        audit = [*(() if self.timed else self.reads), *episode.audit]
        seen = audit if reads else [entry for entry in audit if entry.writes]
        happened = {event.name for event in episode.events if event.ok}
        graded = grade(self.instance.rubric, seen, episode.events, self._observe)
        return Replay(graded, entries, happened)

    def grade_with(self, further: Sequence[Edits]) -> Grade:
        """The solution's grade, had it gone on to change files in these ways, a call each."""
        audit, tree = list(self._solved.audit), dict[str, Any](tree_of(self._solved.overlay))
        for edits in further:
            changes = tuple(Change(FILES, path, tree.get(path), row) for path, row in edits.items())
            audit.append(replace(audit[-1], number=len(audit) + 1, tool=COMMAND, changes=changes))
            tree |= edits
        return grade(self.instance.rubric, audit, self._solved.events, self._observe)

    def _resume(self, position: int) -> Episode:
        episode = self.start.fork()
        episode.restore(self._before[position])
        return episode


def _read_up_to(
    episode: Episode, step: Step, pending: deque[AuditEntry], new_ids: dict[str, str]
) -> None:
    while pending and pending[0].number < step.number:
        read = pending.popleft()
        episode.call(read.tool, _renamed(read.understood, new_ids))


def _take(episode: Episode, step: Step, new_ids: dict[str, str]) -> AuditEntry:
    own = episode.actor
    episode.actor = step.actor or own
    episode.call(step.tool, _renamed(step.args, new_ids))
    episode.actor = own if step.actor else episode.actor
    entry = episode.audit[-1]
    # In another order, new rows get other ids, and later steps must follow them.
    for table in {change.table for change in step.origin.changes} if step.origin else ():
        then, now = (
            [c.key for c in made.changes if c.table == table and c.kind == "added"]
            for made in (step.origin or entry, entry)
        )
        new_ids.update(zip(then, now, strict=False))
    return entry


def _renamed(value: Any, new_ids: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {name: _renamed(item, new_ids) for name, item in value.items()}
    if isinstance(value, list):
        return [_renamed(item, new_ids) for item in value]
    return (
        ID.sub(lambda old: new_ids.get(old[0], old[0]), value) if isinstance(value, str) else value
    )
