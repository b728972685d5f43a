"""Running SQLAlchemy's statements on a store.

One engine serves the whole process, so compiled statements are cached across episodes. Its
connections hold nothing: the SQL and its values are handed to whoever runs the statement.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from sqlalchemy import CursorResult, Engine, Executable, NullPool, create_engine, event
from sqlalchemy.sql.util import find_tables

from mockcorp.state.world import Result

Run = Callable[[str, str, Sequence[Any]], Result]
"""Takes a service, SQL and its values."""

_thread = threading.local()
_services: WeakKeyDictionary[Any, str] = WeakKeyDictionary()
"""By compiled statement."""


class _Cursor:
    lastrowid, rowcount = None, -1
    description: Any = None
    rows: Iterator[Any] = iter(())

    def execute(self, sql: str, values: Sequence[Any] = ()) -> None:
        """Only SQLAlchemy's own questions about a new connection come here."""

    def fetchone(self) -> Any:
        return next(self.rows, None)

    def fetchall(self) -> list[Any]:
        return list(self.rows)

    def close(self) -> None:
        self.rows = iter(())


class _Connection:
    cursor = _Cursor

    def _left_to_the_store(self, *args: Any, **options: Any) -> None:
        return None

    commit = rollback = close = create_function = _left_to_the_store


def _hand_over(cursor: _Cursor, sql: str, values: Sequence[Any], context: Any) -> bool:
    if (compiled := context.compiled) not in _services:
        tables: Any = find_tables(compiled.statement, check_columns=True, include_crud=True)
        known = (getattr(table, "info", {}).get("service") for table in tables)
        _services[compiled] = next(filter(None, known))
    cursor.description, rows = _thread.run(_services[compiled], sql, values)
    cursor.rows = iter(rows)
    return True


@cache
def _engine() -> Engine:
    made = create_engine(
        "sqlite://", creator=_Connection, poolclass=NullPool, query_cache_size=5000
    )
    event.listen(made, "do_execute", _hand_over)
    return made


def execute(statement: Executable, run: Run) -> CursorResult[Any]:
    if not hasattr(_thread, "connection"):
        _thread.connection = _engine().connect()
    _thread.run = run
    try:
        result: CursorResult[Any] = _thread.connection.execute(statement)
    finally:
        del _thread.run
    return result


def spelled(statement: Executable) -> tuple[str, list[Any]]:
    """A statement as SQLite would get it: its text, and its values in their stored form."""
    found = []

    def note(service: str, sql: str, values: Sequence[Any]) -> Result:
        found.append((sql, list(values)))
        return None, []

    execute(statement, note)
    return found[0]
