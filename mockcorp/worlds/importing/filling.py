"""Completing the rows that were read, and making records of them."""

from collections import defaultdict
from contextlib import suppress
from functools import cache
from typing import Any

from mockcorp.counting import counted, some
from mockcorp.kit.columns import Field
from mockcorp.kit.records import MODELS, Record
from mockcorp.text import instant, plain, quote, scalars
from mockcorp.worlds.importing import cells
from mockcorp.worlds.importing.columns import Entry, Reader
from mockcorp.worlds.importing.drawing import Drawer, Values
from mockcorp.worlds.importing.headers import main_name
from mockcorp.worlds.importing.report import SHOWN
from mockcorp.worlds.importing.workbench import Workbench

_DESCRIPTIONS = ("description", "summary", "memo")


class Filler:
    def __init__(self, reader: Reader, bench: Workbench) -> None:
        self.reader, self.bench, self.model = reader, bench, reader.model
        self.report, self.main = reader.report, main_name(reader.model)
        self._drawer = cache(lambda model: Drawer(model, bench))
        self._filled: defaultdict[str, dict[int, str]] = defaultdict(dict)
        self._stand_ins: defaultdict[tuple[str, str], Values] = defaultdict(dict)
        """The related rows that had to be made, shared by rows of one mail domain and currency."""

    def require_names(self) -> None:
        if self.main and (column := self.reader.layout.fields.get(self.main)):
            wrong = {one.row for one in self.report.problems if one.column == column.header}
            for row, entry in self.reader.entries.items():
                if self.main not in entry.values and row not in wrong:
                    needed = f"is empty, and every {self.model.noun} needs one"
                    self.report.problem(row, column.header, needed)

    def add_all(self) -> None:
        records = []
        with self.bench.active():
            for entry in self.reader.entries.values():
                # Every way of filling a row is tried before it fails, which is slow.
                if len(self.report.problems) < SHOWN and (record := self._add(entry)):
                    records.append((entry, record))
        self.report.stop_on_problems()
        for entry, record in records:
            self._stamp(entry, record)
        self.report.stop_on_problems()
        for name, values in self._filled.items():
            first, *others = dict.fromkeys(values.values())
            what = f"values such as {first}" if others else first
            rows = counted(len(values), "row")
            if len(values) < len(records):
                rows += f" ({some(list(values))})"
            self.report.notice(f"Filled in {name} in {rows}, with {what}.")

    def _add(self, entry: Entry) -> Record | None:
        self.bench.lookups = 0
        values, drawer = entry.values, self._drawer(self.model)
        absent = [name for name in (*drawer.required, "created_at") if name not in values]
        values.setdefault("created_at", values.get("updated_at", self.bench.now))
        shared = self._stand_ins[
            str(values.get("email")).partition("@")[2], values.get("currency", "")
        ]
        for name in absent:
            if name not in values and (found := self._follow(name, values) or shared.get(name)):
                values[name] = found
        if missing := [name for name in absent if name not in values]:
            kept = len(self.bench.added)
            if (drawn := drawer.draw(values, missing)) is None:
                self._refuse(entry, missing)
                return None
            made = [record.id for record in self.bench.added[kept:]]
            shared |= {name: value for name, value in drawn.items() if value in made}
            values |= drawn
        for name in absent:
            self._filled[name][entry.row] = quote(plain(values[name]), 60)
        if "custom_fields" in self.model.fields:
            custom = sorted(entry.custom.items())
            values["custom_fields"] = [{"name": name, "value": text} for name, text in custom]
        return self.bench.add(self.model(**values))

    def _refuse(self, entry: Entry, missing: list[str]) -> None:
        drawer = self._drawer(self.model)
        for name in [n for n in missing if drawer.draw(entry.values, [n]) is None] or missing:
            column = self.reader.layout.fields.get(name)
            self.report.problem(
                entry.row,
                column.header if column else name,
                f"is required, and no value follows from the row; give one, or use --set {name}=…",
            )

    def _follow(self, name: str, values: Values) -> Any:
        """What the row itself suggests is nearer the truth than anything that a factory draws."""
        each = self.model.fields[name]
        if each.ref:
            return self._same_person(each, values)
        if cells.is_prose(each) or (name in _DESCRIPTIONS and not each.derived):
            return self._label(values)
        if cells.is_country(each) and "region" not in values:
            offices = self.bench.profile["offices"]
            paying = [one for one in offices if one["currency"] == values.get("currency")]
            return (paying or offices)[0]["country"]
        if values.get("total") and cells.holds_objects(each):
            with suppress(ValueError):
                text = values.get("description") or self._label(values)
                line = {"description": text, "unit_price": values["total"]}
                return cells.checked(self.model, name, [line])
        return None

    def _label(self, values: Values) -> str:
        return str(values.get(self.main or "") or self.model.noun.capitalize())

    def _same_person(self, each: Field, values: Values) -> str | None:
        """An employee is the person with that address or name, who is made if there is none."""
        target = MODELS[each.ref or ""]
        both = target.fields.keys() & self.model.fields.keys()
        if each.name != f"{target.noun}_id" or not both >= {"name", "email"}:
            return None
        handle = "email" if values.get("email") else "name"
        if len(found := self.bench.all(target, **{handle: values.get(handle)})) == 1:
            return found[0].id
        known = {
            name: value
            for name, value in values.items()
            if name in both and name not in ("id", "version") and value is not None
            if target.fields[name].python_type == self.model.fields[name].python_type
        }
        drawer = self._drawer(target)
        drawn = drawer.draw(known, [name for name in drawer.required if name not in known])
        return None if drawn is None else self.bench.add(target(**known | drawn)).id

    def _stamp(self, entry: Entry, record: Record) -> None:
        """A row was last written no earlier than the rows that it refers to were made."""
        if "updated_at" not in entry.values:
            for name, each in self.model.fields.items():
                for key in scalars(getattr(record, name)) if each.ref else ():
                    made = self.bench.get(MODELS[each.ref or ""], key).created_at
                    if made > record.updated_at:
                        record.updated_at = made
        elif record.updated_at < record.created_at:
            self.report.problem(
                entry.row,
                self.reader.layout.fields["updated_at"].header,
                f"{instant(record.updated_at)} is before the row was created",
            )
