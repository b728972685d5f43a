"""Writes docs/reference from the services' and tasks' own definitions. A test keeps it current."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from pathlib import Path
from typing import Any, get_args, get_origin

from mockcorp import registry
from mockcorp.episodes.request import INCIDENTAL
from mockcorp.kit import Listing, Record, Service
from mockcorp.kit.columns import REQUIRED, Field
from mockcorp.kit.operation import Operation
from mockcorp.state.changes import STAMPS
from mockcorp.taskkit.spec import Trait
from mockcorp.taskkit.task import Task, load_task
from mockcorp.text import plain

FOLDER = Path(__file__).parents[1] / "docs" / "reference"
NOTE = "<!-- Written by `make reference`. Edit the service, not this page. -->"
_KINDS = {str: "text", int: "integer", float: "number", bool: "boolean", date: "date"}
_KINDS |= {datetime: "instant", Decimal: "decimal"}


def prose(text: str) -> str:
    """Text that Markdown will read as neither HTML nor the end of a cell."""
    pieces = re.split("(`[^`]*`)", " ".join(text.split()))
    pieces[::2] = (piece.replace("<", "&lt;") for piece in pieces[::2])
    return "".join(pieces).replace("|", "\\|")


def table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headers, ["---"] * len(headers), *([prose(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def coded(names: Iterable[Any]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def argument_type(schema: dict[str, Any]) -> str:
    if "enum" in schema:
        return coded(schema["enum"])
    if schema["type"] == "array":
        return f"list of {argument_type(schema['items'])}"
    if schema["type"] == "object":
        return f"{{{coded(schema['properties'])}}}"
    if schema["type"] != "string":
        return str(schema["type"])
    if schema.get("pattern", "").startswith(("^-?\\d", "^\\d")):
        return "decimal"
    return str(schema.get("format", "text")).replace("date-time", "instant")


def column_type(kind: Any) -> str:
    if get_origin(kind) is list:
        return f"list of {column_type(get_args(kind)[0])}"
    if isinstance(kind, type) and issubclass(kind, Enum):
        return coded(member.value for member in kind)
    if members := getattr(kind, "model_fields", None):
        return f"{{{coded(members)}}}"
    return _KINDS.get(kind, "object")


def describe_operation(operation: Operation) -> Iterator[str]:
    schema = operation.tool.input_schema
    common = [name for name in schema["properties"] if name in INCIDENTAL]
    if "cursor" in schema["properties"]:
        own = operation.arguments.model_fields
        common += [
            name
            for name, field in Listing.model_fields.items()
            if name in own and own[name].description == field.description
        ]
    yield f"### {operation.name}"
    yield f"`{operation.method} {operation.path}`"
    yield prose(operation.tool.description)
    rows = [
        (
            f"`{name}`" + (" (required)" if name in schema.get("required", ()) else ""),
            argument_type(member),
            member.get("description", "")
            + (f" Default: `{member['default']}`." if member.get("default") else ""),
        )
        for name, member in schema["properties"].items()
        if name not in common and name not in operation.path_names
    ]
    if rows:
        yield table(("Argument", "Type", "Meaning"), rows)
    if common:
        yield f"Also takes {coded(common)}."


def describe_field(field: Field) -> Sequence[str]:
    notes = [field.description]
    if field.default not in (REQUIRED, None, (), ""):
        notes.append(f"Default: `{plain(field.default)}`.")
    kind = column_type(field.python_type) + (", or null" if field.nullable else "")
    return f"`{field.name}`", kind, " ".join(notes)


def describe_model(model: type[Record]) -> Iterator[str]:
    maker = registry.factory_for(model.qualified_name)
    yield f"### {model.qualified_name}"
    yield f"Ids look like `{model.prefix}-1001`. Factory: `{maker.__module__}.{maker.__name__}`."
    fields = (field for name, field in model.fields.items() if name not in {"id", *STAMPS})
    yield table(("Field", "Type", "Meaning"), map(describe_field, fields))


def describe_service(service: Service) -> Iterator[str]:
    yield from (NOTE, f"# {service.name}", prose(service.description))
    if service.subscribers:
        yield f"Reacts to {coded(sorted(service.subscribers))}."
    yield "## Operations"
    for operation in service.operations.values():
        yield from describe_operation(operation)
    if service.models:
        yield "## Tables"
    for model in service.models:
        yield from describe_model(model)


def describe_tasks() -> Iterator[str]:
    tasks = [load_task(name) for name in registry.task_folders()]
    families = list(dict.fromkeys(task.spec.family for task in tasks))
    dev = sum(task.spec.split == "dev" for task in tasks)
    yield from (NOTE.replace("service", "task"), "# Task catalogue")
    yield (
        f"{len(tasks)} tasks in {len(families)} families: {dev} in the `dev` split and "
        f"{len(tasks) - dev} in `test`. [The suite](../tasks.md) explains the traits and how the "
        "graders are proved."
    )
    counts = Counter(trait for task in tasks for trait in task.spec.traits)
    yield table(("Trait", "Tasks"), ((f"`{t}`", str(counts[t])) for t in get_args(Trait)))
    offered = Counter(service for task in tasks for service in task.services)
    yield "Tasks by service: " + ", ".join(f"`{s}` {offered[s]}" for s in sorted(offered)) + "."
    for family in families:
        yield f"## {family}"
        rows = (describe_task(task) for task in tasks if task.spec.family == family)
        yield table(("Task", "The job", "Services", "Traits", "Split"), rows)


def describe_task(task: Task) -> Sequence[str]:
    spec = task.spec
    needs = f" Needs {spec.min_people} people or more." if spec.min_people else ""
    link = f"[{task.id.partition('/')[2]}](../../tasks/{task.id})"
    return link, spec.summary + needs, ", ".join(spec.services), coded(spec.traits), spec.split


def describe_all() -> Iterator[str]:
    services = registry.services()
    yield from (NOTE, "# Reference")
    yield (
        f"{len(services)} services, {len(registry.operations())} operations and "
        f"{len(registry.models())} tables. Each operation is a tool and a route. A server has each "
        "service's OpenAPI 3.1 document at `/<service>/openapi.json`. Every row has an `id`, a "
        "`version`, `created_at` and `updated_at`. [HTTP](../http.md) explains paging, idempotency "
        "keys, versions and errors. The [tasks](tasks.md) and the [workspace](workspace.md) have "
        "pages of their own."
    )
    yield table(
        ("Service", "Operations", "Tables", "Holds"),
        (
            (f"[{name}]({name}.md)", str(len(s.operations)), str(len(s.models)), s.description)
            for name, s in services.items()
        ),
    )


def pages() -> dict[str, str]:
    blocks = {f"{name}.md": describe_service(each) for name, each in registry.offerings().items()}
    blocks |= {"README.md": describe_all(), "tasks.md": describe_tasks()}
    return {name: "\n\n".join(parts) + "\n" for name, parts in blocks.items()}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for stale in FOLDER.glob("*.md"):
        stale.unlink()
    for file, text in pages().items():
        (FOLDER / file).write_text(text, encoding="utf-8", newline="\n")
