"""Each agent against an earlier run, instance by instance."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import fsum
from operator import attrgetter
from typing import Any

from mockcorp.counting import some
from mockcorp.reports.figures import Figures
from mockcorp.reports.intervals import difference_interval
from mockcorp.reports.results import INSTANCE_PARTS, Result, grouped, mean, passes

Pair = tuple[list[Result], list[Result]]
"""An instance's trials in the baseline, and now."""

_PARTS = {"faults": "fault profile", "perturb": "perturbation", "world_seed": "world seed"}


def compare(agents: Mapping[str, Figures], earlier: Sequence[Result]) -> dict[str, Any]:
    """What keeps an agent from being compared goes into its notes."""
    baselines = {name: Figures(own) for name, own in grouped(earlier, attrgetter("agent")).items()}
    compared = {}
    for name, now in agents.items():
        against = next(iter(baselines)) if len(baselines) == 1 else name
        if against in baselines:
            compared[name] = {"against": against} | _paired(baselines[against], now)
        else:
            known = some(sorted(baselines))
            now.notes.append(f"The baseline has no agent of this name, only {known}.")
    return compared


def _paired(then: Figures, now: Figures) -> dict[str, Any]:
    tasks: defaultdict[str, list[Pair]] = defaultdict(list)
    for instance, trials in now.instances.items():
        if instance in then.instances:
            tasks[trials[0].task].append((then.instances[instance], trials))
    pairs, judged = sum(map(len, tasks.values())), then.judged and now.judged
    if not pairs:
        now.notes.append(f"No instance is shared with the baseline: {_mismatch(then, now)}.")
    elif not judged:
        now.notes.append("To compare pass rates with the baseline's, give --threshold.")
    moves = _moves(tasks) if judged else []
    return {
        "pairs": pairs,
        "tasks": len(tasks),
        "unpaired": len(then.instances) + len(now.instances) - 2 * pairs,
        "pass_rate": _difference(tasks, _rate) if pairs and judged else None,
        "completion": _difference(tasks, _completion) if pairs else None,
        "fixed": [move for move in moves if move["now"] > move["baseline"]],
        "broken": [move for move in moves if move["now"] < move["baseline"]],
    }


def _rate(trials: list[Result]) -> float:
    return passes(trials) / len(trials)


def _completion(trials: list[Result]) -> float:
    return mean([result.completion for result in trials])


def _difference(
    tasks: Mapping[str, list[Pair]], measure: Callable[[list[Result]], float]
) -> dict[str, Any]:
    measured = [[(measure(then), measure(now)) for then, now in own] for own in tasks.values()]
    before = [then for own in measured for then, _ in own]
    after = [now for own in measured for _, now in own]
    clusters = [(fsum(now - then for then, now in own), len(own)) for own in measured]
    span = max(1.0, *before, *after) - min(0.0, *before, *after)
    return {
        "baseline": mean(before),
        "now": mean(after),
        "difference": mean(after) - mean(before),
        "ci": difference_interval(clusters, span),
    }


def _moves(tasks: Mapping[str, list[Pair]]) -> list[dict[str, Any]]:
    """In fractions, so that rounding neither flips a task nor breaks a tie."""
    moves = []
    for task, pairs in tasks.items():
        if any(_rate(then) != _rate(now) for then, now in pairs):
            before, after = (
                sum((Fraction(passes(t), len(t)) for t in side), Fraction()) / len(pairs)
                for side in zip(*pairs, strict=True)
            )
            moves.append((-abs(after - before), task, float(before), float(after)))
    return [{"task": task, "baseline": a, "now": b} for _, task, a, b in sorted(moves)]


def _mismatch(then: Figures, now: Figures) -> str:
    differences = []
    for position, part in enumerate(INSTANCE_PARTS):
        before, after = ({_shown(key[position]) for key in f.instances} for f in (then, now))
        if before.isdisjoint(after):
            differences.append(
                f"the {_PARTS.get(part, part)} differs "
                f"({some(sorted(before), 3)} there, {some(sorted(after), 3)} here)"
            )
    found = " and ".join(differences) or "no task was run in the same way on both sides"
    return f"{found}. Run both with the same options"


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return "+".join(value) or "none"
    return "none" if value is None else str(value)
