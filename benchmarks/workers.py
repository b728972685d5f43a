"""How much faster `mockcorp run` is with two workers than with one, start-up included."""

import subprocess
import tempfile
from time import perf_counter

from serving import MOCKCORP, show

from mockcorp.registry import WORKSPACE
from mockcorp.taskkit.task import load_task, select_tasks

# A workspace task's commands are processes of their own, which already use a second core.
TASKS = [task for task in select_tasks([]) if WORKSPACE not in load_task(task).services]
SEEDS, TARGET = 6, 1.7


def seconds(workers: int, *shares: list[str]) -> float:
    """Each share of the tasks is a run of its own, and they all go at once."""
    with tempfile.TemporaryDirectory() as folder:
        began = perf_counter()
        command = [*MOCKCORP, "run", "--agent=reference", f"--seeds=0-{SEEDS - 1}"]
        runs = [
            subprocess.Popen(
                [*command, *tasks, f"--workers={workers}", f"--out={folder}/{number}"],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            for number, tasks in enumerate(shares)
        ]
        assert not any([run.wait() for run in runs])
        return perf_counter() - began


def main() -> None:
    before, two = seconds(1, TASKS), seconds(2, TASKS)
    apart, after = seconds(1, TASKS[::2], TASKS[1::2]), seconds(1, TASKS)
    one = (before + after) / 2
    label = f"{len(TASKS) * SEEDS} trials of reference, one worker"
    show(label, f"{one:.1f} s", f"the mean of {before:.1f} and {after:.1f}")
    show("Baseline: two separate runs of half each", f"{apart:.1f} s", f"{one / apart:.2f} ×")
    against = f"{one / two:.2f} ×; target {TARGET}"
    show("Two workers", f"{two:.1f} s", against, one / two >= TARGET)


if __name__ == "__main__":
    main()
