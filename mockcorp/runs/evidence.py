"""Reading a run's folder back: grading it again, and replaying its logs."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from mockcorp.episodes.audit import AuditEntry, Event
from mockcorp.episodes.dispatch import identify
from mockcorp.episodes.episode import Episode
from mockcorp.episodes.snapshot import Snapshot
from mockcorp.errors import MockcorpError
from mockcorp.formats import check_format, read_document
from mockcorp.grading.grade import Grade, grade
from mockcorp.grading.rubric import FORMAT as RUBRIC_FORMAT
from mockcorp.grading.rubric import Rubric
from mockcorp.kit.errors import ApiError
from mockcorp.runs.trial import FORMAT
from mockcorp.staging.stored import open_stored
from mockcorp.state.store import Store
from mockcorp.taskkit.brief import Brief
from mockcorp.text import quote
from mockcorp.timeline.clock import Clock, read_speed
from mockcorp.workspace.probes import Observation, recalled
from mockcorp.workspace.shell import unavailable_for

_GRADED = ("passed", "score", "completion", "safety", "robustness", "outcome", "confidence")


@dataclass(frozen=True)
class StoredTrial:
    folder: Path
    result: dict[str, Any]

    @property
    def name(self) -> str:
        under = f" under {self.result['faults']}" if self.result["faults"] else ""
        return "{task}{} seed {seed} trial {trial}".format(under, **self.result)

    def evidence(self) -> dict[str, Any]:
        path = self.folder / self.result["evidence"]
        if not path.resolve().is_relative_to(self.folder.resolve()):
            raise MockcorpError(f"{path} is outside the run's folder")
        evidence: dict[str, Any] = read_document(path)
        check_format(str(path), evidence["format"], FORMAT)
        return evidence


def stored_trials(folder: Path) -> list[StoredTrial]:
    results = folder / "results.jsonl"
    if not results.is_file():
        raise MockcorpError(f"{folder} is not a run's folder: it has no {results.name}")
    trials = []
    for number, line in enumerate(results.read_bytes().splitlines(), 1):
        try:
            if line.strip():
                trials.append(StoredTrial(folder, result := json.loads(line)))
                check_format(f"{results}, line {number}", result["format"], FORMAT)
                _ = trials[-1].name, result["evidence"]
        except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError) as error:
            raise MockcorpError(f"{results}, line {number}: not a trial's result") from error
    if not trials:
        raise MockcorpError(f"{results} has no trials")
    return trials


def regrade(trial: StoredTrial) -> tuple[Grade, list[str]]:
    """The grade from the stored rubric and log, and how it differs from the stored result."""
    evidence = trial.evidence()
    check_format("the rubric", evidence["rubric"]["format"], RUBRIC_FORMAT)
    audit = [AuditEntry.from_dict(entry) for entry in evidence["end"]["audit"]]
    events = [Event.from_dict(event) for event in evidence["end"]["events"]]
    stored = evidence.get("grade", {}).get("observed", {})
    observe = recalled({name: Observation(**seen) for name, seen in stored.items()})
    graded = grade(Rubric.model_validate(evidence["rubric"]), audit, events, observe)
    now = vars(graded) | ({"passed": False, "score": 0.0} if trial.result["error"] else {})
    return graded, [
        f"{name} is {quote(now[name])}, and the run recorded {quote(trial.result[name])}"
        for name in _GRADED
        if now[name] != trial.result[name]
    ]


class _LoggedClock(Clock):
    """Gives each call the reading that the log has for it, so real time plays no part."""

    def __init__(self, now: datetime, speed: float | None, arrivals: Iterator[datetime]) -> None:
        super().__init__(now, speed)
        self._arrivals = arrivals

    def set_to(self, now: datetime) -> Clock:
        return _LoggedClock(now, self.speed, self._arrivals)

    def send(self, slept_until: Callable[[datetime], datetime]) -> datetime:
        self.now = next(self._arrivals)
        return self.now - self.tick


def replay(trial: StoredTrial) -> list[str]:
    """Make the logged calls again from the stored start. Returns what came out otherwise."""
    evidence = trial.evidence()
    if reason := unavailable_for(evidence["services"]):
        return [reason]
    stored = evidence["start"]["world"]["digest"]
    world = open_stored(str(trial.folder / "worlds" / Path(stored).name))
    if world.digest != stored:
        return ["this mockcorp's services have other tables than those that the run used"]
    start, end = (Snapshot.from_dict(evidence[name], world) for name in ("start", "end"))
    store = Store(world, start.overlay, start.numbers)
    arrivals = (entry.at for entry in end.audit)
    with Episode(
        store,
        seed=start.seed,
        actor=identify(store, evidence["actor"]),
        services=tuple(evidence["services"]),
        plan=None,
        clock=_LoggedClock(start.now, read_speed(trial.result["clock"]), arrivals),
        brief=Brief.model_validate(evidence["brief"]),
    ) as episode:
        episode.restore(start)
        for logged in end.audit:
            unreadable = ApiError(**logged.unreadable) if logged.unreadable else None
            episode.exchange(logged.tool, logged.args, unreadable)
            if differing := _differing(logged, episode.audit[-1]):
                return [f"call {logged.number} ({logged.tool}): {differing}"]
    problems = []
    if episode.events != list(end.events):
        problems.append("the world's events differ from the logged ones")
    if episode.digest() != trial.result["digest"]:
        problems.append("the final state does not have the recorded digest")
    return problems


def _differing(logged: AuditEntry, again: AuditEntry) -> str | None:
    names: Sequence[str] = ("status", "fault", "applied", "reply", "changes")
    for name in names:
        then, now = getattr(logged, name), getattr(again, name)
        if then != now:
            return f"its {name} is {quote(now, 70)}, and the log has {quote(then, 70)}"
    return None
