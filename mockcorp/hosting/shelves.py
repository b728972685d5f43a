"""A guest's records, which have any fields and an order, as the rows of open tables."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import count

from mockcorp.hosting.guest import Guest, Json, Load
from mockcorp.state.store import Store, journal_ddl
from mockcorp.state.tables import REST, Row, Storage, Table
from mockcorp.state.world import World, connect
from mockcorp.text import canonical, instant

POSITION = "_position"
_COLUMNS: dict[str, Storage] = {"id": "plain", POSITION: "plain", REST: "plain"}
_CLASHES = re.compile(rf"_*(id|{POSITION})")
"""A record's own field of such a name gains an underscore in its row."""
_FIT_FOR_A_KEY = re.compile(r"[\w-]{1,80}")


def _as_row(record: Json, key: str, position: int) -> Row:
    own = {f"_{n}" if _CLASHES.fullmatch(n) else n: value for n, value in record.items()}
    return {"id": key, POSITION: position} | own


def as_record(row: Row) -> Json:
    own = {name: value for name, value in row.items() if name not in ("id", POSITION)}
    return {n[1:] if _CLASHES.fullmatch(n) else n: value for n, value in own.items()}


def in_order(rows: Sequence[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: row[POSITION])


def _keys(table: str, name: object, position: int) -> Iterator[str]:
    """What a row may be called, the best first: records need have no id, nor a unique one."""
    fits = isinstance(name, str) and _FIT_FOR_A_KEY.fullmatch(name)
    yield (first := str(name) if fits else f"{table}-{position}")
    yield from (f"{first}~{number}" for number in count(2))


def _rows(
    guest: Guest, table: str, records: Sequence[Json], placed: Mapping[int, Row]
) -> list[Row]:
    """A record keeps the key that `placed` has for its identity, and its position if it can."""
    rows: list[Row] = []
    present = {id(record) for record in records}
    unused = {identity: row for identity, row in placed.items() if identity in present}
    taken, position = {row["id"] for row in unused.values()}, 0
    for record in records:
        if old := unused.pop(id(record), None):
            key, position = old["id"], max(old[POSITION], position + 1)
        else:
            name, position = record.get(guest.tables[table] or ""), position + 1
            key = next(key for key in _keys(table, name, position) if key not in taken)
            taken.add(key)
        rows.append(_as_row(record, key, position))
    return rows


def _loaded(guest: Guest, load: Load, now: datetime) -> dict[str, Sequence[Json]]:
    return {table: [] for table in guest.tables} | dict(load(now))


def build_world(name: str, guests: Mapping[Guest, Load], now: datetime) -> World:
    digest, tables, templates = hashlib.sha256(instant(now).encode()), {}, {}
    for guest, load in guests.items():
        connection = connect()
        for short, records in _loaded(guest, load, now).items():
            table = Table(f"{guest.name}.{short}", "", _COLUMNS, 0)
            rows = [table.encode(row) for row in _rows(guest, short, records, {})]
            shape = f'id TEXT PRIMARY KEY, {POSITION} INTEGER, "{REST}" TEXT'
            connection.execute(f"CREATE TABLE {table.sql_name} ({shape})")
            connection.executemany(table.insert, rows)
            digest.update(canonical([table.name, rows]).encode())
            tables[table.name] = table
        for statement in journal_ddl(f"{guest.name}.{short}" for short in guest.tables):
            connection.execute(statement)
        templates[guest.name] = connection.serialize()
        connection.close()
    return World(name, 0, now, {}, digest.hexdigest(), tables, templates)


class Shelves:
    """One guest's tables as lists, for the length of a call."""

    def __init__(self, store: Store, guest: Guest) -> None:
        self._store, self._guest = store, guest
        self._lists: dict[str, list[Json]] = {}
        self._taken_out: dict[str, list[tuple[Json, Row]]] = {}

    def records(self, table: str) -> list[Json]:
        if table not in self._lists:
            rows = in_order(self._store.rows(f"{self._guest.name}.{table}"))
            self._taken_out[table] = [(as_record(row), row) for row in rows]
            self._lists[table] = [record for record, _ in self._taken_out[table]]
        return self._lists[table]

    def restock(self, load: Load, now: datetime) -> None:
        for table, records in _loaded(self._guest, load, now).items():
            self.records(table)[:] = records

    def put_back(self) -> None:
        """Write the lists that were taken out, in the store's open transaction."""
        for short, records in self._lists.items():
            table = self._store.world.tables[f"{self._guest.name}.{short}"]
            placed = {id(record): row for record, row in self._taken_out[short]}
            rows = {r["id"]: table.encode(r) for r in _rows(self._guest, short, records, placed)}
            stored = {row[0]: list(row) for row in self._store.read(table.service, table.select)[1]}
            connection = self._store.writer(table.service)
            for key in rows | stored:
                if rows.get(key) != stored.get(key):
                    connection.execute(f"DELETE FROM {table.sql_name} WHERE id = ?", (key,))
                    if key in rows:
                        connection.execute(table.insert, rows[key])
