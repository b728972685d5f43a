"""One private copy of a world: its state, its grade, and the ways to steer it from outside."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any, Self

from mockcorp.episodes import dispatch
from mockcorp.episodes.audit import AuditEntry, Event
from mockcorp.episodes.calls import CallPath
from mockcorp.episodes.progress import Progress
from mockcorp.episodes.snapshot import Snapshot, diff
from mockcorp.episodes.steps import Step, Trail
from mockcorp.episodes.warmth import warmth
from mockcorp.errors import MockcorpError
from mockcorp.faults.injector import Injector
from mockcorp.faults.plan import Faults, Plan, load_plan
from mockcorp.kit.actor import Actor
from mockcorp.state.changes import Change
from mockcorp.state.store import Store, state_digest
from mockcorp.state.tables import LOOSE, Row
from mockcorp.state.world import World
from mockcorp.timeline.clock import Clock
from mockcorp.timeline.running import Timeline

if TYPE_CHECKING:
    from mockcorp.grading.grade import Grade
    from mockcorp.staging.planter import Planter
    from mockcorp.taskkit.brief import Brief
    from mockcorp.taskkit.instance import Instance
    from mockcorp.timeline.cues import Cue


class Episode(CallPath):
    """Open one with `mockcorp.episode`. Only `prompt`, `tools` and `call` are for the agent."""

    def __init__(
        self,
        store: Store,
        *,
        seed: int,
        actor: Actor,
        services: tuple[str, ...],
        plan: Plan | None,
        clock: Clock,
        brief: "Brief | None" = None,
        instance: "Instance | None" = None,
    ) -> None:
        self.seed, self.actor, self.services = seed, actor, services
        self.brief, self.instance = brief, instance
        self.progress = Progress(brief, clock.now, ())
        self._store, self._clock, self._audit, self._remembered = store, clock, [], {}
        self._timeline = Timeline(store, self._timed, instance.cues if instance else (), ())
        self._injector = Injector(plan, seed, clock.now)
        self.lock, self._closed = threading.RLock(), False
        self.on_change = None
        self.rewinds = 0
        """How often it was reset or restored, after which its log is another one."""
        self.baseline = self.snapshot()
        """The state that `diff` compares with and `reset` returns to."""
        self._changed()

    @property
    def world(self) -> World:
        return self._store.world

    @property
    def has_task(self) -> bool:
        return self.instance is not None

    @property
    def audit(self) -> list[AuditEntry]:
        return list(self._audit)

    @property
    def events(self) -> list[Event]:
        """What colleagues and the services' timers have done."""
        return list(self._timeline.events)

    @property
    def scheduled(self) -> list["Cue"]:
        """What colleagues have yet to do."""
        return list(self._timeline.cues)

    @property
    def faults(self) -> Plan | None:
        return self._injector.plan

    @property
    def clock(self) -> str:
        """`virtual`, `real`, or how many times faster than real time it runs."""
        speed = self._clock.speed
        return "virtual" if speed is None else "real" if speed == 1 else f"{speed:.15g}"

    @property
    def part(self) -> int:
        return self.progress.part

    @property
    def outcome(self) -> str | None:
        """What `task_finish` was told at the end of the last part, or None before then."""
        return self.progress.outcome

    @property
    def awaits_conversation(self) -> bool:
        """Whether a fresh part is due, and nobody has called `task_get` for it yet."""
        return self.progress.awaits_conversation

    def advance(self, seconds: float) -> None:
        """Move the clock forward, and let happen what comes due."""
        with self.lock:
            self._require_open()
            self._clock.read()
            self._clock.skip_to(self._let_happen(self._clock.after(seconds)))
            self._changed()

    def set_faults(self, faults: Faults) -> None:
        """Switch to another plan, which `reset` keeps. Attempts and seconds count from here."""
        with self.lock:
            plan = self.read_plan(faults)
            self._injector = Injector(plan, self.seed, self._clock.read())
            anew = Injector(plan, self.seed, self.baseline.now)
            self.baseline = replace(self.baseline, faults=anew.to_dict())
            self._changed()

    def schedule(self, events: Sequence[Mapping[str, Any]]) -> list["Cue"]:
        """Give colleagues things to do, all of them or none. `reset` keeps them."""
        from mockcorp.timeline.cues import read_cues

        with self.lock:
            self._require_open()
            names = [cue.name or "" for cue in self.baseline.cues]
            now = self._clock.read().replace(microsecond=0)
            cues = read_cues(events, self._store, now, names)
            for position, cue in enumerate(cues):
                if cue.after and cue.after.is_spent(self._audit, self._timeline.events):
                    raise MockcorpError(f"events[{position}]: {cue.after} is past already")
            self._timeline.cues += cues
            self.baseline = replace(self.baseline, cues=(*self.baseline.cues, *cues))
            self._let_happen(self._clock.now)
            self._changed()
            return cues

    def rows(self, table: str, /, **equal: Any) -> list[Row]:
        """A table's rows in id order, or those with the given values."""
        with self.lock:
            found = self._store.rows(table, **equal)
            warmth.note(self, self._store.copied_bytes)
            return found

    def plant(self, rows: Mapping[str, list[dict[str, Any]]]) -> dict[str, list[Row]]:
        """Add rows, by table, to the present state and the baseline alike: no diff shows them."""
        from mockcorp.staging.given_rows import plant_rows

        with self.staging() as stage:
            return plant_rows(stage, rows)

    @contextmanager
    def staging(self) -> Iterator["Planter"]:
        """A stage for factories. What they plant joins the baseline too: no diff shows it."""
        from mockcorp.staging.planter import planting

        with self.lock:
            self._require_open()
            # Each stage draws afresh, or two alike calls of a factory would give the same row.
            seed = f"planted/{self.seed}/{len(self.baseline.overlay)}"
            with planting(self._store, seed, self.baseline.row) as stage:
                yield stage
            self.baseline = self.baseline.with_planted(stage.planted, self._store.numbers)
            self._timeline.timers.notice(stage.planted)
            self.actor = dispatch.identify(self._store, self.actor.id)
            if stage.scheduled:
                self.schedule(stage.scheduled)
            self._changed()

    def diff(self) -> list[Change]:
        """The net changes since the episode began."""
        return diff(self.baseline, self.snapshot())

    def digest(self) -> str:
        """A hash of every row of every service. The clock and the log are not in it."""
        with self.lock:
            return state_digest(self.world, self._store.overlay)

    def grade(self) -> "Grade":
        from mockcorp.grading.grade import grade
        from mockcorp.workspace.probes import observer

        if self.instance is None:
            raise MockcorpError("a sandbox has no task to grade; see its diff instead")
        with self.lock:
            audit, events, observe = self.audit, self.events, observer(self.baseline.overlay)
        return grade(self.instance.rubric, audit, events, observe)

    def snapshot(self) -> Snapshot:
        with self.lock:
            return Snapshot(
                world=self.world,
                task=self.brief.task if self.brief else None,
                seed=self.seed,
                now=self._clock.now,
                overlay=dict(self._store.overlay),
                numbers=dict(self._store.numbers),
                audit=tuple(self._audit),
                remembered=dict(self._remembered),
                faults=self._injector.to_dict(),
                events=tuple(self._timeline.events),
                cues=tuple(self._timeline.cues),
            )

    def restore(self, snapshot: Snapshot) -> None:
        """Go to a snapshot: its rows, its clock, its log, its faults and what was planted."""
        ours = (self.baseline.task, self.brief and self.seed, self.world.digest)
        if (snapshot.task, self.brief and snapshot.seed, snapshot.world.digest) != ours:
            raise MockcorpError("the snapshot is of another task, seed or world than this episode")
        with self.lock:
            self._require_open()
            self._store.close()
            self._adopt(snapshot)
            self.rewinds += 1
            # The snapshot may be from before a planting, or from an episode with other ones.
            if (planted := snapshot.at_start()) != self.baseline.overlay:
                numbered = [(name, key) for name, key in planted if name not in LOOSE]
                numbers = {name: self.world.tables[name].last_number for name, _ in numbered}
                for name, key in numbered:
                    numbers[name] = max(numbers[name], int(key.partition("-")[2]))
                self.baseline = replace(self.baseline, overlay=planted, numbers=numbers)
            self._changed()

    def step_after(self, trail: Trail) -> Step:
        """What has happened since, given no restoring and no change of the baseline."""
        cues, faults = tuple(self._timeline.cues), self._injector.to_dict()
        newest = islice(reversed(self._remembered), len(self._remembered) - len(trail.remembered))
        return Step(
            now=self._clock.now,
            audit=self._audit[len(trail.audit) :],
            events=self._timeline.events[len(trail.events) :],
            numbers=dict(self._store.numbers.items() - trail.numbers.items()),
            remembered={key: self._remembered[key] for key in reversed(list(newest))},
            faults={name: part for name, part in faults.items() if part != trail.faults.get(name)},
            cues=None if cues == trail.cues else cues,
        )

    def resume(self, baseline: Snapshot, now: Snapshot, rewinds: int) -> None:
        """Become the episode that was saved with these."""
        with self.lock:
            self._store.close()
            self._adopt(now)
            self.baseline, self.rewinds = baseline, rewinds

    def reset(self) -> None:
        self.restore(self.baseline)

    def fork(self) -> Self:
        """An independent copy from here on."""
        with self.lock:
            twin = copy(self)
            twin.lock, twin._closed, twin.on_change = threading.RLock(), False, None
            twin._adopt(self.snapshot())
            return twin

    def _adopt(self, snapshot: Snapshot) -> None:
        self._store = Store(self.world, snapshot.overlay, snapshot.numbers)
        self._clock, self._audit = self._clock.set_to(snapshot.now), list(snapshot.audit)
        self._timeline = Timeline(self._store, self._timed, snapshot.cues, snapshot.events)
        self.progress = Progress(self.brief, self.world.now, snapshot.audit)
        self._remembered = dict(snapshot.remembered)
        self._injector = Injector.from_dict(snapshot.faults)
        self._refresh_actor()
        warmth.note(self, self._store.copied_bytes)

    @property
    def _timed(self) -> tuple[str, ...]:
        """The services whose timers run."""
        return self.services

    def read_plan(self, faults: Faults, *, files: bool = True) -> Plan | None:
        """A plan whose every rule could fire here."""
        return load_plan(faults, files=files)

    def close(self) -> None:
        """Free the episode's databases. It takes no more calls, but can still be graded."""
        with self.lock:
            self._closed = True
            self._store.close()
            warmth.note(self, 0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
