"""Reading JSON into values that can be stored and sent back."""

import json
from typing import Any

MAX_DEPTH = 64


def read_json(content: str | bytes) -> Any:
    """Half of a surrogate pair becomes `?`. Whatever else could not be sent is a ValueError."""
    try:
        value = json.loads(content)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    level = [value]
    for _ in range(MAX_DEPTH):
        nested = (part for part in level if isinstance(part, list | dict))
        level = [item for part in nested for item in _members(part)]
    if level:
        raise ValueError("it is nested too deeply")
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False)
    except ValueError:
        raise ValueError("it holds NaN or an infinite number") from None
    return json.loads(text.encode(errors="replace"))


def _members(part: list[Any] | dict[str, Any]) -> Any:
    return part.values() if isinstance(part, dict) else part
