"""The tasks for Inspect AI: `inspect eval mockcorp/company --model ...`.

Inspect imports this at each of its starts, so the engine is loaded only once the task is made.
"""

from collections.abc import Sequence
from typing import Any

from inspect_ai import Task, task


@task
def company(
    tasks: str | Sequence[str] = "*",
    seeds: str | int | Sequence[str | int] = 0,
    faults: str | None = None,
    world: str = "midsize",
    world_seed: int = 0,
    perturb: str | Sequence[str] | None = None,
    tool_mode: str = "all",
    max_turns: int = 200,
    split: str | None = None,
    tasks_dir: str | None = None,
) -> Task:
    """A sample for each task and seed. The arguments are those of `mockcorp run`."""
    from inspect_ai.dataset import Sample

    import mockcorp
    from mockcorp.interop import inspect_parts as parts
    from mockcorp.interop.settings import task_patterns
    from mockcorp.runs.seeds import parse_seeds
    from mockcorp.staging.cache import load_world
    from mockcorp.taskkit.selecting import choose_tasks, fitting, unhosted

    setup, solver = parts.open_episode(tool_mode), parts.work(max_turns)
    # Inspect's command line splits a value at its commas.
    numbers = parse_seeds(",".join(map(str, [seeds] if isinstance(seeds, str | int) else seeds)))
    options: dict[str, Any] = {
        "faults": faults,
        "world": world,
        "world_seed": world_seed,
        "perturb": perturb,
    }
    samples = []
    chosen = choose_tasks(task_patterns(tasks), folder=tasks_dir, split=split)
    built = load_world(world, world_seed)
    for name in fitting(chosen, built.profile, unhosted(chosen, built, numbers)):
        for seed in numbers:
            opening = {"task": name, "seed": seed, **options}
            with mockcorp.episode(**opening) as opened:
                assert opened.instance
                spec = opened.instance.task.spec
                about = {"episode": opening, "family": spec.family, "traits": list(spec.traits)}
                sample_id = f"{opened.instance.task.id}/{seed}"
                samples.append(Sample(opened.prompt, id=sample_id, metadata=about))
    return Task(
        samples,
        setup=setup,
        solver=solver,
        scorer=parts.database_diff(),
        cleanup=parts.close_episode,
        version=mockcorp.__version__,
    )
