"""A run's progress while it goes, and its figures when it ends."""

import sys
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, Self

from mockcorp.cli.output import progress_bar, say, show_table

Result = dict[str, Any]

LOG_SECONDS = 30
FAILURE_LENGTH = 160


def spending(results: Sequence[Result]) -> str | None:
    """An unknown cost is never counted as nothing."""
    known = [result["cost_usd"] for result in results if result["cost_usd"] is not None]
    return _spending(sum(known), len(known), len(results))


def _spending(total: float, known: int, trials: int) -> str | None:
    if not known:
        return None
    amount = f"${total:,.2f}" if total >= 1 else f"${total:.4f}"
    return f"{amount}, and {trials - known} of unknown cost" if known < trials else amount


class Tally:
    """A bar on a terminal, and elsewhere a line every half minute."""

    def __init__(self, total: int, finished: Sequence[Result]) -> None:
        self.spent, self._known, self._passed, self._done = 0.0, 0, 0, 0
        self._total, self._bar, self._logged = total, progress_bar(), time.monotonic()
        self._line = self._bar.add_task("Running", total=total)
        for result in finished:
            self.add(result)

    def add(self, result: Result) -> None:
        self._done += 1
        self._passed += result["passed"]
        self._known += result["cost_usd"] is not None
        self.spent += result["cost_usd"] or 0
        cost = _spending(self.spent, self._known, self._done)
        state = (
            f"{self._done}/{self._total} run, {self._passed} passed{f', {cost}' if cost else ''}"
        )
        self._bar.update(self._line, completed=self._done, description=state)
        if self._bar.disable and time.monotonic() - self._logged >= LOG_SECONDS:
            self._logged = time.monotonic()
            print(state, file=sys.stderr, flush=True)

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if not self._bar.disable:
            self._bar.stop()


def show_results(results: Sequence[Result], folder: Path) -> None:
    several = len({result["faults"] for result in results}) > 1
    groups: dict[str, list[Result]] = {}
    for result in results:
        under = f" ({result['faults'] or 'no faults'})" if several else ""
        groups.setdefault(result["task"] + under, []).append(result)
    show_table(
        ("Task", "Passed", "Score", "Robustness", "First failure"),
        ((name, *_figures(lines)) for name, lines in groups.items()),
    )
    say(f"\n{sum(result['passed'] for result in results)} of {len(results)} trials passed.")
    for kind, count in Counter(r["error_kind"] for r in results if r["error"]).items():
        remedy = "" if kind == "agent" else " Add --retry-errors to run those again."
        say(f"{count} failed with an error of the {kind}.{remedy}", "yellow")
        first = next(r for r in results if r["error"] and r["error_kind"] == kind)
        say(f"  The first one's trace and traceback: {folder / first['evidence']}")
    for limit, count in Counter(r["limit"] for r in results if r["limit"]).items():
        say(f"{count} reached the limit on {limit}.", "yellow")
    if cost := spending(results):
        say(f"Cost: {cost}")
    elif any(result["turns"] for result in results):
        say("Cost: unknown. Give the model's price with --prices.")


def _figures(lines: list[Result]) -> tuple[str, str, str, str]:
    shaken = [line["robustness"] for line in lines if line["robustness"] is not None]
    failures = (f"seed {line['seed']}: {line['failure']}" for line in lines if line["failure"])
    failure = " ".join(next(failures, "").split())
    return (
        f"{sum(line['passed'] for line in lines)}/{len(lines)}",
        f"{fmean(line['score'] for line in lines):.2f}",
        f"{fmean(shaken):.2f}" if shaken else "-",
        failure if len(failure) <= FAILURE_LENGTH else f"{failure[: FAILURE_LENGTH - 1]}…",
    )
