"""Who is playing which episode, and keeping their trials as runs."""

import logging
import threading
import time
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mockcorp.episodes.episode import Episode
from mockcorp.errors import MockcorpError
from mockcorp.kit.errors import ApiError, Conflict
from mockcorp.server.host import Host, Hosted

if TYPE_CHECKING:
    from mockcorp.runs.trial import Record, Trial

log = logging.getLogger(__name__)

MAX_NAME = 60


def agent_named(player: str) -> str:
    from mockcorp.runs.trial import PERSON

    name = " ".join(unicodedata.normalize("NFC", player).split())
    if not 0 < len(name) <= MAX_NAME or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise MockcorpError(f"a player's name is one line of 1 to {MAX_NAME} characters")
    return PERSON + name


@dataclass
class Seat:
    """A person's attempt at an episode's task."""

    trial: "Trial"
    keep: Callable[["Record"], None]
    began: float = field(default_factory=time.monotonic)
    ended: float | None = None
    saved: bool = False

    @property
    def player(self) -> str:
        return self.trial.agent.partition(":")[2]

    def save(self, episode: Episode) -> None:
        from mockcorp.agents.account import Account
        from mockcorp.runs.trial import record_of

        with episode.fork() as now:
            seconds = (self.ended or time.monotonic()) - self.began
            try:
                self.keep(record_of(self.trial, now, Account(), None, seconds))
            except (MockcorpError, OSError) as error:
                raise _unsaved(self.player, error) from None
        self.saved = True


def _unsaved(player: str, error: Exception) -> ApiError:
    """The cause names the server's files, so it goes to the log and not to the player."""
    log.warning("Cannot save the trial of %r: %s", player, error)
    return ApiError(507, "unsaved", "The server cannot save this trial. Its log says why.")


class Desk:
    """Anyone with an episode's token may sit down at it. Each trial becomes a run under `runs`."""

    def __init__(self, host: Host, runs: Path | None = None) -> None:
        self._host, self._runs = host, runs
        self._seats: dict[str, Seat] = {}
        self._lock = threading.RLock()

    def seat_at(self, hosted: Hosted) -> Seat | None:
        return self._seats.get(hosted.id)

    def why_unrecorded(self, hosted: Hosted) -> str | None:
        """What keeps a person who sat down now from having a result."""
        if not hosted.episode.has_task:
            return "This is a sandbox, so there is nothing to grade."
        if self._runs is None:
            return "This server keeps no results."
        if hosted.episode.audit:
            return "Calls were made before you came, so the result would not be yours alone."
        return None

    def sit(self, hosted: Hosted, player: str) -> None:
        from mockcorp.runs.folder import RunFolder, next_free_folder
        from mockcorp.runs.planning import run_of

        agent, episode = agent_named(player), hosted.episode
        with self._lock:
            if seat := self.seat_at(hosted):
                raise Conflict(f"{seat.player} is playing this episode.", "in_play")
            if reason := self.why_unrecorded(hosted):
                raise Conflict(reason, "not_recorded")
            assert self._runs is not None
            run = run_of(agent, episode)
            # Made now, so that nobody learns only at the end that their work cannot be kept.
            try:
                with RunFolder(path := next_free_folder(self._runs), run, episode.world):
                    pass
            except (MockcorpError, OSError) as error:
                raise _unsaved(player, error) from None

            def keep(record: "Record") -> None:
                with RunFolder(path, run, episode.world) as folder:
                    folder.add(record)
                log.info("Saved the trial of %r in %s", player, path)

            self._seats[hosted.id] = Seat(run.trials[0], keep)

    def settle(self, hosted: Hosted) -> None:
        """Save a trial that has ended. The evidence holds the rubric, so it is not saved sooner."""
        with self._lock:
            seat = self.seat_at(hosted)
            if seat and not seat.saved and hosted.episode.outcome is not None:
                seat.ended = seat.ended or time.monotonic()
                seat.save(hosted.episode)

    def leave(self, hosted: Hosted) -> None:
        """Free the seat. A trial that was begun is kept as it stands, as an agent's would be."""
        with self._lock:
            if (seat := self.seat_at(hosted)) and not seat.saved and hosted.episode.audit:
                seat.save(hosted.episode)
            self._seats.pop(hosted.id, None)

    def expire(self) -> None:
        """Remove the episodes that have been idle for too long."""
        for hosted in self._host.expired():
            with suppress(ApiError):
                self.leave(hosted)
                self._host.remove(hosted.id)

    def close(self) -> None:
        for hosted in self._host.all():
            with suppress(ApiError):
                self.leave(hosted)

    def steerable(self, hosted: Hosted) -> Episode:
        """Steering a trial under way would make its result another's, and its log unrepeatable."""
        self.settle(hosted)
        if (seat := self.seat_at(hosted)) and not seat.saved:
            problem = (
                f"{seat.player} is playing this episode. Fork it, or reset it to end the trial."
            )
            raise Conflict(problem, "in_play")
        return hosted.episode

    def place(self) -> dict[str, Any] | None:
        """How far the player is in a series of tasks, where there is one."""
        return None

    def advance(self, hosted: Hosted) -> Hosted:
        raise Conflict("There is no further task.", "no_next_task")
