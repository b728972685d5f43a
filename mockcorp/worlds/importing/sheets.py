"""A file as a header and rows of cells, and finding that table among titles and footers."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from mockcorp.counting import counted, some
from mockcorp.text import quote
from mockcorp.worlds.importing.report import Report

Line = tuple[int, list[Any]]
"""A row's number and its cells."""
Score = Callable[[Sequence[Any]], int]
"""How many of these cells name a field."""

SEARCHED = 50
"""The header is among this many rows at the top."""
_TOTAL = re.compile(r"(grand |sub-?)?totals?:?|sum:?|summe:?|gesamt:?", re.IGNORECASE)
_ROW_COUNT = re.compile(r"\(?\d+ (rows?|records?)( affected| selected)?\)?\.?", re.IGNORECASE)
_RULE = re.compile(r"[-=+: ]{3,}")


@dataclass(frozen=True)
class Unreadable:
    """A cell whose value the file does not hold."""

    reason: str


@dataclass
class Sheet:
    headers: list[str]
    rows: list[Line] = field(default_factory=list)
    """Each has a cell for every header."""
    kind: str = "text"
    """`text`, `json` or `workbook`."""
    header_row: int | None = None


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def _filled(cells: Sequence[Any]) -> list[Any]:
    return [cell for cell in cells if not is_blank(cell)]


def letter_of(index: int) -> str:
    return (letter_of(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def find_header(lines: Sequence[Line], score: Score) -> tuple[int, int]:
    """The header's position among the lines, and how many fields it names."""
    top = [(position, cells) for position, (_, cells) in enumerate(lines) if _filled(cells)]
    ranked = [(score(cells), len(_filled(cells)) > 1, -at) for at, cells in top[:SEARCHED]]
    matched, _, position = max(ranked, default=(0, False, 0))
    if matched == 1 and (width := len(_filled(lines[-position][1]))) > 1:
        # Below a header that names no field, a value such as "Customer" is still only a value.
        above = (at for at, cells in top if at < -position and len(_filled(cells)) >= width)
        if (first := next(above, None)) is not None:
            return first, 0
    return (-position, matched) if matched else (top[0][0] if top else 0, 0)


def table_in(lines: list[Line], score: Score, kind: str, report: Report) -> Sheet:
    if not any(_filled(cells) for _, cells in lines):
        raise report.refusal("the file is empty")
    position, _ = find_header(lines, score)
    number, header = lines[position]
    if titles := [row for row, cells in lines[:position] if _filled(cells)]:
        report.notice(f"Skipped {counted(len(titles), 'row')} above the header in row {number}.")
    names = ["" if cell is None else " ".join(str(cell).split()) for cell in header]
    body = [line for line in lines[position + 1 :] if _filled(line[1])]
    body = _without_furniture(body, header, report)
    while names and not names[-1]:
        names.pop()
    # A file that writes out the empty cells at the end of some rows has lost one in a short row.
    pads = any(
        len(cells) >= len(names) > 0 and is_blank(cells[len(names) - 1]) for _, cells in body
    )
    sheet, short = Sheet(names, [], kind, number), []
    for row, cells in body:
        if extra := [at for at in range(len(names), len(cells)) if not is_blank(cells[at])]:
            hint = "; a value that holds the separator needs quotes" if kind == "text" else ""
            report.problem(
                row, letter_of(extra[0]), f"{quote(cells[extra[0]], 40)} has no header{hint}"
            )
        elif len(cells) < len(names) and kind == "text" and pads:
            cut = f"the row ends after {len(cells)} of {len(names)} cells"
            report.problem(row, names[len(cells)], cut)
        else:
            short += [row] if len(cells) < len(names) and kind == "text" else []
            sheet.rows.append((row, (cells + [None] * len(names))[: len(names)]))
    if short:
        report.notice(f"Took the missing last cells as empty in row {some(short)}.")
    return sheet


def _without_furniture(body: list[Line], header: list[Any], report: Report) -> list[Line]:
    """Leave out repeated headers, rules, comments, and the totals and notes below the table."""
    wide, heading = len(_filled(header)) > 1, _filled(header)

    def is_furniture(cells: list[Any]) -> bool:
        filled = _filled(cells)
        first = str(filled[0]).strip()
        if wide and (filled == heading or (len(filled) == 1 and first.startswith("# "))):
            return True
        return all(isinstance(cell, str) and _RULE.fullmatch(cell) for cell in filled)

    kept = [line for line in body if not is_furniture(line[1])]
    end = len(kept)
    while end and len(_filled(kept[end - 1][1])) == 1:
        end -= 1
    # Lone cells are notes only where they stand apart from a table that has no such row itself.
    apart = 0 < end < len(kept) and kept[end][0] > kept[end - 1][0] + 1
    if apart and all(len(_filled(cells)) > 1 for _, cells in kept[:end]):
        del kept[end:]
    while len(kept) > 1 and _sums_up(_filled(kept[-1][1]), wide):
        kept.pop()
    rows = {row for row, _ in kept}
    if skipped := [
        f"{row} ({quote(_filled(cells)[0], 30)})" for row, cells in body if row not in rows
    ]:
        report.notice(f"Skipped as a heading, a total or a note: row {some(skipped)}.")
    return kept


def _sums_up(filled: list[Any], wide: bool) -> bool:
    label, *figures = (str(cell).strip() for cell in filled)
    if _ROW_COUNT.fullmatch(label):
        return not figures
    # A customer may be called Total, but then its row has words in it.
    wordless = not any(re.search(r"[^\W\d]{4}|^[^\d]*$", figure) for figure in figures)
    return wide and wordless and bool(_TOTAL.fullmatch(label))
