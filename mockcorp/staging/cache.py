"""Worlds are built once and kept on disk, under a key that covers all that they depend on."""

import hashlib
import logging
import os
import re
import shutil
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from mockcorp import registry
from mockcorp.errors import MockcorpError
from mockcorp.extensions import BUILT_IN, packages
from mockcorp.staging.stored import open_stored
from mockcorp.state.world import MANIFEST, World

log = logging.getLogger(__name__)

Watch = Callable[[str, int, int], None]
"""Is told of each step of a build as it begins: its name, its number, and how many there are."""

KEPT_IN_MEMORY = 8
UNUSED_DAYS = 30
_CONTENT = ("seeds", "fixtures", "services")
_ENGINE = ("staging", "kit", "state")
_opened: dict[tuple[str, int, bytes], World] = {}
_building = threading.Lock()


def cache_folder() -> Path:
    return Path(os.environ.get("MOCKCORP_CACHE") or user_cache_path("mockcorp")) / "worlds"


@cache
def _code_key() -> str:
    digest = hashlib.sha256(Path(__file__).parents[1].joinpath("text.py").read_bytes())
    parts = [(BUILT_IN, part) for part in _ENGINE]
    for package, part in parts + [(each, part) for each in packages() for part in _CONTENT]:
        if root := package.folder(part):
            for path in sorted(root.rglob("*")):
                name = path.relative_to(root)
                if path.is_file() and {"__pycache__", "checks"}.isdisjoint(name.parts):
                    digest.update(f"{package.name}/{name.as_posix()}".encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def folder_for(name: str, seed: int) -> Path:
    """Where the world of a profile and a seed is cached."""
    profile = registry.world_profile(name)
    key = hashlib.sha256(profile.read_bytes()).hexdigest()[:16]
    return cache_folder() / f"{profile.stem[:60]}-{seed}-{key}{_code_key()}"


def build_world(name: str, seed: int, watch: Watch | None = None) -> World:
    """Build a world from its profile, whatever the cache holds."""
    from mockcorp.staging.building import build

    return build(name, seed, watch or (lambda *step: None))


def load_world(source: str | os.PathLike[str], seed: int, watch: Watch | None = None) -> World:
    """A stored world's folder; or a profile's world from memory, from disk, or newly built."""
    name = os.fspath(source)
    if name in registry.world_profiles():
        key = (name, seed, b"")
    elif name and Path(name).is_dir():
        world = open_stored(name)
        if seed not in (0, world.seed):
            raise MockcorpError(f"{name} was built with world seed {world.seed}, not {seed}")
        return world
    else:
        key = (name, seed, registry.world_profile(name).read_bytes())
    if found := _opened.get(key):
        return found
    with _building:
        if key not in _opened:
            if len(_opened) >= KEPT_IN_MEMORY:
                del _opened[next(iter(_opened))]
            _opened[key] = from_disk(name, seed, watch)
        return _opened[key]


def from_disk(name: str, seed: int, watch: Watch | None = None) -> World:
    """The cached world. Of several processes that lack it, one builds and the others wait."""
    folder = folder_for(name, seed)
    with suppress(MockcorpError):
        return _read(name, folder)
    with ExitStack() as held:
        with suppress(OSError, NotImplementedError):
            _lock(folder, held)
        try:
            return _read(name, folder)
        except MockcorpError as error:
            if folder.exists():
                log.warning("Rebuilding %s: %s", folder, error)
                shutil.rmtree(folder, ignore_errors=True)
        # A mistake in what the build reads is then the only line that is printed.
        registry.read_profile(registry.world_profile(name))
        registry.services()
        registry.world_builders()
        log.info("Building the %s company. It is cached for next time.", name)
        world = build_world(name, seed, watch)
        try:
            save_world(world, folder)
            _prune(folder.parent)
        except OSError as error:
            log.warning("Cannot cache the world in %s (%s); set MOCKCORP_CACHE.", folder, error)
        return world


def _read(name: str, folder: Path) -> World:
    world = World.from_files(lambda file: (folder / file).read_bytes())
    world.name = name
    with suppress(OSError):
        os.utime(folder)
    return world


def _lock(folder: Path, held: ExitStack) -> None:
    """The system lifts this lock when its process dies. It only saves work: renames keep order."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder.parents[1] / "locks" / folder.name)
    try:
        held.enter_context(lock.acquire(timeout=0))
    except Timeout:
        log.info("Waiting for another process that is building this company.")
        held.enter_context(lock.acquire())


def _prune(worlds: Path) -> None:
    """Remove worlds that have long gone unused, and what killed builds left behind."""
    for folder in worlds.iterdir():
        with suppress(OSError):
            days = (time.time() - folder.stat().st_mtime) / 86_400
            abandoned = folder.name.startswith(".building-") and days > 1
            if abandoned or (days > UNUSED_DAYS and _is_cached_world(folder)):
                shutil.rmtree(folder)


def _is_cached_world(folder: Path) -> bool:
    """A user's own world in the same place is not the cache's to remove."""
    return bool(re.fullmatch(r".+-\d+-[0-9a-f]{32}", folder.name)) and (folder / MANIFEST).exists()


def save_world(world: World, folder: Path) -> None:
    """Write the world so that `folder` appears whole or not at all."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".building-") as scratch:
        ready = Path(scratch, "world")
        ready.mkdir()
        for file, content in world.files():
            (ready / file).write_bytes(content)
        try:
            ready.rename(folder)
        except OSError:
            # Another process that finished first wrote the same rows.
            if not (folder / MANIFEST).exists():
                raise
