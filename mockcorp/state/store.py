"""One episode's private view of a world.

The truth is the world plus an overlay of the rows that differ from it. A service's SQLite copy is
made from the two when it is first needed, so a fork or a snapshot costs as much as the changes.
"""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from mockcorp.errors import MockcorpError, suggest
from mockcorp.state.changes import Change
from mockcorp.state.tables import LOOSE, Row, copy_row, encode, id_order, service_of
from mockcorp.state.world import Result, World
from mockcorp.text import canonical, plain

Address = tuple[str, str]
"""A table's name and a row's id."""
Overlay = dict[Address, Row | None]
"""Rows as they now stand, None for a removed one. A row in it is replaced, never altered."""

JOURNAL = "_touched"


def journal_ddl(tables: Iterable[str]) -> list[str]:
    """The triggers that note every touched row. They are built into each template."""
    statements = [f"CREATE TABLE {JOURNAL} (name TEXT NOT NULL, id TEXT NOT NULL)"]
    for name in tables:
        short = name.partition(".")[2]
        for action, row in (("INSERT", "NEW"), ("UPDATE", "NEW"), ("DELETE", "OLD")):
            statements.append(
                f'CREATE TRIGGER "{short}_{action.lower()}" AFTER {action} ON "{short}" '
                f"BEGIN INSERT INTO {JOURNAL} VALUES ('{name}', {row}.id); END"
            )
    return statements


def address_order(address: Address) -> tuple[str, tuple[int, str]]:
    return address[0], id_order(address[1])


def state_digest(world: World, overlay: Overlay) -> str:
    rows = [[*address, overlay[address]] for address in sorted(overlay, key=address_order)]
    return hashlib.sha256(canonical([world.digest, rows]).encode()).hexdigest()


class Store:
    def __init__(
        self, world: World, overlay: Overlay | None = None, numbers: Mapping[str, int] | None = None
    ) -> None:
        self.world = world
        self.overlay: Overlay = dict(overlay or {})
        self.numbers = dict(numbers or {})
        """The last id number given out per table, so that a removed row's id is never reused.

        For a loose table, its `tally`.
        """
        self._diverged = {service_of(table) for table, _ in self.overlay}
        self._copies: dict[str, sqlite3.Connection] = {}
        self._unjournaled: set[str] = set()
        self._pending: Overlay = {}
        self._pending_numbers: dict[str, int] = {}
        self._loose: Overlay = {}

    def differs(self, service: str) -> bool:
        """Whether the service's rows may differ from the world's."""
        return service in self._diverged

    def read(self, service: str, sql: str, values: Sequence[Any] = ()) -> Result:
        if not self.differs(service):
            return self.world.read(service, sql, values)
        cursor = self._copy(service).execute(sql, values)
        return cursor.description, cursor.fetchall()

    def writer(self, service: str) -> sqlite3.Connection:
        """The service's private copy, inside the transaction that `commit` or `rollback` ends."""
        connection = self._copy(service)
        if not connection.in_transaction:
            connection.execute("BEGIN")
        self._unjournaled.add(service)
        return connection

    def _copy(self, service: str) -> sqlite3.Connection:
        if service not in self._copies:
            connection = self.world.lend(service)
            self._put(service, connection, self.overlay.__getitem__)
            self._copies[service] = connection
            self._diverged.add(service)
        return self._copies[service]

    def _put(
        self, service: str, connection: sqlite3.Connection, source: Callable[[Address], Row | None]
    ) -> None:
        """Set the rows that the overlay covers to what `source` has for them, unjournaled."""
        for name, key in self.overlay:
            if service_of(name) == service:
                table = self.world.tables[name]
                connection.execute(f"DELETE FROM {table.sql_name} WHERE id = ?", (key,))
                if row := source((name, key)):
                    connection.execute(table.insert, table.encode(row))
        connection.execute(f"DELETE FROM {JOURNAL}")

    def rows(self, name: str, /, **equal: Any) -> list[Row]:
        """The table's rows in id order, or those with the given values."""
        if name in LOOSE:
            return self._loose_rows(name, equal)
        table = self.world.table(name)
        if unknown := sorted(equal.keys() - table.columns.keys()):
            hint = suggest(unknown[0], table.columns)
            raise MockcorpError(f"{name} has no field {unknown[0]!r}; {hint}")
        where = " AND ".join(f'"{column}" IS ?' for column in equal) or "1"
        values = [encode(table.columns[column], plain(value)) for column, value in equal.items()]
        sql = f"{table.select} WHERE {where} ORDER BY length(id), id"
        return [table.decode(stored) for stored in self.read(table.service, sql, values)[1]]

    def _loose_rows(self, name: str, equal: Mapping[str, Any]) -> list[Row]:
        held = self.overlay | self._pending | self._loose
        rows = [dict(row) for at in sorted(held) if at[0] == name and (row := held[at])]
        if rows and (unknown := sorted(equal.keys() - rows[0].keys())):
            raise MockcorpError(
                f"{name} has no field {unknown[0]!r}; {suggest(unknown[0], rows[0])}"
            )
        return [row for row in rows if all(row[field] == equal[field] for field in equal)]

    def put(self, address: Address, row: Row | None) -> None:
        """Write or remove a row of a loose table, in the open transaction."""
        self._loose[address] = copy_row(row)

    def tally(self, name: str, amount: int) -> int:
        """Add to a loose table's running total, in the open transaction. Returns the total."""
        self._pending_numbers[name] = (self.numbers | self._pending_numbers).get(name, 0) + amount
        return self._pending_numbers[name]

    def row(self, name: str, key: str) -> Row | None:
        return copy_row(self.shared_row(name, key))

    def shared_row(self, name: str, key: str) -> Row | None:
        """Not a copy, so it must not be changed."""
        if name in LOOSE:
            return self._loose.get((name, key), self._last_known((name, key)))
        table = self.world.table(name)
        if table.service not in self._unjournaled:
            return self._last_known((name, key))
        _, found = self.read(table.service, f"{table.select} WHERE id = ?", (key,))
        return table.decode(found[0]) if found else None

    def next_id(self, name: str) -> str:
        table = self.world.tables[name]
        self.reserve(name, self._last_number(name) + 1)
        return f"{table.prefix}-{self._pending_numbers[name]}"

    def reserve(self, name: str, number: int) -> None:
        """Keep `next_id` above an id that was chosen some other way."""
        self._pending_numbers[name] = max(number, self._last_number(name))

    def _last_number(self, name: str) -> int:
        committed = self.numbers.get(name, self.world.tables[name].last_number)
        return self._pending_numbers.get(name, committed)

    def drain(self, *, derived: bool = False) -> list[Change]:
        """Empty the journal: the changes made since it was last emptied."""
        if not (self._unjournaled or self._loose):
            return []
        touched = list(self._loose)
        for service in self._unjournaled:
            connection = self._copies[service]
            touched += connection.execute(f"SELECT DISTINCT name, id FROM {JOURNAL}").fetchall()
            connection.execute(f"DELETE FROM {JOURNAL}")
        changes = []
        for address in sorted(touched, key=address_order):
            before, after = self._last_known(address), self.shared_row(*address)
            if before != after:
                self._pending[address] = after
                changes.append(Change(*address, copy_row(before), copy_row(after), derived=derived))
        self._unjournaled.clear()
        self._loose.clear()
        return changes

    def _last_known(self, address: Address) -> Row | None:
        for layer in (self._pending, self.overlay):
            if address in layer:
                return layer[address]
        return self.world.row(*address)

    def commit(self) -> None:
        self.drain()
        for address, row in self._pending.items():
            if row == self.world.row(*address):
                self.overlay.pop(address, None)
            else:
                self.overlay[address] = row
        self.numbers.update(self._pending_numbers)
        self._end("COMMIT")

    def rollback(self) -> None:
        self._end("ROLLBACK")

    def _end(self, verb: str) -> None:
        for connection in self._copies.values():
            if connection.in_transaction:
                connection.execute(verb)
        self._unjournaled.clear()
        self._loose.clear()
        self._pending.clear()
        self._pending_numbers.clear()

    @property
    def copied_bytes(self) -> int:
        return sum(len(self.world.templates[service]) for service in self._copies)

    @property
    def in_transaction(self) -> bool:
        begun = any(connection.in_transaction for connection in self._copies.values())
        return begun or bool(self._loose or self._pending or self._pending_numbers)

    def close(self) -> None:
        """Give up the private copies. They are made again if the store is used again."""
        self.rollback()
        while self._copies:
            service, connection = self._copies.popitem()
            self._put(service, connection, lambda address: self.world.row(*address))
            self.world.take_back(service, connection)
        self._diverged = {service_of(table) for table, _ in self.overlay}
