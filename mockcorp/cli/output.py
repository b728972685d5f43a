"""Printing. Text from tasks, agents and data is never read as markup."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress

T = TypeVar("T")

_PROSE = 40
"""The narrowest column in which sentences can be read."""


def _console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    console = Console(markup=False, emoji=False, highlight=False, stderr=stderr)
    if not console.is_terminal:
        console.width = 200
    return console


def say(text: str = "", style: str | None = None) -> None:
    _console().print(text, style=style, soft_wrap=True)


def show_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Off a terminal, a row is one line. On a narrow one, prose at its end goes below it."""
    from rich.cells import cell_len
    from rich.padding import Padding
    from rich.table import Table

    console, cells = _console(), [[str(cell) for cell in row] for row in rows]
    *widths, last = (max(map(cell_len, column)) for column in zip(headers, *cells, strict=True))
    room = console.width - sum(width + 2 for width in widths)
    if console.is_terminal and room < _PROSE < last:
        for number, (*start, prose) in enumerate([headers, *cells]):
            padded = (c + " " * (w - cell_len(c)) for c, w in zip(start, widths, strict=True))
            console.print("  ".join(padded).rstrip(), style=None if number else "bold")
            if number and prose:
                console.print(Padding.indent(prose, 4), style="dim")
        return
    table = Table(*headers, box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    for row in cells:
        table.add_row(*row)
    if console.is_terminal:
        console.print(table)
        return
    console.width = console.width - room + last
    for line in console.render_lines(table, pad=False):
        print("".join(segment.text for segment in line).rstrip(), flush=True)


def with_progress(items: Iterable[T], total: int, label: str) -> Iterable[T]:
    """A bar on standard error, where that is a terminal."""
    from rich.progress import track

    console = _console(stderr=True)
    hidden = not console.is_terminal
    return track(items, label, total, console=console, transient=True, disable=hidden)


def progress_bar() -> "Progress":
    """On standard error. It is disabled where that is no terminal."""
    from rich.progress import Progress

    console = _console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)
