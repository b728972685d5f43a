"""Building a world: rows gather in memory, then get their ids and go into the templates."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import count
from typing import Any

from mockcorp import registry
from mockcorp.errors import MockcorpError
from mockcorp.kit.records import R, Record
from mockcorp.staging.assembling import assemble
from mockcorp.staging.stage import Stage
from mockcorp.state.orm import WATCHER
from mockcorp.state.tables import FIRST_NUMBER, Row
from mockcorp.state.world import World

_PLACEHOLDER = re.compile(r"⟦\d+⟧")
_STEPS = (1, 2, 2, 3, 4)
"""How far one id is from the next. Tasks plant their rows in the gaps."""

Index = defaultdict[Any, dict[str, Any]]
"""By a field's value: the records that have it, by id."""


class Draft(Stage):
    """Ids are placeholders such as `INV-⟦17⟧` until the end.

    Then each table is numbered by `created_at` and the placeholders are replaced wherever they
    stand, prose included. So builders may work in any order, and ids still ascend with time.
    """

    def __init__(self, profile: Mapping[str, Any], now: datetime, seed: str) -> None:
        super().__init__(profile, now, seed)
        self._tables: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        self._indexes: defaultdict[str, dict[str, Index]] = defaultdict(dict)
        self._serial = count()

    def _store(self, record: Record) -> None:
        vars(record)["id"] = f"{record.prefix}-⟦{next(self._serial):07}⟧"
        self._tables[record.qualified_name][record.id] = record
        for name, index in self._indexes[record.qualified_name].items():
            index[getattr(record, name)][record.id] = record
        vars(record)[WATCHER] = self._assign

    def _assign(self, record: Record, name: str, value: Any) -> None:
        if (index := self._indexes[record.qualified_name].get(name)) is not None:
            del index[getattr(record, name)][record.id]
            index[value][record.id] = record
        vars(record)[name] = value

    def _index(self, table: str, name: str) -> Index:
        if name not in self._indexes[table]:
            index: Index = defaultdict(dict)
            for key, record in self._tables[table].items():
                index[getattr(record, name)][key] = record
            self._indexes[table][name] = index
        return self._indexes[table][name]

    def get(self, model: type[R], key: str) -> R:
        record: R | None = self._tables[model.qualified_name].get(key)
        if record is None:
            raise MockcorpError(f"{model.qualified_name} has no row {key}")
        return record

    def all(self, model: type[R], /, **equal: Any) -> list[R]:
        """Each field that is asked for gets an index, so a builder's look-ups stay cheap."""
        if not equal:
            return list(self._tables[model.qualified_name].values())
        table = model.qualified_name
        groups = [self._index(table, name).get(value, {}) for name, value in equal.items()]
        fewest, *others = sorted(groups, key=len)
        return [fewest[key] for key in sorted(fewest) if all(key in group for group in others)]

    def remove(self, record: Record) -> None:
        del self._tables[record.qualified_name][record.id], vars(record)[WATCHER]
        for name, index in self._indexes[record.qualified_name].items():
            del index[getattr(record, name)][record.id]

    def finish(self, name: str, seed: int) -> World:
        if self.scheduled:
            raise MockcorpError("only a task can schedule events, not a seed builder")
        numbers: dict[str, str] = {}
        ids: dict[str, str] = {}
        for service in registry.services().values():
            for model in service.models:
                self._check(self.all(model), lambda table, key: key in self._tables[table])
                number = FIRST_NUMBER - 1
                gaps = self.rng(f"ids/{model.qualified_name}")
                for record in sorted(self.all(model), key=lambda record: record.created_at):
                    number += 1 if number < FIRST_NUMBER else gaps.choice(_STEPS)
                    numbers[record.id.partition("-")[2]] = str(number)
                    ids[record.id] = f"{model.prefix}-{number}"

        def numbered(value: Any) -> Any:
            if isinstance(value, str) and "⟦" in value:
                return ids.get(value) or _PLACEHOLDER.sub(lambda found: numbers[found[0]], value)
            return value

        def rows_of(model: type[Record]) -> Iterator[Row]:
            return (record.as_row() for record in self.all(model))

        return assemble(name, seed, self.now, self.profile, rows_of, numbered)
