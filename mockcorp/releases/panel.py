"""The pilot agents' results: who is abler than whom, and how well a task tells them apart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, groupby
from math import fsum, isfinite
from operator import attrgetter
from pathlib import Path

from mockcorp.counting import counted, some
from mockcorp.errors import MockcorpError
from mockcorp.reports.reading import read_all
from mockcorp.reports.results import Result, grouped, mean

Marks = Mapping[str, float]
"""By pilot: its pass rate, or its mean score where the results have no verdicts."""
NO_FAMILY = "(none)"


@dataclass(frozen=True)
class Item:
    """What can be selected: an instance, or a task on all its seeds."""

    task: str
    seed: int | None
    family: str
    marks: Marks


@dataclass(frozen=True)
class Order:
    means: Marks

    @cached_property
    def tiers(self) -> list[list[str]]:
        """The ablest first. Pilots that are level share a tier."""
        ranked = sorted(self.means, key=lambda pilot: (-self.means[pilot], pilot))
        return [list(tier) for _, tier in groupby(ranked, self.means.__getitem__)]

    def discrimination(self, marks: Marks) -> float:
        """Over all pairs of pilots, the mean lead of the abler. Of a level pair, either's lead."""
        total, above, leads = len(self.means), 0, []
        for tier in self.tiers:
            below = total - above - len(tier)
            leads += [(below - above) * marks[pilot] for pilot in tier]
            leads += [abs(marks[a] - marks[b]) for a, b in combinations(tier, 2)]
            above += len(tier)
        return fsum(leads) / (total * (total - 1) / 2)


def means_of(rows: Sequence[Marks]) -> dict[str, float]:
    """The ablest first. Rounded, so that equal means are equal whatever they are sums of."""
    means = {pilot: float(f"{mean([row[pilot] for row in rows]):.12g}") for pilot in rows[0]}
    return dict(sorted(means.items(), key=lambda item: (-item[1], item[0])))


class Panel:
    def __init__(self, paths: Sequence[Path], threshold: float | None, notes: list[str]) -> None:
        if threshold is not None and not isfinite(threshold):
            raise MockcorpError(f"--threshold {threshold}: give a number, such as 0.8")
        reading = read_all(paths, threshold)
        notes += reading.notes
        self.results = [r for r in reading.results if r.error_kind not in ("provider", "harness")]
        if lost := len(reading.results) - len(self.results):
            notes.append(f"Left out {counted(lost, 'trial')} that a provider or a worker failed.")
        self.pilots = sorted({result.agent for result in self.results})
        if len(self.pilots) < 2:
            raise MockcorpError(
                f"{some(paths)}: telling agents apart takes the results of two or more, "
                f"and there is {'only ' + self.pilots[0] if self.pilots else 'none'}"
            )
        self._by_verdict = all(result.passed is not None for result in self.results)
        if len(releases := sorted({r.release for r in self.results if r.release})) > 1:
            notes.append(f"The results mix releases, whose tasks may differ: {some(releases)}.")

    def marks(self, results: Sequence[Result]) -> dict[str, float]:
        """Of the pilots that have a trial among these."""
        by_pilot = grouped(results, attrgetter("agent"))
        return {
            pilot: mean([float(bool(r.passed)) if self._by_verdict else r.score for r in trials])
            for pilot, trials in sorted(by_pilot.items())
        }

    def tasks(self, notes: list[str]) -> list[Item]:
        """Those that every pilot ran."""
        items, partial = list[Item](), list[Item]()
        for task, results in sorted(grouped(self.results, attrgetter("task")).items()):
            families = sorted({result.family for result in results if result.family})
            if len(families) > 1:
                raise MockcorpError(f"the task {task} is in several families: {some(families)}")
            item = Item(task, None, (*families, NO_FAMILY)[0], self.marks(results))
            (items if len(item.marks) == len(self.pilots) else partial).append(item)
        if not items:
            raise MockcorpError(f"no task was run by all of the agents: {some(self.pilots)}")
        if partial:
            names = some([item.task for item in partial])
            notes.append(f"Left out {counted(len(partial), 'task')} that not all ran: {names}.")
        if lost := sorted({item.family for item in partial} - {item.family for item in items}):
            notes.append(f"That leaves no task in {some(lost)}.")
        return items
