"""Choosing tasks: the installed ones or a folder's, by name and by what they are like."""

import logging
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, get_args

from mockcorp import registry
from mockcorp.errors import MockcorpError, suggest
from mockcorp.state.store import Store
from mockcorp.state.world import World
from mockcorp.taskkit.instance import Unhosted, instantiate
from mockcorp.taskkit.spec import Split, Trait
from mockcorp.taskkit.task import Task, load_task, select_tasks
from mockcorp.workspace.shell import unavailable_for

log = logging.getLogger(__name__)


def choose_tasks(
    patterns: Sequence[str] = (),
    *,
    folder: str | Path | None = None,
    families: Collection[str] = (),
    traits: Collection[str] = (),
    services: Collection[str] = (),
    split: str | None = None,
) -> list[str]:
    """What `load_task` takes, for each task that matches a pattern and passes every filter.

    Args:
        patterns: Ids, families, globs or paths. None means all.
        folder: Choose among the tasks in this folder, and not the installed ones.
        families: It is in one of these.
        traits: It has all of these.
        services: It offers all of these.
    """
    among = _tasks_in(Path(folder)) if folder else None
    chosen = select_tasks(patterns, among)
    if not (families or traits or services or split):
        return chosen
    specs = {source: load_task(source).spec for source in chosen}
    known = {name.partition("/")[0] for name in among or registry.task_folders()}
    _require_known("family", families, known | {spec.family for spec in specs.values()})
    _require_known("trait", traits, get_args(Trait))
    _require_known("service", services, registry.offerings())
    _require_known("split", [split] if split else [], get_args(Split))
    return [
        source
        for source, spec in specs.items()
        if (not families or spec.family in families) and split in (None, "", spec.split)
        if set(traits) <= set(spec.traits) and set(services) <= set(spec.services)
    ]


def unhosted(
    tasks: Sequence[str], world: World, seeds: Sequence[int], perturb: Collection[str] = ()
) -> dict[str, str]:
    """Why, for each task whose case a user's own company cannot host on one of these seeds."""
    found: dict[str, str] = {}
    for name in () if world.name in registry.world_profiles() else tasks:
        if _misfit(task := load_task(name), world.profile):
            continue
        try:
            for seed in seeds:
                with closing(Store(world)) as store:
                    instantiate(task, store, seed, perturb=perturb)
        except Unhosted as error:
            found[name] = str(error)
        except MockcorpError:
            # A mistake in the task is no reason to leave it out. It shows when the task is opened.
            continue
    return found


def fitting(
    tasks: Sequence[str], profile: Mapping[str, Any], unfit: Mapping[str, str] | None = None
) -> list[str]:
    """The tasks that this company and this machine can run. Logs the others; fails if all are.

    `unfit` is what `unhosted` found.
    """
    if not tasks:
        raise MockcorpError("no task passes all these filters")
    misfits = {name: why for name in tasks if (why := _misfit(load_task(name), profile))}
    misfits |= unfit or {}
    if len(misfits) == len(tasks):
        reason = misfits[tasks[0]]
        raise MockcorpError(
            f"all {len(tasks)} tasks are skipped: {reason}" if tasks[1:] else reason
        )
    for why, count in Counter(misfits.values()).items():
        log.warning("Left out%s: %s.", f" ({count} tasks)" if count > 1 else "", why)
    return [name for name in tasks if name not in misfits]


def skipped(
    tasks: Sequence[str], profile: Mapping[str, Any], unfit: Collection[str] = ()
) -> dict[str, str]:
    """By id, what each task that `fitting` leaves out needs."""
    out = (task for task in map(load_task, tasks) if _misfit(task, profile))
    needs = {task.id: "a larger company" if task.misfit(profile) else "a sandbox" for task in out}
    return needs | {load_task(name).id: "a company that suits them" for name in unfit}


def _misfit(task: Task, profile: Mapping[str, Any]) -> str | None:
    return task.misfit(profile) or unavailable_for(task.services)


def _require_known(kind: str, given: Collection[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise MockcorpError(f"no {kind} named {name!r}; {suggest(name, known)}")


def _tasks_in(folder: Path) -> dict[str, str]:
    if not folder.is_dir():
        raise MockcorpError(f"{folder} is not a folder")
    found: dict[str, str] = {}
    for source in map(str, _sources(folder.absolute(), set())):
        name = load_task(source).id
        if (other := found.setdefault(name, source)) != source:
            raise MockcorpError(f"{other} and {source} are both {name}; give one another `name`")
    if not found:
        raise MockcorpError(f"{folder} has no task; `mockcorp new task` writes one")
    return dict(sorted(found.items()))


def _sources(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Each folder that has a `task.yaml`, and each YAML file outside such a folder."""
    if (folder / "task.yaml").is_file():
        yield folder
    elif folder.resolve() not in seen:
        seen.add(folder.resolve())
        for path in sorted(folder.iterdir()):
            if path.name.startswith((".", "_")):
                continue
            if path.is_dir():
                yield from _sources(path, seen)
            elif path.suffix.lower() in (".yaml", ".yml"):
                yield path
