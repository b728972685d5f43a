"""Reading xlsx."""

import io
import re
import warnings
import zipfile
from datetime import datetime, time, timedelta
from decimal import Decimal
from typing import Any

from mockcorp.errors import MockcorpError, suggest
from mockcorp.text import quote
from mockcorp.worlds.importing.headers import key_of
from mockcorp.worlds.importing.report import Report
from mockcorp.worlds.importing.sheets import Line, Score, Sheet, Unreadable, find_header, table_in

MAX_UNPACKED = 1_000_000_000
_EXACT_DIGITS = 15
"""A spreadsheet keeps no more of a number than this."""
_FORMULA_OR_MERGE = re.compile(rb"<(\w+:)?(f|mergeCell)[ >/]")


def read_workbook(
    content: bytes, table: str, wanted: str | None, score: Score, report: Report
) -> Sheet:
    try:
        with warnings.catch_warnings():
            # openpyxl warns of each feature that it skips, none of which holds a value.
            warnings.simplefilter("ignore")
            lines = _read(content, table, wanted, score, report)
    except MockcorpError:
        raise
    except Exception as error:  # A damaged archive can fail in any of openpyxl's parsers.
        raise report.refusal(
            f"it cannot be read as a workbook ({error}); save it again as xlsx or CSV"
        ) from None
    return table_in(lines, score, "workbook", report)


def _read(
    content: bytes, table: str, wanted: str | None, score: Score, report: Report
) -> list[Line]:
    from openpyxl import load_workbook

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            raise report.refusal("the workbook unpacks to more than 1 GB; save the sheet as CSV")
        parts = (name for name in archive.namelist() if "worksheets/" in name)
        intricate = any(_FORMULA_OR_MERGE.search(archive.read(name)) for name in parts)
    book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    sheets: dict[str, Any] = {sheet.title: sheet for sheet in book.worksheets}
    for sheet in sheets.values():
        # Some writers understate a sheet's size, and openpyxl would believe them.
        sheet.reset_dimensions()
    title = _choose(sheets, table, wanted, score, report)
    lines = _lines(sheets[title])
    if intricate:
        _complete(lines, load_workbook(io.BytesIO(content))[title], score)
    return lines


def _choose(
    sheets: dict[str, Any], table: str, wanted: str | None, score: Score, report: Report
) -> str:
    if wanted is not None:
        named = [title for title in sheets if title.casefold().strip() == wanted.casefold().strip()]
        if not named:
            raise report.refusal(f"it has no sheet {quote(wanted)}; {suggest(wanted, sheets)}")
        return named[0]
    shown = [title for title, sheet in sheets.items() if sheet.sheet_state == "visible"]
    fits = {title: find_header(_lines(sheets[title], 200), score)[1] for title in shown or sheets}
    fitting = [title for title, fit in fits.items() if fit] or list(fits)[:1]
    names = (key_of(table), key_of(table.partition(".")[2]))
    chosen = [title for title in fitting if key_of(title) in names] or fitting
    if len(chosen) > 1:
        choices = ", ".join(map(quote, chosen))
        remedy = "choose with --sheet" if report.has_options else "save one of them as CSV"
        raise report.refusal(f"the rows could be on the sheets {choices}; {remedy}")
    if len(sheets) > 1:
        other = " Choose another with --sheet." if report.has_options else ""
        report.notice(f"Read only the sheet {quote(chosen[0])}.{other}")
    return chosen[0]


def _lines(sheet: Any, limit: int | None = None) -> list[Line]:
    rows = enumerate(sheet.iter_rows(min_row=1, min_col=1, max_row=limit), 1)
    return [(number, [_value(cell) for cell in cells]) for number, cells in rows if cells]


def _value(cell: Any) -> Any:
    value = cell.value
    if cell.data_type == "e":
        return None if value == "#N/A" else Unreadable(f"the cell shows the error {value}")
    if value is None:
        # This type marks a formula whose saved result is empty text.
        return "" if cell.data_type == "str" else None
    if isinstance(value, str):
        return value.replace("_x000D_", "")
    if isinstance(value, time):
        return value.isoformat("seconds" if value.second else "minutes")
    if isinstance(value, datetime):
        # Days are stored as fractions, so 09:00 can come back as 08:59:59.999.
        return (value + timedelta(milliseconds=500)).replace(microsecond=0)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return value
    if abs(value) >= 10**_EXACT_DIGITS:
        return Unreadable(
            f"a spreadsheet keeps only {_EXACT_DIGITS} digits of a number; "
            "format the column as text and enter it again"
        )
    number, shape = Decimal(f"{value:.{_EXACT_DIGITS}g}"), cell.number_format or ""
    if shape.endswith("%"):
        return f"{number.scaleb(2):f}%"
    if re.fullmatch("00+", shape) and number == int(number):
        return str(int(number)).zfill(len(shape))
    return number


def _complete(lines: list[Line], written: Any, score: Score) -> None:
    """Add what only the sheet as written shows: merged cells, and formulas with no result."""
    rows = dict(lines)
    for number, cells in lines:
        for position, cell in enumerate(cells):
            if cell is None and written.cell(number, position + 1).data_type == "f":
                cells[position] = Unreadable(
                    "the formula has no saved result; open the workbook and save it again"
                )
    header = lines[find_header(lines, score)[0]][0] if lines else 0
    for merged in written.merged_cells.ranges:
        position, top = merged.min_col - 1, rows.get(merged.min_row, [])
        if position < len(top) and merged.max_row >= header:
            below = range(merged.min_row + 1, min(merged.max_row, lines[-1][0]) + 1)
            for number in (row for row in below if row in rows and merged.min_row != header):
                rows[number] += [None] * (position + 1 - len(rows[number]))
                rows[number][position] = top[position]
