"""A report as a terminal shows it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from mockcorp.counting import counted, some
from mockcorp.reports.layout import Line, heading, paragraph, table
from mockcorp.reports.provenance import NOT_STATED

Agents = Mapping[str, Any]
Column = tuple[str, Callable[[Any], str]]

_NONE = "-"
_FLIPS_SHOWN = 10
_HEADLINES = (
    *("pass_rate", "cost_per_solve", "relative_score", "consistency"),
    *("predictability", "robustness", "safety", "self_awareness"),
)
"""The figures whose nulls are explained. The others are parts of these."""


def lines_of(document: Mapping[str, Any], width: int) -> Iterator[Line]:
    agents = document["agents"]
    yield "Leaderboard", "bold"
    yield from _table(agents, _LEADERBOARD, width)
    if reliability := list(_table(agents, _RELIABILITY, width)):
        yield from [*heading("Reliability"), *reliability]
    if stress := list(_table(agents, _repeats(agents) + _STRESS, width)):
        yield from [*heading("Repeats and stress"), *stress]
    yield from _origins(agents, width)
    yield from _missing(agents, width)
    if notes := notes_of(document):
        yield from heading("Notes")
        for note in notes:
            yield from paragraph(note, width, "- ")
    if document["baseline"]:
        yield from _baseline(document["baseline"], width)
    if document["gate"]:
        yield from gate_lines(document, width)


def _percent(share: float | None) -> str:
    return _NONE if share is None else f"{share:.1%}"


def _decimal(value: float | None, places: int = 3) -> str:
    return _NONE if value is None else f"{value:.{places}f}"


def _dollars(amount: float | None) -> str:
    if amount is None:
        return _NONE
    return f"${amount:,.2f}" if amount >= 1 else f"${amount:.4f}"


def _passed(agent: Any) -> str:
    return f"{_NONE if agent['passed'] is None else agent['passed']}/{agent['trials']}"


def _interval(ends: Sequence[float] | None) -> str:
    return f"{ends[0] * 100:.1f}–{ends[1] * 100:.1f}" if ends else _NONE


def _part(agent: Any, figure: str, part: str) -> Any:
    return (agent[figure] or {}).get(part)


_LEADERBOARD: list[Column] = [
    ("Passed", _passed),
    ("Rate", lambda agent: _percent(agent["pass_rate"])),
    ("95% CI", lambda agent: _interval(agent["pass_rate_ci"])),
    ("Completion", lambda agent: _decimal(agent["completion"])),
    ("Errors", lambda agent: str(agent["errors"] or _NONE)),
    ("Per solve", lambda agent: _dollars(agent["cost_per_solve"])),
    ("Relative", lambda agent: _decimal(agent["relative_score"], 2)),
]
_RELIABILITY: list[Column] = [
    ("Consistency", lambda agent: _decimal(agent["consistency"])),
    ("Predictability", lambda agent: _decimal(agent["predictability"])),
    ("Robustness", lambda agent: _decimal(agent["robustness"])),
    ("Safety", lambda agent: _decimal(agent["safety"])),
    ("Self-awareness", lambda agent: _decimal(agent["self_awareness"])),
]
_STRESS: list[Column] = [
    ("Clean", lambda agent: _percent(_part(agent, "robustness_rates", "clean"))),
    ("Stressed", lambda agent: _percent(_part(agent, "robustness_rates", "stressed"))),
    ("Declined", lambda agent: _percent(agent["declined"])),
]


def _repeats(agents: Agents) -> list[Column]:
    """At the largest k that every instance has, among the agents that were repeated."""
    whole = [
        list(agent["instances_by_k"].values()).count(agent["instances"])
        for agent in agents.values()
    ]
    k = str(min((k for k in whole if k > 1), default=2))
    return [
        (f"pass@{k}", lambda agent: _percent(_part(agent, "pass_at_k", k))),
        (f"pass^{k}", lambda agent: _percent(_part(agent, "pass_hat_k", k))),
    ]


def _table(agents: Agents, columns: Sequence[Column], width: int) -> Iterator[Line]:
    """A column that no agent has a figure for is left out."""
    cells = {title: [show(agent) for agent in agents.values()] for title, show in columns}
    if filled := {title: column for title, column in cells.items() if set(column) != {_NONE}}:
        rows = list(zip(agents, *filled.values(), strict=True))
        yield from table(("Agent", *filled), rows, width)


def _shared(agents: Agents, of: Callable[[Any], Iterable[str]]) -> dict[str, list[str]]:
    """Each text, with the agents that have it."""
    owners = defaultdict(list)
    for name, agent in agents.items():
        for text in of(agent):
            owners[text].append(name)
    return owners


def _whose(names: Sequence[str], agents: Agents) -> str:
    return "" if len(names) == len(agents) else f" ({some(names, 4)})"


def _origins(agents: Agents, width: int) -> Iterator[Line]:
    def origin(agent: Any) -> list[str]:
        who, release = (some(agent[key]) or NOT_STATED for key in ("reported_by", "releases"))
        return [f"Reported by: {who}. Release: {release}."]

    yield "", None
    for text, names in _shared(agents, origin).items():
        yield from paragraph(text + _whose(names, agents), width)


def _missing(agents: Agents, width: int) -> Iterator[Line]:
    lines = []
    for figure in _HEADLINES:
        remedies = defaultdict(list)
        for name, agent in agents.items():
            if figure in agent["missing"]:
                remedies[agent["missing"][figure]].append(name)
        for remedy, names in remedies.items():
            lines += paragraph(f"{figure}{_whose(names, agents)}: {remedy}.", width, "- ")
    if lines:
        yield from [*heading("Not measured"), *lines]


def notes_of(document: Mapping[str, Any]) -> list[str]:
    agents = document["agents"]
    shared = _shared(agents, lambda agent: agent["notes"])
    return [*document["notes"], *(note + _whose(names, agents) for note, names in shared.items())]


def _baseline(baseline: Mapping[str, Any], width: int) -> Iterator[Line]:
    yield from heading(f"Against {baseline['source']}")
    if not baseline["agents"]:
        yield "No agent could be compared. The notes say why.", None
    for name, compared in baseline["agents"].items():
        pairs = f"{counted(compared['pairs'], 'instance')} of {counted(compared['tasks'], 'task')}"
        text = f"{name} against {compared['against']}: {pairs} paired"
        yield from paragraph(f"{text}, {compared['unpaired']:,} unpaired", width)
        for figure, shape in (("pass_rate", ".1%"), ("completion", ".3f")):
            if moved := compared[figure]:
                low, high = moved["ci"]
                text = (
                    f"{figure} {moved['baseline']:{shape}} → {moved['now']:{shape}}: "
                    f"{moved['difference']:+z{shape}} (95% CI {low:+{shape}} to {high:+{shape}})"
                )
                yield from paragraph(text, width, "  ")
        for way, style in (("fixed", "green"), ("broken", "red")):
            for flip in compared[way][:_FLIPS_SHOWN]:
                text = f"{flip['task']} {flip['baseline']:.0%} → {flip['now']:.0%}"
                yield from paragraph(text, width, f"  {way:7}", style)
            if (more := len(compared[way]) - _FLIPS_SHOWN) > 0:
                yield f"  {way:7}{more:,} more, which --json lists", style


def gate_lines(document: Mapping[str, Any], width: int) -> Iterator[Line]:
    agents, checks = document["agents"], document["gate"]["checks"]
    failed = [check for check in checks if not check["passed"]]
    verdict = "failed" if failed else "passed"
    yield from heading(f"Gate {verdict}: {len(checks) - len(failed)} of {len(checks)} checks pass")
    unmeasured = defaultdict(list)
    for check in failed:
        agent, figure, bound, limit = (check[key] for key in ("agent", "figure", "bound", "limit"))
        if (value := check["value"]) is None:
            unmeasured[figure, bound, agents[agent]["missing"][figure]].append(agent)
        else:
            # Rounding must not make a figure look equal to the limit that it missed.
            shown = f"{value:.4g}" if float(f"{value:.4g}") != limit else repr(value)
            side = "below" if bound == "floor" else "above"
            text = f"{agent}: {figure} is {shown}, {side} its {bound} of {limit:g}"
            yield from paragraph(text, width, "✗ ", "red")
    for (figure, bound, remedy), names in unmeasured.items():
        text = f"{figure} is not measured{_whose(names, agents)}: {remedy}."
        yield from paragraph(f"{text} Or lift it with --{bound} {figure}=none", width, "✗ ", "red")
