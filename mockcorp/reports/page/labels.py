"""Placing a chart's labels so that none covers another, or a point."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.cells import cell_len

_HALF_LINE, _DOT = 8, 6
_RISES = (0, -13, 13, -29, 29, -45, 45, -61, 61, -77, 77)
_GAPS = (10, 30, 60)
_MOST_LABELS = 60


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom


@dataclass(frozen=True)
class Label:
    text: str
    x: float
    y: float
    anchor: str
    box: Box
    leader: tuple[float, float] | None
    """The point to draw a line from, where the label is not right beside it."""


def place_labels(
    wanted: Sequence[tuple[str, float, float]], lines: Sequence[Box], room: Box
) -> list[Label]:
    """Earlier texts choose first, and one with no free place is left out.

    A label crosses `lines` only where it would otherwise be far from its point.
    """
    taken = [Box(x - _DOT, y - _DOT, x + _DOT, y + _DOT) for _, x, y in wanted]
    labels = []
    for text, x, y in wanted[:_MOST_LABELS]:
        free = [
            (distance + 25 * sum(map(label.box.meets, lines)), label)
            for distance, label in _places(text, x, y)
            if room.holds(label.box) and not any(map(label.box.meets, taken))
        ]
        if free:
            labels.append(min(free, key=lambda choice: choice[0])[1])
            taken.append(labels[-1].box)
    return labels


def _places(text: str, x: float, y: float) -> Iterator[tuple[float, Label]]:
    width = sum(map(_width, text))
    for gap in _GAPS:
        for rise in _RISES:
            leader = (x, y) if gap > _GAPS[0] or abs(rise) > _RISES[2] else None
            for anchor, at in (("start", x + gap), ("end", x - gap)):
                left = at if anchor == "start" else at - width
                box = Box(left, y + rise - _HALF_LINE, left + width, y + rise + _HALF_LINE)
                yield gap + abs(rise), Label(text, at, y + rise, anchor, box, leader)


def _width(letter: str) -> float:
    """In pixels at 12px. The reader's font is unknown, so these allow for a wide one."""
    if letter in "iljtfr.,:;'-/() ":
        return 5
    if letter in "mwMW@%…" or cell_len(letter) > 1:
        return 13
    return 9.5 if letter.isupper() else 7.8
