"""Turning rows into a world: its templates, its table descriptions and its digest."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import Any

from sqlalchemy.dialects import sqlite
from sqlalchemy.schema import CreateIndex, CreateTable

from mockcorp import registry
from mockcorp.kit.indexes import index_ddl
from mockcorp.kit.records import Record
from mockcorp.state.store import journal_ddl
from mockcorp.state.tables import FIRST_NUMBER, Row, Table, id_order
from mockcorp.state.world import World, connect
from mockcorp.text import canonical, instant


def assemble(
    name: str,
    seed: int,
    now: datetime,
    profile: Mapping[str, Any],
    rows_of: Callable[[type[Record]], Iterable[Row]],
    finish: Callable[[Any], Any] | None = None,
) -> World:
    """A world of every service's tables. `finish` has the last word on each stored value."""
    digest = hashlib.sha256(canonical([instant(now), profile]).encode())
    tables, templates = {}, {}
    for service in registry.services().values():
        connection = connect()
        connection.execute("BEGIN")
        for model in service.models:
            shape = Table(model.qualified_name, model.prefix, columns_of(model), 0)
            rows = [shape.encode(row) for row in rows_of(model)]
            if finish:
                rows = [list(map(finish, row)) for row in rows]
            rows.sort(key=lambda row: id_order(row[0]))
            last = int(rows[-1][0].partition("-")[2]) if rows else FIRST_NUMBER - 1
            tables[shape.name] = Table(shape.name, shape.prefix, shape.columns, last)
            digest.update(canonical([shape.name, list(shape.columns), rows]).encode())
            for statement in _ddl(model):
                connection.execute(statement)
            connection.executemany(shape.insert, rows)
        for statement in journal_ddl(model.qualified_name for model in service.models):
            connection.execute(statement)
        connection.execute("COMMIT")
        connection.execute("VACUUM")
        templates[service.name] = connection.serialize()
        connection.close()
    return World(name, seed, now, dict(profile), digest.hexdigest(), tables, templates)


def columns_of(model: type[Record]) -> dict[str, Any]:
    return {name: field.storage for name, field in model.fields.items()}


def _ddl(model: type[Record]) -> list[str]:
    table = model.metadata.tables[model.__tablename__]
    indexes = sorted(table.indexes, key=lambda index: str(index.name))
    statements: list[Any] = [CreateTable(table), *map(CreateIndex, indexes)]
    declared = [str(statement.compile(dialect=sqlite.dialect())) for statement in statements]
    return declared + index_ddl(model)
