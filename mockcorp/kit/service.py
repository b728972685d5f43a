"""A service: its models, its operations, and how they are shown and connected."""

import inspect
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, TypeVar, get_args, get_type_hints

from mockcorp.errors import MockcorpError
from mockcorp.kit.actor import Actor
from mockcorp.kit.context import Condition, Context
from mockcorp.kit.harmless import Example, Harmless
from mockcorp.kit.operation import Operation, from_function, type_of
from mockcorp.kit.records import MODELS, R, Record, require_columns, several
from mockcorp.kit.resource import Resource
from mockcorp.state.store import Store
from mockcorp.state.tables import Row
from mockcorp.text import plain

if TYPE_CHECKING:
    from flask import Flask

F = TypeVar("F", bound=Callable[..., Any])
Identify = Callable[[Store, str], Actor | None]
_ROUTE = re.compile(r"(/([^{}<>?#\s]|\{\w+\})*)?")


@dataclass(frozen=True)
class Extra:
    name: str
    doc: str
    annotation: Any
    compute: Callable[[Context, Any], Any]
    detail: bool


@dataclass(frozen=True)
class Mask:
    fields: tuple[str, ...]
    applies: Callable[[Context, Any], bool]


@dataclass(frozen=True, eq=False)
class Timer:
    name: str
    model: type[Record]
    due: str
    actor: str
    fire: Callable[[Context, Any, datetime], None]


def _registering(register: Callable[[Any], object]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        register(function)
        return function

    return decorate


def _require_shape(name: str, returns: Any) -> None:
    """The OpenAPI entry has to say what a reply holds."""
    if returns in (dict, list, tuple, set, bytes, object):
        raise MockcorpError(
            f"{name} cannot return a plain {returns.__name__}; return a record, a Page or an Output"
        )
    for inner in get_args(returns):
        _require_shape(name, inner)


class Service:
    def __init__(self, name: str, description: str) -> None:
        self.name, self.description = name, description
        self.operations: dict[str, Operation] = {}
        self.subscribers: dict[str, list[Callable[[Context, Row], None]]] = {}
        self.scopes: dict[type[Record], Callable[[Context], Condition | None]] = {}
        self.extras: dict[type[Record], list[Extra]] = {}
        self.masks: dict[type[Record], list[Mask]] = {}
        self.harmless_writes: list[tuple[Harmless, Example]] = []
        self.timers: list[Timer] = []
        self.identify: Identify | None = None

    @property
    def models(self) -> list[type[Record]]:
        return [MODELS[name] for name in sorted(MODELS) if name.startswith(f"{self.name}.")]

    def add(self, operation: Operation) -> None:
        if not _ROUTE.fullmatch(operation.route):
            raise MockcorpError(f"write a route as in /desks/{{desk_id}}, not {operation.route!r}")
        _require_shape(operation.name, operation.returns)
        for other in self.operations.values():
            same_route = (other.method, other.route) == (operation.method, operation.route)
            if same_route or other.name == operation.name:
                raise MockcorpError(f"{operation.name} has the name or the route of {other.name}")
        self.operations[operation.name] = operation

    def resource(
        self, model: type[R], path: str, *, noun: str | None = None, roles: Iterable[str] = ()
    ) -> Resource[R]:
        """Serve a model with plain operations. `roles` is the default for each of them."""
        return Resource(self, model, path, noun, roles)

    def get(self, route: str, *, roles: Iterable[str] = (), slow: bool = False) -> Callable[[F], F]:
        """Make a function a read. Anyone may call it, unless `roles` are named.

        A server runs a `slow` operation on a thread, so that it holds up no other episode.
        """
        return self._operation("GET", route, roles, slow=slow)

    def post(
        self,
        route: str,
        *,
        roles: Iterable[str] = (),
        creates: bool = False,
        reads_only: bool = False,
        slow: bool = False,
    ) -> Callable[[F], F]:
        """Make a function a write, unless it `reads_only` and merely needs a body.

        One that `creates` its reply's record answers 201.
        """
        status = 201 if creates else 200
        return self._operation(
            "POST", route, roles, status=status, reads_only=reads_only, slow=slow
        )

    def patch(self, route: str, *, roles: Iterable[str] = ()) -> Callable[[F], F]:
        return self._operation("PATCH", route, roles)

    def delete(self, route: str, *, roles: Iterable[str] = ()) -> Callable[[F], F]:
        return self._operation("DELETE", route, roles)

    def _operation(
        self, method: str, route: str, roles: Iterable[str], **options: Any
    ) -> Callable[[F], F]:
        options["roles"] = frozenset(several("roles", roles))
        return _registering(
            lambda function: self.add(from_function(self.name, method, route, function, **options))
        )

    def on(self, event: str) -> Callable[[F], F]:
        """Subscribe a function of `(ctx, event)` to what another service announces."""
        return _registering(self.subscribers.setdefault(event, []).append)

    def timer(self, model: type[Record], due: str, *, actor: str) -> Callable[[F], F]:
        """Run a function of `(ctx, record, until)` when the clock reaches the column `due`.

        It runs as the person in the `actor` column, with `ctx.now` at the due time, and its
        changes are the world's. It must empty the column or move it forward. The clock is on its
        way to `until`, which may be years off, so whatever repeats has to skip ahead.
        """
        require_columns(model, due=[due], actor=[actor])

        def register(function: Callable[..., Any]) -> None:
            name = f"{self.name}_{function.__name__}"
            self.timers.append(Timer(name, model, due, actor, function))

        return _registering(register)

    def visible(self, model: type[Record]) -> Callable[[F], F]:
        """Limit gets and lists to the condition that a function of `(ctx)` returns, if any."""
        return _registering(lambda function: self.scopes.update({model: function}))

    def shows(self, model: type[Record], *, detail: bool = False) -> Callable[[F], F]:
        """Add a field to the model's replies, computed by a function of `(ctx, record)`."""

        def register(function: Callable[..., Any]) -> None:
            annotation = type_of(function, get_type_hints(function), "return")
            _require_shape(function.__name__, annotation)
            doc = inspect.getdoc(function) or ""
            extra = Extra(function.__name__, doc, annotation, function, detail)
            self.extras.setdefault(model, []).append(extra)

        return _registering(register)

    def hides(self, model: type[Record], *fields: str) -> Callable[[F], F]:
        """Show these fields as null wherever a function of `(ctx, record)` returns true.

        Do not offer them to `q` or as filters, which would give them away.
        """
        masks = self.masks.setdefault(model, [])
        return _registering(lambda function: masks.append(Mask(fields, function)))

    def masked_fields(self, model: type[Record]) -> set[str]:
        return {name for mask in self.masks.get(model, ()) for name in mask.fields}

    def harmless(
        self,
        model: type[Record],
        *,
        fields: Sequence[str] = (),
        where: dict[str, Any] | None = None,
        about: Sequence[str] = (),
        withdrawn: bool = False,
    ) -> Callable[[F], F]:
        """Declare a `Harmless` change. The function gives `verify` an example to try, or None."""
        require_columns(model, fields=fields, where=where or (), about=about)
        rule = Harmless(
            table=model.qualified_name,
            fields=tuple(fields),
            where=plain(where or {}),
            about=tuple(about),
            withdrawn=withdrawn,
        )
        return _registering(lambda example: self.harmless_writes.append((rule, example)))

    def identifies(self, function: Identify) -> Identify:
        """Make this the service that turns an id, an address or a role into an actor."""
        self.identify = function
        return function

    @property
    def create_app(self) -> Callable[[], "Flask"]:
        """Makes this service's Flask app. A function, since `flask run` passes over methods."""

        def create_app() -> "Flask":
            from mockcorp.server import service_app

            return service_app.create_app(self)

        return create_app
