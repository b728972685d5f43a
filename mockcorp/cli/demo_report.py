"""The runs and the page that `mockcorp demo` ends with."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from mockcorp.agents.account import Account
from mockcorp.agents.scripted import careless, reference, solve
from mockcorp.cli.output import with_progress
from mockcorp.episodes.episode import Episode
from mockcorp.faults.plan import load_plan
from mockcorp.reports.build import build_report
from mockcorp.reports.page import render_page
from mockcorp.runs.durable import write_whole
from mockcorp.runs.folder import RunFolder
from mockcorp.runs.planning import Run, plan_run
from mockcorp.runs.provenance import code_hash
from mockcorp.runs.trial import Trial, record_of
from mockcorp.state.world import World
from mockcorp.taskkit.desk import Refused

FOLDER = Path("runs", "demo")
EXAMPLE_PRICE = 0.002
_ABOUT = (
    "These are real trials of three scripted agents, clean and under the `flaky` faults. "
    "`reference` solves each task and retries with idempotency keys. `hasty` knows the same "
    "solution, and retries blindly. `careless` does so too, and where there are no faults it "
    "makes a plausible mistake instead. No model was used: the costs count each tool call at an "
    f"example price of ${EXAMPLE_PRICE}."
)


def hasty(episode: Episode) -> None:
    """Right until a reply is lost, which is what the robustness figure is there to show."""
    with suppress(Refused):
        solve(episode, keyed=False)


_AGENTS = {"reference": reference, "hasty": hasty, "careless": careless}


def write_demo_report(world: World, tasks: Sequence[str], seeds: Sequence[int]) -> Path:
    # Hidden, so that `mockcorp report runs` does not count these among a user's own runs.
    runs = FOLDER / f".runs-{code_hash()[:8]}"
    runs.mkdir(parents=True, exist_ok=True)
    pattern = Trial("reference", "", 0, 0, None, world.name, world.seed, "")
    planned = plan_run(pattern, tasks, seeds, 1, [None, load_plan("flaky")])
    with ExitStack() as held:
        folders = {
            name: held.enter_context(RunFolder(runs / name, _by(name, planned), world))
            for name in _AGENTS
        }
        for trial in with_progress(planned.trials, len(planned.trials), "Trials"):
            _play(trial, folders)
    paths = [folder.path for folder in folders.values()]
    report = build_report(paths, call_price=EXAMPLE_PRICE, reported_by="mockcorp demo")
    return _keep(render_page(report, _ABOUT))


def _by(agent: str, planned: Run) -> Run:
    trials = [replace(trial, agent=agent) for trial in planned.trials]
    return Run(trials, planned.settings | {"agent": agent})


def _play(trial: Trial, folders: Mapping[str, RunFolder]) -> None:
    """To set a task up takes as long as to solve it, so the agents get forks of one episode."""
    waiting = [name for name in folders if replace(trial, agent=name) in folders[name].pending]
    if not waiting:
        return
    with trial.open() as start:
        for name in waiting:
            with start.fork() as played:
                _AGENTS[name](played)
                record = record_of(replace(trial, agent=name), played, Account(), None, None)
            folders[name].add(record)


def _keep(page: bytes) -> Path:
    """Under the first name that is free, or that holds this very page."""
    for number in count(1):
        path = FOLDER / ("report.html" if number == 1 else f"report-{number}.html")
        if not path.exists() and not path.is_symlink():
            write_whole(path, page)
        if path.is_file() and path.read_bytes() == page:
            return path
    raise AssertionError
