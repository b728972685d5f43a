"""A run's folder. It stands alone, and a run that was cut off at any point resumes from it.

A trial is finished once its evidence is in place. `results.jsonl` can be rebuilt from that.
"""

import errno
import json
import os
import shutil
from collections.abc import Callable, Collection
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from mockcorp.errors import MockcorpError
from mockcorp.formats import check_format, read_document
from mockcorp.runs.durable import (
    UNFINISHED,
    append_line,
    as_document,
    as_lines,
    write_json,
    write_whole,
)
from mockcorp.runs.planning import Run
from mockcorp.runs.trial import FORMAT, Record, Trial
from mockcorp.staging.cache import save_world
from mockcorp.state.world import World
from mockcorp.text import quote

RESERVE = 8 * 1024 * 1024
"""Bytes held back while a run goes, to store the trial that meets a full disk."""
_FULL = (errno.ENOSPC, errno.EDQUOT)
_SETTINGS, _LOCK, _RESERVE = "run.json", ".lock", ".reserve"
_CHANGED = {
    "code_hash": "mockcorp's code has changed",
    "agent_hash": "the agent's code has changed",
    "task_hashes": "a task has changed",
    "world_digest": "the world has changed",
}


class RunFolder:
    """Use it as a context manager, which keeps other processes out."""

    def __init__(self, path: Path, run: Run, world: World) -> None:
        self.path, self.results = path, path / "results.jsonl"
        self._run, self._world, self._held = run, world, ExitStack()
        self._finished: dict[str, dict[str, Any]] = {}

    def __enter__(self) -> Self:
        self._require_ours()
        with self._held:
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                self._held.enter_context(FileLock(self.path / _LOCK).acquire(timeout=0))
            except Timeout:
                raise MockcorpError(f"another process is running in {self.path}") from None
            self._require_ours()
            self._held.callback((self.path / _RESERVE).unlink, missing_ok=True)
            try:
                self._prepare()
            except OSError as error:
                raise self._full() if error.errno in _FULL else error from None
            self._held = self._held.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        with self._held:
            (self.path / _RESERVE).unlink(missing_ok=True)
            # Without room to put them in order, the lines stay as they were added.
            with suppress(OSError):
                self._write_results()

    def _require_ours(self) -> None:
        if (self.path / _SETTINGS).is_file():
            if difference := _difference(self.path, self._run):
                raise MockcorpError(
                    f"{self.path} holds a different run: {difference}; give --out a new folder"
                )
        elif self.path.exists() and (
            not self.path.is_dir() or set(os.listdir(self.path)) - {_LOCK, _SETTINGS + UNFINISHED}
        ):
            raise MockcorpError(f"{self.path} is not an empty folder; give --out a new one")

    def _prepare(self) -> None:
        if not (self.path / _SETTINGS).is_file():
            write_json(self.path / _SETTINGS, {"format": FORMAT, **self._run.settings})
        for abandoned in self.path.glob("worlds/.building-*"):
            shutil.rmtree(abandoned)
        if not (world := self.path / "worlds" / self._world.digest).exists():
            save_world(self._world, world)
        self._recover()
        self._write_results()
        if self.pending:
            # Random, since a compressing file system would keep no room for zeros.
            (self.path / _RESERVE).write_bytes(os.urandom(RESERVE))

    def _recover(self) -> None:
        listed = {}
        for line in self.results.read_bytes().splitlines() if self.results.exists() else ():
            with suppress(ValueError, LookupError, TypeError):
                result = json.loads(line)
                listed[result["evidence"]] = result
        for trial in self._run.trials:
            if (file := self.path / trial.evidence).is_file():
                try:
                    result = listed.get(trial.evidence) or read_document(file)["result"]
                except (MockcorpError, LookupError, TypeError):
                    raise MockcorpError(f"{file} is damaged; remove it to run it again") from None
                self._finished[trial.evidence] = result

    @property
    def finished(self) -> list[dict[str, Any]]:
        """The results, in the run's order."""
        done = self._finished
        return [done[trial.evidence] for trial in self._run.trials if trial.evidence in done]

    @property
    def pending(self) -> list[Trial]:
        return [trial for trial in self._run.trials if trial.evidence not in self._finished]

    def set_aside(self, kinds: Collection[str]) -> None:
        """Make the trials with such errors pending again. Their evidence is kept."""
        for result in self.finished:
            if result["error_kind"] in kinds:
                places = (self.path / "retried" / str(n) / result["evidence"] for n in count(1))
                place = next(place for place in places if not place.exists())
                place.parent.mkdir(parents=True, exist_ok=True)
                (self.path / result["evidence"]).rename(place)
                del self._finished[result["evidence"]]
        self._write_results()

    def add(self, record: Record) -> None:
        name = record.result["evidence"]
        content = record.spelled or as_document(record.evidence)
        roomy = self._store(lambda: write_whole(self.path / name, content))
        self._finished[name] = record.result
        if not (self._store(lambda: append_line(self.results, record.result)) and roomy):
            raise self._full()

    def _store(self, write: Callable[[], None]) -> bool:
        """Whether there was room without the reserve."""
        for roomy in (True, False):
            try:
                write()
                return roomy
            except OSError as error:
                if error.errno not in _FULL:
                    raise
                (self.path / _RESERVE).unlink(missing_ok=True)
        raise self._full()

    def _full(self) -> MockcorpError:
        return MockcorpError(
            f"the disk of {self.path} is full; make room, and the same command resumes"
        )

    def _write_results(self) -> None:
        write_whole(self.results, as_lines(self.finished))


def _difference(path: Path, run: Run) -> str | None:
    stored = read_document(path / _SETTINGS)
    if not isinstance(stored, dict) or "format" not in stored:
        return f"its {_SETTINGS} is not mockcorp's"
    check_format(str(path / _SETTINGS), stored["format"], FORMAT)
    for name, ours in run.settings.items():
        if (theirs := stored.get(name)) != ours:
            return _CHANGED.get(name, f"it has {name} {quote(theirs, 60)}, not {quote(ours, 60)}")
    return None


def next_free_folder(parent: Path) -> Path:
    """Makes it, so that two processes never get the same one."""
    parent.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        with suppress(FileExistsError):
            (folder := parent / f"{number:03}").mkdir()
            return folder
    raise AssertionError


def folder_for(run: Run, parent: Path, *, retrying: bool = False) -> Path:
    """The latest folder of this same run if it is unfinished or to be retried, else a new one."""
    for settings in sorted(parent.glob(f"*/{_SETTINGS}"), key=os.path.getmtime, reverse=True):
        with suppress(MockcorpError):
            if not _difference(folder := settings.parent, run):
                if retrying or not all((folder / t.evidence).is_file() for t in run.trials):
                    return folder
                break
    return next_free_folder(parent)
