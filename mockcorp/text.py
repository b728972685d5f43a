"""Text as people compare it, and values as the wire spells them."""

import json
import re
import unicodedata
from datetime import UTC, date, datetime
from decimal import Decimal
from enum import Enum
from functools import lru_cache
from typing import Any

# Letters with no Unicode decomposition that people still type without the stroke.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "’": "'", "‐": "-"})
_NOT_ASCII = re.compile(r"[^\x00-\x7f]{1,16}")
_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False)
_ALREADY_PLAIN = frozenset({str, int, float, bool, type(None)})


def fold(text: str | None) -> str:
    """Drop case and accents, so that `zoe` finds `Zoë`."""
    if not text:
        return ""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold()
    return _NOT_ASCII.sub(lambda run: _bare(run[0]), letters)


@lru_cache(maxsize=4096)
def _bare(letters: str) -> str:
    return "".join(
        letter
        for letter in letters.translate(_PLAIN)
        if not unicodedata.combining(letter) and unicodedata.category(letter) != "Cf"
    )


def instant(moment: datetime) -> str:
    """Spell a moment in UTC, to the second."""
    if moment.tzinfo is None:
        raise ValueError(f"{moment} has no time zone")
    return moment.astimezone(UTC).isoformat(timespec="seconds")[:-6] + "Z"


def plain(value: Any) -> Any:
    """Turn a Python value into the JSON value that the wire and the diff use for it."""
    if type(value) in _ALREADY_PLAIN:
        return value
    if isinstance(value, datetime):
        return instant(value)
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Decimal):
        return f"{value:.2f}" if value == round(value, 2) else f"{value.normalize():f}"
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(plain(item) for item in value)
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return value


def canonical(value: Any) -> str:
    """JSON with one spelling per value, for hashing and comparing."""
    return _CANONICAL.encode(value)


def scalars(value: Any) -> list[str]:
    """Every string and number inside a JSON value, as text."""
    if type(value) is str:
        return [value]
    if isinstance(value, dict):
        return scalars(list(value.values()))
    if isinstance(value, list):
        return [text for item in value for text in scalars(item)]
    return [] if value is None or isinstance(value, bool) else [str(value)]


def quote(value: Any, limit: int = 120) -> str:
    """Show a value inside a one-line message."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= limit else text[: limit - 1] + "…"
