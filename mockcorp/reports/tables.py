"""A results file as columns of cells. A plain file skips the search for titles and totals."""

import csv
import io
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from itertools import chain
from pathlib import Path
from typing import Any

from mockcorp.counting import some
from mockcorp.errors import MockcorpError
from mockcorp.reports.results import Result
from mockcorp.text import fold, quote
from mockcorp.worlds.importing import report as importing
from mockcorp.worlds.importing.files import read_content
from mockcorp.worlds.importing.options import Options
from mockcorp.worlds.importing.sheets import table_in

REQUIRED = ("agent", "task", "score")
_OURS = {part.name for part in fields(Result)} - {"folder", "source"} | {"format"}
_BY_LETTERS = {column.replace("_", ""): column for column in _OURS}
_UNUSED = {"robustness", "cached_tokens", "limit", "digest"}
"""A run writes these, so to pass over them is no news."""
_NO_OPTIONS = Options({}, {}, None, None, None, None, None, False)
_GUARDS = frozenset("'=")
"""How a cell begins that was kept from being a formula, or from losing its leading zeros."""
_TAIL = 3


@dataclass
class Table:
    path: Path
    numbers: Sequence[int]
    """Where in the file each row is."""
    unit: str
    """What those numbers count: `line` or `row`."""
    columns: dict[str, Sequence[Any]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def place(self, position: int) -> str:
        return f"{self.path}, {self.unit} {self.numbers[position]}"


Cells = list[tuple[str, Sequence[Any]]]
"""Each column under its header, as the file spells it."""


def read_table(path: Path, content: bytes) -> Table:
    table, cells = _plain(path, content) or _any(path, content)
    unread = []
    for header, column in cells:
        if (name := _column(header)) is None:
            unread += [quote(header, 40)] if header and header not in _UNUSED else []
        elif name in table.columns:
            raise MockcorpError(f"{path}: two columns are called {name}; remove one")
        else:
            table.columns[name] = column
    if not table.numbers:
        raise MockcorpError(f"{path} has no results")
    if absent := [name for name in REQUIRED if name not in table.columns]:
        found = some([quote(header, 40) for header, _ in cells], 12)
        raise MockcorpError(
            f"{path}: no column is called {' or '.join(absent)}; "
            f"results need agent, task and score, and it has {found}"
        )
    if unread:
        table.notes.append(f"Columns that a report does not read: {some(unread, 8)}.")
    return table


def _column(header: object) -> str | None:
    return _BY_LETTERS.get(re.sub(r"[\W_]", "", fold(str(header))))


def _named(headers: Sequence[Any]) -> int:
    return len({_column(header) for header in headers} - {None})


def _plain(path: Path, content: bytes) -> tuple[Table, Cells] | None:
    with suppress(ValueError, RecursionError, csv.Error):
        text = content.decode("utf-8-sig")
        found = _plain_lines(path, text) if text.startswith("{") else _plain_csv(path, text)
        if found:
            columns = {_column(header): column for header, column in found[1]}
            # A note, a subtotal or a repeated header leaves one of these blank, or has its name.
            if all(name in columns for name in REQUIRED) and all(
                all(columns[name]) for name in ("agent", "task")
            ):
                return found
    return None


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("a key is repeated")
    return found


def _plain_lines(path: Path, text: str) -> tuple[Table, Cells] | None:
    lines = text.rstrip().split("\n")
    # As one document, the rows share their keys' strings.
    rows = json.loads(f"[{','.join(lines)}]", object_pairs_hook=_once_each)
    if len(rows) != len(lines) or set(map(type, rows)) != {dict}:
        return None
    keys = dict.fromkeys(chain.from_iterable(rows))
    cells: Cells = [(key, [row.get(key) for row in rows] if _column(key) else ()) for key in keys]
    return Table(path, range(1, len(rows) + 1), "line"), cells


def _plain_csv(path: Path, text: str) -> tuple[Table, Cells] | None:
    separator = max(",;\t", key=text.partition("\n")[0].count)
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=separator, strict=True, skipinitialspace=True)
    header = next(reader, [])
    if _named(header) < len(REQUIRED) or not all(header) or "\x00" in text:
        return None
    rows = list(reader)
    if set(map(len, rows)) != {len(header)} or header in rows:
        return None
    ends = list(enumerate([header, rows[0], *rows[-_TAIL:]]))
    if len(table_in(ends, _named, "text", importing.Report("")).rows) < len(ends) - 1:
        return None
    if any(cell[:1] in _GUARDS for row in rows for cell in row):
        return None
    unit = "line" if reader.line_num == len(rows) + 1 else "row"
    cells: Cells = list(zip(header, zip(*rows, strict=True), strict=True))
    return Table(path, range(2, len(rows) + 2), unit), cells


def _any(path: Path, content: bytes) -> tuple[Table, Cells]:
    report = importing.Report(str(path), has_options=False)
    try:
        sheet = read_content(content, path, "results", _NO_OPTIONS, _named, report)
        report.stop_on_problems()
    except importing.ImportRefused as refusal:
        first = refusal.problems[0]
        raise MockcorpError(f"{path}{',' if first.row else ':'} {first}") from None
    cells: Cells = [
        (header, [row[at] for _, row in sheet.rows]) for at, header in enumerate(sheet.headers)
    ]
    if sheet.kind == "text":
        by_line = not any("\n" in cell for _, column in cells for cell in column if cell)
    else:
        by_line = path.suffix.lower() in (".jsonl", ".ndjson")
    numbers = [number for number, _ in sheet.rows]
    return Table(path, numbers, "line" if by_line else "row", notes=report.notices), cells
