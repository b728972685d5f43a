"""A reply as bytes, for whatever has to put a fault on a wire."""

import json
import struct
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from mockcorp.episodes.audit import NO_REPLY, Reply
from mockcorp.faults.effects import PARTIAL

NO_LINGER = struct.pack("ii", 1, 0)
"""With this `SO_LINGER`, closing a socket resets it."""
PIECES = 20


@dataclass(frozen=True)
class Message:
    status: int
    headers: list[tuple[str, str]]
    content: bytes

    def holding(self, content: bytes) -> Self:
        others = [pair for pair in self.headers if pair[0].lower() != "content-length"]
        return replace(
            self, headers=[*others, ("Content-Length", str(len(content)))], content=content
        )


def as_message(reply: Reply, refresh: str | None = None, spelled: str | None = None) -> Message:
    """One that was cut short promises more than it has.

    Args:
        refresh: How to renew a session.
        spelled: The body as JSON, if that is at hand.
    """
    status, body, missing = reply.status, reply.body, 0
    if status == NO_REPLY and PARTIAL in body:
        status, body, missing = 200, body[PARTIAL], max(len(body[PARTIAL]), 180)
    text = body if isinstance(body, str) else f"{spelled or json.dumps(body, ensure_ascii=False)}\n"
    if refresh and status == 401:
        text = text.replace("Call task_refresh_auth", refresh)
    content = text.encode(errors="replace")
    framing = {"Content-Type": "application/json", "Content-Length": str(len(content) + missing)}
    return Message(status or 504, list((framing | reply.headers).items()), content)


def pieces(content: bytes, seconds: float) -> Iterator[tuple[float, bytes]]:
    """A body in pieces, each with the pause before it, that take this long in all."""
    count = min(PIECES, len(content)) or 1
    for number in range(count):
        begin, end = (len(content) * edge // count for edge in (number, number + 1))
        yield (seconds / max(count - 1, 1) if number or count == 1 else 0), content[begin:end]
