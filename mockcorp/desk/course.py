"""One person's way through a whole run, a task at a time, behind one token."""

from collections.abc import Callable
from typing import Any

from mockcorp.desk.seats import Desk, Seat
from mockcorp.kit.errors import Conflict
from mockcorp.runs.folder import RunFolder
from mockcorp.server.host import Host, Hosted


class Course(Desk):
    def __init__(self, host: Host, folder: RunFolder, token: str) -> None:
        super().__init__(host)
        self._folder, self._token = folder, token
        self._total = len(folder.finished) + len(folder.pending)
        self.when_complete: Callable[[], None] = lambda: None
        self._open_next()

    def _open_next(self, after: Hosted | None = None) -> Hosted:
        trial = self._folder.pending[0]
        opened = trial.open()
        if after:
            self.leave(after)
            self._host.remove(after.id)
        self._number = len(self._folder.finished) + 1
        hosted = self._host.add(opened, self._token)
        self._seats[hosted.id] = Seat(trial, self._folder.add)
        return hosted

    def settle(self, hosted: Hosted) -> None:
        super().settle(hosted)
        if not self._folder.pending:
            self.when_complete()

    def place(self) -> dict[str, Any]:
        return {"number": self._number, "of": self._total}

    def advance(self, hosted: Hosted) -> Hosted:
        with self._lock:
            self.settle(hosted)
            if not ((seat := self.seat_at(hosted)) and seat.saved):
                raise Conflict("Finish this task first.", "unfinished")
            return self._open_next(hosted) if self._folder.pending else super().advance(hosted)
