"""`mockcorp.episode`."""

from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

from mockcorp import registry
from mockcorp.episodes.dispatch import identify
from mockcorp.episodes.episode import Episode
from mockcorp.errors import MockcorpError
from mockcorp.faults.plan import Faults, load_plan
from mockcorp.kit.actor import ADMIN
from mockcorp.staging.cache import load_world
from mockcorp.state.store import Store
from mockcorp.timeline.clock import Clock, read_speed
from mockcorp.workspace.shell import unavailable_for

if TYPE_CHECKING:
    from mockcorp.taskkit.task import TaskSource

MAX_SEED = 2**53


def check_seed(name: str, seed: Any) -> None:
    if isinstance(seed, bool) or not isinstance(seed, int) or not 0 <= seed <= MAX_SEED:
        raise MockcorpError(f"{name} must be a whole number from 0 to 2**53, not {seed!r}")


def _require_sandbox(services: Sequence[str]) -> None:
    if reason := unavailable_for(services):
        raise MockcorpError(reason)


def episode(
    task: "TaskSource | None" = None,
    *,
    seed: int = 0,
    world: str | PathLike[str] = "midsize",
    world_seed: int = 0,
    faults: Faults = None,
    actor: str | None = None,
    services: Sequence[str] | None = None,
    clock: str | float = "virtual",
    perturb: str | Sequence[str] | None = None,
) -> Episode:
    """Open a private copy of a company.

    Args:
        task: A task's id, its folder or file, or a declarative task as a dict. With none, the
            episode is a sandbox: every service, as an administrator.
        seed: Picks the task's instance and the faults.
        world: A world's name, a profile's YAML file, or an exported or imported world's folder.
        world_seed: Picks the company's people and records.
        faults: A profile's name, a YAML or JSON file, or a plan as a dict.
        actor: Whom to act as instead: a person's id, an email address, or a role.
        services: Which services a sandbox offers. It has the `workspace` only if that is named.
        clock: `virtual`, `real`, or how many times faster than real time it runs.
        perturb: Any of `typos`, `paraphrase` and `noise`, to vary a task but not its answer.
    """
    check_seed("seed", seed)
    check_seed("world_seed", world_seed)
    if not isinstance(world, str | PathLike):
        raise MockcorpError(f"world must be a name, a file or a folder, not {world!r}")
    plan, speed = load_plan(faults), read_speed(clock)
    usual = registry.services() if task is None else registry.offerings()
    offered = tuple(registry.service(name).name for name in services or usual)
    if task is None:
        if perturb:
            raise MockcorpError("a sandbox has no task to perturb")
        _require_sandbox(offered)
        store, instance = Store(load_world(world, world_seed)), None
    else:
        from mockcorp.taskkit.instance import instantiate
        from mockcorp.taskkit.perturbing import read_kinds
        from mockcorp.taskkit.task import load_task

        template, kinds = load_task(task), read_kinds(perturb)
        if lacking := [name for name in template.services if name not in offered]:
            raise MockcorpError(f"{template.id} also needs {', '.join(lacking)}")
        _require_sandbox(template.services)
        store, offered = Store(load_world(world, world_seed)), template.services
        instance = instantiate(template, store, seed, actor, kinds)
    who = instance.actor if instance else identify(store, actor or ADMIN)
    return Episode(
        store,
        seed=seed,
        actor=who,
        services=offered,
        plan=plan,
        clock=Clock(store.world.now, speed),
        brief=instance.brief if instance else None,
        instance=instance,
    )
