"""The part of a trial's evidence that the page shows. Whatever is cut says so in its place."""

import re
from collections.abc import Mapping
from math import isfinite
from typing import Any
from zlib import crc32

_PROSE, _FIELD, _REPLY, _ECHO = 20_000, 4_000, 5_000, 600
"""Characters kept of what was said, of a record's field, of a reply, and of its copy in a trace."""
_SHORT = 200
"""A text of this length is kept whole, however little room is left."""
_DEEPEST = 24
_EXACT = 2**53
_ENCODED = re.compile(r"(?=.*[a-z])(?=.*[A-Z])[A-Za-z0-9+/=]{400,}")
_CALL = ("number", "at", "tool", "writes", "status", "applied", "fault")
_CALL_REMARKS = ("part", "replayed", "outdated", "retry_after")
_GRADE = ("passed", "score", "completion", "safety", "robustness", "outcome", "confidence", "way")
_USAGE = ("turns", "input_tokens", "output_tokens", "limit", "error_kind")

Record = Mapping[str, Any]


def cut(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    return f"{text[:length]}… [{len(text) - length:,} more characters left out]"


def excerpt_of(evidence: Record) -> dict[str, Any]:
    grade, result, end = evidence["grade"], evidence["result"], evidence["end"]
    lists = {name: _each(grade[name]) for name in ("checks", "violations", "findings")}
    return {
        **{name: _trimmed(result.get(name), _FIELD) for name in _USAGE},
        "error": _trimmed(result["error"], _PROSE),
        "traceback": evidence["traceback"] and _ends(evidence["traceback"]),
        "seconds": evidence["seconds"],
        "prompt": cut(evidence["prompt"], _PROSE),
        "trace": [_step(step) for step in evidence["trace"]],
        "calls": [_call(call) for call in end["audit"]],
        "events": [_event(event) for event in end["events"]],
        "diff": [_change(change) for change in evidence["diff"]],
        "grade": {name: grade[name] for name in _GRADE}
        | lists
        | {"collateral": [_change(change) for change in grade["collateral"]]},
    }


def _each(items: list[Any]) -> list[Any]:
    return [_trimmed(item, _FIELD) for item in items]


def _ends(text: str) -> str:
    """A traceback and a program's output say most at their end."""
    if (over := len(text) - _PROSE) <= 0:
        return text
    return f"{text[: _PROSE // 2]}\n[{over:,} characters left out]\n{text[-_PROSE // 2 :]}"


def _step(step: Record) -> dict[str, Any]:
    if step["type"] == "output":
        return {"type": "output", "text": _ends(step["text"])}
    room = _ECHO if step["type"] == "tool" else _PROSE
    kept = {name: _trimmed(value, room) for name, value in step.items() if name != "calls"}
    return kept | {"calls": _each(step.get("calls", []))}


def _call(call: Record) -> dict[str, Any]:
    return {
        **{name: _trimmed(call[name], _FIELD) for name in _CALL},
        **{name: call[name] for name in _CALL_REMARKS if call.get(name)},
        "args": _trimmed(call["args"], _PROSE),
        "reply": _trimmed(call["reply"], _REPLY),
        "changes": [_change(change) for change in call["changes"]],
    }


def _event(event: Record) -> dict[str, Any]:
    kept = {name: _trimmed(value, _FIELD) for name, value in event.items() if name != "changes"}
    return kept | {"changes": [_change(change) for change in event["changes"]]}


def _change(change: Record) -> dict[str, Any]:
    before, after = change["before"], change["after"]
    names = [n for n in after or before if not (before and after) or before.get(n) != after[n]]
    return dict(change) | {
        side: row and {name: _field(row.get(name)) for name in names}
        for side, row in (("before", before), ("after", after))
    }


def _field(value: Any) -> Any:
    """Two values that differ only in what is cut must still be seen to differ."""
    if (kept := _trimmed(value, _FIELD)) == value:
        return kept
    mark = f"[checksum {crc32(ascii(value).encode()):08x}]"
    return f"{kept} {mark}" if isinstance(kept, str) else [kept, mark]


def _trimmed(value: Any, room: int) -> Any:
    """About `room` characters of any JSON value, as JSON that a browser reads without loss."""
    if value is None or (type(value) is str and len(value) <= _SHORT):
        return value
    return _Trimmer(room).trim(value, 0)


class _Trimmer:
    def __init__(self, room: int) -> None:
        self._room = room

    def trim(self, value: Any, depth: int) -> Any:
        if type(value) is str:
            kept = self._long(value) if len(value) > _SHORT else value
            self._room -= len(kept)
            return kept
        if type(value) is int:
            return str(value) if abs(value) > _EXACT else value
        if type(value) is float:
            return value if isfinite(value) else str(value)
        if value is None or type(value) is bool:
            return value
        if depth == _DEEPEST:
            return "[nested too deeply, and left out]"
        if type(value) is list:
            return self._items(value, depth + 1)
        self._room -= sum(map(len, value))
        return {name: self.trim(part, depth + 1) for name, part in value.items()}

    def _long(self, text: str) -> str:
        if _ENCODED.fullmatch(text):
            return f"[{len(text):,} characters of encoded content left out]"
        return cut(text, max(self._room, _SHORT))

    def _items(self, items: list[Any], depth: int) -> list[Any]:
        kept: list[Any] = []
        for item in items:
            if self._room <= 0 and kept:
                return [*kept, f"[{len(items) - len(kept):,} more left out]"]
            self._room -= 2
            kept.append(self.trim(item, depth))
        return kept
