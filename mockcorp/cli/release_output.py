"""Showing what a stage of a release came to."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import singledispatch
from pathlib import Path
from typing import Any

from mockcorp.cli.output import say, show_table
from mockcorp.counting import counted, some
from mockcorp.releases.documents import (
    Candidates,
    Dropped,
    Outcome,
    Patterns,
    Release,
    Signals,
    StageFile,
    Weights,
)
from mockcorp.releases.storing import write_stage
from mockcorp.reports.layout import printable

ROWS = 20


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        print(printable(note), file=sys.stderr)


def deliver(stage: StageFile, out: Path | None, as_json: bool, notes: Iterable[str] = ()) -> None:
    if out:
        write_stage(stage, out)
    if as_json:
        print(json.dumps(stage.model_dump(mode="json"), indent=2))
    else:
        show(stage)
        if out:
            say(f"Wrote {out}")
    tell(notes)


def _table(headers: Sequence[str], rows: Sequence[Sequence[Any]], limit: int | None = None) -> None:
    show_table(headers, ([_cell(cell) for cell in row] for row in rows[:limit]))
    if limit and len(rows) > limit:
        say(f"and {len(rows) - limit:,} more; --json has them all", "dim")
    say()


def _cell(value: Any) -> str:
    text = f"{value:,}" if isinstance(value, int) else "-" if value is None else str(value)
    return printable(text if len(text) <= 110 else f"{text[:109]}…")


@singledispatch
def show(stage: StageFile) -> None:
    raise TypeError(stage.kind)


@show.register
def _signals(stage: Signals) -> None:
    rows = [(each.name[:60], each.count, each.source) for each in stage.signals]
    _table(("Signal", "Count", "Source"), rows, ROWS)
    total = sum(signal.count for signal in stage.signals)
    say(f"{counted(len(rows), 'signal')} as of {stage.date}, whose counts come to {total:,}.")


@show.register
def _patterns(stage: Patterns) -> None:
    covered, uncovered = [], []
    for each in stage.patterns:
        row = (each.name[:40], each.count, len(each.signals), " ".join(each.keywords))
        if each.family:
            covered.append((*row, each.family, some(each.signals[0].because, 3)))
        else:
            uncovered.append(row)
    figures = ("Count", "Signals", "Keywords")
    if covered:
        _table(("Pattern", *figures, "Family", "Because of"), covered, 2 * ROWS)
    if uncovered:
        _table(("No family covers", *figures), uncovered, ROWS)
    share = sum(row[1] for row in uncovered) / (sum(each.count for each in stage.patterns) or 1)
    say(
        f"{counted(len(stage.patterns), 'pattern')}. No family covers {len(uncovered):,} of them, "
        f"with {share:.0%} of the demand. --mapping corrects families."
    )


@show.register
def _weights(stage: Weights) -> None:
    counts, signals = Counter[str | None](), Counter(signal.family for signal in stage.signals)
    for signal in stage.signals:
        counts[signal.family] += signal.count
    ranked = sorted(stage.weights.items(), key=lambda item: -item[1])
    rows = [(family, f"{weight:.1%}", counts[family], signals[family]) for family, weight in ranked]
    _table(("Family", "Weight", "Count", "Signals"), rows)
    say(f"No family covers {stage.uncovered:.0%} of the demand.")


@show.register
def _candidates(stage: Candidates) -> None:
    kept = Counter(stage.tasks[candidate.task].family for candidate in stage.kept)
    rows = [(name, f"{stage.weights.get(name, 0):.1%}", kept[name]) for name in stage.families]
    _table(("Family", "Weight", "Kept"), rows)
    if stage.dropped:
        # A flaw in a task is worth a look, where an instance that is merely easy is not.
        dropped = sorted(stage.dropped, key=lambda each: each.test == "separates")
        reasons = [(each.task, each.seed, each.test, each.why) for each in dropped]
        _table(("Dropped", "Seed", "Test", "Why"), reasons, ROWS)
    say(f"Kept {counted(len(stage.kept), 'instance')}, and dropped {len(stage.dropped):,}.")


@show.register
def _release(stage: Release) -> None:
    show_selection(stage.counts, stage.weights, stage.pilots, stage.outcome)
    world = stage.world
    say(
        printable(
            f"{stage.stamp}: {counted(len(stage.instances), 'instance')} of "
            f"{counted(len(stage.tasks), 'task')}, in the world {world.name}, seed {world.seed}."
        )
    )
    say(f"Its signals are of {stage.date}. No family covers {stage.uncovered:.0%} of their demand.")
    if stage.credit:
        say(printable(f"Credit: {stage.credit}"))
    if stage.relocked_from:
        say(printable(f"Its selection and the pilots' figures are those of {stage.relocked_from}."))


def show_selection(
    counts: Mapping[str, int],
    weights: Mapping[str, float] | None,
    pilots: Mapping[str, float],
    outcome: Outcome,
) -> None:
    total = sum((weights or {}).values())
    rows = [
        (
            family,
            f"{weights.get(family, 0) / total:.1%}" if weights and total else None,
            f"{outcome.targets[family]:.1f}" if family in outcome.targets else None,
            count,
        )
        for family, count in sorted(counts.items())
    ]
    _table(("Family", "Weight", "Target", "Selected"), rows)
    means = [(p, f"{mean:.3f}", f"{outcome.pilots.get(p, 0):.3f}") for p, mean in pilots.items()]
    _table(("Pilot", "On all", "On the selection"), means)
    bound = "the most" if outcome.optimal else "the best found, if perhaps not the most,"
    say(f"Discrimination is {outcome.discrimination:.3f}, {bound} that the constraints allow.")


def drop_notes(dropped: Sequence[Dropped]) -> list[str]:
    """A line for each test that dropped any, with the first one's reason."""
    counts = Counter(each.test for each in dropped)
    return [
        f"Dropped {counts[test]:,} at the test `{test}`, such as {each.task}: {each.why}"
        for test, each in {each.test: each for each in reversed(dropped)}.items()
    ]


def show_difference(difference: Mapping[str, Any]) -> None:
    for part, title in (("settings", "Setting"), ("counts", "Instances of"), ("weights", "Weight")):
        if changes := difference[part]:
            _table((title, "Before", "After"), [(name, *pair) for name, pair in changes.items()])
    for part, title in (("signals", "Count of the signal"), ("mapping", "Family of the signal")):
        if changes := difference[part]:
            _table((title, "Before", "After"), [(n, *pair) for n, pair in changes.items()], ROWS)
    if difference["world"]:
        say(printable(f"The world differs in {some(difference['world'], ROWS)}."))
    for part, mark in (("removed", "-"), ("added", "+"), ("changed", "~")):
        for each in difference[part]:
            what = f": {', '.join(each['in'])}" if "in" in each else ""
            say(printable(f"{mark} {each['task']} seed {each['seed']}{what}"))
    tally = ", ".join(f"{len(difference[part])} {part}" for part in ("added", "removed", "changed"))
    old, new = difference["releases"]
    say(printable(f"{old} to {new}: {tally}, {difference['unchanged']} unchanged."))
