"""`mockcorp verify`."""

import json
import os
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from mockcorp.cli import options
from mockcorp.cli.building import prepare
from mockcorp.cli.options import Json, Seeds, Tasks, World, WorldSeed
from mockcorp.cli.output import say, with_progress
from mockcorp.collector import collect_seldom
from mockcorp.counting import counted
from mockcorp.runs.seeds import parse_seeds

if TYPE_CHECKING:
    from mockcorp.verify.proof import Proof

SHOWN = 8


def verify(
    tasks: Tasks = None,
    seeds: Seeds = "0-2",
    world: World = "midsize",
    world_seed: WorldSeed = 0,
    workers: Annotated[int, typer.Option(min=1, help="Processes.")] = os.cpu_count() or 1,
    quick: Annotated[
        bool, typer.Option("--quick", help="Try only the solution, idleness and the mistakes.")
    ] = False,
    as_json: Json = False,
    tasks_dir: options.TasksDir = None,
    family: options.Families = None,
    trait: options.Traits = None,
    service: options.Offering = None,
    split: options.Split = None,
) -> None:
    """Prove graders: right work must pass and wrong work must fail. Exits 1 if not."""
    from mockcorp.runs.workers import spread
    from mockcorp.taskkit.selecting import fitting, unhosted
    from mockcorp.taskkit.task import load_task
    from mockcorp.verify.proof import combine

    chosen = options.chosen_tasks(tasks, tasks_dir, family, trait, service, split)
    numbers = parse_seeds(seeds)
    for name in chosen:
        load_task(name).load_code()
    company = prepare(world, world_seed)
    chosen = fitting(chosen, company.profile, unhosted(chosen, company, numbers))
    jobs = [(name, seed, world, world_seed, quick) for name in chosen for seed in numbers]
    results = iter(with_progress(spread(_prove, jobs, workers), len(jobs), "Verifying"))
    proofs = []
    while batch := list(islice(results, len(numbers))):
        proofs.append(combine(batch))
        if not as_json:
            _show(proofs[-1])
    if as_json:
        print(json.dumps([_as_dict(proof) for proof in proofs], indent=2))
    else:
        holding, variants = sum(p.holds for p in proofs), sum(p.tried.total() for p in proofs)
        graders = "grader holds" if len(proofs) == 1 else "graders hold"
        tried = f"{counted(len(numbers), 'seed')} ({counted(variants, 'variant')})"
        say(f"{holding} of {len(proofs)} {graders} on {tried}")
    if not all(proof.holds for proof in proofs):
        raise typer.Exit(1)


def _prove(job: tuple[str, int, str, int, bool]) -> "Proof":
    from mockcorp.verify.proof import prove

    collect_seldom()
    return prove(*job)


def _show(proof: "Proof") -> None:
    mark, style = ("✓", "green") if proof.holds else ("✗", "red")
    say(f"{mark} {proof.task}: {counted(proof.tried.total(), 'variant')}", style)
    for problem in proof.problems[:SHOWN]:
        say(f"    {problem}")
    if len(proof.problems) > SHOWN:
        say(f"    and {len(proof.problems) - SHOWN} more; see them all with --json")
    if proof.ungraded:
        say(f"    written but not graded: {', '.join(sorted(proof.ungraded))}", "dim")


def _as_dict(proof: "Proof") -> dict[str, object]:
    return {
        "task": proof.task,
        "seeds": proof.seeds,
        "holds": proof.holds,
        "variants": dict(sorted(proof.tried.items())),
        "distinct_cases": len(set(proof.cases)),
        "problems": proof.problems,
        "ungraded": sorted(proof.ungraded),
    }
