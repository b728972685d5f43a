"""The ranking, and what stands out in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

Agents = Mapping[str, Any]
"""The `agents` of a report's document, best first."""


@dataclass(frozen=True)
class Board:
    ranks: dict[str, int]
    k: str | None
    """The k of the pass^k column."""
    filled: set[str]
    """The figures that some agent has."""
    in_shares: bool
    """Whether every completion lies between 0 and 1."""
    close: int
    """How many other agents' intervals overlap the leader's."""
    cheapest: str | None


def board_of(agents: Agents) -> Board:
    firsts: dict[tuple[float | None, float], int] = {}
    ranks = {
        name: firsts.setdefault((agent["pass_rate"], round(agent["completion"], 12)), place)
        for place, (name, agent) in enumerate(agents.items(), 1)
    }
    intervals = [agent["pass_rate_ci"] for agent in agents.values() if agent["pass_rate_ci"]]
    priced = [name for name, agent in agents.items() if agent["cost_per_solve"] is not None]
    return Board(
        ranks=ranks,
        k=_common_k(agents),
        filled={name for own in agents.values() for name in own if own[name] is not None},
        in_shares=all(0 <= agent["completion"] <= 1 for agent in agents.values()),
        close=sum(high >= intervals[0][0] for _, high in intervals[1:]),
        cheapest=min(priced, key=lambda name: agents[name]["cost_per_solve"], default=None),
    )


def whole_k(agent: Mapping[str, Any]) -> int:
    """The most trials that every instance has. Past it, the figures cover fewer instances."""
    counts = list(agent["instances_by_k"].values())
    return counts.count(agent["instances"]) if agent["pass_hat_k"] else 0


def _common_k(agents: Agents) -> str | None:
    repeated = [k for k in map(whole_k, agents.values()) if k > 1]
    if not repeated and any(len(agent["pass_hat_k"] or ()) > 1 for agent in agents.values()):
        return "2"
    return str(min(repeated)) if repeated else None
