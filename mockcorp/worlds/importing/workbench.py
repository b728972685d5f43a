"""A stored world, open for factories to read and to add to."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from functools import cache
from typing import Any

from mockcorp.errors import MockcorpError
from mockcorp.kit.records import MODELS, R, Record
from mockcorp.staging.draft import Draft
from mockcorp.state.orm import WATCHER
from mockcorp.state.store import Store
from mockcorp.state.tables import Row
from mockcorp.state.world import World

LOOKUPS_PER_ROW = 20_000


class _Tables(defaultdict[str, dict[str, Any]]):
    def __init__(self, load: Callable[[str], dict[str, Any]]) -> None:
        super().__init__()
        self._load = load

    def __missing__(self, table: str) -> dict[str, Any]:
        return self.setdefault(table, self._load(table))


class Workbench(Draft):
    """A draft whose ids are final, and whose tables are read from the world when first needed.

    A `Planter` would query SQLite at each look-up, which is too slow for tens of thousands of rows.
    """

    def __init__(self, world: World) -> None:
        super().__init__(world.profile, world.now, f"import/{world.digest}")
        self.stored = cache(Store(world).rows)
        """A table's rows before the import. Whatever a factory assigns, these do not change."""
        self.added: list[Record] = []
        self.lookups = 0
        self._tables = _Tables(self._load)
        self._numbers = {table.prefix: table.last_number for table in world.tables.values()}

    def _load(self, table: str) -> dict[str, Any]:
        model, records = MODELS[table], {}
        loaders = {name: _loader(field.python_type) for name, field in model.fields.items()}
        for row in self.stored(table):
            values = {n: None if v is None else loaders[n](v) for n, v in row.items()}
            records[row["id"]] = record = model(**values)
            vars(record)[WATCHER] = self._assign
        return records

    def has(self, table: str, key: str) -> bool:
        return key in self._tables[table]

    def reserve(self, key: str) -> None:
        prefix, _, number = key.partition("-")
        self._numbers[prefix] = max(self._numbers[prefix], int(number))

    def next_id(self, model: type[Record]) -> str:
        self._numbers[model.prefix] += 1
        return f"{model.prefix}-{self._numbers[model.prefix]}"

    def _store(self, record: Record) -> None:
        record.id = record.id or self.next_id(type(record))
        self._tables[record.qualified_name][record.id] = record
        for name, index in self._indexes[record.qualified_name].items():
            index[getattr(record, name)][record.id] = record
        vars(record)[WATCHER] = self._assign
        self.added.append(record)

    def all(self, model: type[R], /, **equal: Any) -> list[R]:
        # A factory that searches for an unused name would search for ever once they run out.
        self.lookups += 1
        if self.lookups > LOOKUPS_PER_ROW:
            raise MockcorpError("the factory has run out of values")
        return super().all(model, **equal)

    def take_back(self, kept: int) -> None:
        """Remove all but the first rows that were added."""
        while len(self.added) > kept:
            if self.has((record := self.added.pop()).qualified_name, record.id):
                self.remove(record)

    def new_rows(self) -> dict[str, list[Row]]:
        rows = defaultdict(list)
        for record in self.added:
            if self.has(record.qualified_name, record.id):
                rows[record.qualified_name].append(record.as_row())
        return dict(rows)


def _loader(kind: Any) -> Callable[[Any], Any]:
    if kind in (date, datetime):
        kind = kind.fromisoformat
    elif not (kind is Decimal or (isinstance(kind, type) and issubclass(kind, Enum))):
        return lambda value: [*value] if isinstance(value, list) else value
    load: Callable[[Any], Any] = kind
    return load
