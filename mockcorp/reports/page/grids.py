"""The heatmaps: agents against families, and against kinds of fault."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from mockcorp.counting import counted
from mockcorp.reports.page.leaderboard import Agents
from mockcorp.reports.page.spelling import decimal, percent, trials_link

SHADES = 10
MOST_GROUPS = 100
_FEW_AGENTS = 5


@dataclass(frozen=True)
class Cell:
    text: str
    shade: int
    trials: str
    link: str


@dataclass(frozen=True)
class Grid:
    measure: str
    agents_across: bool
    columns: list[str]
    rows: list[tuple[str, list[Cell | None]]]
    scale: tuple[str, str]
    left_out: int


def family_grid(agents: Agents) -> Grid | None:
    judged = all(agent["pass_rate"] is not None for agent in agents.values())
    groups = {name: agent["families"] for name, agent in agents.items()}
    return _grid(groups, "family", "pass_rate" if judged else "completion")


def fault_grid(agents: Agents) -> Grid | None:
    judged = {name: agent for name, agent in agents.items() if agent["pass_rate"] is not None}
    groups = {name: own["fault_kinds"] for name, own in judged.items() if own["fault_kinds"]}
    return _grid(groups, "fault", "pass_rate")


def _grid(groups: Mapping[str, Mapping[str, Any]], kind: str, measure: str) -> Grid | None:
    sizes = Counter[str]()
    for own in groups.values():
        sizes.update({name: group["trials"] for name, group in own.items()})
    if not sizes:
        return None
    names = sorted(name for name, _ in sizes.most_common(MOST_GROUPS))
    values = [group[measure] for own in groups.values() for group in own.values()]
    low, high = min(0, *values), max(1, *values)

    def spelled(value: float) -> str:
        return percent(value, 0) if (low, high) == (0, 1) else decimal(value, 1)

    def cell(agent: str, name: str) -> Cell | None:
        if (group := groups[agent].get(name)) is None:
            return None
        shade = min(int((group[measure] - low) / (high - low) * SHADES), SHADES - 1)
        link = trials_link(agent=agent, **{kind: name})
        return Cell(spelled(group[measure]), shade, counted(group["trials"], "trial"), link)

    titles = [name.replace("_", " ") if kind == "fault" else name for name in names]
    if across := len(groups) <= _FEW_AGENTS:
        rows = [(t, [cell(a, name) for a in groups]) for t, name in zip(titles, names, strict=True)]
    else:
        rows = [(agent, [cell(agent, name) for name in names]) for agent in groups]
    columns, scale = list(groups) if across else titles, (spelled(low), spelled(high))
    return Grid(measure, across, columns, rows, scale, len(sizes) - len(names))
