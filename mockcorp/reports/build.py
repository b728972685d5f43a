"""A whole report, from paths to the document that every form of it shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite
from operator import attrgetter
from pathlib import Path
from typing import Any

from mockcorp.collector import uncollected
from mockcorp.counting import some
from mockcorp.errors import MockcorpError
from mockcorp.reports import rates, reliability
from mockcorp.reports.baseline import compare
from mockcorp.reports.cohort import Cohort, add_relative_score, cohort_of, read_weights
from mockcorp.reports.figures import Figures
from mockcorp.reports.gate import Limits, check
from mockcorp.reports.prices import ToolPrices, read_tool_prices
from mockcorp.reports.provenance import add_provenance, caveats
from mockcorp.reports.reading import Reading, read_all
from mockcorp.reports.results import Result, grouped
from mockcorp.reports.spend import add_spend

FORMAT = 1


@dataclass(frozen=True)
class Report:
    document: dict[str, Any]
    """What `--json` prints."""
    results: list[Result]
    cohort: Cohort
    inputs: list[Path]
    """The files and folders that it was made from."""


@uncollected()
def build_report(
    paths: Sequence[Path],
    *,
    threshold: float | None = None,
    baseline: Path | None = None,
    gate: bool = False,
    floors: Limits | None = None,
    ceilings: Limits | None = None,
    tool_prices: Path | None = None,
    call_price: float | None = None,
    weights: Path | None = None,
    reported_by: str | None = None,
    release: str | None = None,
) -> Report:
    if threshold is not None and not isfinite(threshold):
        raise MockcorpError(f"--threshold {threshold}: give a number, such as 0.8")
    prices = read_tool_prices(tool_prices, call_price)
    saved = read_weights(weights) if weights else None
    reading = read_all(paths, threshold, reported_by, release)
    by_agent = grouped(reading.results, attrgetter("agent"))
    measured = {name: _measure(results, prices) for name, results in by_agent.items()}
    agents = dict(sorted(measured.items(), key=lambda item: _rank(*item)))
    cohort = saved or cohort_of(agents)
    for figures in agents.values():
        add_relative_score(figures, cohort)
        add_provenance(figures, reading.sources)
    notes = [*reading.notes, *caveats(agents, threshold)]
    if cohort.can_compare:
        notes.append(cohort.note)
    if unmatched := prices.unmatched(tool for r in reading.results for tool in r.tool_calls or ()):
        notes.append(f"{tool_prices}: No tool that was called matches {some(unmatched)}.")
    sources, compared = list(reading.sources), None
    if baseline:
        earlier = read_all([baseline], threshold)
        compared = {"source": str(baseline), "agents": compare(agents, earlier.results)}
        notes += _baseline_notes(reading, earlier)
        sources += earlier.sources
    document = {
        "format": FORMAT,
        "agents": {name: _entry(figures) for name, figures in agents.items()},
        "notes": notes,
        "cohort": cohort.to_dict() if cohort.can_compare else None,
        "baseline": compared,
        "gate": None,
    }
    if gate or floors or ceilings:
        document["gate"] = check(document, floors or {}, ceilings or {})
    inputs = [file for source in sources for file in source.files]
    return Report(
        document, reading.results, cohort, [*inputs, *filter(None, (tool_prices, weights))]
    )


def _measure(results: list[Result], prices: ToolPrices) -> Figures:
    figures = Figures(results)
    rates.add_totals(figures)
    rates.add_repeats(figures)
    add_spend(figures, prices)
    reliability.add_consistency(figures)
    reliability.add_predictability(figures)
    reliability.add_robustness(figures)
    reliability.add_safety(figures)
    reliability.add_self_awareness(figures)
    rates.add_families(figures)
    rates.add_faults(figures)
    return figures


def _rank(name: str, figures: Figures) -> tuple[bool, float, float, str]:
    rate, completion = figures.values["pass_rate"], figures.values["completion"]
    return rate is None, -(rate or 0), -round(completion, 12), name


def _entry(figures: Figures) -> dict[str, Any]:
    return figures.values | {"missing": figures.missing, "notes": figures.notes}


def _baseline_notes(now: Reading, earlier: Reading) -> list[str]:
    notes = [f"In the baseline, {note}" for note in earlier.notes]
    files = {source.identity for source in earlier.sources}
    shared = {at for at, source in enumerate(now.sources) if source.identity in files}
    if names := sorted({result.agent for result in now.results if result.source in shared}):
        notes.append(
            f"The baseline is among the paths, so its trials are on both sides for {some(names)}."
        )
    before, after = ({r.release for r in side.results if r.release} for side in (earlier, now))
    if before and after and before != after:
        notes.append(f"The baseline is from another release: {some(sorted(before))}.")
    return notes
