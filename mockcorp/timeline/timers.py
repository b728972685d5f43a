"""What the services do by themselves when the clock reaches a row's due time."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from mockcorp import registry
from mockcorp.episodes import dispatch
from mockcorp.episodes.audit import Event
from mockcorp.kit.service import Timer
from mockcorp.state.changes import Change
from mockcorp.state.store import Store

log = logging.getLogger(__name__)

Due = tuple[datetime, str]
"""A time, and the id of the row that is due then."""


class Timers:
    """Only the services that an episode offers keep time: the rest stand still."""

    def __init__(self, store: Store, services: Iterable[str]) -> None:
        self._store = store
        self._timers = [timer for name in services for timer in registry.service(name).timers]
        self._next: dict[Timer, Due | None] = {}

    def notice(self, changes: Iterable[Change]) -> None:
        """Forget the due times that these changes may have moved."""
        tables = {change.table for change in changes}
        for timer in self._timers if tables else ():
            if timer.model.qualified_name in tables:
                self._next.pop(timer, None)

    def next_due(self, until: datetime) -> tuple[Due, Timer] | None:
        """The earliest of all that is due by then."""
        first = None
        for timer in self._timers:
            if timer not in self._next:
                self._next[timer] = self._look_up(timer)
            due = self._next[timer]
            if due and due[0] <= until and (first is None or due[0] < first[0][0]):
                first = due, timer
        return first

    def fire(self, found: tuple[Due, Timer], until: datetime, after_call: int) -> Event:
        (at, key), timer = found
        (row,) = self._store.rows(timer.model.qualified_name, id=key)
        event = Event(after_call, at, row[timer.actor], timer.name, ())
        try:
            return replace(event, changes=self._run(timer, key, event, until))
        except Exception:
            # Its row is still due, so it would crash again at every call.
            log.exception("%s crashed and is stopped, which is a bug in its service", timer.name)
            self._timers.remove(timer)
            return replace(event, status=500, refusal="The service crashed.")

    def _look_up(self, timer: Timer) -> Due | None:
        table, column = self._store.world.tables[timer.model.qualified_name], f'"{timer.due}"'
        sql = (
            f"SELECT {column}, id FROM {table.sql_name} WHERE {column} IS NOT NULL "
            f"ORDER BY {column}, length(id), id LIMIT 1"
        )
        _, found = self._store.read(table.service, sql)
        return (datetime.fromisoformat(found[0][0]), found[0][1]) if found else None

    def _run(self, timer: Timer, key: str, event: Event, until: datetime) -> tuple[Change, ...]:
        actor, at = dispatch.identify(self._store, event.actor), event.at
        with dispatch.context(self._store, actor, at, tool=timer.name, arguments={}) as ctx:
            record = ctx.session.fetch(timer.model, key)
            timer.fire(ctx, record, until)
            again = getattr(record, timer.due)
            if again is not None and again <= at:
                raise RuntimeError(f"{timer.name} left {key} due at {again}")
            return tuple(replace(change, by="world") for change in ctx.settle())
