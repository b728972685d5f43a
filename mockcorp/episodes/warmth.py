"""Bounds the memory of all episodes' database copies, by dropping those of the longest idle.

A copy follows from the world and the overlay, so dropping one costs time and nothing else.
"""

import threading
from collections import OrderedDict
from typing import Protocol
from weakref import ref

BUDGET = 256 * 1024 * 1024
ALWAYS_WARM = 4


class Holder(Protocol):
    def drop_copies(self) -> None: ...


class Warmth:
    def __init__(self, budget: int) -> None:
        self.budget, self._total = budget, 0
        self._held: OrderedDict[int, tuple[ref[Holder], int]] = OrderedDict()
        self._lock = threading.Lock()

    def note(self, holder: Holder, size: int) -> None:
        """The holder was just used, and has copies of this many bytes."""
        idle = []
        with self._lock:
            self._total += size - self._held.pop(id(holder), (None, 0))[1]
            if size:
                self._held[id(holder)] = ref(holder), size
            while self._total > self.budget and len(self._held) > ALWAYS_WARM:
                _, (longest, freed) = self._held.popitem(last=False)
                self._total -= freed
                idle.append(longest())
        for other in filter(None, idle):
            other.drop_copies()


warmth = Warmth(BUDGET)
