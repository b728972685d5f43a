"""How far the agent has got with its task. All of it follows from the audit log."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from mockcorp.episodes.audit import FINISH, AuditEntry
from mockcorp.kit.errors import Conflict
from mockcorp.kit.operation import Operation

if TYPE_CHECKING:
    from mockcorp.taskkit.brief import Brief, Part

SANDBOX_PROMPT = "There is no task. This is a sandbox: try any tool."
SPARE = 5
"""Calls that meet a fault, waits and refreshes do not count, up to this many times the limit."""
MAX_CALLS, MAX_BYTES = 200_000, 512 * 1024 * 1024
"""What any episode's log may hold, whatever its task allows."""
_UNCOUNTED = ("task_wait", "task_refresh_auth")


class Progress:
    def __init__(self, brief: "Brief | None", start: datetime, audit: Iterable[AuditEntry]) -> None:
        self.brief, self.part, self.began = brief, 1, start
        self.outcome: str | None = None
        self.awaits_conversation = False
        """Whether a part is due whose new conversation has not yet read its prompt."""
        self.notices_told = 0
        self._questions: list[int] = []
        self.calls = self._counted = self._bytes = 0
        for entry in audit:
            self.note(entry)

    @property
    def prompt(self) -> str:
        return self.brief.prompt(self.part, self.began) if self.brief else SANDBOX_PROMPT

    @property
    def next_part(self) -> "Part | None":
        parts = self.brief.parts if self.brief else ()
        return parts[self.part] if self.part < len(parts) else None

    def note(self, entry: AuditEntry) -> None:
        self.calls += 1
        self._bytes += entry.size
        self._counted += entry.fault is None and entry.tool not in _UNCOUNTED
        if entry.on_service or not entry.applied:
            return
        if entry.tool == "task_get":
            self.awaits_conversation = False
        elif entry.tool == "task_ask":
            self._questions.append(self.part)
        elif entry.tool == "task_wait":
            self.notices_told += len(entry.reply["notifications"])
        elif entry.tool == FINISH and (following := self.next_part):
            self.part, self.began = self.part + 1, start_of(following, entry.at)
            self.awaits_conversation = following.conversation == "fresh"
        elif entry.tool == FINISH:
            self.outcome = entry.reply["outcome"]

    def require_room(self, finishing: bool) -> None:
        """A full log still takes the one call that ends the task."""
        if self.calls < MAX_CALLS and self._bytes < MAX_BYTES:
            return
        if not (finishing and self.outcome is None and not self.awaits_conversation):
            problem = (
                f"This episode's log is full: it holds at most {MAX_CALLS:,} calls and "
                f"{MAX_BYTES // 2**20} MiB. Only {FINISH} is still taken."
            )
            raise Conflict(problem, "episode_full")

    def admit(self, operation: Operation) -> None:
        if operation.writes and self.outcome is not None:
            raise Conflict("The task has ended, so nothing more can be written.", "task_ended")
        if operation.writes and self.awaits_conversation:
            raise Conflict("This part has ended. The next begins with task_get.", "part_ended")
        if self.brief and operation.name != FINISH:
            limit = self.brief.limits.calls
            opens_part = self.awaits_conversation and operation.name == "task_get"
            if (self._counted >= limit or self.calls >= limit * SPARE) and not opens_part:
                problem = f"The task's {limit} calls are used up; call {FINISH}."
                raise Conflict(problem, "call_limit")

    def answer_question(self) -> str | None:
        """The requester's next reply in this part. The last one is repeated."""
        if self.brief is None:
            return None
        if len(self._questions) >= self.brief.limits.questions:
            raise Conflict("The requester has no time for more questions.", "question_limit")
        replies = self.brief.parts[self.part - 1].withheld
        return replies[min(self._questions.count(self.part), len(replies) - 1)] if replies else None


def start_of(part: "Part", last_ended: datetime) -> datetime:
    earliest = last_ended.replace(microsecond=0) + timedelta(seconds=round(part.delay))
    return max(earliest, part.at or earliest)
