"""An episode as data, from which it opens again without the cache, the seeds or its task's code."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mockcorp import registry
from mockcorp.episodes.dispatch import identify
from mockcorp.episodes.episode import Episode
from mockcorp.episodes.snapshot import Snapshot
from mockcorp.formats import check_format
from mockcorp.state.store import Store
from mockcorp.timeline.clock import Clock, read_speed

if TYPE_CHECKING:
    from mockcorp.taskkit.instance import Instance


def heading_of(episode: Episode, now: Snapshot) -> dict[str, Any]:
    return {
        "actor": episode.actor.id,
        "services": episode.services,
        "clock": episode.clock,
        "world_name": episode.world.name,
        "rewinds": episode.rewinds,
        "instance": episode.instance and _instance_as_data(episode.instance),
        "baseline": episode.baseline.to_dict(),
        "state": None if now == episode.baseline else now.to_dict(),
    }


def reopened(heading: dict[str, Any], baseline: Snapshot, now: Snapshot) -> Episode:
    store = Store(baseline.world, baseline.overlay, baseline.numbers)
    try:
        instance = heading["instance"] and _instance_from(heading["instance"], store)
        episode = Episode(
            store,
            seed=baseline.seed,
            actor=identify(store, heading["actor"]),
            services=tuple(registry.service(name).name for name in heading["services"]),
            plan=None,
            clock=Clock(baseline.now, read_speed(heading["clock"])),
            brief=instance.brief if instance else None,
            instance=instance,
        )
        episode.resume(baseline, now, heading["rewinds"])
        return episode
    finally:
        store.close()


def _instance_as_data(instance: "Instance") -> dict[str, Any]:
    task = instance.task
    return {
        "task": task.id,
        "spec": task.spec.model_dump(mode="json", exclude_defaults=True),
        "source": task.source,
        "package": task.package,
        "actor": instance.actor.id,
        "requester": instance.requester.id,
        "request": instance.request,
        "brief": instance.brief.model_dump(mode="json"),
        "params": instance.params,
        "rubric": instance.rubric.model_dump(mode="json"),
        "perturb": instance.perturb,
    }


def _instance_from(data: dict[str, Any], store: Store) -> "Instance":
    """Its cues are in the snapshots, and its facts served only to write the rest."""
    from mockcorp.grading.rubric import FORMAT, Rubric
    from mockcorp.taskkit.brief import Brief
    from mockcorp.taskkit.instance import Instance
    from mockcorp.taskkit.spec import Spec
    from mockcorp.taskkit.task import Task

    check_format("its rubric", data["rubric"]["format"], FORMAT)
    task = Task(data["task"], Spec.model_validate(data["spec"]), data["source"], data["package"])
    if (home := registry.task_folders().get(task.id)) and home.package == task.package:
        task = replace(task, source=str(home.path / "task.yaml"))
    elif not Path(task.source).exists():
        task = replace(task, package=None)
    return Instance(
        task=task,
        actor=identify(store, data["actor"]),
        requester=identify(store, data["requester"]),
        request=data["request"],
        brief=Brief.model_validate(data["brief"]),
        params=tuple(data["params"]),
        cues=(),
        rubric=Rubric.model_validate(data["rubric"]),
        facts=None,
        perturb=tuple(data["perturb"]),
    )
