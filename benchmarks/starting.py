"""How long the command takes to start, beside the imports that it cannot do without."""

import subprocess
import sys
from collections.abc import Callable
from statistics import median
from time import perf_counter

from serving import MOCKCORP, serving, show

ROUNDS = 9
IMPORTS = (sys.executable, "-c", "import flask, sqlalchemy.orm, pydantic, uvicorn")


def finished(*command: str) -> float:
    began = perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - began


def healthy(*then: str) -> float:
    began = perf_counter()
    with serving() as server:
        for path in ("/health", *then):
            server.agent().ask("GET", path)
        return perf_counter() - began


def main() -> None:
    cases: dict[str, tuple[Callable[[], float], float | None]] = {
        "Import Flask, SQLAlchemy's ORM, pydantic and uvicorn": (lambda: finished(*IMPORTS), None),
        "serve, until healthy": (healthy, 2),
        "serve, until its first list of records": (lambda: healthy("/crm/v1/accounts"), None),
        "mockcorp --help": (lambda: finished(*MOCKCORP, "--help"), 0.5),
    }
    rounds = [[step() for step, _ in cases.values()] for _ in range(ROUNDS + 1)][1:]
    for column, (label, (_, target)) in enumerate(cases.items()):
        share = median(taken[column] / taken[0] for taken in rounds)
        against = f"{share:.2f} × imports" * bool(column) + (f"; target {target}" if target else "")
        figure = f"{median(taken[column] for taken in rounds) * 1000:.0f} ms"
        show(label, figure, against, share <= target if target else None)


if __name__ == "__main__":
    main()
