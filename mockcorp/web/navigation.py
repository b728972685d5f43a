"""Tools as a page needs them: which table each one gives, and which each argument points to.

All of it follows from the services' definitions, so a person who is shown it learns nothing of
the task.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

from mockcorp import registry
from mockcorp.episodes.episode import Episode
from mockcorp.kit.operation import Operation
from mockcorp.kit.records import Record

_ID_ARGUMENT = re.compile(r"(\w+?)_ids?")


def toolkit(episode: Episode) -> dict[str, Any]:
    return {
        "services": {name: registry.service(name).description for name in episode.services},
        "tables": {model.prefix: name for name, model in registry.models().items()},
        "tools": [_described(operation) for operation in episode.operations],
    }


def guests_toolkit(episode: Any) -> dict[str, Any]:
    """Guests declare no references, so nothing leads from one of their tools to another."""
    unlinked: dict[str, Any] = {"subjects": [], "refers": {}, "gives": None}
    return {
        "services": {name: guest.description for name, guest in episode.guests.items()},
        "tables": {},
        "tools": [vars(tool) | {"service": tool.service} | unlinked for tool in episode.tools],
    }


def _described(operation: Operation) -> dict[str, Any]:
    arguments = operation.tool.input_schema["properties"]
    refers = {n: tables_of(operation, n, a.get("description", "")) for n, a in arguments.items()}
    return vars(operation.tool) | {
        "service": operation.service,
        "subjects": operation.path_names,
        "refers": {name: tables for name, tables in refers.items() if tables},
        "gives": _given_by(operation),
    }


def _given_by(operation: Operation) -> str | None:
    """The table whose records it returns, be they whole, a page of them, or a view of them."""
    generic = getattr(operation.returns, "__pydantic_generic_metadata__", {})
    kind = next(iter(generic.get("args", ())), operation.returns)
    if isinstance(kind, type) and issubclass(kind, Record):
        return kind.qualified_name
    return _at_path(operation.service, operation.route) if operation.method == "GET" else None


def _at_path(service: str, route: str) -> str | None:
    name = f"{service}.{route.strip('/').replace('-', '_')}"
    return name if name in registry.models() else None


def tables_of(operation: Operation, argument: str, description: str) -> list[str]:
    """By the surest sign that there is. Empty for an argument that takes no id."""
    return next((found for found in _signs(operation, argument, description) if found), [])


def _signs(operation: Operation, argument: str, description: str) -> Iterator[list[str]]:
    yield re.findall(r"Refers to (\w+\.\w+)", description)
    if not (named := _ID_ARGUMENT.fullmatch(argument)):
        return
    models, stem = registry.models(), named[1]
    examples = re.findall(r"\b([A-Z]+)-\d", description)
    yield [name for name, model in models.items() if model.prefix in examples]
    if operation.service not in registry.services():
        return
    service = registry.service(operation.service)
    collection, in_path, _ = operation.route.partition(f"/{{{argument}}}")
    if in_path:
        listing = (o for o in service.operations.values() if o.route == collection)
        yield [table for o in listing if o.method == "GET" and (table := _given_by(o))]
    own = [model for model in service.models if f"_{stem}".endswith(f"_{_noun(model)}")]
    yield [model.qualified_name for model in own[:1]]
    for among in (operation.service, None):
        yield _usual_target(among, stem)


def _noun(model: type[Record]) -> str:
    return model.noun.replace(" ", "_")


@cache
def _usual_target(service: str | None, stem: str) -> list[str]:
    """What the columns of that name refer to, if they agree."""
    targets = Counter(
        field.ref
        for model in registry.models().values()
        if service in (None, model.service_name())
        for name in (f"{stem}_id", f"{stem}_ids")
        if (field := model.fields.get(name)) and field.ref
    )
    return list(targets) if len(targets) == 1 else []
