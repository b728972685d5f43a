"""How often an agent passes: in all, in k attempts, by family and by fault."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any

from mockcorp.counting import counted
from mockcorp.reports.figures import NO_VERDICT, Figures
from mockcorp.reports.intervals import rate_interval
from mockcorp.reports.results import Result, grouped, mean, pass_rate, passes

NO_FAMILIES = "add a `family` column, or name the tasks family/task"


def add_totals(figures: Figures) -> None:
    results = figures.results
    figures.values |= {
        "trials": len(results),
        "passed": passes(results),
        "errors": sum(result.error is not None for result in results),
        "tasks": len(figures.tasks),
        "instances": len(figures.instances),
        "pass_rate": pass_rate(results),
        "pass_rate_ci": rate_interval([(passes(t), len(t)) for t in figures.tasks.values()]),
        **_means(results),
    }
    if not figures.judged:
        figures.lack(NO_VERDICT, "passed", "pass_rate", "pass_rate_ci")


def _means(results: Sequence[Result]) -> dict[str, float]:
    return {
        "completion": mean([result.completion for result in results]),
        "score": mean([result.score for result in results]),
    }


def add_repeats(figures: Figures) -> None:
    records = Counter((len(trials), passes(trials)) for trials in figures.instances.values())
    most = max(n for n, _ in records)
    some, every, among = [0.0] * most, [0.0] * most, [0] * most
    for (n, c), instances in sorted(records.items()):
        # Each ratio of binomials follows from the one before, so none is ever written out.
        none_pass = all_pass = 1.0
        for drawn in range(n):
            none_pass *= max(n - c - drawn, 0) / (n - drawn)
            all_pass *= max(c - drawn, 0) / (n - drawn)
            some[drawn] += instances * (1 - none_pass if drawn else all_pass)
            every[drawn] += instances * all_pass
            among[drawn] += instances
    figures.values |= {
        "pass_at_k": {str(k + 1): some[k] / among[k] for k in range(most)},
        "pass_hat_k": {str(k + 1): every[k] / among[k] for k in range(most)},
        "instances_by_k": {str(k + 1): among[k] for k in range(most)},
    }
    if not figures.judged:
        figures.lack(NO_VERDICT, "pass_at_k", "pass_hat_k")
    elif among[-1] < among[0]:
        figures.notes.append(
            f"From k = {min(records)[0] + 1}, pass@k and pass^k cover only the instances with k "
            f"trials or more: {among[-1]:,} of {among[0]:,} at k = {most}."
        )


def add_families(figures: Figures) -> None:
    groups = grouped(figures.results, attrgetter("family"))
    loose = groups.pop(None, [])
    families = _add_breakdown(figures, "families", {name: groups[name] for name in sorted(groups)})
    for name, family in families.items():
        family |= _means(groups[name])
    if not families:
        return figures.lack(NO_FAMILIES, "family_mean")
    rates = [family["pass_rate"] for family in families.values()]
    figures.values["family_mean"] = {
        "pass_rate": None if None in rates else mean(rates),
        "completion": mean([family["completion"] for family in families.values()]),
    }
    if None in rates:
        figures.lack(NO_VERDICT, "family_mean.pass_rate")
    if loose:
        figures.notes.append(
            f"The figures by family leave out {counted(len(loose), 'trial')} with no family."
        )


def add_faults(figures: Figures) -> None:
    kinds = defaultdict(list)
    for result in figures.results:
        for kind, times in result.faults_met.items():
            if times:
                kinds[kind].append(result)
    profiles = grouped(figures.results, lambda result: result.faults or "")
    _add_breakdown(figures, "fault_kinds", {kind: kinds[kind] for kind in sorted(kinds)})
    by_name = {name or "none": profiles[name] for name in sorted(profiles)}
    _add_breakdown(figures, "fault_profiles", by_name)


def _add_breakdown(
    figures: Figures, figure: str, groups: Mapping[str, Sequence[Result]]
) -> dict[str, dict[str, Any]]:
    parts = {
        name: {"trials": len(own), "pass_rate": pass_rate(own)} for name, own in groups.items()
    }
    figures.values[figure] = parts
    unjudged = (name for name, part in parts.items() if part["pass_rate"] is None)
    figures.lack(NO_VERDICT, *(f"{figure}.{name}.pass_rate" for name in unjudged))
    return parts
