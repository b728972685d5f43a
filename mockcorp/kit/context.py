"""What a handler works with: the actor, the clock, and the records of one transaction."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement

from mockcorp.kit.actor import Actor
from mockcorp.kit.errors import ApiError, Forbidden, Invalid, NotFound
from mockcorp.kit.records import MODELS, R, Record
from mockcorp.state.changes import Change
from mockcorp.state.orm import StoreSession
from mockcorp.state.queries import source_of
from mockcorp.state.store import Store
from mockcorp.state.tables import LOOSE, Row, copy_row
from mockcorp.text import plain, quote, scalars

if TYPE_CHECKING:
    from mockcorp.kit.service import Service

NOTICE = "notice"
"""The event behind `Context.notify`."""

Condition = ColumnElement[bool]


class CallSession(StoreSession):
    """A session that stamps each row it changes, once per call."""

    now: datetime
    stamped: set[Record]

    def before_update(self, record: Record) -> None:
        if record not in self.stamped:
            self.stamped.add(record)
            record.version += 1
            record.updated_at = self.now


class Context:
    def __init__(
        self,
        *,
        store: Store,
        session: CallSession,
        services: Mapping[str, "Service"],
        actor: Actor,
        now: datetime,
        tool: str,
        arguments: Mapping[str, Any],
        path_ids: Sequence[str] = (),
        expected_version: int | None = None,
    ) -> None:
        self.store, self.session, self.services = store, session, services
        self.actor, self.now = actor, now
        self.tool, self.arguments, self._path_ids = tool, arguments, path_ids
        self._expected_version = expected_version
        self._changes: list[Change] = []
        self._deriving = False
        session.now, session.stamped = now, set()

    @property
    def today(self) -> date:
        """The date where the actor is."""
        return self.now.astimezone(ZoneInfo(self.actor.timezone)).date()

    @property
    def company(self) -> Mapping[str, Any]:
        """The world's profile: its `name`, `domain`, `currency`, `offices` and so on."""
        return self.store.world.profile

    def get(self, model: type[R], key: str) -> R:
        """The record with this id, if it exists and the actor may see it."""
        record = self.session.fetch(model, key)
        if record is None:
            raise self._unknown(model.qualified_name, key)
        scope = [] if self._deriving else self.scope(model)
        if scope and not self.count(model, model.id == key, *scope):
            raise Forbidden(f"You do not have access to {model.noun} {key}.")
        if self._expected_version is not None and key in self._path_ids[-1:]:
            expected, self._expected_version = self._expected_version, None
            if record.version != expected:
                problem = f"{key} is at version {record.version}, not {expected}; read it again"
                raise ApiError(412, "version_conflict", problem, {"expected_version": problem})
        return record

    def all(
        self, model: type[R], *where: Condition, order: Sequence[Any] = (), **equal: Any
    ) -> list[R]:
        """All matching records, whoever may see them: for rules, not for showing."""
        return self.session.matching(model, source_of(model, where, order, equal))

    def first(
        self, model: type[R], *where: Condition, order: Sequence[Any] = (), **equal: Any
    ) -> R | None:
        found = self.session.matching(model, source_of(model, where, order, equal), limit=1)
        return found[0] if found else None

    def count(self, model: type[Record], *where: Condition, **equal: Any) -> int:
        """How many records match, whoever may see them."""
        return self.session.count(model, source_of(model, where, equal=equal))

    def scope(self, model: type[Record]) -> list[Condition]:
        """The conditions that keep a query to what the actor may see."""
        limit = self.services[model.service_name()].scopes.get(model)
        condition = limit(self) if limit else None
        return [] if condition is None else [condition]

    def add(self, record: R) -> R:
        """Store a new record, giving it its id and stamps."""
        record.id = self.store.next_id(record.qualified_name)
        record.created_at = record.updated_at = self.now
        self.session.stamped.add(record)
        self.session.add(record)
        return record

    def delete(self, record: Record) -> None:
        self.session.flush()
        self.session.delete(record)

    def lookup(self, table: str, key: str) -> Row:
        """Read a row of any service, such as `directory.people`. An unknown id is refused."""
        return copy_row(self._shared_row(table, key))

    def name_of(self, table: str, key: str) -> str:
        """`lookup`, for the row's `name` alone."""
        name: str = self._shared_row(table, key)["name"]
        return name

    def _shared_row(self, table: str, key: str) -> Row:
        self.session.flush()
        row = self.store.shared_row(table, key)
        if row is None:
            raise self._unknown(table, key)
        return row

    def find(self, table: str, /, **equal: Any) -> list[Row]:
        """Read the rows of any service that have these values."""
        self.session.flush()
        return self.store.rows(table, **equal)

    def _unknown(self, table: str, key: str) -> ApiError:
        model = MODELS[table]
        problem = f"no {model.noun} has the id {quote(key)}; ids look like {model.prefix}-1001"
        if key in self._path_ids:
            return NotFound(problem[0].upper() + problem[1:] + ".")
        holders = (name for name, value in self.arguments.items() if key in scalars(value))
        return Invalid(next(holders, "id"), problem, "unknown_id")

    @contextmanager
    def derived(self) -> Iterator[None]:
        """Mark the writes inside as side effects, which stand or fall with their cause.

        Anything the caller chose belongs outside, where a grader has to account for it.
        """
        self._collect()
        outer, self._deriving = self._deriving, True
        try:
            yield
            self._collect()
        finally:
            self._deriving = outer

    def announce(self, name: str, record: Record | None = None, /, **details: Any) -> None:
        """Tell the services that subscribe to `name`. They get the record's row and `details`."""
        payload = (record.as_row() if record else {}) | plain(details)
        with self.derived():
            for service in self.services.values():
                for subscriber in service.subscribers.get(name, ()):
                    subscriber(self, payload)

    def notify(self, to: Sequence[str], subject: str, body: str, sender: str | None = None) -> None:
        """Send an automatic email to these addresses, from the actor unless `sender` is given."""
        if to:
            sender = sender or self.actor.email
            self.announce(NOTICE, to=list(to), subject=subject, body=body, sender=sender)

    def _collect(self) -> None:
        self.session.flush()
        self._changes += self.store.drain(derived=self._deriving)

    def settle(self) -> list[Change]:
        """End the handler's work: check references and return everything that it changed."""
        self._collect()
        if self._expected_version is not None:
            raise Invalid("expected_version", "this operation has no version to compare")
        for change in self._changes:
            if change.after is not None and change.table not in LOOSE:
                self.check_references(
                    MODELS[change.table], {name: change.after[name] for name in change.fields}
                )
        if not any(change.fields for change in self._changes if not change.derived):
            # Side effects with no cause to answer for them would escape the grader.
            return [replace(change, derived=False) for change in self._changes]
        return self._changes

    def check_references(self, model: type[Record], values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            if table := model.fields[name].ref:
                for key in scalars(value):
                    self._shared_row(table, key)
