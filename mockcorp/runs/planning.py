"""From what was asked for to a list of trials. Every mistake shows before any is run."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import mockcorp
from mockcorp import registry
from mockcorp.agents.functions import check_apart
from mockcorp.agents.options import AgentOptions
from mockcorp.agents.playing import kind_of, load_agent
from mockcorp.episodes.episode import Episode
from mockcorp.errors import MockcorpError
from mockcorp.faults.plan import Plan
from mockcorp.models.providers import open_model
from mockcorp.runs.provenance import task_hash
from mockcorp.runs.trial import Trial, evidence_file, hashes_of, is_outside
from mockcorp.taskkit.task import load_task

MAX_TRIALS = 1_000_000


@dataclass(frozen=True)
class Run:
    trials: list[Trial]
    settings: dict[str, Any]
    """All that could change a result. A folder with other settings is another run's."""


def check_agent(agent: str, options: AgentOptions, *, needs_price: bool) -> None:
    load_agent(agent, options, apart=True)
    if kind_of(agent) == "function":
        check_apart(agent, options)
    elif needs_price and kind_of(agent) == "model" and not open_model(agent, options).is_priced:
        raise MockcorpError(f"--budget needs the price of {agent}; give it with --prices")


def plan_run(
    pattern: Trial,
    tasks: Sequence[str],
    seeds: Sequence[int],
    repeats: int,
    plans: Sequence[Plan | None],
    locked: Mapping[str, Sequence[int]] | None = None,
) -> Run:
    """`pattern` has what the trials share. `locked` has a release's seeds, by task's id."""
    ids = {task: load_task(task).id for task in tasks}
    drawn = {name: locked[name] if locked else seeds for name in ids.values()}
    if sum(map(len, drawn.values())) * repeats * len(plans) > MAX_TRIALS:
        raise MockcorpError(f"a run has at most {MAX_TRIALS:,} trials")
    labels = [None] if len(plans) == 1 else [plan.name if plan else "none" for plan in plans]
    _require_distinct("tasks", list(ids.values()), list(ids.values()))
    _require_distinct("fault plans", labels, [evidence_file("", 0, 0, name) for name in labels])
    trials, hashes = [], dict[str, dict[str, str | None]]()
    proved_here = pattern.world in registry.world_profiles()
    for task, name in ids.items():
        # Opening every task here would hold the workers back for as long as a seed takes to run.
        if hashes and proved_here and (loaded := load_task(task)).is_built_in:
            hashes[name] = next(iter(hashes.values())) | {"task": task_hash(loaded)}
        else:
            with replace(pattern, task=task, seed=drawn[name][0]).open() as sample:
                hashes[name] = hashes_of(pattern.agent, sample)
        trials += [
            replace(
                pattern,
                task=task,
                seed=seed,
                number=number,
                plan=plan,
                evidence=evidence_file(name, seed, number, label),
                hashes=hashes[name],
            )
            for (plan, label), seed, number in product(
                zip(plans, labels, strict=True), drawn[name], range(repeats)
            )
        ]
    settings = _settings(pattern, hashes, [] if locked else seeds, repeats, plans)
    return Run(trials, settings | ({"instances": locked} if locked else {}))


def run_of(agent: str, opened: Episode) -> Run:
    """The run whose one trial is an episode that is open already."""
    assert opened.instance is not None
    task, world, hashes = opened.instance.task.id, opened.world, hashes_of(agent, opened)
    trial = Trial(
        agent=agent,
        task=task,
        seed=opened.seed,
        number=0,
        plan=opened.faults,
        world=world.name,
        world_seed=world.seed,
        evidence=evidence_file(task, opened.seed, 0),
        perturb=opened.instance.perturb,
        clock=opened.clock,
        hashes=hashes,
    )
    return Run([trial], _settings(trial, {task: hashes}, [trial.seed], 1, [trial.plan]))


def _settings(
    pattern: Trial,
    hashes: dict[str, dict[str, str | None]],
    seeds: Sequence[int],
    repeats: int,
    plans: Sequence[Plan | None],
) -> dict[str, Any]:
    """`hashes` are by task."""
    first = next(iter(hashes.values()))
    options = pattern.options.model_dump(mode="json", exclude={"retries", "echo"})
    if not is_outside(pattern.agent) and kind_of(pattern.agent) == "model":
        options["base_url"] = open_model(pattern.agent, pattern.options).url
    return {
        "mockcorp": mockcorp.__version__,
        "agent": pattern.agent,
        "release": pattern.release,
        "tasks": list(hashes),
        "seeds": list(seeds),
        "trials": repeats,
        "faults": [plan and plan.to_dict() for plan in plans],
        "perturb": list(pattern.perturb),
        "clock": pattern.clock,
        "world": pattern.world,
        "world_seed": pattern.world_seed,
        **options,
        "world_digest": first["world"],
        "code_hash": first["code"],
        "agent_hash": first["agent"],
        "task_hashes": {name: each["task"] for name, each in hashes.items()},
    }


def _require_distinct(what: str, names: Sequence[str | None], keys: Sequence[str]) -> None:
    counts = Counter(keys)
    for name, key in zip(names, keys, strict=True):
        if counts[key] > 1:
            raise MockcorpError(f"two of the {what} are called {name}; give one another `name`")
