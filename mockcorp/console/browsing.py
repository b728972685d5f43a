"""An episode's rows as they stand, whoever may see them. Looking makes no call."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from pydantic import Field

from mockcorp import registry
from mockcorp.episodes.episode import Episode
from mockcorp.errors import MockcorpError, suggest
from mockcorp.formats import Document
from mockcorp.kit.errors import NotFound
from mockcorp.kit.values import Line
from mockcorp.state.store import Store
from mockcorp.state.tables import REST, Row, Table
from mockcorp.text import canonical, fold, scalars

MAX_WORDS = 12
CLIPPED_AT = 160
HITS_PER_TABLE = 4
_ID = re.compile(r"\b[A-Z]+-\d+\b")
_SEARCHED = 20_000
_NAMING = ("name", "title", "subject", "summary", "filename", "description", "body", "memo")


class Query(Document):
    q: str = Field("", max_length=500)
    sort: str = "id"
    field: Line | None = None
    """With `refers_to`: only the rows in which this column holds that id."""
    refers_to: Line | None = None
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(50, ge=1, le=200)


@dataclass
class _Where:
    sql: str = "1"
    values: tuple[Any, ...] = ()

    def __and__(self, other: "_Where") -> "_Where":
        return _Where(f"{self.sql} AND {other.sql}", self.values + other.values)


def _column(table: Table, name: str) -> str:
    if REST in table.columns and name not in table.columns:
        path = '$."' + name.replace('"', "").replace("'", "''") + '"'
        return f"""json_extract("{REST}", '{path}')"""
    if name not in table.columns:
        raise MockcorpError(
            f"{table.name} has no field {name[:50]!r}; {suggest(name, table.columns)}"
        )
    return f'"{name}"'


def _matching(table: Table, q: str) -> _Where:
    """Rows that have every word in some field, whatever its case and accents."""
    if len(words := fold(q).split()) > MAX_WORDS:
        raise MockcorpError(f"search for at most {MAX_WORDS} words")
    spelled: Iterable[str] = (
        f"printf('%.2f', \"{name}\" / 100.0)" if storage == "money" else f'"{name}"'
        for name, storage in table.columns.items()
        if storage != "boolean" and not name.endswith("_base64")
    )
    if REST in table.columns:
        spelled = ["id", f"""(SELECT group_concat(atom, ' ') FROM json_tree("{REST}"))"""]
    # SQLite lowers plain ASCII itself, which spares most values a call into Python.
    texts = [
        f"CASE WHEN length({text}) < length(CAST({text} AS BLOB)) THEN fold({text}) "
        f"ELSE lower({text}) END"
        for text in spelled
    ]
    where, anywhere = _Where(), " OR ".join(f"instr({text}, ?)" for text in texts)
    for word in words:
        where &= _Where(f"({anywhere})", (word,) * len(texts))
    return where


def _referring(table: Table, column: str, key: str) -> _Where:
    quoted = _column(table, column)
    if table.columns.get(column) == "json":
        return _Where(f"instr({quoted}, ?)", (canonical(key),))
    return _Where(f"{quoted} = ?", (key,))


def _clipped(value: Any) -> Any:
    too_long = isinstance(value, str) and len(value) > CLIPPED_AT
    return f"{value[:CLIPPED_AT]}…" if too_long else value


def _label(row: Row) -> str | None:
    return next((_clipped(row[name]) for name in _NAMING if isinstance(row.get(name), str)), None)


class Browser:
    """Reads a copy of the state, so that a long search keeps no call of the episode waiting."""

    def __init__(self, episode: Episode) -> None:
        self._world = episode.world
        self._store = Store(episode.world, episode.snapshot().overlay)
        self._by_prefix = {table.prefix: table for table in self._world.tables.values()}
        self._open = [table for table in self._world.tables.values() if REST in table.columns]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._store.close()

    def tables(self) -> dict[str, int]:
        return {name: self._count(table, _Where()) for name, table in self._world.tables.items()}

    def rows(self, name: str, query: Query) -> dict[str, Any]:
        table = self._world.table(name)
        where = _matching(table, query.q)
        if query.field and query.refers_to:
            where &= _referring(table, query.field, query.refers_to)
        elif query.field or query.refers_to:
            raise MockcorpError("give field and refers_to together")
        by = _column(table, query.sort.removeprefix("-"))
        keys = (
            ["length(id)", "id"] if by == '"id"' else [f"{by} COLLATE NOCASE", "length(id)", "id"]
        )
        order = ", ".join(f"{key} DESC" if query.sort.startswith("-") else key for key in keys)
        found = self._select(table, where, order, query.limit, query.offset)
        return {
            "items": [{name: _clipped(value) for name, value in row.items()} for row in found],
            "total": self._count(table, where),
            "labels": self._labels(found),
        }

    def search(self, q: str) -> list[dict[str, Any]]:
        hits = []
        for table in self._world.tables.values() if fold(q).split() else ():
            where = _matching(table, q)
            if found := self._select(table, where, "length(id), id", HITS_PER_TABLE + 1):
                total = self._count(table, where) if len(found) > HITS_PER_TABLE else len(found)
                items = [_hit(row, fold(q).split()[0]) for row in found[:HITS_PER_TABLE]]
                hits.append({"table": table.name, "total": total, "items": items})
        return hits

    def record(self, key: str) -> dict[str, Any]:
        table, row = self._home(key), self._find(key)
        if table is None or row is None:
            raise NotFound(f"There is no record {key[:50]!r} in this episode.")
        return {
            "table": table.name,
            "row": row,
            "label": _label(row),
            "labels": self._labels([row]),
            "referred_to_by": [] if self._open else list(self._references(table, key)),
        }

    def _references(self, target: Table, key: str) -> Iterator[dict[str, Any]]:
        for name, model in registry.models().items():
            for field in model.fields.values() if name in self._world.tables else ():
                if field.ref == target.name:
                    table = self._world.tables[name]
                    if total := self._count(table, _referring(table, field.name, key)):
                        yield {"table": name, "field": field.name, "total": total}

    def _home(self, key: str) -> Table | None:
        """An open table's ids have no prefix of their own."""
        holders = (table for table in self._open if self._store.row(table.name, key))
        return next(holders, self._by_prefix.get(key.partition("-")[0]))

    def _find(self, key: str) -> Row | None:
        table = self._home(key)
        return self._store.row(table.name, key) if table else None

    def _labels(self, rows: list[Row]) -> dict[str, str | None]:
        """The records that these rows name, with what each is called. Some text only looks so."""
        keys = {key for text in scalars(rows) for key in _ID.findall(text[:_SEARCHED])}
        keys |= {row["id"] for row in rows}
        return {key: _label(row) for key in sorted(keys) if (row := self._find(key))}

    def _select(
        self, table: Table, where: _Where, order: str, limit: int, offset: int = 0
    ) -> list[Row]:
        sql = f"{table.select} WHERE {where.sql} ORDER BY {order} LIMIT ? OFFSET ?"
        _, found = self._store.read(table.service, sql, (*where.values, limit, offset))
        return [table.decode(stored) for stored in found]

    def _count(self, table: Table, where: _Where) -> int:
        sql = f"SELECT count(*) FROM {table.sql_name} WHERE {where.sql}"
        return int(self._store.read(table.service, sql, where.values)[1][0][0])


def _hit(row: Row, word: str) -> dict[str, Any]:
    """A row by its name, and the stretch of a field in which the word is."""
    hit = {"id": row["id"], "label": _label(row), "field": None, "excerpt": None}
    for name, value in row.items():
        if (at := fold(text := ", ".join(scalars(value))).find(word)) >= 0:
            start = max(at - CLIPPED_AT // 4, 0)
            return hit | {"field": name, "excerpt": "…" * bool(start) + _clipped(text[start:])}
    return hit
