"""Showing a world's build as it goes."""

import sys
from typing import TYPE_CHECKING

from mockcorp.errors import MockcorpError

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


def fitting(tasks: list[str], company: "World") -> list[str]:
    """The tasks that the company is large enough for. Says which are left out."""
    from mockcorp.taskkit.task import load_task

    misfits = {name: why for name in tasks if (why := load_task(name).misfit(company.profile))}
    if misfits and len(misfits) == len(tasks):
        raise MockcorpError(misfits[tasks[0]])
    for why in misfits.values():
        print(f"Left out: {why}.", file=sys.stderr)
    return [name for name in tasks if name not in misfits]
