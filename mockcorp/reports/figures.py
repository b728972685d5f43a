"""One agent's trials, and the figures that are worked out from them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any

from mockcorp.reports.results import Instance, Result, grouped

NO_VERDICT = "give --threshold, such as 0.8, to say which scores pass"


@dataclass
class Figures:
    results: list[Result]
    values: dict[str, Any] = field(default_factory=dict)
    missing: dict[str, str] = field(default_factory=dict)
    """What to run, for each figure that is null."""
    notes: list[str] = field(default_factory=list)

    @cached_property
    def judged(self) -> bool:
        return all(result.passed is not None for result in self.results)

    @cached_property
    def instances(self) -> dict[Instance, list[Result]]:
        return grouped(self.results, attrgetter("instance"))

    @cached_property
    def tasks(self) -> dict[str, list[Result]]:
        return grouped(self.results, attrgetter("task"))

    def lack(self, remedy: str, *names: str) -> None:
        """A dotted name is a part of a figure, whose null the caller puts in place."""
        for name in names:
            self.missing[name] = remedy
            if "." not in name:
                self.values[name] = None


def dotted(value: Any, name: str = "") -> Iterator[tuple[str, float | None]]:
    """Each number or null in some figures, under the name that the gate and the CSV use."""
    if isinstance(value, dict):
        for key, part in value.items():
            if not name and key in ("missing", "notes"):
                continue
            if key in ("ci", "pass_rate_ci") and not isinstance(part, dict):
                part = dict(zip(("low", "high"), part or (None, None), strict=True))
            yield from dotted(part, f"{name}.{key}" if name else key)
    elif not isinstance(value, str | list):
        yield name, value
