"""Matchers and moments as YAML and JSON write them."""

from collections.abc import Callable
from typing import Any

from mockcorp.errors import MockcorpError, suggest
from mockcorp.grading import moments
from mockcorp.grading.matchers import anything, between, includes, like, mentions, one_of

_MATCHERS: dict[str, Callable[..., Any]] = {
    "anything": lambda _: anything(),
    "between": between,
    "includes": includes,
    "like": like,
    "mentions": mentions,
    "one_of": one_of,
}
_MOMENTS = {
    "reading": (),
    "writing": ("id", "fields", "reaching"),
    "calling": ("args",),
    "call_number": (),
    "end_of_part": (),
    "happened": (),
}
"""Each kind, with the further keys that it takes."""


def _listed(given: Any) -> list[Any]:
    return [matcher_from(item) for item in (given if isinstance(given, list) else [given])]


def matcher_from(value: Any) -> Any:
    """`{mentions: [...], without: [...]}` and its like become matchers; the rest stays a value."""
    if not isinstance(value, dict):
        return value
    known = ("without", "also_in", "brief") if "mentions" in value else ()
    options = {name: value[name] for name in known if name in value}
    names = [name for name in value if name not in options]
    if len(names) != 1 or names[0] not in _MATCHERS:
        raise MockcorpError(f"{names} is not one matcher; {suggest('', _MATCHERS)}")
    return _MATCHERS[names[0]](*_listed(value[names[0]]), **options)


def matchers_from(fields: Any) -> dict[str, Any]:
    if not isinstance(fields, dict):
        raise MockcorpError("expected a mapping of names to values")
    return {str(name): matcher_from(value) for name, value in fields.items()}


def moment_from(value: Any) -> Any:
    """`{writing: crm.accounts, id: ACC-1001}` and its like become moments."""
    if isinstance(value, moments.Moment):
        return value
    kinds = [name for name in _MOMENTS if isinstance(value, dict) and name in value]
    if len(kinds) != 1:
        raise MockcorpError(f"give exactly one of {', '.join(_MOMENTS)}")
    kind, subject = kinds[0], value[kinds[0]]
    if unknown := [str(name) for name in value if name not in (kind, *_MOMENTS[kind])]:
        raise MockcorpError(f"{kind} takes no {unknown[0]}")
    try:
        if kind == "reading":
            return moments.reading(*_listed(subject))
        if kind == "writing":
            fields, reaching = matchers_from(value.get("fields", {})), value.get("reaching", "")
            return moments.writing(str(subject), value.get("id"), reaching=reaching, **fields)
        if kind == "calling":
            return moments.calling(str(subject), **matchers_from(value.get("args", {})))
        return getattr(moments, kind)(subject)
    except TypeError as error:
        raise MockcorpError(f"{kind}: {error}") from None
