"""Reading JSON and JSON Lines."""

import json
import re
from decimal import Decimal
from typing import Any

from mockcorp.counting import some
from mockcorp.worlds.importing.report import Report
from mockcorp.worlds.importing.sheets import Score, Sheet, Unreadable, table_in

_SPACE = re.compile(r"[\s\x1e\ufeff]*")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        differs = found.get(name, value) != value
        found[name] = Unreadable("the key is there twice, with two values") if differs else value
    return found


def _constant(name: str) -> Any:
    # pandas writes NaN for a missing value.
    return None if name == "NaN" else Unreadable(f"{name} is not a number")


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_float=Decimal, parse_constant=_constant, strict=False
)


def read_json(text: str, score: Score, report: Report) -> Sheet:
    items = _documents(text.replace("\r\n", "\n").replace("\r", "\n"), report)
    if len({line for line, _ in items}) < len(items):
        # A row is known by its number, so two on one line cannot go by the line's.
        items = [(position, item) for position, (_, item) in enumerate(items, 1)]
    if len(items) == 1:
        found = _rows_in(items[0][1], score, report)
        items = items if found is None else list(enumerate(found, 1))
    if items and all(isinstance(item, list) for _, item in items):
        return table_in(items, score, "json", report)
    objects = []
    for row, item in items:
        if isinstance(item, dict):
            objects += [(row, item)] if any(value is not None for value in item.values()) else []
        elif item is not None:
            report.problem(row, None, 'a row must be an object, such as {"name": "Acme"}')
    keys = list(dict.fromkeys(key for _, item in objects for key in item))
    rows = [(row, [item.get(key) for key in keys]) for row, item in objects]
    return Sheet([" ".join(key.split()) for key in keys], rows, "json")


def _documents(text: str, report: Report) -> list[tuple[int, Any]]:
    """Each value at the top level, with the line that it starts on."""
    documents: list[tuple[int, Any]] = []
    end, start, line = 0, 0, 1
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        line, start = line + text.count("\n", start, space.end()), space.end()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            where = f"line {error.lineno}, character {error.colno}"
            raise report.refusal(f"not valid JSON at {where}: {error.msg}") from None
        except (ValueError, ArithmeticError, RecursionError):
            raise report.refusal(
                "it is nested too deeply, or has too long a number", line
            ) from None
        documents.append((line, value))
    if not documents:
        raise report.refusal("the file is empty")
    return documents


def _rows_in(document: Any, score: Score, report: Report) -> list[Any] | None:
    """The list itself, or the one that an API wrapped, as in `{"records": [...]}`."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else None
    fits = {
        name: score(list(value[0]))
        for name, value in document.items()
        if isinstance(value, list) and value and isinstance(value[0], dict) and not score([name])
    }
    lists = [name for name, fit in fits.items() if fit and fit >= score(list(document))]
    if len(lists) > 1:
        raise report.refusal(f"the rows could be under {some(lists)}; give a file with one list")
    if lists:
        report.notice(f"Read the rows under {json.dumps(lists[0])}.")
    return document[lists[0]] if lists else None
