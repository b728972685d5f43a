"""A call that a page's form makes."""

from typing import Any

from mockcorp.episodes.audit import AuditEntry
from mockcorp.formats import Document, parse
from mockcorp.server.json_app import json_body
from mockcorp.server.line import Line


class _Call(Document):
    tool: str
    args: dict[str, Any] = {}


def as_told(entry: AuditEntry) -> dict[str, Any]:
    """What the caller sent and got, with no word of any fault or change."""
    told = ("tool", "args", "status", "reply", "retry_after")
    return {name: getattr(entry, name) for name in told}


def make_call(line: Line) -> dict[str, Any]:
    """Make the request's call. A delay passes on the episode's clock, and nobody waits for it."""
    asked = parse(_Call, json_body(), "the body")
    reply = line.call(asked.tool, asked.args)
    pause = reply.headers.get("Retry-After")
    got = {"status": reply.status, "reply": reply.body, "retry_after": pause and int(pause)}
    return {"tool": asked.tool, "args": asked.args} | got
