"""`mockcorp run`."""

import os
import signal
import sys
from collections import Counter
from contextlib import closing
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mockcorp.cli import agent_options as flags
from mockcorp.cli import options as choice
from mockcorp.cli.building import prepare
from mockcorp.cli.options import Clock, Perturb, Seeds, Tasks, ToolMode, World, WorldSeed
from mockcorp.cli.output import say
from mockcorp.cli.release_run import admit
from mockcorp.cli.tally import Tally, show_results
from mockcorp.errors import MockcorpError
from mockcorp.runs.seeds import parse_seeds

if TYPE_CHECKING:
    from mockcorp.runs.folder import RunFolder

_AGENTS = (
    "openai:MODEL, anthropic:MODEL, module:function, cmd:PROGRAM, reference, null, careless, "
    "or pilot-1 to pilot-5."
)
_RELEASE = "A release's file or name. It sets the tasks, seeds and world; filters narrow it."
_FAULTS = "Profiles or plans' files, such as none,flaky. Every trial is run under each."

UNANSWERED = 3
"""After this many trials in turn with no word from the model's server, a run stops."""


def run(
    context: typer.Context,
    agent: Annotated[str, typer.Option(help=_AGENTS)],
    tasks: Tasks = None,
    release: Annotated[str | None, typer.Option(metavar="FILE", help=_RELEASE)] = None,
    seeds: Seeds = "0",
    trials: Annotated[int, typer.Option(min=1, help="Attempts at each task and seed.")] = 1,
    faults: Annotated[list[str] | None, typer.Option(help=_FAULTS)] = None,
    perturb: Perturb = None,
    clock: Clock = "virtual",
    world: World = "midsize",
    world_seed: WorldSeed = 0,
    out: Annotated[Path | None, typer.Option(help="Default: runs/001 and on.")] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Trials at once. Default: 1, or a cluster's CPUs.")
    ] = None,
    ray: Annotated[str | None, typer.Option(help="A Ray cluster's address, or auto.")] = None,
    budget: Annotated[
        float | None, typer.Option(help="US dollars after which no further trial is begun.")
    ] = None,
    retry_errors: Annotated[
        bool, typer.Option("--retry-errors", help="Run again what a provider or a worker failed.")
    ] = False,
    echo: Annotated[bool, typer.Option("--echo", help="Show what the agent prints.")] = False,
    timeout: flags.Timeout = None,
    max_turns: flags.MaxTurns = None,
    max_cost: flags.MaxCost = None,
    retries: flags.Retries = None,
    base_url: flags.BaseUrl = None,
    model_args: flags.ModelArgs = None,
    tool_mode: ToolMode = "all",
    prices: flags.Prices = None,
    tasks_dir: choice.TasksDir = None,
    family: choice.Families = None,
    trait: choice.Traits = None,
    service: choice.Offering = None,
    split: choice.Split = None,
) -> None:
    """Run an agent on tasks, grade it, and keep the evidence. The same command resumes."""
    from mockcorp.faults.plan import load_plan
    from mockcorp.runs.cluster import check_cluster
    from mockcorp.runs.folder import RunFolder, folder_for
    from mockcorp.runs.planning import check_agent, plan_run
    from mockcorp.runs.trial import Trial
    from mockcorp.taskkit.perturbing import read_kinds
    from mockcorp.taskkit.selecting import fitting, skipped, unhosted

    chosen = choice.chosen_tasks(tasks, tasks_dir, family, trait, service, split)
    numbers, kinds = parse_seeds(seeds), read_kinds(perturb)
    plans = [load_plan(name) for name in _plan_names(faults or ["none"])]
    options = flags.agent_options(
        timeout=timeout,
        max_turns=max_turns,
        max_cost=max_cost,
        retries=retries,
        base_url=base_url,
        model_args=model_args,
        tool_mode=tool_mode,
        prices=prices,
        echo=echo,
    )
    if budget is not None and not budget > 0:
        raise MockcorpError("--budget must be above 0")
    check_agent(agent, options, needs_price=budget is not None)
    if ray is not None:
        check_cluster(ray)
    pattern = Trial(agent, "", 0, 0, None, world, world_seed, "", kinds, clock, options)
    locked = None
    if release is not None:
        narrowed = bool(tasks or family or trait or service or split)
        pattern, chosen, locked = admit(context, release, pattern, chosen, narrowed)
    company = prepare(pattern.world, pattern.world_seed)
    unfit = {} if locked else unhosted(chosen, company, numbers, kinds)
    kept = fitting(chosen, company.profile, unfit)
    planned = plan_run(pattern, kept, numbers, trials, plans, locked)
    if left_out := skipped(chosen, company.profile, unfit):
        planned.settings["skipped"] = left_out
    path = out or folder_for(planned, Path("runs"), retrying=retry_errors)
    with RunFolder(path, planned, company) as folder:
        if retry_errors:
            folder.set_aside(("provider", "harness"))
        if done := len(folder.finished):
            _note(f"Resuming {path}: {done} of {len(planned.trials)} trials are finished.")
        # A scheduler stops a job with SIGTERM, which is to end it as cleanly as Ctrl-C does.
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            _work_through(folder, workers, ray, budget)
        except KeyboardInterrupt:
            _note(f"Stopped with {len(folder.pending)} trials to go. The same command resumes.")
            raise typer.Exit(130) from None
        finally:
            signal.signal(signal.SIGTERM, before)
    show_results(folder.finished, folder.path)
    for need, count in Counter(left_out.values()).items():
        share = f"{count} of {len(chosen)} tasks"
        if locked:
            lost = sum(len(locked[task]) for task, theirs in left_out.items() if theirs == need)
            share = f"{lost} of the release's {sum(map(len, locked.values()))} instances"
        say(f"Skipped for want of {need}: {share}")
    if pattern.release:
        say(f"Release: {pattern.release}")
    say(f"Results: {folder.results}")
    if folder.pending:
        _note(f"Stopped at --budget with {len(folder.pending)} trials to go. Raise it to resume.")
        raise typer.Exit(1)


def _plan_names(given: list[str]) -> list[str]:
    listed = ([text] if os.path.exists(text) else text.split(",") for text in given)
    return list(dict.fromkeys(name.strip() for names in listed for name in names))


def _note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _work_through(
    folder: "RunFolder", workers: int | None, ray: str | None, budget: float | None
) -> None:
    from mockcorp.models.chat import NO_ANSWER
    from mockcorp.runs.cluster import on_cluster
    from mockcorp.runs.trial import lost_trial, run_in_worker
    from mockcorp.runs.workers import as_done

    if not (pending := folder.pending):
        return
    with Tally(len(folder.finished) + len(pending), folder.finished) as tally:
        affordable = takewhile(lambda _: budget is None or tally.spent < budget, pending)
        if ray is None:
            ending = as_done(run_in_worker, affordable, min(workers or 1, len(pending)))
        else:
            ending = on_cluster(ray, affordable, workers)
        unanswered = 0
        with closing(ending):
            for trial, record in ending:
                folder.add(record := record or lost_trial(trial))
                tally.add(result := record.result)
                unspent = result["error_kind"] in ("provider", "harness") and not result["turns"]
                if budget and result["cost_usd"] is None and not unspent:
                    raise MockcorpError("a trial's cost is unknown, so --budget cannot be kept to")
                silent = unspent and result["error"].startswith(NO_ANSWER)
                unanswered = unanswered + 1 if silent else 0
                if unanswered == UNANSWERED and folder.pending:
                    cause = result["error"].rstrip(".")
                    raise MockcorpError(
                        f"stopped after {UNANSWERED} trials in which {cause}; "
                        "the same command with --retry-errors resumes"
                    )
