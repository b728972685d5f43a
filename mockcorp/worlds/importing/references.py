"""Giving rows their ids, and finding the rows that they refer to."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from mockcorp.counting import counted, some
from mockcorp.kit.columns import Field
from mockcorp.kit.records import MODELS
from mockcorp.text import fold, quote
from mockcorp.worlds.importing import cells
from mockcorp.worlds.importing.columns import Reader
from mockcorp.worlds.importing.headers import key_of, main_name
from mockcorp.worlds.importing.workbench import Workbench

EXTERNAL_ID = "external_id"
"""The custom field that keeps a row's id in the system that it came from."""
_HANDLES = ("email", "address", "code", "sku", "key", "domain")
_NAMED_ADDRESS = re.compile(r"[^<>]*<([^<>]+)>")


def _label(text: str) -> str:
    return " ".join(fold(text).split())


class Index:
    """A table's rows by all that people call them, the most certain kind of name first."""

    def __init__(self, table: str, rows: Iterable[Mapping[str, Any]]) -> None:
        self.table = table
        self._main = main_name(MODELS[table]) or "name"
        self._keys: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
        for row in rows:
            self.add(row)

    def add(self, row: Mapping[str, Any]) -> None:
        for name in dict.fromkeys(self._names(row)):
            self._keys[name].append(row["id"])

    def _names(self, row: Mapping[str, Any]) -> Iterator[tuple[int, str]]:
        yield 1, _label(row["id"])
        # Salesforce ids differ by case alone.
        yield from (
            (0, c["value"]) for c in row.get("custom_fields", ()) if c["name"] == EXTERNAL_ID
        )
        yield from ((2, _label(row[name])) for name in _HANDLES if isinstance(row.get(name), str))
        if isinstance(name := row.get(self._main), str):
            yield from ((3, name), (4, _label(name)))

    def has_external(self, text: str) -> str | None:
        return next(iter(self._keys.get((0, text), ())), None)

    def matches(self, text: str) -> list[str]:
        named = _NAMED_ADDRESS.fullmatch(text)
        label = _label(named[1] if named else text)
        tries = ((1, label), (0, text), (2, label), (3, text), (4, label))
        return next((self._keys[name] for name in tries if name in self._keys), [])

    def find(self, text: str) -> str:
        found = self.matches(text)
        if not found:
            raise ValueError(
                f"is not an id, an email address or a name in {self.table}; import that row first"
            )
        if len(found) > 1:
            raise ValueError(f"could be {some(found)} in {self.table}; give an id or an address")
        return found[0]


class Linker:
    def __init__(self, reader: Reader, bench: Workbench) -> None:
        self.reader, self.bench, self.model = reader, bench, reader.model
        self.index = cache(lambda table: Index(table, bench.stored(table)))
        self._foreign: dict[int, str] = {}

    def link(self) -> None:
        self._number()
        fields = [self.model.fields[name] for name in self.reader.layout.fields]
        table = self.model.qualified_name
        if any(each.ref == table for each in fields):
            for row, entry in self.reader.entries.items():
                known = [{"name": EXTERNAL_ID, "value": self._foreign.get(row, "")}]
                self.index(table).add(entry.values | {"custom_fields": known})
        for each in fields:
            if each.ref:
                self._resolve(each)

    def _number(self) -> None:
        reader, table = self.reader, self.model.qualified_name
        if column := reader.layout.fields.get("id"):
            own = re.compile(rf"{self.model.prefix}-[1-9]\d{{0,11}}", re.IGNORECASE | re.ASCII)
            index, seen = self.index(table), dict[str, int]()

            def keep(row: int, cell: Any) -> str | None:
                text = cells.as_text(cell)
                cells.require_storable(text)
                if len(text) > 500 or isinstance(cell, bool | list | dict):
                    raise ValueError("is not an id")
                key = text.upper() if own.fullmatch(text) else None
                if (first := seen.setdefault(key or text, row)) != row:
                    raise ValueError(f"is also the id of row {first}")
                if key and self.bench.has(table, key):
                    raise ValueError(f"is taken in {table}; leave it empty to get a new id")
                if not key and (holder := index.has_external(text)):
                    raise ValueError(f"was imported before, as {holder}")
                if key:
                    self.bench.reserve(key)
                else:
                    self._foreign[row] = text
                return key

            given = reader.given(column).items()
            reader.store("id", {r: c for r, c in given if not cells.means_nothing(c)}, keep)
            self._keep_foreign(column.header)
        for entry in reader.entries.values():
            entry.values["id"] = entry.values.get("id") or self.bench.next_id(self.model)

    def _keep_foreign(self, header: str) -> None:
        report, ids = self.reader.report, counted(len(self._foreign), "id")
        if self._foreign and "custom_fields" in self.model.fields:
            for row, text in self._foreign.items():
                if self.reader.entries[row].custom.setdefault(EXTERNAL_ID, text) != text:
                    report.problem(row, header, f"{quote(text)} is the row's second {EXTERNAL_ID}")
            report.notice(
                f"Kept {ids} from {quote(header)} in the custom field {EXTERNAL_ID}. "
                "Later imports can refer to the rows by them."
            )
        elif self._foreign:
            report.notice(
                f"Replaced {ids} from {quote(header)}. {self.model.qualified_name} has no custom "
                "fields to keep them in, so later imports cannot refer to the rows by them."
            )

    def _resolve(self, each: Field) -> None:
        index = self.index(each.ref or "")

        def convert(row: int, cell: Any) -> str | list[str]:
            if each.storage != "json":
                return index.find(_handle(cell))
            keys = []
            for item in cells.as_list(cell):
                try:
                    keys.append(index.find(_handle(item)))
                except ValueError as error:
                    raise ValueError(f"has {quote(item, 60)}, which {error}") from None
            return list(dict.fromkeys(keys))

        self.reader.store(
            each.name, self.reader.given(self.reader.layout.fields[each.name]), convert
        )


def _handle(cell: Any) -> str:
    """APIs nest the row that is referred to, as in `"Owner": {"Email": ...}`."""
    if isinstance(cell, dict):
        parts = {key_of(name): value for name, value in cell.items()}
        cell = next((parts[name] for name in ("email", "id", "name") if parts.get(name)), cell)
    return cells.as_text(cell).strip()
