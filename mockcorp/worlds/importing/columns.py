"""Reading whole columns into the values of rows."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, partial
from typing import Any

from mockcorp.counting import counted
from mockcorp.kit.arguments import as_json
from mockcorp.kit.columns import Field
from mockcorp.kit.records import Record
from mockcorp.kit.values import Count
from mockcorp.state.world import World
from mockcorp.text import instant, quote
from mockcorp.worlds.importing import cells, dates, numbers
from mockcorp.worlds.importing.headers import Column, Layout
from mockcorp.worlds.importing.options import DECIMAL_MARKS, Options, zone_named
from mockcorp.worlds.importing.readings import settle
from mockcorp.worlds.importing.report import Report
from mockcorp.worlds.importing.sheets import Sheet, Unreadable

STAMPS = ("created_at", "updated_at")
MAX_CUSTOM_VALUE = 2000
MAX_CUSTOM_NAME = 500


@dataclass
class Entry:
    """A row of the file on its way to becoming a record."""

    row: int
    values: dict[str, Any] = field(default_factory=dict)
    custom: dict[str, str] = field(default_factory=dict)


class Reader:
    def __init__(
        self,
        model: type[Record],
        world: World,
        sheet: Sheet,
        layout: Layout,
        options: Options,
        report: Report,
    ) -> None:
        self.model, self.world, self.layout = model, world, layout
        self.options, self.report, self.kind = options, report, sheet.kind
        self.entries = {row: Entry(row) for row in layout.rows}
        self.verbatim = sheet.headers == list(model.fields) and sheet.kind != "workbook"
        """The file has the columns of an export, so its spaces and its NULLs are meant."""

    def read(self) -> None:
        """Read all but the id and the references. A time may need the row's zone, so times wait."""
        timed = (datetime, Decimal)
        fields = [self.model.fields[name] for name in self.layout.fields]
        for each in sorted(fields, key=lambda each: each.python_type in timed):
            if each.name not in ("id", "custom_fields") and not each.ref:
                self._read_field(each)
        self._read_custom()

    def given(self, column: Column) -> dict[int, Any]:
        """The column's cells that hold something, by row."""
        found = {}
        for row, cell in zip(self.layout.rows, column.cells, strict=True):
            if isinstance(cell, Unreadable):
                self.report.problem(row, column.header, cell.reason)
            elif cell in cells.ERRORS and not self.verbatim:
                self.report.problem(row, column.header, f"the cell shows the error {cell}")
            elif (value := cells.tidy(cell)) is not None:
                found[row] = value
        return found

    def store(self, name: str, given: dict[int, Any], convert: Callable[[int, Any], Any]) -> None:
        header = self.layout.fields[name].header
        if self.model.fields[name].nullable:
            for entry in self.entries.values():
                entry.values.setdefault(name, None)
        for row, cell in given.items():
            try:
                self.entries[row].values[name] = convert(row, cell)
            except ValueError as error:
                if not cells.means_nothing(cell):
                    settled = error.args[0] if isinstance(error.args[0], Unreadable) else None
                    message = settled.reason if settled else f"{quote(cell, 60)} {error}"
                    self.report.problem(row, header, message)

    def _read_field(self, each: Field) -> None:
        column = self.layout.fields[each.name]
        given = self.given(column)
        check = partial(cells.checked, self.model, each.name)
        if each.python_type in (date, datetime):
            self._read_moments(each, given, cache(check))
        elif each.python_type in (int, float, Decimal):
            self._read_numbers(each, given, cache(check))
        else:

            @cache
            def once(text: str) -> Any:
                try:
                    return check(cells.spelled(each, text))
                except ValueError as error:
                    if self.verbatim and each.name == "name" and text.isprintable():
                        # A service names some rows as no caller may, such as a direct conversation.
                        return text
                    if "single line" not in str(error) or each.storage == "json":
                        raise
                self.report.notice(f"Joined the lines of cells in {quote(column.header)}.")
                return check(" ".join(text.split()))

            def convert(row: int, cell: Any) -> Any:
                if each.storage == "json" and (cell in ("[]", []) or cells.means_nothing(cell)):
                    return []
                return once(cell) if isinstance(cell, str) else check(cells.spelled(each, cell))

            self.store(each.name, given, convert)
            if self.verbatim:
                self._restore(each, column)

    def _restore(self, each: Field, column: Column) -> None:
        """Put back what tidying took from text, and what validation respelled in objects."""
        for entry, cell in zip(self.entries.values(), column.cells, strict=True):
            value = entry.values.get(each.name)
            if each.python_type is str and isinstance(cell, str):
                # CSV writes null as empty text too, but only a nullable field can mean that.
                exact = cell or self.kind == "json" or not each.nullable
                if exact and value == cells.tidy(cell):
                    with suppress(ValueError):
                        if value is None and cell.strip():
                            cells.checked(self.model, each.name, cell)
                        entry.values[each.name] = cell
            elif value and cells.holds_objects(each):
                entry.values[each.name] = [
                    {name: part for name, part in item.items() if part} | as_json(written)
                    if all(type(part) is type(item[name]) for name, part in written.items())
                    else item
                    for item, written in zip(value, cells.as_list(cells.tidy(cell)), strict=True)
                ]

    def _read_numbers(
        self, each: Field, given: dict[int, Any], check: Callable[[Any], Any]
    ) -> None:
        money, header = each.storage == "money", self.layout.fields[each.name].header
        read = partial(numbers.read_number, money=money, percent="percent" in each.name)
        mark = DECIMAL_MARKS.get(self.options.decimal or "", "." if self.kind == "json" else "")
        values = settle(given, read, {".": "point", ",": "comma"}.get(mark), "--decimal")

        def convert(row: int, cell: Any) -> Any:
            number = _settled(values[row])
            if each.python_type is int and number != number.to_integral_value():
                raise ValueError("is not a whole number")
            if each.accepts is Count and (each.derived or self.verbatim) and abs(number) < 2**53:
                # The bounds of a count are for arguments. A service may store any whole number.
                return int(number)
            if money and abs(number) < 10**12:
                cents = number.quantize(Decimal("0.01"), ROUND_HALF_UP)
                # A formula's result has more decimals than its cell shows, and floats carry noise.
                shown = self.kind == "workbook" and isinstance(cell, Decimal)
                if cents != number and (shown or abs(cents - number) < Decimal("1e-6")):
                    number = cents
                    self.report.notice(f"Rounded {quote(header)} to two decimals.")
            if money and (named := numbers.currencies_of(cell)):
                self._take_currency(self.entries[row], named, header)
            return check(f"{number:f}" if each.python_type is Decimal else each.python_type(number))

        self.store(each.name, given, convert)

    def _take_currency(self, entry: Entry, named: tuple[str, ...], header: str) -> None:
        home = self.world.profile["currency"]
        if "currency" not in self.model.fields:
            if home not in named:
                self.report.notice(
                    f"{quote(header)} has amounts in {named[0]}, but {self.model.qualified_name} "
                    "stores no currency. They are not converted."
                )
        elif entry.values.get("currency") is None:
            entry.values["currency"] = home if home in named else named[0]
            self.report.notice(f"Took currency from the signs in {quote(header)}.")
        elif entry.values["currency"] not in named:
            raise ValueError(f"is in {named[0]}, but the row is in {entry.values['currency']}")

    def _read_moments(
        self, each: Field, given: dict[int, Any], check: Callable[[Any], Any]
    ) -> None:
        header = self.layout.fields[each.name].header
        dotted = [dates.is_dotted(cell) for cell in given.values() if not cells.means_nothing(cell)]
        order = self.options.dates or ("dmy" if all(dotted) else None)
        values, zone_of = settle(given, dates.read_moment, order, "--dates"), cache(zone_named)
        clamped = []

        def convert(row: int, cell: Any) -> Any:
            moment = _settled(values[row])
            if each.python_type is date:
                return check(moment.date().isoformat())
            if moment.tzinfo is None:
                name = self.entries[row].values.get("timezone") or self.options.timezone
                if not name and (moment.hour or moment.minute):
                    self.report.notice(f"Read {quote(header)} as UTC. If wrong, use --timezone.")
                moment = dates.in_zone(moment, (name and zone_of(name)) or UTC)
            moment = check(moment.isoformat())
            if each.name in STAMPS and moment > self.world.now:
                if not self.options.clamp_future:
                    raise ValueError(
                        f"is after the world's present, {instant(self.world.now)}; "
                        "--clamp-future moves it there"
                    )
                clamped.append(row)
                return self.world.now
            return moment

        self.store(each.name, given, convert)
        if clamped:
            rows = counted(len(clamped), "row")
            self.report.notice(f"Moved {quote(header)} back to the world's present in {rows}.")

    def _read_custom(self) -> None:
        table, columns = self.model.qualified_name, self.layout.custom
        headers = ", ".join(quote(column.header, 60) for column in columns)
        if "custom_fields" not in self.model.fields:
            if columns:
                self.report.notice(f"Left out {headers}, since {table} has no custom fields.")
            return
        if columns:
            self.report.notice(f"Kept as custom fields: {headers}.")
        for column in columns:
            for row, cell in self.given(column).items():
                self._add_custom(row, column.header, column.header, cell)
        if listed := self.layout.fields.get("custom_fields"):
            for row, cell in self.given(listed).items():
                for item in cells.as_list(cell):
                    if not isinstance(item, dict):
                        shape = 'write them as [{"name": "Source", "value": "fair"}]'
                        self.report.problem(row, listed.header, shape)
                        break
                    paired = item.keys() == {"name", "value"}
                    for name, value in [(item["name"], item["value"])] if paired else item.items():
                        self._add_custom(row, listed.header, " ".join(str(name).split()), value)

    def _add_custom(self, row: int, header: str, name: str, cell: Any) -> None:
        try:
            text = "" if cell is None else cells.as_text(cell)
            if len(text) > MAX_CUSTOM_VALUE:
                raise ValueError(f"is too long: a custom field holds {MAX_CUSTOM_VALUE} characters")
            if not 0 < len(name) <= MAX_CUSTOM_NAME:
                raise ValueError(f"needs a name of 1 to {MAX_CUSTOM_NAME} characters")
            cells.require_storable(name + text)
            if text and self.entries[row].custom.setdefault(name, text) != text:
                raise ValueError(f"is the row's second value for {quote(name)}")
        except ValueError as error:
            self.report.problem(row, header, f"{quote(cell, 60)} {error}")


def _settled(value: Any) -> Any:
    if isinstance(value, Unreadable):
        raise ValueError(value)
    return value
