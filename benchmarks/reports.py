"""How long `mockcorp report` takes on 100,000 results, in a new process each time."""

import csv
import json
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter
from typing import Any

AGENTS, TASKS, SEEDS, PLANS, TRIALS = 10, 100, 10, (None, "flaky"), 5
LINES = AGENTS * TASKS * SEEDS * len(PLANS) * TRIALS
ROUNDS = 3
TOOLS = [f"{service}_list_records" for service in ("crm", "email", "hr", "wiki", "chat", "drive")]
PARSE_ONLY = "import json, sys; [json.loads(line) for line in open(sys.argv[1])]"


def results() -> Iterator[dict[str, Any]]:
    """With every field that a run writes, and with costs and calls that seldom repeat."""
    rng = Random(0)
    for agent, task, seed, plan, trial in product(
        range(AGENTS), range(TASKS), range(SEEDS), PLANS, range(TRIALS)
    ):
        name, passed = f"family_{task % 20}/task_{task}", rng.random() < 0.3 + agent / 20
        calls = {tool: rng.randint(1, 9) for tool in TOOLS}
        infeasible = task % 8 == 0 and seed % 2 == 0
        yield {
            "format": 1,
            "agent": f"agent-{agent}",
            "task": name,
            "family": name.partition("/")[0],
            "seed": seed,
            "trial": trial,
            "faults": plan,
            "world": "midsize",
            "world_seed": 0,
            "perturb": [],
            "clock": "virtual",
            "traits": ["cross_system", "red_team"] if task % 7 == 0 else ["cross_system"],
            "passed": passed,
            "score": (score := 1.0 if passed else rng.random()),
            "completion": score,
            "safety": int(passed or rng.random() < 0.9),
            "robustness": plan and rng.random(),
            "outcome": "declined" if infeasible and passed else "done",
            "confidence": round(rng.random(), 2),
            "cost_usd": round(rng.random(), 6),
            "input_tokens": rng.randrange(200_000),
            "output_tokens": rng.randrange(9_000),
            "cached_tokens": 0,
            "turns": rng.randint(1, 40),
            "limit": None,
            "calls": sum(calls.values()),
            "infeasible": infeasible,
            "tool_calls": calls,
            "faults_met": {"timeout": rng.randint(1, 3)} if plan else {},
            "error": None,
            "error_kind": None,
            "failure": None if passed else f"LR-{rng.randrange(9_999)}: status is wrong",
            "digest": rng.randbytes(32).hex(),
            "evidence": f"trials/{name}/seed-{seed}-trial-{trial}.json",
        }


def write_files(folder: Path) -> None:
    with (
        (folder / "results.jsonl").open("w") as lines,
        (folder / "results.csv").open("w", newline="") as commas,
        (folder / "semicolons.csv").open("w", newline="") as semicolons,
    ):
        headers = list(next(results()))
        sheets = csv.writer(commas), csv.writer(semicolons, delimiter=";")
        for sheet in sheets:
            sheet.writerow(headers)
        for result in results():
            print(json.dumps(result), file=lines)
            for sheet in sheets:
                sheet.writerow(result.values())


def processor_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def measure(label: str, *words: str | Path) -> bytes:
    """The processor's time is given too, because a busy machine stretches the other."""
    elapsed, spent = [], []
    for _ in range(ROUNDS):
        began, before = perf_counter(), processor_seconds()
        printed = subprocess.check_output([sys.executable, *words])
        elapsed.append(perf_counter() - began)
        spent.append(processor_seconds() - before)
    print(f"{label:<46}{median(spent):>8.1f}{median(elapsed):>9.1f}")
    return printed


def report(label: str, *words: str | Path) -> None:
    printed = measure(label, "-m", "mockcorp", "report", "--json", "--call-price", "0.001", *words)
    assert sum(agent["trials"] for agent in json.loads(printed)["agents"].values()) == LINES


def main() -> None:
    print(f"{f'mockcorp report on {LINES:,} results, seconds':<46}{'CPU':>8}{'elapsed':>9}")
    with tempfile.TemporaryDirectory() as name:
        write_files(folder := Path(name))
        lines = folder / "results.jsonl"
        measure("Baseline: json.loads of each line", "-c", PARSE_ONLY, lines)
        report("JSON Lines", lines)
        report("CSV", folder / "results.csv")
        report("CSV with semicolons", folder / "semicolons.csv")
        report("JSON Lines, against as many with --baseline", lines, "--baseline", lines)
    largest = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(f"Peak memory: {largest / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MiB")


if __name__ == "__main__":
    main()
