"""How a table's stored values map to rows. A world carries this, so it reads without the models."""

import json
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal, TypeVar

from mockcorp.registry import WORKSPACE
from mockcorp.text import canonical

Row = dict[str, Any]
"""A record in JSON values, spelled as on the wire."""
MaybeRow = TypeVar("MaybeRow", Row, Row | None)

Storage = Literal["plain", "money", "boolean", "json"]
FIRST_NUMBER = 1001

FILES, DISKS = f"{WORKSPACE}.files", f"{WORKSPACE}.disks"
LOOSE = (FILES, DISKS)
"""Tables that no world has. Their rows live in an episode's overlay alone, under any id."""

REST = "*"
"""A table with this column is open: it keeps there whatever other fields a row has, in order."""


def id_order(key: str) -> tuple[int, str]:
    """Sort ids by their number: `TCK-9999` comes before `TCK-10000`."""
    return len(key), key


def copy_row(row: MaybeRow) -> MaybeRow:
    """A copy that shares nothing with the row, at a fraction of the cost of `deepcopy`."""
    if not row:
        return row
    copy = row.copy()
    for name, value in row.items():
        if type(value) is list:
            copy[name] = [item if type(item) is str else deepcopy(item) for item in value]
        elif type(value) is dict:
            copy[name] = deepcopy(value)
    return copy


def service_of(table: str) -> str:
    return table.partition(".")[0]


def decode(storage: Storage, stored: Any) -> Any:
    if stored is None or storage == "plain":
        return stored
    if storage == "money":
        return f"{Decimal(stored).scaleb(-2):.2f}"
    return bool(stored) if storage == "boolean" else [] if stored == "[]" else json.loads(stored)


def encode(storage: Storage, value: Any) -> Any:
    if value is None or storage == "plain":
        return value
    if storage == "money":
        cents = Decimal(value).scaleb(2)
        if cents != cents.to_integral_value():
            raise ValueError(f"{value} is not a whole number of minor units")
        return int(cents)
    return int(value) if storage == "boolean" else "[]" if value == [] else canonical(value)


@dataclass(frozen=True)
class Table:
    name: str
    """Qualified by its service, as in `crm.accounts`."""
    prefix: str
    columns: dict[str, Storage]
    last_number: int
    """The highest number among the world's ids."""

    @cached_property
    def service(self) -> str:
        return service_of(self.name)

    @cached_property
    def sql_name(self) -> str:
        return '"' + self.name.partition(".")[2] + '"'

    @cached_property
    def select(self) -> str:
        return f"SELECT {self._column_list} FROM {self.sql_name}"

    @cached_property
    def insert(self) -> str:
        slots = ", ".join("?" * len(self.columns))
        return f"INSERT INTO {self.sql_name} ({self._column_list}) VALUES ({slots})"

    @cached_property
    def _encoded(self) -> list[tuple[str, Storage]]:
        return [(name, storage) for name, storage in self.columns.items() if storage != "plain"]

    @property
    def _column_list(self) -> str:
        return ", ".join(f'"{name}"' for name in self.columns)

    def decode(self, stored: Sequence[Any]) -> Row:
        row = dict(zip(self.columns, stored, strict=True))
        for name, storage in self._encoded:
            row[name] = decode(storage, row[name])
        if REST in row:
            row |= json.loads(row.pop(REST))
        return row

    def encode(self, row: Row) -> list[Any]:
        columns = self.columns.items()
        if REST in self.columns:
            rest = {n: value for n, value in row.items() if n == REST or n not in self.columns}
            row = row | {REST: json.dumps(rest, ensure_ascii=False)}
        return [row[n] if kind == "plain" else encode(kind, row[n]) for n, kind in columns]
