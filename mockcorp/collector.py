"""Sparing Python's garbage collector work that would find nothing."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    """For work that keeps nearly all that it makes, such as a build, an import or a large read."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def collect_seldom() -> None:
    """For a process that opens episode after episode.

    At the default of 700, an eighth of its time goes on collections that find little.
    """
    gc.set_threshold(20_000)
