"""pass@k against pass^k, as one small chart for each agent."""

from dataclasses import dataclass

from mockcorp.reports.page.leaderboard import Agents

_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 246, 12, 132
_MOST_STEPS = 10
_LINE = 14


@dataclass(frozen=True)
class Step:
    k: int
    some: float
    every: float
    x: float
    y_some: float
    y_every: float


@dataclass(frozen=True)
class RepeatChart:
    agent: str
    steps: list[Step]
    label_ys: tuple[float, float]
    """Of the last two figures, parted where the lines end close together."""
    y_ticks: list[tuple[float, str]]


def _height(share: float) -> float:
    return _BOTTOM - share * (_BOTTOM - _TOP)


def repeat_charts(agents: Agents) -> list[RepeatChart]:
    charts, ticks = [], [(_height(half / 2), f"{half * 50}%") for half in range(3)]
    for name, agent in agents.items():
        if (most := len(agent["pass_hat_k"] or ())) < 2:
            continue
        steps = []
        for k in sorted({1 + (most - 1) * n // (_MOST_STEPS - 1) for n in range(_MOST_STEPS)}):
            some, every = agent["pass_at_k"][str(k)], agent["pass_hat_k"][str(k)]
            x = _LEFT + (k - 1) / (most - 1) * (_RIGHT - _LEFT)
            steps.append(Step(k, some, every, x, _height(some), _height(every)))
        upper, lower = steps[-1].y_some, steps[-1].y_every
        push = max(_LINE - (lower - upper), 0) / 2
        charts.append(RepeatChart(name, steps, (upper - push, lower + push), ticks))
    return charts
