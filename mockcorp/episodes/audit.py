"""What a call returns, and what the log keeps of it."""

import json
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field, fields
from datetime import datetime
from functools import cached_property
from typing import Any, Self

from mockcorp.episodes.downloads import downloaded_text
from mockcorp.state.changes import Change
from mockcorp.text import instant, scalars

NO_REPLY = 0
TASK_SERVICE = "task"
FINISH = "task_finish"
COMMAND = "workspace_run_command"


@dataclass(frozen=True)
class Reply:
    status: int
    """An HTTP status, or 0 when no whole reply arrived."""
    body: Any
    """JSON, or the text that came in its place."""
    headers: dict[str, str] = field(default_factory=dict)

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300 and not isinstance(self.body, str)


@dataclass(frozen=True)
class Event:
    """Something that the world did by itself, between two of the agent's calls."""

    after_call: int
    at: datetime
    actor: str
    name: str
    changes: tuple[Change, ...]
    tool: str | None = None
    args: dict[str, Any] = field(default_factory=dict)
    status: int = 200
    refusal: str | None = None
    notice: str | None = None
    """What the agent is told of it."""

    @property
    def ok(self) -> bool:
        return self.refusal is None

    def to_dict(self) -> dict[str, Any]:
        changes = [change.to_dict() for change in self.changes]
        return deepcopy(vars(self) | {"at": instant(self.at), "changes": changes})

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        changes = tuple(map(Change.from_dict, data["changes"]))
        stored: dict[str, Any] = {"at": datetime.fromisoformat(data["at"]), "changes": changes}
        return cls(**data | stored)


@dataclass(frozen=True)
class AuditEntry:
    number: int
    at: datetime
    tool: str
    args: dict[str, Any]
    """As the agent sent them."""
    understood: dict[str, Any] = field(repr=False)
    """The same in their standard spelling, if they were valid."""
    writes: bool
    status: int
    """What the agent was told."""
    applied: bool
    """Whether the operation ran to its end, whatever the agent was told."""
    fault: str | None
    changes: tuple[Change, ...]
    reply_json: str = field(repr=False)
    part: int = 1
    replayed: bool = False
    """Whether its idempotency key brought back an earlier call's reply."""
    ongoing: bool = False
    """Whether an earlier call began this throttle, outage or expired session."""
    retry_after: int | None = None
    outdated: bool = False
    """Whether a stale reply differed from the fresh one."""
    unreadable: dict[str, Any] | None = field(default=None, repr=False)
    """The error for arguments that could not even be logged."""

    @property
    def reply(self) -> Any:
        """The body that the agent got."""
        return json.loads(self.reply_json)

    @cached_property
    def reply_text(self) -> str:
        """Every value in the reply, and the words of a file in it, to look for facts in."""
        reply = self.reply
        return " | ".join([*scalars(reply), *filter(None, [downloaded_text(reply)])])

    @property
    def size(self) -> int:
        """About how many bytes it holds."""
        rows = sum(len(str(c.before)) + len(str(c.after)) for c in self.changes)
        return len(self.reply_json) + 2 * len(str(self.args)) + rows

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300 and self.fault != "malformed_body"

    @property
    def on_service(self) -> bool:
        """False for the `task_*` tools."""
        return not self.tool.startswith(f"{TASK_SERVICE}_")

    def to_dict(self) -> dict[str, Any]:
        data = {item.name: getattr(self, item.name) for item in fields(self)} | {
            "at": self.at.isoformat().replace("+00:00", "Z"),
            "args": deepcopy(self.args),
            "understood": deepcopy(self.understood),
            "changes": [change.to_dict() for change in self.changes],
            "reply": self.reply,
        }
        del data["reply_json"]
        return data

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        stored: dict[str, Any] = data | {
            "at": datetime.fromisoformat(data["at"]),
            "changes": tuple(map(Change.from_dict, data["changes"])),
            "reply_json": json.dumps(data["reply"], ensure_ascii=False),
        }
        del stored["reply"]
        return cls(**stored)


Happening = AuditEntry | Event


def history(audit: Sequence[AuditEntry], events: Sequence[Event]) -> list[Happening]:
    """The agent's calls and the world's events, in the order that they took effect."""
    both: list[Happening] = [*audit, *events]
    return sorted(both, key=lambda h: (h.after_call, 1) if isinstance(h, Event) else (h.number, 0))
