"""Showing a world's build as it goes."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mockcorp.state.world import World


def prepare(name: str, seed: int, *, verbose: bool = False) -> "World":
    """The world. A build shows on a terminal as one line; in a log only if `verbose`."""
    from mockcorp.staging.cache import load_world

    live = sys.stderr.isatty()

    def show(step: str, number: int, steps: int) -> None:
        line = f"[{number:2}/{steps}] {step}"
        if live:
            print(f"{'━' * number:<{steps}} {line:<30}", end="\r", file=sys.stderr, flush=True)
        elif verbose:
            print(line, file=sys.stderr, flush=True)

    try:
        return load_world(name, seed, show)
    finally:
        if live:
            print(" " * 60, end="\r", file=sys.stderr, flush=True)
