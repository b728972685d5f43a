"""From a table's columns to results. Each spelling in a column is read once."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from itertools import repeat
from pathlib import Path
from typing import Any

from mockcorp.errors import MockcorpError
from mockcorp.formats import check_format
from mockcorp.reports import cells
from mockcorp.reports.results import Result
from mockcorp.reports.tables import Table
from mockcorp.runs.trial import FORMAT
from mockcorp.text import quote
from mockcorp.worlds.importing.readings import settle
from mockcorp.worlds.importing.sheets import Unreadable

Reader = Callable[[Any], Any]

_READERS: dict[str, Reader] = {
    **dict.fromkeys(("agent", "task"), cells.name),
    **dict.fromkeys(("score", "completion"), cells.number),
    **dict.fromkeys(("seed", "trial", "world_seed"), cells.label),
    **dict.fromkeys(("outcome", "error_kind"), cells.word),
    **dict.fromkeys(("error", "failure"), cells.message),
    **dict.fromkeys(("turns", "input_tokens", "output_tokens", "calls"), cells.count),
    **dict.fromkeys(("family", "world", "clock", "reported_by", "release", "evidence"), cells.text),
    "passed": cells.verdict,
    "infeasible": cells.flag,
    "faults": cells.profile,
    "perturb": cells.perturbations,
    "traits": cells.words,
    "safety": cells.share_or_flag,
    "confidence": cells.share,
    "cost_usd": cells.amount,
    "tool_calls": cells.tool_counts,
    "faults_met": cells.counts,
}
_ABSENT = {"perturb": (), "traits": ()}
_MARKS: dict[Reader, str | None] = {
    cells.number: None,
    cells.amount: None,
    cells.share: "comma",
    cells.share_or_flag: "comma",
    cells.count: "point",
}
"""The numeric readers, each with the decimal mark that makes sense of a lone "1,000"."""


def read_results(table: Table, folder: Path | None, source: int) -> list[Result]:
    _require_known_format(table)
    columns: dict[str, Any] = {"folder": repeat(folder), "source": repeat(source)}
    for name, read in _READERS.items():
        wanted = name in table.columns and (name != "evidence" or folder)
        columns[name] = _read(table, name, read) if wanted else repeat(_ABSENT.get(name))
    results = list(map(Result, *(columns[part.name] for part in fields(Result))))
    for position, result in enumerate(results):
        if result.error:
            result.passed, result.score = False, result.score or 0.0
        elif result.score is None:
            cell = table.columns["score"][position]
            found = "is blank" if cell in (None, "") else f"{quote(cell, 60)} is not a number"
            raise MockcorpError(
                f"{table.place(position)}: score {found}; only a trial with an error may have none"
            )
        if result.completion is None:
            result.completion = result.score
        if result.family is None and "/" in result.task:
            result.family = result.task.partition("/")[0] or None
        result.faults_met = result.faults_met or {}
    return results


def _require_known_format(table: Table) -> None:
    """In another harness's file, a format that is not a number is something else."""
    spellings = list(map(str, table.columns.get("format", ())))
    for spelling in dict.fromkeys(spellings):
        if spelling.strip() and isinstance(found := cells.label(spelling), int):
            check_format(table.place(spellings.index(spelling)), found, FORMAT)


def _read(table: Table, name: str, read: Reader) -> list[Any]:
    written = column = table.columns[name]
    kinds = set(map(type, column)) - {type(None)}
    if read in _MARKS and str in kinds and any("," in c for c in column if type(c) is str):
        column, kinds = _settled(table, column, _MARKS[read]), {object}
    keys: Sequence[Any] = column
    if dict in kinds:
        keys = range(len(column))
    elif len(kinds) > 1 or not kinds <= {str, int, float, bool}:
        # As keys 1 and true would be the same, and a list could not be one.
        keys = list(map(repr, column))
    values = dict(zip(keys, column, strict=True))
    for key, cell in values.items():
        if isinstance(cell, Unreadable):
            reason = cell.reason.replace("say which", "write it with no comma")
            raise MockcorpError(f"{table.place(keys.index(key))}: {name}: {reason}")
        try:
            values[key] = read(cell)
        except ValueError as error:
            at = keys.index(key)
            shown = "" if written[at] in (None, "") else f" {quote(written[at], 60)}"
            raise MockcorpError(f"{table.place(at)}: {name}{shown} {error}") from None
    return list(map(values.__getitem__, keys))


def _settled(table: Table, column: Sequence[Any], mark: str | None) -> list[Any]:
    """The whole column decides whether its commas are decimal ones."""
    values = settle(dict(zip(table.numbers, column, strict=True)), cells.readings, mark, "decimal")
    return [values[number] for number in table.numbers]
