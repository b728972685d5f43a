"""The data that the page carries: a line for every trial, and evidence as far as there is room."""

import gzip
import json
import os
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from mockcorp.collector import uncollected
from mockcorp.errors import MockcorpError
from mockcorp.reports.layout import printable
from mockcorp.reports.page.excerpts import cut, excerpt_of
from mockcorp.reports.results import Result
from mockcorp.runs.evidence import StoredTrial

BUDGET = 5_000_000
"""Bytes of the page that evidence may take."""
_LARGEST_SHARE = 1 / 4
"""Of the budget, so that one runaway trial does not push out all others."""
_MOST_OPENED = 2_000
_LONGEST_REASON = 400
_UNSHOWABLE = re.compile("[\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_VERDICTS = {True: "passed", False: "failed", None: None}

_COLUMNS: dict[str, Callable[[Result], Hashable]] = {
    "agent": lambda r: r.agent,
    "task": lambda r: r.task,
    "family": lambda r: r.family,
    "seed": lambda r: None if r.seed is None else str(r.seed),
    "trial": lambda r: None if r.trial is None else str(r.trial),
    "stress": lambda r: " + ".join(filter(None, (r.faults, *r.perturb))) or None,
    "fault": lambda r: tuple(kind for kind, times in r.faults_met.items() if times),
    "verdict": lambda r: "error" if r.error else _VERDICTS[r.passed],
    "score": lambda r: round(r.score, 4),
    "completion": lambda r: round(r.completion, 4),
    "cost": lambda r: r.cost_usd,
    "calls": lambda r: r.calls,
    "reason": lambda r: cut(r.error or r.failure or "", _LONGEST_REASON) or None,
    "folder": lambda r: r.folder,
    "file": lambda r: r.evidence,
}
_NAMES = ("agent", "task", "family", "fault", "folder")
"""The columns that must be spelled as the rest of the page spells them."""


@dataclass(frozen=True)
class Packed:
    index: Markup
    evidence: dict[int, Markup]
    """By the trial's number, which is its place among the results, from 1."""
    states: Counter[str]
    megabytes: float


@uncollected()
def pack_trials(results: Sequence[Result]) -> Packed:
    states = [_state(result) for result in results]
    evidence, room, opened = {}, BUDGET, 0
    for at in _by_interest(results, [at for at, s in enumerate(states) if s == "left_out"]):
        if (opened := opened + 1) > _MOST_OPENED:
            break
        if (packed := _evidence(results[at])) is None:
            states[at] = "damaged" if _is_inside(results[at]) else "outside"
        elif len(packed) <= BUDGET * _LARGEST_SHARE:
            if (room := room - len(packed)) < 0:
                break
            evidence[at + 1], states[at] = packed, "here"
    columns = {name: _column(map(of, results), name in _NAMES) for name, of in _COLUMNS.items()}
    index = _pack(columns | {"evidence": _column(states, False)})
    return Packed(index, dict(sorted(evidence.items())), Counter(states), BUDGET / 1e6)


def _state(result: Result) -> str:
    if not result.folder or not result.evidence:
        return "none"
    if os.path.isabs(result.evidence) or ".." in result.evidence.split("/"):
        return "outside"
    return "left_out" if os.path.isfile(os.path.join(result.folder, result.evidence)) else "missing"


def _by_interest(results: Sequence[Result], positions: Iterable[int]) -> list[int]:
    """Failures first, and among them one of each agent and task before a second of any."""
    seen = Counter[tuple[bool, str, str]]()
    keys = []
    for at in positions:
        result = results[at]
        seen[kind := (result.passed is True, result.agent, result.task)] += 1
        keys.append((kind[0], seen[kind], result.task, at))
    return [key[-1] for key in sorted(keys)]


def _is_inside(result: Result) -> bool:
    assert result.folder and result.evidence
    return (result.folder / result.evidence).resolve().is_relative_to(result.folder.resolve())


def _evidence(result: Result) -> Markup | None:
    assert result.folder
    try:
        stored = StoredTrial(result.folder, {"evidence": result.evidence}).evidence()
        return _pack(excerpt_of(stored))
    except (MockcorpError, LookupError, TypeError, ValueError, AttributeError):
        return None


def _column(cells: Iterable[Hashable], is_name: bool) -> dict[str, Any]:
    """Each value once, and for each trial which of them it has."""
    places: dict[Any, int] = {}
    at = [places.setdefault(cell, len(places)) for cell in cells]
    return {"values": [_name(value) if is_name else value for value in places], "at": at}


def _name(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(map(printable, value))
    return value and printable(str(value))


def _pack(data: Any) -> Markup:
    """Base64 has no character that could end the element it is in."""
    text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    text = _UNSHOWABLE.sub(lambda found: f"\\\\u{ord(found[0]):04x}", text)
    return Markup(b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode())
