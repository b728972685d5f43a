"""One operation, from which its route, its OpenAPI entry and its tool all come."""

import inspect
import re
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, get_type_hints

from pydantic import Field, create_model

from mockcorp.errors import MockcorpError, suggest
from mockcorp.kit.arguments import Input
from mockcorp.kit.records import Record
from mockcorp.kit.schema import input_schema
from mockcorp.toolsets.tool import Tool

MAX_TOOL_NAME = 40
_PATH_NAME = re.compile(r"\{(\w+)\}")
_ADDING = ("create", "add", "draft", "join", "log", "request", "subscribe", "upload")

Fields = dict[str, Any]
"""Arguments by name, each as the `(type, Field(...))` pair that pydantic's `create_model` takes."""

_IDEMPOTENCY_KEY = (
    Annotated[str, Field(min_length=1, max_length=200)] | None,
    Field(None, description="Any unique text. A retry with the same key is not applied twice."),
)
_EXPECTED_VERSION = (
    int | None,
    Field(None, ge=1, description="Refuse the write unless the record is at this version."),
)


@dataclass(frozen=True)
class Operation:
    service: str
    verb_noun: str
    method: str
    route: str
    description: str
    declare: Callable[[], Fields]
    """Called on first use, since building every operation's model would slow each start."""
    run: Callable[[Any, Any], Any]
    """Takes the context and the validated arguments."""
    returns: Any
    roles: frozenset[str] = frozenset()
    status: int = 200
    retriable: bool = True
    """Whether a write takes an idempotency key."""
    reads_only: bool = False
    """True for a POST that changes no data."""
    edits: type[Record] | None = None
    """The model, for a plain update."""
    slow: bool = False
    """Whether it may take long enough that a server should run it on a thread."""

    def __post_init__(self) -> None:
        if len(self.name) > MAX_TOOL_NAME:
            raise MockcorpError(f"{self.name} is longer than {MAX_TOOL_NAME} characters")
        if not self.description:
            raise MockcorpError(f"{self.name} needs a docstring")

    @cached_property
    def name(self) -> str:
        return f"{self.service}_{self.verb_noun}"

    @property
    def path(self) -> str:
        return f"/{self.service}/v1{self.route}"

    @property
    def writes(self) -> bool:
        return self.method != "GET" and not self.reads_only

    @cached_property
    def path_names(self) -> list[str]:
        return _PATH_NAME.findall(self.route)

    @cached_property
    def arguments(self) -> type[Input]:
        fields = self.declare()
        if self.writes and self.retriable:
            fields["idempotency_key"] = _IDEMPOTENCY_KEY
            if self.path_names:
                fields["expected_version"] = _EXPECTED_VERSION
        return create_model(self.name, __base__=Input, **fields)

    @cached_property
    def tool(self) -> Tool:
        roles = f" Needs the role {' or '.join(sorted(self.roles))}." if self.roles else ""
        schema = input_schema(self.arguments)
        only_adds = self.status == 201 and self.verb_noun.partition("_")[0] in _ADDING
        return Tool(
            self.name,
            self.description + roles,
            schema,
            self.writes,
            self.method,
            self.path,
            destructive=self.writes and not only_adds,
        )


def _read_docstring(function: Callable[..., Any]) -> tuple[str, dict[str, str]]:
    """The description, and the entries of the `Args:` section."""
    description, _, section = (inspect.getdoc(function) or "").partition("\nArgs:\n")
    entries = re.split(r"^ {4}(\w+):", section, flags=re.MULTILINE)[1:]
    notes = {name: " ".join(note.split()) for name, note in zip(*[iter(entries)] * 2, strict=True)}
    return " ".join(description.split()), notes


def type_of(function: Callable[..., Any], hints: dict[str, Any], name: str) -> Any:
    """The type of a parameter, or of `return`, which the function must declare."""
    if name not in hints:
        missing = "a return type, after `->`" if name == "return" else f"a type for {name}"
        raise MockcorpError(f"{function.__name__} needs {missing}")
    return hints[name]


def _parameters(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """Those after the context."""
    if inspect.iscoroutinefunction(function):
        raise MockcorpError(f"{function.__name__} cannot be async")
    parameters = list(inspect.signature(function).parameters.values())
    if not parameters:
        raise MockcorpError(f"{function.__name__} needs a first parameter, for its context")
    for each in parameters[1:]:
        if each.kind not in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
            raise MockcorpError(f"{function.__name__} must take {each.name} by name")
    return {each.name: each for each in parameters[1:]}


def from_function(
    service: str, method: str, route: str, function: Callable[..., Any], **options: Any
) -> Operation:
    """Each parameter after the first is an argument, or a group of them if it is an `Input`."""
    description, notes = _read_docstring(function)
    hints = get_type_hints(function, include_extras=True)
    parameters = _parameters(function)
    groups = {
        name: hints[name]
        for name in parameters
        if isinstance(type_of(function, hints, name), type) and issubclass(hints[name], Input)
    }
    known = [name for name in parameters if name not in groups]
    known += [name for group in groups.values() for name in group.model_fields]
    for source, names in (("route", _PATH_NAME.findall(route)), ("docstring", notes)):
        if unknown := [name for name in names if name not in known]:
            raise MockcorpError(
                f"the {source} of {function.__name__} names {unknown[0]!r}, which is not one of "
                f"its arguments; {suggest(unknown[0], known)}"
            )

    def declare() -> Fields:
        fields: Fields = {}
        for name, parameter in parameters.items():
            if name not in groups:
                default = ... if parameter.default is parameter.empty else parameter.default
                fields[name] = (hints[name], Field(default, description=notes.get(name)))
        for group in groups.values():
            for name, field in group.model_fields.items():
                fields[name] = (field.annotation, described := copy(field))
                described.description = notes.get(name, field.description)
        return fields

    def run(ctx: Any, given: Input) -> Any:
        values = {name: getattr(given, name) for name in parameters if name not in groups}
        for name, group in groups.items():
            members = {member: getattr(given, member) for member in group.model_fields}
            values[name] = group.model_construct(given.model_fields_set & members.keys(), **members)
        return function(ctx, **values)

    returns = type_of(function, hints, "return")
    return Operation(
        service, function.__name__, method, route, description, declare, run, returns, **options
    )
