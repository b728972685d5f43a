"""Builds the release that ships, from ClawHub's download counts and the scripted pilots.

Without --signals it starts from the names, counts and families that the release already has.
"""

import argparse
import datetime
import logging
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

from mockcorp.cli.output import with_progress
from mockcorp.cli.release_options import CPUS
from mockcorp.cli.release_output import deliver, drop_notes
from mockcorp.errors import MockcorpError
from mockcorp.releases.clustering import cluster, read_corrections
from mockcorp.releases.collecting import collect
from mockcorp.releases.documents import Rules, Signal, Signals, Weights
from mockcorp.releases.examining import Examiner
from mockcorp.releases.freezing import build
from mockcorp.releases.panel import Panel
from mockcorp.releases.piloting import cases_for, run_pilots
from mockcorp.releases.screening import Screen
from mockcorp.releases.shares import targets_of
from mockcorp.releases.storing import SHIPPED, load_release
from mockcorp.releases.suite import sources_of, tasks_of
from mockcorp.releases.weighting import weigh
from mockcorp.staging.cache import load_world
from mockcorp.taskkit.task import Task
from mockcorp.workspace.shell import unavailable_for

DATE = datetime.date(2026, 3, 28)
SOURCE = "ClawHub"
CREDIT = (
    "Names and download counts of ClawHub skills, from the blat-ai/clawhub-tracker snapshot of "
    f"{DATE}."
)
FILE = SHIPPED / f"{DATE}.json"
MAPPING = Path(__file__).with_name("release_mapping.yaml")
RULES = Rules(size=105, counts={"workspace": 18})
WORLD = ("midsize", 0)
EXPONENT = 0.5
"""By plain counts, about half of the weight would go to `knowledge`, which has five tasks."""
CANDIDATES = 2
"""How many are piloted for each place that a family is due."""
WORKSPACE_SEEDS = 3
"""Every workspace task is to be in the release, so each needs a seed that separates the pilots."""


def demand(table: Path | None, tasks: Sequence[Task], notes: list[str]) -> Weights:
    corrections = read_corrections(MAPPING, tasks)
    if table:
        found = collect([table], notes).signals
        signals = [signal.model_copy(update={"source": SOURCE}) for signal in found]
    elif FILE.exists():
        kept = load_release(FILE).signals
        signals = [Signal(name=each.name, count=each.count, source=each.source) for each in kept]
        # The descriptions that decided these families are not kept.
        families = {each.name: each.family for each in kept} | corrections.signals
        corrections = corrections.model_copy(update={"signals": families})
    else:
        raise MockcorpError(f"there is no {FILE} to start from; give --signals")
    snapshot = Signals(date=DATE, credit=CREDIT, signals=signals)
    return weigh(cluster(snapshot, tasks, notes, corrections), EXPONENT)


def seeds_to_pilot(weights: Mapping[str, float], tasks: Sequence[Task]) -> dict[str, range]:
    sizes = Counter(task.spec.family for task in tasks)
    due = targets_of(dict.fromkeys(sizes, RULES.size), weights, RULES)
    depths = {family: ceil(CANDIDATES * due[family] / size) for family, size in sizes.items()}
    depths["workspace"] = max(depths["workspace"], WORKSPACE_SEEDS)
    return {task.id: range(depths[task.spec.family]) for task in tasks}


def rebuild(table: Path | None, out: Path, workers: int) -> None:
    if reason := unavailable_for(["workspace"]):
        raise MockcorpError(reason)
    tasks, notes = tasks_of(), list[str]()
    weights = demand(table, tasks, notes)
    # Built here once, so that the workers need not wait for one another.
    load_world(*WORLD)
    with TemporaryDirectory() as scratch:
        results = Path(scratch, "pilots.jsonl")
        cases = cases_for(seeds_to_pilot(weights.weights, tasks), *WORLD)
        run_pilots(cases, results, workers, with_progress)
        panel = Panel([results], None, notes)
    notes.append(f"Piloted {len(cases)} instances.")
    screen = Screen(weights, panel, sources_of(), WORLD, Examiner(False, workers, with_progress))
    release = build(screen, RULES, out.stem, notes)
    out.parent.mkdir(parents=True, exist_ok=True)
    deliver(release, out, False, notes + drop_notes(screen.dropped))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--signals", type=Path, help="the snapshot: name, description, downloads")
    parser.add_argument("--out", type=Path, default=FILE, help="the release is named after it")
    parser.add_argument("--workers", type=int, default=CPUS)
    given = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    try:
        rebuild(given.signals, given.out, given.workers)
    except MockcorpError as error:
        print(f"release: {error}", file=sys.stderr)
        sys.exit(2)
