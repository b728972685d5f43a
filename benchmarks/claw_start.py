"""How long `mockcorp claw serve` takes to answer on all its ports: `claw_start.py TASK_DIR`."""

import os
import statistics
import subprocess
import sys
import time
from http.client import HTTPConnection

RUNS = 7
OFFSET = 12_000


def start_once(task: str) -> tuple[float, float]:
    """The seconds that passed, and those of processor time up to its exit."""
    began, used = time.perf_counter(), sum(os.times()[2:4])
    words = [sys.executable, "-m", "mockcorp", "claw", "serve", task, f"--port-offset={OFFSET}"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        try:
            for line in process.stdout or ():
                if line.startswith("Clock"):
                    break
                service, url = line.split()
                connection = HTTPConnection(url.removeprefix("http://"), timeout=60)
                connection.request("GET", f"/{service}/audit")
                connection.getresponse().read()
                connection.close()
            else:
                sys.exit(2)
            passed = time.perf_counter() - began
        finally:
            process.terminate()
    return passed, sum(os.times()[2:4]) - used


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    passed, used = zip(*(start_once(sys.argv[1]) for _ in range(RUNS)), strict=True)
    print(f"Until every port answers: median {statistics.median(passed):.2f} s")
    print(f"Processor time: median {statistics.median(used):.2f} s")
