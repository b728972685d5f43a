"""Running one operation against a store, in one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache
from typing import Any

from mockcorp import registry
from mockcorp.episodes.request import Request
from mockcorp.errors import MockcorpError
from mockcorp.kit.actor import Actor
from mockcorp.kit.context import CallSession, Context
from mockcorp.kit.errors import Forbidden
from mockcorp.kit.operation import Operation
from mockcorp.kit.output import render
from mockcorp.kit.service import Identify
from mockcorp.state.changes import Change
from mockcorp.state.orm import transaction
from mockcorp.state.store import Store
from mockcorp.state.tables import service_of
from mockcorp.state.world import World


def identify(store: Store, who: str) -> Actor:
    """The person that an id, an email address or a role stands for."""
    for service in registry.services().values():
        if service.identify:
            if store.differs(service.name):
                actor = service.identify(store, who)
            else:
                actor = _identify_in_world(service.identify, store.world, who)
            if actor:
                return actor
    raise MockcorpError(f"nobody has the id, the email address or the role {who!r}")


@lru_cache(maxsize=256)
def _identify_in_world(identify: Identify, world: World, who: str) -> Actor | None:
    return identify(Store(world), who)


def names_actors(change: Change) -> bool:
    """Whether a change could alter who someone is or which roles they hold."""
    return registry.service(service_of(change.table)).identify is not None


def authorize(actor: Actor, operation: Operation) -> None:
    if not actor.active:
        raise Forbidden("Your account is not active.", "account_inactive")
    if operation.roles and not actor.has(*operation.roles):
        held = ", ".join(sorted(actor.roles)) or "none"
        raise Forbidden(
            f"This needs the role {' or '.join(sorted(operation.roles))}; yours: {held}."
        )


@contextmanager
def context(store: Store, actor: Actor, now: datetime, **call: Any) -> Iterator[Context]:
    with transaction(store, CallSession) as session:
        services = registry.services()
        yield Context(store=store, session=session, services=services, actor=actor, now=now, **call)


def perform(
    store: Store, actor: Actor, now: datetime, operation: Operation, request: Request
) -> tuple[Any, list[Change]]:
    """The reply's body and the changes made. If the handler raises, nothing has changed."""
    given = request.valid()
    with context(
        store,
        actor,
        now,
        tool=operation.name,
        arguments=request.understood,
        path_ids=[getattr(given, name) for name in operation.path_names],
        expected_version=getattr(given, "expected_version", None),
    ) as ctx:
        result = operation.run(ctx, given)
        changes = ctx.settle()
        if changes and not operation.writes:
            raise RuntimeError(f"{operation.name} is a read, yet it changed {changes[0].table}")
        return render(ctx, result), changes
