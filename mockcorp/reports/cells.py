"""What one cell of a results file means. Each reader raises ValueError to say what is wrong."""

import ast
import json
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Any

from mockcorp.reports.results import UNNAMED_TOOL
from mockcorp.worlds.importing.numbers import currencies_of, read_number
from mockcorp.worlds.importing.readings import Readings

LARGEST = 1e15
"""Beyond this a number is a mistake, and sums of its square would overflow."""
_NO_TEXT = frozenset({"", "null", "nan", "n/a", "#n/a", "\\n"})
_NO_VALUE = _NO_TEXT | {"none", "na", "-", "–", "—"}
_FLAGS = {
    **dict.fromkeys(("true", "t", "yes", "y", "1", "1.0"), True),
    **dict.fromkeys(("false", "f", "no", "n", "0", "0.0"), False),
}
_VERDICTS = {"pass": True, "passed": True, "fail": False, "failed": False}
_UNSTRESSED = frozenset({"clean", "off", "[]", "{}"})
_PLAIN_NUMBER = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*", re.ASCII)
_WHOLE = re.compile(r"(-?\d{1,30})(\.0*)?", re.ASCII)
_WORD = re.compile(r"""[^\s,;|\[\](){}"']+""")
_FIXED_SPACE = re.compile("[\u00a0\u2007\u202f]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def is_empty(cell: Any, spellings: frozenset[str] = _NO_VALUE) -> bool:
    if isinstance(cell, str):
        return cell.strip().lower() in spellings
    return cell is None or cell != cell


def name(cell: Any) -> str:
    """An agent may well be called null, so only a blank is no name."""
    if isinstance(cell, bool | list | dict):
        raise ValueError("is not text")
    spelled = "" if is_empty(cell, frozenset()) else str(cell).strip()
    if not spelled:
        raise ValueError("is blank")
    spelled = _FIXED_SPACE.sub(" ", unicodedata.normalize("NFC", spelled))
    return _SURROGATE.sub("\ufffd", spelled)


def text(cell: Any) -> str | None:
    return None if is_empty(cell, _NO_TEXT) else name(cell)


def word(cell: Any) -> str | None:
    return None if is_empty(cell) else name(cell).lower()


def _is_unstressed(cell: Any) -> bool:
    """Read as a name, `false` or `0` would put a clean trial among those under stress."""
    return is_empty(cell) or is_empty(str(cell), _UNSTRESSED) or _meant(cell) is False


def profile(cell: Any) -> str | None:
    """The name of a fault profile, for which some files have a flag or a list."""
    if _is_unstressed(cell):
        return None
    if isinstance(cell, list):
        return "+".join(sorted(map(name, cell)))
    return "true" if cell is True else name(cell)


def perturbations(cell: Any) -> tuple[str, ...]:
    return () if _is_unstressed(cell) else words("true" if cell is True else cell)


def label(cell: Any) -> int | str | None:
    """A seed or a trial. A column with gaps comes out of pandas with 3.0 for 3."""
    if is_empty(cell):
        return None
    whole = _WHOLE.fullmatch(spelled := name(cell))
    return int(whole[1]) if whole else spelled


def message(cell: Any) -> str | None:
    """An error, which some files give as a flag and some as an object."""
    if not cell or is_empty(cell) or _meant(cell) is False:
        return None
    return name(cell if isinstance(cell, str) else json.dumps(cell, default=str))


def _meant(cell: Any) -> bool | None:
    return _FLAGS.get(str(cell).strip().lower())


def flag(cell: Any) -> bool | None:
    if is_empty(cell):
        return None
    if (meant := _meant(cell)) is None:
        raise ValueError("is none of true, false, yes, no, 1 and 0")
    return meant


def verdict(cell: Any) -> bool | None:
    meant = _VERDICTS.get(str(cell).strip().lower())
    return flag(cell) if meant is None else meant


def words(cell: Any) -> tuple[str, ...]:
    if is_empty(cell):
        return ()
    spelled = " ".join(map(name, cell)) if isinstance(cell, list) else name(cell)
    return tuple(sorted(set(_WORD.findall(spelled.lower().replace("-", "_"))) - {"none"}))


def readings(cell: Any) -> Readings:
    """The number with a decimal point, and with a decimal comma, where each can be read."""
    if is_empty(cell):
        return {"point": None, "comma": None}
    found = read_number(cell, money="USD" in currencies_of(cell), percent=True)
    percent = isinstance(cell, str) and cell.rstrip().endswith("%")
    return {way: value.scaleb(-2) for way, value in found.items()} if percent else found


def number(cell: Any) -> float | None:
    if is_empty(cell):
        return None
    plain = isinstance(cell, str) and _PLAIN_NUMBER.fullmatch(cell)
    if not plain and type(cell) not in (int, float, Decimal):
        found = readings(cell)
        cell = found.get("point", found.get("comma"))
    with suppress(OverflowError):
        if abs(value := float(cell)) <= LARGEST:
            return value
    raise ValueError("is out of range")


def amount(cell: Any) -> float | None:
    if (value := number(cell)) is not None and value < 0:
        raise ValueError("is below 0")
    return value


def share(cell: Any) -> float | None:
    if (value := number(cell)) is not None and not 0 <= value <= 1:
        raise ValueError("is not between 0 and 1")
    return value


def share_or_flag(cell: Any) -> float | None:
    meant = _meant(cell)
    return share(cell) if meant is None else float(meant)


def count(cell: Any) -> int | None:
    if (value := amount(cell)) is not None and not value.is_integer():
        raise ValueError("is not a whole number")
    return None if value is None else int(value)


def counts(cell: Any) -> Mapping[str, int] | None:
    """From an object, or from a list that has each name as often as it occurred."""
    if is_empty(cell):
        return None
    if isinstance(cell, str):
        cell = _literal(cell)
    if type(cell) is dict and _are_plain_counts(cell):
        return cell
    with suppress(ValueError):
        if isinstance(cell, dict):
            return {name(key): count(n) or 0 for key, n in cell.items()}
        if isinstance(cell, list):
            return dict(Counter(map(name, cell)))
    raise ValueError('is not counts by name, such as {"timeout": 2}')


def _literal(cell: str) -> Any:
    """JSON, or the Python spelling with single quotes that pandas writes, or else the text."""
    with suppress(ValueError, RecursionError):
        # Parsing as Python takes many times as long, and the quotes are all that usually differs.
        return json.loads(cell if '"' in cell or "\\" in cell else cell.replace("'", '"'))
    with (
        suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError),
        warnings.catch_warnings(action="ignore"),
    ):
        return ast.literal_eval(cell.strip())
    return cell


def _are_plain_counts(found: dict[Any, Any]) -> bool:
    return all(
        type(key) is str and key.isidentifier() and type(n) is int and 0 <= n <= LARGEST
        for key, n in found.items()
    )


def tool_counts(cell: Any) -> Mapping[str, int] | None:
    """Other harnesses put the number of calls under this name, or the calls themselves."""
    with suppress(ValueError):
        return counts(cell)
    with suppress(ValueError):
        return {UNNAMED_TOOL: len(cell) if isinstance(cell, list) else count(cell) or 0}
    raise ValueError('is neither a number of calls nor one by tool, such as {"crm_search": 2}')
