"""Reading JSON into values that can be stored and sent back."""

import json
from typing import Any

from mockcorp.hosting import check_extent


def read_json(content: str | bytes) -> Any:
    """Half of a surrogate pair becomes `?`. Whatever else could not be sent is a ValueError."""
    try:
        value = json.loads(content)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    check_extent(value)
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False)
    except ValueError:
        raise ValueError("it holds NaN or an infinite number") from None
    return json.loads(text.encode(errors="replace"))
