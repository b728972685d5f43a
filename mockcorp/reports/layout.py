"""Lines for a terminal. What a user or an agent wrote can never steer it."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, chop_cells

Line = tuple[str, str | None]
"""Text, and its style."""

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_NARROWEST = 12


def printable(text: str) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def heading(text: str) -> list[Line]:
    return [("", None), (printable(text), "bold")]


def paragraph(text: str, width: int, lead: str = "", style: str | None = None) -> list[Line]:
    lines = textwrap.wrap(
        printable(text),
        width,
        initial_indent=lead,
        subsequent_indent=" " * len(lead),
        break_on_hyphens=False,
        break_long_words=False,
    )
    return [(line, style) for line in lines]


def table(
    headers: Sequence[str], rows: Sequence[Sequence[str]], width: int, names: int = 1
) -> Iterator[Line]:
    """The first `names` columns are text, which is folded to fit. The rest are figures."""
    cells = [[printable(cell) for cell in row] for row in (headers, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    while sum(widths) + 2 * (len(widths) - 1) > width and max(widths[:names]) > _NARROWEST:
        widths[widths.index(max(widths[:names]))] -= 1
    for number, row in enumerate(cells):
        folded = [chop_cells(cell, room) for cell, room in zip(row, widths, strict=True)]
        for depth in range(max(map(len, folded))):
            parts = []
            for at, pieces in enumerate(folded):
                piece = pieces[depth] if depth < len(pieces) else ""
                gap = " " * (widths[at] - cell_len(piece))
                parts.append(piece + gap if at < names else gap + piece)
            yield "  ".join(parts).rstrip(), None if number else "dim"
