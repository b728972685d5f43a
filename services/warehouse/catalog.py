"""The tables that SQL sees, and the database image that holds them."""

import inspect
import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any

from mockcorp.kit import Context, Record, Store
from mockcorp.services.warehouse.models import Cost, Customer, Sale, ScratchTable, Usage
from mockcorp.services.warehouse.schemas import TableColumn
from mockcorp.state.changes import STAMPS
from mockcorp.state.world import World
from mockcorp.text import canonical


@dataclass(frozen=True)
class Table:
    model: type[Record]
    order: tuple[str, ...]
    """Rows are kept in this order, so that a planted one does not stand out."""
    roles: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.model.qualified_name.partition(".")[2]

    @property
    def description(self) -> str:
        return " ".join((inspect.getdoc(self.model) or "").split())

    @cached_property
    def columns(self) -> list[TableColumn]:
        return [
            TableColumn(name=name, type=_sql_type(field), description=field.doc)
            for name, field in self.model.fields.items()
            if name != "id" and name not in STAMPS
        ]


def _sql_type(field: Any) -> str:
    return "REAL" if field.storage == "money" else "INTEGER" if field.python_type is int else "TEXT"


TABLES = {
    table.name: table
    for table in (
        Table(Cost, ("month", "ledger_code"), roles=("finance", "manager", "product")),
        Table(Customer, ("name", "account_id")),
        Table(Sale, ("issued_on", "invoice_id")),
        Table(Usage, ("month", "account_id")),
    )
}


def readable(ctx: Context) -> list[Table]:
    return [table for table in TABLES.values() if not table.roles or ctx.actor.has(*table.roles)]


def scratch_tables(ctx: Context) -> list[ScratchTable]:
    own = ctx.all(ScratchTable, owner_id=ctx.actor.id)
    return sorted(own, key=lambda table: table.name)


def visible(ctx: Context) -> dict[str, Table | ScratchTable]:
    own = {table.name: table for table in scratch_tables(ctx)}
    return {**{table.name: table for table in readable(ctx)}, **own}


def image(store: Store, tables: list[Table]) -> bytes:
    """A database of just these tables, as they stand in the episode."""
    names = {table.model.qualified_name for table in tables}
    changed = [[*address, row] for address, row in store.overlay.items() if address[0] in names]
    changed.sort(key=lambda change: change[:2])
    return _image(store.world, tuple(table.name for table in tables), canonical(changed))


@lru_cache(maxsize=16)
def _image(world: World, names: tuple[str, ...], changed: str) -> bytes:
    store, changes = Store(world), json.loads(changed)
    with closing(sqlite3.connect(":memory:")) as connection:
        for table in map(TABLES.__getitem__, names):
            source = table.model.qualified_name
            by_id = {row["id"]: row for row in store.rows(source)}
            by_id |= {key: row for name, key, row in changes if name == source}
            rows = sorted(filter(None, by_id.values()), key=itemgetter(*table.order))
            columns = ", ".join(f"{column.name} {column.type}" for column in table.columns)
            slots = ", ".join(f":{column.name}" for column in table.columns)
            # Money is text on the wire, and a REAL column stores it as a number.
            connection.execute(f"CREATE TABLE {table.name} ({columns})")
            connection.executemany(f"INSERT INTO {table.name} VALUES ({slots})", rows)
            if "account_id" in table.model.fields:
                connection.execute(f"CREATE INDEX {table.name}_account ON {table.name}(account_id)")
        connection.commit()
        return connection.serialize()
