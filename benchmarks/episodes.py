"""How long the steps of an episode take in one process, with the world cached."""

import json
import platform
import sqlite3
from collections.abc import Callable
from functools import partial
from itertools import count
from statistics import median, quantiles
from time import perf_counter

from serving import show

import mockcorp
from mockcorp.registry import WORKSPACE
from mockcorp.taskkit.task import load_task, select_tasks


def timings(step: Callable[[], object], rounds: int, warming: int = 2) -> list[float]:
    """Milliseconds per round, after those that import code and fill the statement caches."""
    taken = []
    for _ in range(warming + rounds):
        began = perf_counter()
        step()
        taken.append((perf_counter() - began) * 1000)
    return taken[warming:]


def write_and_diff(world: str) -> float:
    account = mockcorp.episode(world=world).rows("crm.accounts")[0]["id"]

    def step() -> None:
        with mockcorp.episode(world=world) as episode:
            episode.call("crm_update_account", {"account_id": account, "name": "Renamed"})
            assert len(episode.diff()) == 1

    return median(timings(step, 1000))


def solve(task: str, seeds: "count[int]") -> None:
    with mockcorp.episode(task, seed=next(seeds)) as episode:
        grade = mockcorp.play(episode, "reference")
        assert grade and grade.passed


def main() -> None:
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}")
    sandbox = mockcorp.episode()
    exported = json.dumps({table: sandbox.rows(table) for table in sandbox.world.tables})
    loads = median(timings(partial(json.loads, exported), 20))
    show("json.loads of midsize, exported", f"{loads:.0f} ms")
    small, large = write_and_diff("midsize"), write_and_diff("enterprise")
    against = f"1/{loads / small:.0f} of that; target 1/20"
    show("Open a sandbox, write once, diff", f"{small:.2f} ms", against, small <= loads / 20)
    against = f"{large / small:.2f} × midsize; target 2"
    show("The same on enterprise", f"{large:.2f} ms", against, large <= 2 * small)
    tasks = [task for task in select_tasks([]) if WORKSPACE not in load_task(task).services]
    solved = [median(timings(partial(solve, task, count()), 3, warming=1)) for task in tasks]
    against = f"9th decile {quantiles(solved, n=10)[-1]:.0f} ms; target 100"
    label, middle = f"Open a task, solve it, grade: median of {len(tasks)}", median(solved)
    show(label, f"{middle:.0f} ms", against, middle <= 100)


if __name__ == "__main__":
    main()
