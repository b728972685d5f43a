"""How much faster `mockcorp run` is with two workers than with one, start-up included."""

import subprocess
import tempfile
from time import perf_counter

from serving import MOCKCORP, show

RUN = ("run", "--agent=reference", "--seeds=0-3")


def seconds(workers: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        began = perf_counter()
        command = [*MOCKCORP, *RUN, f"--workers={workers}", f"--out={folder}"]
        subprocess.run(command, check=True, capture_output=True)
        return perf_counter() - began


def main() -> None:
    one, two = seconds(1), seconds(2)
    show(f"{' '.join(RUN)}, one worker", f"{one:.1f} s")
    show(
        "The same, two workers", f"{two:.1f} s", f"{one / two:.2f} ×; target 1.7", one / two >= 1.7
    )


if __name__ == "__main__":
    main()
