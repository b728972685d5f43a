"""What has changed, here and now, from the content that a release locks."""

from collections.abc import Collection, Iterator, Mapping

from mockcorp.counting import some
from mockcorp.errors import MockcorpError
from mockcorp.releases.documents import Hashes, LockedWorld, Release
from mockcorp.releases.hashing import PARTS, file_hashes, world_hashes
from mockcorp.releases.progress import Track, untracked
from mockcorp.releases.suite import Case
from mockcorp.staging.cache import load_world
from mockcorp.state.world import World
from mockcorp.taskkit.task import load_task

SHOWN = 8


def differing(before: Hashes, after: Hashes) -> list[str]:
    return [name for name in before | after if before.get(name) != after.get(name)]


def changed_parts(before: Hashes, after: Hashes) -> list[str]:
    return [PARTS.get(part, part) for part in differing(before, after)]


def world_drift(locked: LockedWorld, world: World) -> list[str]:
    """A service or an entry of the profile that came later is no drift: no locked task uses it."""
    found = world_hashes(world)
    return [part for part, wanted in locked.hashes.items() if found.get(part) != wanted]


def drift_of(
    release: Release,
    sources: Mapping[str, str],
    world: str | None = None,
    only: Collection[str] | None = None,
    track: Track = untracked,
) -> Iterator[str]:
    """A line for each cause, and none for what follows from one that was named.

    Args:
        sources: The tasks that there are, by id.
        world: Where the release's world is, if not where the release says.
        only: The ids of the tasks to look at.
    """
    world, seed = world or release.world.name, release.world.seed
    if moved := world_drift(release.world, load_world(world, seed)):
        yield f"the world {world} differs in {some(moved, SHOWN)}"
    intact = set()
    for name in release.seeds if only is None else only:
        if name not in sources:
            yield f"{name} is missing"
        elif files := differing(release.tasks[name].files, file_hashes(load_task(sources[name]))):
            yield f"{name} differs in {', '.join(files)}"
        elif not moved:
            intact.add(name)
    instances = [instance for instance in release.instances if instance.task in intact]
    for instance in track(instances, len(instances), "Checking"):
        try:
            found = Case(sources[instance.task], instance.seed, world, seed).hashes()
        except MockcorpError as error:
            yield f"{instance.label} cannot be opened: {error}"
            continue
        if parts := changed_parts(instance.hashes, found):
            yield f"{instance.label} differs in {' and '.join(parts)}"


def refuse_drift(release: Release, drift: list[str]) -> None:
    if drift:
        more = f" (and {len(drift) - SHOWN:,} more)" if len(drift) > SHOWN else ""
        raise MockcorpError(
            f"the release {release.name} has drifted: {'; '.join(drift[:SHOWN])}{more}. Use the "
            "mockcorp and the --tasks-dir that it was built with, or see `mockcorp release relock`"
        )
