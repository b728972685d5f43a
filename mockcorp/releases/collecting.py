"""Stage 1: a dated snapshot of demand, from tables of signals and from logs of requests."""

import datetime
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

from mockcorp.counting import some
from mockcorp.errors import MockcorpError, suggest
from mockcorp.releases.documents import Signal, Signals
from mockcorp.releases.storing import kind_of, read_stage
from mockcorp.text import fold, quote
from mockcorp.worlds.importing.decoding import decode
from mockcorp.worlds.importing.files import read_content
from mockcorp.worlds.importing.numbers import read_number
from mockcorp.worlds.importing.options import Options
from mockcorp.worlds.importing.report import ImportRefused, Report
from mockcorp.worlds.importing.sheets import Sheet, Unreadable, is_blank

HEADERS = {
    "name": "name title skill workflow subject request query prompt question task slug text",
    "description": "description summary details body message desc",
    "count": "count downloads installs requests uses runs hits votes frequency volume stars n",
    "source": "source origin marketplace channel",
}
"""For each field, the headers that stand for it, the likeliest first."""
_NO_OPTIONS = Options({}, {}, None, None, None, None, None, False)
_TABLES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".xlsx")
_STAMP = re.compile(r"^\[?\d{4}-\d\d-\d\d([T ]\d\d:\d\d[\d:.,]*(Z|[+-]\d\d:?\d\d)?)?\]?[\s:,|-]+")
_MULTIPLES = {"k": 10**3, "m": 10**6}

Columns = Mapping[str, str]


def collect(
    paths: Sequence[Path],
    notes: list[str],
    *,
    date: datetime.date | None = None,
    credit: str | None = None,
    columns: Columns | None = None,
) -> Signals:
    """Signals of one name and source are added up. An earlier snapshot keeps its date and credit.

    Args:
        notes: Gets what the user should know of how the files were read.
        columns: By field, its header, where that is not one of `HEADERS`.
    """
    for name in columns or ():
        if name not in HEADERS:
            raise MockcorpError(f"--column: no field named {name!r}; {suggest(name, HEADERS)}")
    merged: dict[tuple[str, str], Signal] = {}
    earlier = []
    for path in {path.resolve(): path for path in paths}.values():
        if kind_of(path):
            earlier.append(read_stage(Signals, path))
            found = earlier[-1].signals
        else:
            found = _read(path, columns or {}, notes)
        for signal in found:
            if first := merged.get(key := (fold(signal.name), signal.source)):
                described = first.description or signal.description
                both = {"count": first.count + signal.count, "description": described}
                signal = first.model_copy(update=both)
            merged[key] = signal
    if not any(signal.count for signal in merged.values()):
        raise MockcorpError(f"{some(paths)}: there is no signal with a count above 0")
    today = datetime.datetime.now(datetime.UTC).date()
    return Signals(
        date=date or max((snapshot.date for snapshot in earlier), default=today),
        credit=credit or " ".join(dict.fromkeys(s.credit for s in earlier if s.credit)),
        signals=sorted(merged.values(), key=lambda s: (-s.count, s.name, s.source)),
    )


def _read(path: Path, columns: Columns, notes: list[str]) -> list[Signal]:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise MockcorpError(f"cannot read {path}: {error.strerror}") from None
    report = Report(str(path), has_options=False)
    try:
        if (requests := _requests(path, content, columns, report)) is not None:
            report.notice("Read as a log, with one request to a line.")
            names = (_text(_STAMP.sub("", request.strip())) for request in requests)
            signals = [Signal(name=name, count=1, source=path.stem) for name in names if name]
        else:
            score = partial(_fields_named, columns)
            sheet = read_content(content, path, "signals", _NO_OPTIONS, score, report)
            signals = list(_rows(sheet, columns, path.stem, report))
        report.stop_on_problems()
    except ImportRefused as refusal:
        first, *others = refusal.problems
        more = f" (and {len(others):,} more)" if others else ""
        raise MockcorpError(f"{path}{',' if first.row else ':'} {first}{more}") from None
    notes += [f"{path}: {notice}" for notice in report.notices]
    return signals


def _requests(path: Path, content: bytes, columns: Columns, report: Report) -> list[str] | None:
    """The lines of a log, or the strings of a JSON list. None if the file is a table."""
    suffix = path.suffix.lower()
    if columns or content.startswith(b"PK") or (suffix in _TABLES and suffix != ".json"):
        return None
    text = decode(content, None, report)
    with suppress(ValueError, RecursionError):
        listed = json.loads(text)
        if isinstance(listed, list) and all(isinstance(item, str) for item in listed):
            return listed
    if suffix == ".json" or re.match(r'\s*(\{\s*"|\[\s*[{\[])', text):
        return None
    lines = text.splitlines()
    is_header = (_fields_named({}, re.split(r"[,;\t|]", line)) > 1 for line in lines[:10])
    return None if any(is_header) else lines


def _letters(header: object) -> str:
    return re.sub(r"[\W_]", "", fold(str(header)))


def _places(columns: Columns, headers: Sequence[Any]) -> dict[str, int]:
    """By field, the position of its column."""
    spelled, places = [_letters(header) for header in headers], {}
    taken = {_letters(header) for header in columns.values()}
    for field, usual in HEADERS.items():
        free = [word for word in usual.split() if word not in taken]
        wanted = [_letters(columns[field])] if field in columns else free
        if found := next((word for word in wanted if word in spelled), None):
            places[field] = spelled.index(found)
    return places


def _fields_named(columns: Columns, headers: Sequence[Any]) -> int:
    return len(_places(columns, headers))


def _rows(sheet: Sheet, columns: Columns, source: str, report: Report) -> Iterator[Signal]:
    places = _checked_places(sheet, columns, report)
    for row, cells in sheet.rows:
        given = {field: cells[at] for field, at in places.items()}
        values: dict[str, Any] = {}
        for field, cell in given.items():
            try:
                values[field] = _count(cell) if field == "count" else _text(cell)
            except ValueError as error:
                report.problem(row, sheet.headers[places[field]], str(error))
        if len(values) < len(given):
            continue
        description = values.get("description", "")
        if name := values.get("name") or description:
            yield Signal(
                name=name,
                description="" if description == name else description,
                count=values.get("count", 1),
                source=values.get("source") or source,
            )
        else:
            report.problem(row, None, "it has neither a name nor a description")


def _checked_places(sheet: Sheet, columns: Columns, report: Report) -> dict[str, int]:
    places, headers = _places(columns, sheet.headers), sheet.headers
    there = some([quote(header, 40) for header in headers], 12) or "none"
    for field, header in columns.items():
        if field not in places:
            raise report.refusal(f"no column is called {quote(header)}; it has {there}")
    if not places.keys() & {"name", "description"}:
        raise report.refusal(
            f"no column is called name or description; it has {there}. "
            "Say which with --column name=HEADER, or give a log as a .txt file"
        )
    for at in places.values():
        if [_letters(header) for header in headers].count(_letters(headers[at])) > 1:
            raise report.refusal(f"two columns are called {quote(headers[at])}; remove one")
    unread = [quote(h, 40) for at, h in enumerate(headers) if h and at not in places.values()]
    if "count" not in places:
        remedy = " If one is the count, say so with --column count=HEADER." if unread else ""
        report.notice(f"No column is called count, so each row counts once.{remedy}")
    if unread:
        report.notice(f"Columns that are not read: {some(unread, 8)}.")
    return places


def _text(cell: Any) -> str:
    if isinstance(cell, Unreadable):
        raise ValueError(cell.reason)
    if isinstance(cell, dict | list):
        raise ValueError(f"{quote(cell, 40)} is not text")
    # JSON can spell half of a surrogate pair, which no file can hold.
    return "" if cell is None else " ".join(str(cell).encode(errors="replace").decode().split())


def _count(cell: Any) -> int:
    """A count is whole, so 1,234 and 1.234 can only be thousands. Marketplaces also write 1.2k."""
    if isinstance(cell, Unreadable):
        raise ValueError(cell.reason)
    if is_blank(cell):
        raise ValueError("the count is missing; write 0 for none")
    multiple = _MULTIPLES.get(cell.strip()[-1].lower(), 1) if isinstance(cell, str) else 1
    try:
        readings = read_number(cell.strip()[:-1] if multiple > 1 else cell).values()
    except ValueError as error:
        raise ValueError(f"{quote(cell, 40)} {error}") from None
    numbers: list[Decimal] = [min(readings) * multiple] if multiple > 1 else list(readings)
    whole = [int(number) for number in numbers if 0 <= number == int(number) < 10**18]
    if not whole:
        raise ValueError(f"{quote(cell, 40)} is not a count, which is a whole number from 0")
    return max(whole)
