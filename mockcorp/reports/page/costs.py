"""Cost per solve against pass rate."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from mockcorp.reports.page.labels import Box, Label, place_labels
from mockcorp.reports.page.leaderboard import Agents
from mockcorp.reports.page.spelling import shortened

_WIDTH, _LEFT, _TOP = 1100, 64, 22
_LONGEST_LABEL = 32
_LOG_FROM = 12
"""The ratio of the dearest to the cheapest from which a linear axis crowds the cheap ones."""
_LEAST = 1e-8
_FEW_AGENTS = 6


@dataclass(frozen=True)
class Point:
    agent: str
    x: float
    y: float
    y_low: float
    y_high: float
    on_frontier: bool


@dataclass(frozen=True)
class CostChart:
    width: int
    plot: Box
    logarithmic: bool
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    points: list[Point]
    labels: list[Label]
    frontier: list[Point]
    """From the cheapest on."""
    left_out: list[str]


def frontier_of(places: Mapping[str, tuple[float, float]]) -> set[str]:
    """By cost and pass rate: the agents that none beats on one without losing on the other."""
    kept, best = set(), -1.0
    for cost, rate in sorted(set(places.values()), key=lambda place: (place[0], -place[1])):
        if rate > best:
            kept.add((cost, rate))
            best = rate
    return {name for name, place in places.items() if place in kept}


def cost_chart(agents: Agents) -> CostChart | None:
    priced = {name: own for name, own in agents.items() if own["cost_per_solve"] is not None}
    if not priced:
        return None
    places = {name: (own["cost_per_solve"], own["pass_rate"]) for name, own in priced.items()}
    plot = Box(_LEFT, _TOP, _WIDTH - 36, _TOP + min(230 + 10 * len(priced), 480))
    costs, best = [cost for cost, _ in places.values()], frontier_of(places)
    logarithmic = min(costs) > _LEAST and max(costs) / min(costs) >= _LOG_FROM
    ticks, share = (_log_axis if logarithmic else _linear_axis)(costs)

    def x(cost: float) -> float:
        return plot.left + share(cost) * (plot.right - plot.left)

    spans = {name: own["pass_rate_ci"] or [own["pass_rate"]] * 2 for name, own in priced.items()}
    percents = _percent_axis([end for span in spans.values() for end in span])

    def y(rate: float) -> float:
        height = (rate * 100 - percents[0]) / (percents[-1] - percents[0])
        return plot.bottom - height * (plot.bottom - plot.top)

    points = []
    for name, (cost, rate) in places.items():
        low, high = spans[name]
        points.append(Point(name, x(cost), y(rate), y(low), y(high), name in best))
    frontier = sorted((point for point in points if point.on_frontier), key=lambda p: p.x)
    ends = [*(point.x for point in frontier[1:]), plot.right]
    lines = [Box(p.x - 1, p.y_high, p.x + 1, p.y_low) for p in points]
    lines += [Box(p.x, p.y - 1, end, p.y + 1) for p, end in zip(frontier, ends, strict=True)]
    first = sorted(points, key=lambda point: not point.on_frontier)
    wanted = [(shortened(point.agent, _LONGEST_LABEL), point.x, point.y) for point in first]
    return CostChart(
        width=_WIDTH,
        plot=plot,
        logarithmic=logarithmic,
        x_ticks=[(x(tick), _price(tick)) for tick in ticks],
        y_ticks=[(y(percent / 100), f"{percent}%") for percent in percents],
        points=points,
        labels=place_labels(wanted, lines, Box(plot.left + 2, 0, _WIDTH, plot.bottom - 1)),
        frontier=frontier,
        left_out=[name for name in agents if name not in priced],
    )


def _percent_axis(ends: Sequence[float]) -> range:
    """Many agents need the height, so their axis spans only their intervals."""
    low, high = floor(min(ends) * 10), ceil(max(ends) * 10)
    if len(ends) <= 2 * _FEW_AGENTS or low == high:
        return range(0, 101, 25)
    return range(low * 10, high * 10 + 1, 10)


Axis = tuple[list[float], Callable[[float], float]]
"""Its ticks, and how far along it a cost lies, from 0 to 1."""


def _linear_axis(costs: Sequence[float]) -> Axis:
    top = max(costs) * 1.1 if max(costs) > _LEAST else 1
    unit = 10.0 ** floor(log10(top / 6))
    step = next(unit * n for n in (1, 2, 5, 10, 20) if unit * n * 6 >= top)
    ticks = [step * n for n in range(ceil(top / step) + 1)]
    return ticks, lambda cost: cost / ticks[-1]


def _log_axis(costs: Sequence[float]) -> Axis:
    low, high = log10(min(costs)), log10(max(costs))
    low, high = low - (high - low) * 0.08, high + (high - low) * 0.12
    digits = (1, 2, 5) if high - low < 4 else (1,)
    ticks = [n * 10.0**power for power in range(floor(low), ceil(high) + 1) for n in digits]
    ticks = [tick for tick in ticks if low <= log10(tick) <= high]
    return ticks[:: ceil(len(ticks) / 12)], lambda cost: (log10(cost) - low) / (high - low)


def _price(tick: float) -> str:
    whole, _, cents = f"{tick:,.10f}".rstrip("0").partition(".")
    return f"${whole}.{cents:0<2}" if cents else f"${whole}"
