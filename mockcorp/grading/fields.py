"""Turning a grader's values into matchers, so that a typo is an error and not a failed grade."""

from collections.abc import Mapping
from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from mockcorp import registry
from mockcorp.episodes.task_tools import NoAnswer, task_operations
from mockcorp.errors import MockcorpError, suggest
from mockcorp.grading import matchers as m
from mockcorp.kit import values
from mockcorp.kit.arguments import bare
from mockcorp.text import plain, quote

_WIRE_TYPES = {Decimal: values.Rate | values.Money, date: values.Day, datetime: values.Instant}


def argument_matchers(tool: str, args: Mapping[str, Any]) -> dict[str, Any]:
    """A matcher for each of the arguments of a tool, or of those that a glob matches."""
    operations = {**registry.callable_operations(), **task_operations(NoAnswer)}
    matched = [found for name, found in operations.items() if fnmatchcase(name, tool)]
    if not matched:
        raise MockcorpError(f"no tool matches {tool!r}; {suggest(tool, operations)}")
    shapes = (found.arguments.model_fields for found in matched if args)
    return _matchers(tool, args, {n: bare(f.annotation) for s in shapes for n, f in s.items()})


def field_matchers(table: str, fields: Mapping[str, Any]) -> dict[str, Any]:
    """A matcher for each value. A field or a value that the table cannot have is an error."""
    kinds = {name: field.python_type for name, field in registry.model(table).fields.items()}
    return _matchers(table, fields, kinds)


def _matchers(owner: str, given: Mapping[str, Any], kinds: Mapping[str, Any]) -> dict[str, Any]:
    further = (other for value in given.values() for other in getattr(value, "also_in", ()))
    for name in (*given, *further):
        if name not in kinds:
            raise MockcorpError(f"{owner} has no field {name!r}; {suggest(name, kinds)}")
    return {
        name: matcher_for(value, kinds[name], f"{owner}.{name}") for name, value in given.items()
    }


def matcher_for(value: Any, kind: Any, where: str) -> Any:
    if isinstance(value, m.OneOf):
        return m.OneOf(options=tuple(_spelled(option, kind, where) for option in value.options))
    if isinstance(value, m.Between):
        return m.Between(
            low=_spelled(value.low, kind, where), high=_spelled(value.high, kind, where)
        )
    return value if isinstance(value, m.Matcher) else m.Equals(value=_spelled(value, kind, where))


def _spelled(value: Any, kind: Any, where: str) -> Any:
    """The value as the field would hold it."""
    if isinstance(value, list | tuple) and any(isinstance(item, m.Matcher) for item in value):
        raise MockcorpError(f"{where}: a list holds plain values, not matchers")
    if value is None or not (
        kind in _WIRE_TYPES or (isinstance(kind, type) and issubclass(kind, Enum))
    ):
        return plain(value)
    try:
        return plain(_adapter(kind).validate_python(plain(value)))
    except ValidationError as error:
        problem = error.errors()[-1]["msg"].removeprefix("Value error, ")
        raise MockcorpError(f"{where} can never be {quote(value)}: {problem}") from None


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(_WIRE_TYPES.get(kind, kind))
