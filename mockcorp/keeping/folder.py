"""The folder behind `serve --state`: `state.json`, `worlds/<digest>/` and `episodes/ep-N.jsonl`."""

import logging
import os
import re
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from mockcorp.episodes.episode import Episode
from mockcorp.errors import MockcorpError
from mockcorp.formats import Document, parse, read_document
from mockcorp.keeping.ledger import FORMAT, PRIVATE, Ledger, unsaved
from mockcorp.runs.durable import UNFINISHED, write_whole
from mockcorp.staging.cache import save_world
from mockcorp.staging.stored import fitted
from mockcorp.state.world import World

log = logging.getLogger(__name__)

_SETTINGS, _LOCK = "state.json", ".lock"
_NOT_CONTENT = {_LOCK, _SETTINGS + UNFINISHED, "lost+found"}
_EPISODE = re.compile(r"ep-([1-9][0-9]{0,17})\.jsonl")
_DAMAGE = (
    MockcorpError, OSError, LookupError, TypeError, ValueError, AttributeError, sqlite3.Error,
)  # fmt: skip


class _Settings(Document):
    format: int
    admin_token: str | None
    """A generated one. One from the environment is never stored."""
    last_removed: int
    """The highest number of an episode whose file is gone, so that no id is given out twice."""


class StateFolder:
    """Use it as a context manager, which keeps other servers out."""

    def __init__(self, path: Path) -> None:
        self.path, self._held, self._lock = path, ExitStack(), threading.Lock()
        self.damaged: list[int] = []
        """The numbers of the episodes that could not be opened."""
        self._worlds: dict[tuple[str, str], tuple[World, World]] = {}
        self._sound: set[str] = set()

    def __enter__(self) -> Self:
        self._read_settings()
        with self._held:
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            try:
                self._held.enter_context(FileLock(self.path / _LOCK).acquire(timeout=0))
            except Timeout:
                raise MockcorpError(f"another server is using {self.path}") from None
            if stored := self._read_settings():
                self._settings = stored
            else:
                self._write(_Settings(format=FORMAT, admin_token=None, last_removed=0))
            self._held = self._held.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._held.close()

    def _read_settings(self) -> _Settings | None:
        if (file := self.path / _SETTINGS).exists():
            return parse(_Settings, read_document(file), str(file), FORMAT)
        if self.path.exists() and (
            not self.path.is_dir() or set(os.listdir(self.path)) - _NOT_CONTENT
        ):
            raise MockcorpError(f"{self.path} has no {_SETTINGS}, and is not an empty folder")
        return None

    def _write(self, settings: _Settings) -> None:
        write_whole(self.path / _SETTINGS, settings.model_dump_json(indent=1).encode(), PRIVATE)
        self._settings = settings

    def admin_token(self, generated: str) -> str:
        """The one that was first generated for this folder."""
        if self._settings.admin_token is None:
            self._write(self._settings.model_copy(update={"admin_token": generated}))
        return self._settings.admin_token or generated

    @property
    def last_number(self) -> int:
        return max([self._settings.last_removed, *self._files()])

    def _files(self) -> dict[int, Path]:
        named = ((_EPISODE.fullmatch(file.name), file) for file in self.path.glob("episodes/*"))
        return dict(sorted((int(name[1]), file) for name, file in named if name))

    def episodes(self) -> Iterator[tuple[int, Ledger]]:
        """Open them all. One that is damaged is reported, and its file stays as it is."""
        for number, file in self._files().items():
            try:
                yield number, Ledger.read(file, self._world)
            except _DAMAGE as error:
                cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
                log.warning("Cannot open %s, and left it: %s", file, " ".join(cause.split()))
                self.damaged.append(number)
        self._tidy()

    def _world(self, digest: str, name: str) -> tuple[World, World]:
        if (digest, name) not in self._worlds:
            folder = self.path / "worlds" / Path(digest).name
            world = World.from_files(lambda file: (folder / file).read_bytes())
            world.name = name
            self._sound.add(digest)
            self._worlds[digest, name] = world, fitted(world)
            self._keep_world(self._worlds[digest, name][1])
        return self._worlds[digest, name]

    def _tidy(self) -> None:
        """Remove what killed writes left, and the worlds that no episode can still need."""
        for part in self.path.glob(f"episodes/ep-*{UNFINISHED}"):
            part.unlink()
        for folder in self.path.glob("worlds/*"):
            unused = re.fullmatch("[0-9a-f]{64}", folder.name) and folder.name not in self._sound
            if folder.name.startswith(".building-") or (unused and not self.damaged):
                shutil.rmtree(folder)

    def _keep_world(self, world: World) -> None:
        with self._lock:
            if world.digest in self._sound:
                return
            folder = self.path / "worlds" / world.digest
            if not folder.exists():
                save_world(world, folder)
            try:
                World.from_files(lambda file: (folder / file).read_bytes())
            except MockcorpError as error:
                raise MockcorpError(f"{folder}: {error}; remove it to have it made again") from None
            self._sound.add(world.digest)

    def keep(self, number: int, episode: Episode, token: str, origin: str | None) -> Ledger:
        try:
            self._keep_world(episode.world)
        except OSError as error:
            raise unsaved(self.path / "worlds", error) from None
        ledger = Ledger(self.path / "episodes" / f"ep-{number}.jsonl", episode, token, origin)
        ledger.save()
        return ledger

    def discard(self, number: int, ledger: Ledger) -> None:
        # On a full disk the file has to go first, since that is how one makes room.
        try:
            self._note_removal(number)
            ledger.discard()
        except OSError:
            ledger.discard()
            try:
                self._note_removal(number)
            except OSError as error:
                unsaved(self.path / _SETTINGS, error)

    def _note_removal(self, number: int) -> None:
        with self._lock:
            if number > self._settings.last_removed:
                self._write(self._settings.model_copy(update={"last_removed": number}))
