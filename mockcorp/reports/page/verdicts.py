"""The gate's checks and the differences from a baseline, arranged for reading."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from mockcorp.reports.page.panels import TITLES


def gate_of(document: Mapping[str, Any]) -> dict[str, Any] | None:
    """One row for each limit, with the agents that miss it."""
    if not (gate := document["gate"]):
        return None
    by_limit = defaultdict(list)
    for check in gate["checks"]:
        by_limit[check["figure"], check["bound"], check["limit"]].append(check)
    limits = []
    for (figure, bound, limit), checks in by_limit.items():
        unmeasured = defaultdict(list)
        for name in (check["agent"] for check in checks if check["value"] is None):
            # The page's list of missing figures has the remedies of those that it names.
            remedy = None if figure in TITLES else document["agents"][name]["missing"][figure]
            unmeasured[remedy].append(name)
        limits.append(
            {
                "title": TITLES.get(figure, figure),
                "bound": bound,
                "limit": limit,
                "met": [check for check in checks if check["passed"]],
                "missed": [c for c in checks if not c["passed"] and c["value"] is not None],
                "unmeasured": unmeasured,
            }
        )
    met = sum(check["passed"] for check in gate["checks"])
    return {"passed": gate["passed"], "met": met, "count": len(gate["checks"]), "limits": limits}


def baseline_of(document: Mapping[str, Any]) -> dict[str, Any] | None:
    """`reach` is how far from 0 the drawn differences go, the same for every agent."""
    if not (baseline := document["baseline"]):
        return None
    moves = [own["pass_rate"] for own in baseline["agents"].values() if own["pass_rate"]]
    ends = [abs(end) for move in moves for end in (*move["ci"], move["difference"])]
    return {**baseline, "reach": max([0.05, *ends]) * 1.05}
