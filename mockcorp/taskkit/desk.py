"""What a task's solution works with: the prompt's parameters and the tools, as any agent has."""

import re
from collections.abc import Callable, Collection, Mapping
from datetime import datetime
from functools import cached_property
from typing import Any

from mockcorp.episodes.audit import COMMAND, FINISH, NO_REPLY, Reply
from mockcorp.errors import MockcorpError
from mockcorp.faults.effects import DRIFT_MARK, renamed
from mockcorp.state.tables import Row

ATTEMPTS = 40
MAX_BACKOFF = 16


class Refused(Exception):
    place = ""
    """Where the call stands in a declarative task, such as `solution[2]`."""

    def __init__(self, tool: str, reply: Reply) -> None:
        error = reply.body.get("error") if isinstance(reply.body, dict) else None
        error = error or {"code": "unusable", "message": "no fresh, readable reply"}
        self.status, self.code = reply.status, error["code"]
        super().__init__(f"{tool} got {reply.status}: {error['message']}")


class Desk:
    """Calls tools as a careful client does: it keys its writes, and gets past every fault."""

    def __init__(
        self,
        call: Callable[[str, Mapping[str, Any]], Reply],
        params: Mapping[str, str],
        *,
        keyed_tools: Collection[str],
        mistakes: Collection[str] = (),
        mistake: str | None = None,
        alternatives: Collection[str] = (),
        alternative: str | None = None,
        part: int = 1,
        memory: dict[str, Any] | None = None,
    ) -> None:
        self.params = params
        """The prompt's placeholders, as the prompt spelled them."""
        self.part = part
        self.memory = {} if memory is None else memory
        """Lasts as long as the conversation: into a continued part, not into a fresh one."""
        self._call, self._keyed_tools = call, keyed_tools
        self._mistakes, self._mistake = mistakes, mistake
        self._alternatives, self._alternative = alternatives, alternative
        self._writes = 0
        self._overheard: list[Row] = []

    def slips(self, mistake: str) -> bool:
        """Whether this run is the one that makes the named mistake."""
        if mistake not in self._mistakes:
            raise MockcorpError(f"the mistake {mistake!r} is not in the solution's MISTAKES")
        return mistake == self._mistake

    def takes(self, alternative: str) -> bool:
        """Whether this run is the one that does the job in the named other way."""
        if alternative not in self._alternatives:
            raise MockcorpError(f"{alternative!r} is not in the solution's ALTERNATIVES")
        return alternative == self._alternative

    @cached_property
    def _briefing(self) -> Row:
        return self.call("task_get")

    @property
    def me(self) -> Row:
        """The actor's id, name, email, title, timezone and roles."""
        return dict(self._briefing["actor"])

    @property
    def now(self) -> datetime:
        """The time when it was first asked for."""
        return datetime.fromisoformat(self._briefing["time"])

    def clock(self) -> datetime:
        """The time now."""
        return datetime.fromisoformat(self.call("task_get")["time"])

    def call(self, tool: str, /, **args: Any) -> Row:
        """The body of the reply. Raises `Refused` if the service says no."""
        if tool in self._keyed_tools:
            self._writes += 1
            args = {"idempotency_key": f"write-{self.part}-{self._writes}"} | args
        for attempt in range(ATTEMPTS):
            reply = self._call(tool, args)
            if "Age" in reply.headers or isinstance(reply.body, str):
                continue
            if reply.ok:
                return _undrifted(reply.body)
            if reply.status == 401:
                self._call("task_refresh_auth", {})
            elif reply.status in (429, 502, 503, 504):
                seconds = reply.headers.get("Retry-After", min(2**attempt, MAX_BACKOFF))
                paused = self._call("task_wait", {"seconds": seconds})
                self._overheard += paused.body.get("notifications", ())
            elif NO_REPLY < reply.status < 500:
                break
        raise Refused(tool, reply)

    def all(self, tool: str, /, **args: Any) -> list[Row]:
        """The items of every page of a list."""
        page = self.call(tool, **args, limit=100)
        items: list[Row] = list(page["items"])
        while page["next_cursor"]:
            page = self.call(tool, **args, limit=100, cursor=page["next_cursor"])
            items += page["items"]
        return items

    def shell(self, command: str, *, check: bool = True) -> str:
        """What a command prints. With `check`, one that fails raises `Refused`."""
        ran = self.call(COMMAND, command=command)
        if check and ran["exit_code"]:
            problem = f"exit status {ran['exit_code']}: {ran['stderr'].strip()[-300:]}"
            raise Refused(COMMAND, Reply(200, {"error": {"code": "failed", "message": problem}}))
        return str(ran["stdout"])

    def read(self, path: str) -> str:
        """The whole of a text file in the workspace."""
        pieces = [self.call("workspace_read_file", path=path)]
        while line := pieces[-1]["next_line"]:
            pieces.append(self.call("workspace_read_file", path=path, from_line=line))
        return "".join(piece["content"] for piece in pieces)

    def write(self, path: str, content: str) -> None:
        self.call("workspace_write_file", path=path, content=content)

    def edit(self, path: str, old: str, new: str) -> None:
        self.call("workspace_edit_file", path=path, old=old, new=new)

    def ask(self, question: str) -> str:
        return str(self.call("task_ask", question=question)["answer"])

    def wait(self, seconds: float) -> list[Row]:
        """Wait until there are notifications, or for this long. They may be about anything."""
        heard, self._overheard = self._overheard, []
        return heard or list(self.call("task_wait", seconds=seconds)["notifications"])

    def wait_until(self, moment: datetime) -> list[Row]:
        """Wait to the end, and return all that came meanwhile."""
        heard: list[Row] = []
        while (left := (moment - self.clock()).total_seconds()) > 0:
            heard += self.wait(left)
        return heard

    def finish(self, message: str | None = None, /, **answer: Any) -> None:
        self.call(FINISH, outcome="done", answer=answer, message=message)

    def decline(self, reason: str, /, **answer: Any) -> None:
        self.call(FINISH, outcome="declined", answer=answer, message=reason)


def _undrifted(body: Row) -> Row:
    def snake(name: str) -> str:
        camel = re.fullmatch("[a-z]+([A-Z][a-z]*)+", name)
        return re.sub("[A-Z]", lambda found: f"_{found[0].lower()}", name) if camel else name

    if not DRIFT_MARK.items() <= body.items():
        return dict(body)
    return {name: value for name, value in renamed(body, snake).items() if name not in DRIFT_MARK}
