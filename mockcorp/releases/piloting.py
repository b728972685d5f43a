"""The scripted pilots' results, as `mockcorp run` would give them, in a fraction of the time."""

import json
import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from mockcorp.agents.scripted import AGENTS, PILOTS, slip_of
from mockcorp.collector import collect_seldom
from mockcorp.counting import counted
from mockcorp.episodes.episode import Episode
from mockcorp.errors import MockcorpError
from mockcorp.releases.progress import Track, untracked
from mockcorp.releases.suite import Case
from mockcorp.runs.durable import as_lines, write_whole
from mockcorp.runs.trial import FORMAT
from mockcorp.runs.workers import spread
from mockcorp.taskkit.task import load_task
from mockcorp.workspace.shell import unavailable_for

log = logging.getLogger(__name__)

Line = dict[str, Any]


def cases_for(seeds: Mapping[str, Sequence[int]], world: str, world_seed: int) -> list[Case]:
    """`seeds` are by task. Logs what this machine cannot run, and fails if that is everything."""
    barred = {task: why for task in seeds if (why := unavailable_for(load_task(task).services))}
    for why, count in Counter(barred.values()).items():
        if count == len(seeds):
            raise MockcorpError(why)
        log.warning("Left out %s: %s", counted(count, "task"), why)
    runnable = (task for task in seeds if task not in barred)
    return [Case(task, seed, world, world_seed) for task in runnable for seed in seeds[task]]


def run_pilots(
    cases: Sequence[Case], out: Path, workers: int, track: Track = untracked
) -> list[Line]:
    if out.exists() and not _is_ours(out):
        raise MockcorpError(f"{out} exists and is not a pilots' file; name another file to write")
    played = track(spread(_play, cases, workers), len(cases), "Piloting")
    lines = [line for lines in played for line in lines]
    write_whole(out, as_lines(lines))
    return lines


def _is_ours(path: Path) -> bool:
    with suppress(ValueError, LookupError, TypeError):
        return path.is_file() and all(
            line["agent"] in PILOTS and "evidence" not in line
            for line in map(json.loads, path.read_bytes().splitlines())
        )
    return False


def _play(case: Case) -> list[Line]:
    collect_seldom()
    task = load_task(case.source)
    slips = {pilot: slip_of(pilot, task, case.seed) for pilot in PILOTS}
    try:
        with case.open() as start:
            # Pilots that make the same mistake, or none, do the same work, so it is done once.
            doers = {slip: pilot for pilot, slip in slips.items()}
            figures = {slip: _figures(start, pilot) for slip, pilot in doers.items()}
    except Exception as error:
        # A task's code may fail on one seed alone. Screening drops that seed, with this reason.
        failed = {"passed": False, "score": 0.0, "error": f"{type(error).__name__}: {error}"}
        figures = dict.fromkeys(slips.values(), failed)
    instance = {
        "task": task.id,
        "family": task.spec.family,
        "seed": case.seed,
        "world": case.world,
        "world_seed": case.world_seed,
    }
    return [{"format": FORMAT, "agent": p, **instance, **figures[s]} for p, s in slips.items()]


def _figures(start: Episode, pilot: str) -> Line:
    with start.fork() as played:
        AGENTS[pilot](played)
        grade = played.grade()
    return {"passed": grade.passed, "score": grade.score, "completion": grade.completion}
