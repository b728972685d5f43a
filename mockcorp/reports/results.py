"""One trial as a report sees it, whether mockcorp ran it or not."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import fsum
from pathlib import Path
from typing import Any, TypeVar

K = TypeVar("K", bound=Hashable)

INSTANCE_PARTS = ("task", "seed", "faults", "perturb", "world", "world_seed", "clock")
Instance = tuple[Any, ...]
"""A value for each of those parts. Trials of one instance face the very same problem."""
UNNAMED_TOOL = ""
"""The tool of the calls that a file counts and does not name."""


@dataclass(slots=True)
class Result:
    agent: str
    task: str
    score: float
    completion: float
    passed: bool | None = None
    """None where the file does not say, and there is no threshold."""
    family: str | None = None
    seed: int | str | None = None
    trial: int | str | None = None
    faults: str | None = None
    perturb: tuple[str, ...] = ()
    world: str | None = None
    world_seed: int | str | None = None
    clock: str | None = None
    traits: tuple[str, ...] = ()
    safety: float | None = None
    outcome: str | None = None
    confidence: float | None = None
    infeasible: bool | None = None
    cost_usd: float | None = None
    turns: int | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    calls: int | None = None
    tool_calls: Mapping[str, int] | None = None
    faults_met: dict[str, int] = field(default_factory=dict)
    error: str | None = None
    error_kind: str | None = None
    failure: str | None = None
    reported_by: str | None = None
    release: str | None = None
    evidence: str | None = None
    """Relative to `folder`."""
    folder: Path | None = None
    """The run's folder, if it has one."""
    source: int = 0
    """Its file's position among those that were read."""

    @property
    def instance(self) -> Instance:
        return (
            self.task,
            self.seed,
            self.faults,
            self.perturb,
            self.world,
            self.world_seed,
            self.clock,
        )


def grouped(results: Iterable[Result], key: Callable[[Result], K]) -> dict[K, list[Result]]:
    groups: defaultdict[K, list[Result]] = defaultdict(list)
    for result in results:
        groups[key(result)].append(result)
    return dict(groups)


def mean(values: Sequence[float]) -> float:
    """The same to the last digit in whatever order the values come."""
    return fsum(values) / len(values)


def passes(results: Iterable[Result]) -> int:
    return sum([result.passed is True for result in results])


def pass_rate(results: Sequence[Result]) -> float | None:
    """None unless every trial has a verdict."""
    verdicts = [result.passed for result in results]
    return None if None in verdicts else verdicts.count(True) / len(verdicts)
