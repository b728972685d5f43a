"""Records as objects, for the length of one transaction on a store.

SQLAlchemy declares the tables and compiles the queries. Its Session is not used: the models have
no relationships, so a unit of work would have nothing to order, and tracking a record in one costs
several times as much as reading it.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar
from weakref import ref

from sqlalchemy import CursorResult, Select

from mockcorp.state import engines
from mockcorp.state.loading import AS_STORED, detach
from mockcorp.state.queries import Source, by_id, columns_of, id_keys, source_of
from mockcorp.state.store import Store
from mockcorp.state.tables import Table, encode
from mockcorp.text import plain

M = TypeVar("M")
S = TypeVar("S", bound="StoreSession")

WATCHER = "_watcher"
"""Where a record may hold a function that makes its assignments, in place of the ORM."""


def _assign_unwatched(record: Any, name: str, value: Any) -> None:
    detach(record)
    vars(record)[name] = value


class StoreSession:
    """A row is the same object for as long as anyone holds it. Assigning to a field changes it."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._loaded: dict[tuple[Any, str], Any] = {}
        self._written: dict[tuple[Any, str], ref[Any]] = {}
        """Held weakly: once its writer lets go of one, readers get its values as stored."""
        self._new: list[Any] = []
        self._deleted: list[Any] = []
        self._dirty: dict[Any, dict[str, Any]] = {}
        """By record: the former values of the fields that were assigned to."""
        self._answers: dict[str, dict[tuple[Any, ...], list[Any]]] = {}
        """By service, until it is written to: the rows that each query gave."""

    def fetch(self, model: type[M], key: str) -> M | None:
        self.flush()
        known: M | None = self._known((model, key))
        if known is None:
            found = self.read(model, by_id(model), (key,))  # type: ignore[arg-type]
            known = self.records(model, found)[0] if found else None
        return known

    def matching(self, model: Any, source: Source, limit: int = -1) -> list[Any]:
        """The source's records, in its order and then by id."""
        order = f"{',' if source.ordered else ' ORDER BY'} {', '.join(id_keys(model))}"
        sql = f"{source.selecting(columns_of(model))}{order} LIMIT {limit}"
        return self.records(model, self.read(model, sql, source.values))

    def having(self, model: Any, equal: Mapping[str, Any]) -> list[Any]:
        """The records with these values, by id."""
        return self.matching(model, source_of(model, (), equal=equal))

    def count(self, model: Any, source: Source) -> int:
        # SQLite counts a whole table by its pages, but only if there is no WHERE at all.
        sql = source.selecting("count(*)").removesuffix(" WHERE 1")
        return int(self.read(model, sql, source.values)[0][0])

    def read(self, model: Any, sql: str, values: Sequence[Any]) -> list[Any]:
        """The rows are shared, so they must not be changed."""
        self.flush()
        service = self._table(model).service
        answers, question = self._answers.setdefault(service, {}), (sql, *values)
        if (rows := answers.get(question)) is None:
            rows = answers[question] = self.store.read(service, sql, values)[1]
        return rows

    def records(self, model: Any, rows: Iterable[Sequence[Any]]) -> list[Any]:
        """Each row begins with the model's columns, as stored."""
        loaded, written, watcher, records = self._loaded, self._written, self._assign, []
        for stored in rows:
            address = (model, stored[0])
            if (record := self._known(address) if written else loaded.get(address)) is None:
                record = loaded[address] = object.__new__(model)
                held = record.__dict__
                held[WATCHER], held[AS_STORED] = watcher, stored
            records.append(record)
        return records

    def _known(self, address: tuple[Any, str]) -> Any:
        written = self._written.get(address)
        return (written and written()) or self._loaded.get(address)

    def execute(self, query: Select[Any]) -> CursorResult[Any]:
        """Any query of one service's tables, as rows of columns."""
        if not query.is_select:
            raise TypeError("only a SELECT runs here; to write, add, delete or assign to a record")
        self.flush()
        return engines.execute(query, self.store.read)

    def scalar(self, query: Select[Any]) -> Any:
        return self.execute(query).scalar()

    def scalars(self, query: Select[Any]) -> list[Any]:
        """The first column's values, or the records if a whole model is selected."""
        first = query.column_descriptions[0]
        if (model := first["entity"]) and first["expr"] is model:
            keys = self.execute(query.with_only_columns(model.id, maintain_column_froms=True))
            return [self.fetch(model, key) for key in keys.scalars()]
        return list(self.execute(query).scalars())

    def add(self, record: Any) -> None:
        self._new.append(record)

    def delete(self, record: Any) -> None:
        self._deleted.append(record)

    def _assign(self, record: Any, name: str, value: Any) -> None:
        if name in record.fields:
            self._dirty.setdefault(record, {}).setdefault(name, getattr(record, name))
        _assign_unwatched(record, name, value)

    def flush(self) -> None:
        """Write what was deleted, added and assigned."""
        while self._deleted:
            table = self._table(record := self._deleted.pop())
            self._write(table, f"DELETE FROM {table.sql_name} WHERE id = ?", [record.id])
            for register in (self._loaded, self._written):
                register.pop((type(record), record.id), None)
            self._dirty.pop(record, None)
            vars(record)[WATCHER] = _assign_unwatched
        while self._new:
            table = self._table(record := self._new.pop(0))
            self._write(table, table.insert, table.encode(record.as_row()))
            self._hold_as_written(record)
        while self._dirty:
            record, former = next(iter(self._dirty.items()))
            if any(value != getattr(record, name) for name, value in former.items()):
                self.before_update(record)
                table = self._table(record)
                settings = ", ".join(f'"{name}" = ?' for name in former)
                values = [encode(table.columns[n], plain(getattr(record, n))) for n in former]
                sql = f"UPDATE {table.sql_name} SET {settings} WHERE id = ?"
                self._write(table, sql, [*values, record.id])
            del self._dirty[record]
            self._hold_as_written(record)

    def before_update(self, record: Any) -> None:
        """A chance to change a record further, just before its changes are written."""

    def _hold_as_written(self, record: Any) -> None:
        self._loaded.pop(address := (type(record), record.id), None)
        self._written[address] = ref(record)
        vars(record)[WATCHER] = self._assign

    def _table(self, model_or_record: Any) -> Table:
        return self.store.world.tables[model_or_record.qualified_name]

    def _write(self, table: Table, sql: str, values: Sequence[Any]) -> None:
        self._answers.pop(table.service, None)
        self.store.writer(table.service).execute(sql, values)

    def close(self) -> None:
        """The records stay readable, and nothing that is assigned to them is written any more."""
        for record in (*self._loaded.values(), *(held() for held in self._written.values())):
            if record is not None:
                record.__dict__[WATCHER] = _assign_unwatched
        vars(self).clear()


@contextmanager
def transaction(store: Store, kind: type[S]) -> Iterator[S]:
    """A session whose writes to all services commit together, or not at all."""
    session = kind(store)
    try:
        yield session
        session.flush()
        store.commit()
    except BaseException:
        store.rollback()
        raise
    finally:
        session.close()
