"""Planting rows in an episode's copy of a world."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from mockcorp.errors import MockcorpError, suggest
from mockcorp.kit.records import MODELS, R, Record
from mockcorp.staging.stage import Stage
from mockcorp.state.changes import Change
from mockcorp.state.orm import StoreSession, transaction
from mockcorp.state.store import Address, Store
from mockcorp.state.tables import FIRST_NUMBER, LOOSE, Row
from mockcorp.text import instant

Lookup = Callable[[Address], Row | None]


class Planter(Stage):
    def __init__(self, store: Store, session: StoreSession, seed: str, once_held: Lookup) -> None:
        super().__init__(store.world.profile, store.world.now, seed)
        self.store, self.session, self._once_held = store, session, once_held
        self.planted: list[Change] = []
        """Everything that was done, once the stage has closed."""

    def _taken(self, table: str, key: str) -> bool:
        """A removed row's id stays taken, since `reset` brings the row back."""
        return bool(self.store.row(table, key) or self._once_held((table, key)))

    def _store(self, record: Record) -> None:
        self.session.flush()
        record.id = record.id or self._gap(record)
        prefix, _, number = record.id.partition("-")
        if prefix != record.prefix or not (number.isascii() and number.isdigit()):
            raise MockcorpError(f"ids in {record.qualified_name} look like {record.prefix}-1001")
        if self._taken(record.qualified_name, record.id):
            raise MockcorpError(f"{record.qualified_name} already has a row {record.id}")
        self.store.reserve(record.qualified_name, int(number))
        self.session.add(record)

    def _gap(self, record: Record) -> str:
        """The first free id after that of the newest older row.

        Where several of the world's rows were made at that very instant, it goes in among them.
        """
        table = self.store.world.tables[record.qualified_name]
        # The plus keeps SQLite from sorting all older rows, when it can walk back from the last id.
        _, older = self.store.read(
            table.service,
            f"SELECT id FROM {table.sql_name} WHERE +created_at <= ? "
            "ORDER BY length(id) DESC, id DESC LIMIT 1",
            [instant(record.created_at)],
        )
        _, tied = self.store.world.read(
            table.service,
            f"SELECT id FROM {table.sql_name} WHERE created_at = ? ORDER BY length(id), id",
            [instant(record.created_at)],
        )
        if len(tied) > 1:
            older = [self.rng(f"ids/{table.name}").choice(tied[:-1])]
        number = int(older[0][0].partition("-")[2]) if older else FIRST_NUMBER
        while self._taken(table.name, f"{table.prefix}-{number}"):
            number += 1
        return f"{table.prefix}-{number}"

    def get(self, model: type[R], key: str) -> R:
        record = self.session.fetch(model, key)
        if record is None:
            raise MockcorpError(f"{model.qualified_name} has no row {key}")
        return record

    def all(self, model: type[R], /, **equal: Any) -> list[R]:
        if unknown := sorted(equal.keys() - model.fields.keys()):
            hint = suggest(unknown[0], model.fields)
            raise MockcorpError(f"{model.qualified_name} has no field {unknown[0]!r}; {hint}")
        return self.session.having(model, equal)

    def remove(self, record: Record) -> None:
        self.session.flush()
        self.session.delete(record)
        self.session.flush()

    def check(self) -> None:
        self.session.flush()
        self.planted = self.store.drain()
        touched = (c for c in self.planted if c.after is not None and c.table not in LOOSE)
        self._check(
            [self.get(MODELS[change.table], change.key) for change in touched],
            lambda table, key: self.store.row(table, key) is not None,
        )


@contextmanager
def planting(
    store: Store, seed: str, once_held: Lookup = lambda address: None
) -> Iterator[Planter]:
    """A stage on the store. Everything planted is kept, or nothing is."""
    with (
        transaction(store, StoreSession) as session,
        Planter(store, session, seed, once_held).active() as stage,
    ):
        yield stage
        stage.check()
