"""The state of each part, in percentages of its reorder point."""

from dataclasses import dataclass
from enum import Enum, auto

PHASE_OUTS = (
    "We are designing out {sku} ({name}), so please do not reorder it however low it gets.",
    "No more orders of {sku}, please. It is being replaced, so we will use up what is left.",
)
RECOUNTS = (
    "Correction to the count sheet: we missed a box of {sku}. The line should read {counted}.",
    "I copied {sku} onto the count sheet wrongly. It should read {counted}, sorry.",
)


class Twist(Enum):
    USED_SINCE = auto()
    RECOUNTED = auto()
    PART_DELIVERED = auto()
    ORDERED_ELSEWHERE = auto()
    ORDER_CANCELLED = auto()
    QUARANTINED = auto()
    DISCONTINUED = auto()
    PHASED_OUT = auto()
    SUPPLIER_HELD = auto()
    MINIMUM = auto()


@dataclass(frozen=True)
class Shelf:
    position: int
    """What is truly on hand, and on order."""
    ordered: bool
    twist: Twist | None = None
    coming: int = 0
    error: int | None = None
    """What the count found beyond the books, if the shelf was counted."""


SHELVES = (
    Shelf(100, True),
    Shelf(85, True, error=-30),
    Shelf(115, False, error=25),
    Shelf(90, True, Twist.USED_SINCE, error=-6),
    Shelf(125, False, Twist.RECOUNTED, error=-8),
    Shelf(170, False, error=0),
    Shelf(240, False, coming=200, error=-5),
    Shelf(92, True, Twist.PART_DELIVERED, coming=40),
    Shelf(70, True, Twist.ORDERED_ELSEWHERE, error=7),
    Shelf(55, True, Twist.ORDER_CANCELLED),
    Shelf(60, True, Twist.QUARANTINED, error=0),
    Shelf(30, False, Twist.DISCONTINUED),
    Shelf(45, False, Twist.PHASED_OUT, error=-4),
    Shelf(50, True, Twist.SUPPLIER_HELD),
    Shelf(95, True, Twist.MINIMUM),
)
