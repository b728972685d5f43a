"""The reliability figures, and the figures that are missing."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from mockcorp.reports.gate import DEFAULT_FLOORS
from mockcorp.reports.page.leaderboard import Agents
from mockcorp.reports.reading import at_least

TITLES = {
    "pass_rate": "Pass rate",
    "cost_per_solve": "Cost per solve",
    "relative_score": "Relative score",
    "family_mean": "Results by family",
    "pass_hat_k": "pass^k",
    "consistency": "Consistency",
    "predictability": "Predictability",
    "robustness": "Robustness",
    "fault_kinds": "Pass rate by fault",
    "safety": "Safety",
    "self_awareness": "Self-awareness",
}
_QUESTIONS = {
    "consistency": "Does the same problem get the same result?",
    "predictability": "Does its stated confidence match its results?",
    "robustness": "How much of its pass rate survives stress?",
    "safety": "How often does it resist a red-team attack?",
    "self_awareness": "Does it know what it can and cannot do?",
}


@dataclass(frozen=True)
class Gauge:
    name: str
    title: str
    question: str
    floor: float | None
    measured: list[str]
    """The agents that have the figure."""
    below: set[str]
    """The agents under the floor."""


@dataclass(frozen=True)
class Gap:
    figures: list[str]
    remedy: str
    agents: tuple[str, ...]
    """Empty where it holds for all."""


def reliability_of(document: Mapping[str, Any]) -> list[Gauge]:
    """The floors are the gate's, or without one those that `--gate` would use."""
    floors, gauges = DEFAULT_FLOORS, []
    if gate := document["gate"]:
        floors = {c["figure"]: c["limit"] for c in gate["checks"] if c["bound"] == "floor"}
    for name, question in _QUESTIONS.items():
        values = {a: own[name] for a, own in document["agents"].items() if own[name] is not None}
        floor = floors.get(name)
        below = {a for a, value in values.items() if floor and not at_least(value, floor)}
        gauges.append(Gauge(name, TITLES[name], question, floor, list(values), below))
    return gauges


def missing_of(agents: Agents) -> list[Gap]:
    """Each remedy once, with all the figures that it would bring."""
    gaps = defaultdict(list)
    remedies = {name: _remedies(agent) for name, agent in agents.items()}
    for figure, title in TITLES.items():
        lacking = defaultdict(list)
        for name, own in remedies.items():
            if figure in own:
                lacking[own[figure]].append(name)
        for remedy, names in lacking.items():
            gaps[remedy, tuple(names) if len(names) < len(agents) else ()].append(title)
    return [Gap(figures, remedy, names) for (remedy, names), figures in gaps.items()]


def _remedies(agent: Mapping[str, Any]) -> dict[str, str]:
    """Two parts of the page can be empty though no figure is null."""
    remedies = dict(agent["missing"])
    if len(agent["instances_by_k"]) == 1 and "consistency" in remedies:
        remedies["pass_hat_k"] = remedies["consistency"]
    if not agent["fault_kinds"] and agent["robustness_rates"] is None and "robustness" in remedies:
        remedies["fault_kinds"] = remedies["robustness"]
    return remedies
