"""One episode's file: a heading with its whole state, then a line for each step."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from mockcorp.episodes.episode import Episode
from mockcorp.episodes.snapshot import Snapshot
from mockcorp.episodes.steps import Step, Trail
from mockcorp.formats import check_format
from mockcorp.keeping.heading import heading_of, reopened
from mockcorp.keeping.lines import append, is_whole, read_lines, sealed
from mockcorp.keeping.widening import widened
from mockcorp.kit.errors import ApiError
from mockcorp.runs.durable import write_whole
from mockcorp.state.world import World

log = logging.getLogger(__name__)

FORMAT = 1
PRIVATE = 0o600

Worlds = Callable[[str, str], tuple[World, World]]
"""From a digest and a name: the world as it was stored, and as today's services need it."""


def unsaved(path: Path, error: OSError) -> ApiError:
    """The cause names the server's files, so it goes to the log and not to the caller."""
    log.warning("Cannot write %s: %s", path, error.strerror or error)
    return ApiError(507, "unsaved", "The server cannot save this, so nothing was done.")


class Ledger:
    """Saves each change before anyone is told of it, and takes back one that it cannot save."""

    def __init__(self, path: Path, episode: Episode, token: str, origin: str | None) -> None:
        """`origin` tells which command line opened the episode, if one did."""
        self.path, self.episode, self.token, self.origin = path, episode, token, origin
        self._mark(episode.snapshot())
        self._appendable = False
        episode.on_change = self.save

    def _mark(self, saved: Snapshot) -> None:
        self._trail = Trail(saved)
        self._baseline, self._rewinds = self.episode.baseline, self.episode.rewinds

    def save(self) -> None:
        """The episode calls it under its lock."""
        episode, appendable, self._appendable = self.episode, self._appendable, False
        try:
            if (
                appendable
                and episode.baseline is self._baseline
                and episode.rewinds == self._rewinds
            ):
                step = episode.step_after(self._trail)
                append(self.path, sealed(step.to_dict()))
                self._trail.follow(step)
            else:
                self._rewrite()
        except OSError as error:
            episode.resume(self._baseline, self._trail.snapshot(), self._rewinds)
            raise unsaved(self.path, error) from None
        self._appendable = True

    def _rewrite(self) -> None:
        now = self.episode.snapshot()
        own = {"format": FORMAT, "token": self.token, "origin": self.origin}
        write_whole(self.path, sealed(own | heading_of(self.episode, now)), PRIVATE)
        self._mark(now)

    def change_token(self, token: str) -> None:
        with self.episode.lock:
            self.token, self._appendable = token, False
            self.save()

    def discard(self) -> None:
        with self.episode.lock:
            try:
                self.path.unlink(missing_ok=True)
            except OSError as error:
                raise unsaved(self.path, error) from None
            self.episode.on_change = None

    @classmethod
    def read(cls, path: Path, worlds: Worlds) -> Self:
        """It leaves the file as it is."""
        (heading, *steps), rest = read_lines(path)
        check_format("the episode", heading["format"], FORMAT)
        stored, fitted = worlds(heading["baseline"]["world"]["digest"], heading["world_name"])
        baseline, now = _states(heading, steps, stored)
        episode = reopened(heading, widened(baseline, fitted), widened(now, fitted))
        ledger = cls(path, episode, heading["token"], heading["origin"])
        ledger._appendable = stored is fitted and not rest
        if rest and not is_whole(rest):
            log.warning("%s ends in half a line, so its last step was never answered.", path)
        return ledger


def _states(heading: dict[str, Any], steps: list[Any], world: World) -> tuple[Snapshot, Snapshot]:
    baseline = Snapshot.from_dict(heading["baseline"], world)
    trail = Trail(Snapshot.from_dict(heading["state"], world) if heading["state"] else baseline)
    for step in map(Step.from_dict, steps):
        if step.audit and step.audit[0].number != len(trail.audit) + 1:
            raise ValueError(f"call {step.audit[0].number} follows call {len(trail.audit)}")
        trail.follow(step)
    return baseline, trail.snapshot()
