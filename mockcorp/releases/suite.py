"""The tasks and the company that a release is built from, or checked against."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from mockcorp import registry
from mockcorp.episodes.episode import Episode
from mockcorp.episodes.opening import episode
from mockcorp.releases.documents import Hashes
from mockcorp.releases.hashing import instance_hashes
from mockcorp.staging.cache import load_world
from mockcorp.state.store import Store
from mockcorp.taskkit.instance import instantiate
from mockcorp.taskkit.selecting import choose_tasks
from mockcorp.taskkit.task import Task, load_task


def sources_of(folder: Path | None = None) -> dict[str, str]:
    """By id, what `load_task` takes: for the installed tasks, or for those in a folder."""
    if folder is None:
        return {name: name for name in registry.task_folders()}
    return by_id(choose_tasks(folder=folder))


def by_id(sources: Sequence[str]) -> dict[str, str]:
    return {load_task(source).id: source for source in sources}


def tasks_of(folder: Path | None = None) -> list[Task]:
    return [load_task(source) for source in choose_tasks(folder=folder)]


@dataclass(frozen=True)
class Case:
    """An instance, as a worker can open it."""

    source: str
    seed: int
    world: str
    world_seed: int

    def open(self) -> Episode:
        return episode(self.source, seed=self.seed, world=self.world, world_seed=self.world_seed)

    def hashes(self) -> Hashes:
        """No episode is opened, so a machine that cannot run the instance can still check it."""
        with closing(Store(load_world(self.world, self.world_seed))) as store:
            instance = instantiate(load_task(self.source), store, self.seed)
            return instance_hashes(instance, store.overlay)
