"""Deciding which field each column of a file is for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from mockcorp.errors import MockcorpError, suggest
from mockcorp.kit.columns import REQUIRED, Field
from mockcorp.kit.records import Record
from mockcorp.text import fold, quote
from mockcorp.worlds.importing.options import Options
from mockcorp.worlds.importing.report import SET, Report
from mockcorp.worlds.importing.sheets import Sheet, is_blank, letter_of

CUSTOM, SKIP = "custom", "skip"
_NAMES = ("name", "title", "subject", "filename")
_BODIES = ("body", "text", "content")
_SYNONYMS = {
    "id": ("record id", "external id"),
    "name": ("full name", "display name"),
    "email": ("email address", "work email", "mail"),
    "phone": ("phone number", "telephone", "work phone"),
    "title": ("job title",),
    "domain": ("website", "domain name", "company domain name", "url"),
    "company": ("company name", "organization", "organisation"),
    "country": ("country code", "billing country", "country/region"),
    "city": ("billing city",),
    "currency": ("currency code",),
    "account_id": ("company", "company name", "customer", "organization", "organisation"),
    "assignee_id": ("assigned to",),
    "manager_id": ("reports to",),
    "person_id": ("employee", "employee name", "employee email"),
    "requester_email": ("requester",),
    "sender": ("from",),
    "started_on": ("hire date",),
    "issued_on": ("invoice date",),
    "reference": ("invoice number", "invoice no"),
    "supplier": ("vendor", "vendor name", "supplier name"),
    "total": ("amount",),
    "updated_at": ("last modified date", "last modified", "modified", "last updated"),
}
_GIVEN_AND_FAMILY = (("firstname", "givenname"), ("lastname", "surname", "familyname"))


@dataclass
class Column:
    header: str
    cells: list[Any]


@dataclass
class Layout:
    rows: list[int]
    """Each row's number in the file."""
    fields: dict[str, Column] = field(default_factory=dict)
    custom: list[Column] = field(default_factory=list)


def key_of(text: str) -> str:
    return re.sub(r"[\W_]+", "", fold(text))


def main_name(model: type[Record]) -> str | None:
    """The field by which people know a row. An import never makes it up."""
    texts = [
        name
        for name, each in model.fields.items()
        if each.python_type is str and each.default is REQUIRED and name != "id"
        if not (each.ref or each.derived)
    ]
    return next(
        (name for name in (*_NAMES, list(model.fields)[1], *_BODIES) if name in texts), None
    )


def _spellings(each: Field) -> Iterator[str]:
    stem = re.sub("_(id|ids|on|at|date)$", "", each.name)
    if each.ref:
        many = f"{stem}s" if each.name.endswith("_ids") else stem
        yield from (many, stem, f"{stem} id", f"{stem} email", f"{stem} emails", f"{stem} name")
    elif each.python_type in (date, datetime) and stem != each.name:
        # started_on is also "Start Date", and issued_on "Issue Date".
        for verb in (stem, *(stem.removesuffix(ending) for ending in ("ed", "d", "s"))):
            yield from (verb, f"{verb} date", f"date {verb}", f"{verb} time")
            yield from (f"{verb} on", f"{verb} at")


class Vocabulary:
    """The headers that mean one of a table's fields. Of two for one field, the lower rank wins."""

    def __init__(self, model: type[Record], options: Options) -> None:
        self.model, self.main = model, main_name(model)
        pairs = [(name, name) for name in model.fields]
        pairs += [(text, name) for name, each in model.fields.items() for text in _spellings(each)]
        pairs += [(f"{model.noun} {text}", name) for text, name in pairs]
        pairs += [(model.noun, self.main)] if self.main else []
        pairs += [(text, name) for name in model.fields for text in _SYNONYMS.get(name, ())]
        pairs += [(f"{model.noun} number", "id")]
        days = [n for n, each in model.fields.items() if each.python_type is date]
        if needed := [name for name in days if model.fields[name].default is REQUIRED]:
            pairs += [(f"{model.noun} date", needed[0]), ("date", needed[0])]
        if "domain" in model.fields and "name" in model.fields:
            pairs += [(text, "name") for text in _SYNONYMS["account_id"]]
        self._meanings: dict[str, tuple[int, str]] = {}
        for rank, (text, name) in enumerate(pairs):
            self._meanings.setdefault(key_of(text), (rank, name))
        for header, target in options.columns.items():
            name = target if target in (CUSTOM, SKIP) else self.field_named(target, "--column")
            self._meanings[key_of(header) or header] = (-1, name)

    def field_named(self, text: str, option: str) -> str:
        if (meaning := self._meanings.get(key_of(text))) and meaning[0] >= 0:
            return meaning[1]
        if text in self.model.fields:
            return text
        table, hint = self.model.qualified_name, suggest(text, self.model.fields)
        raise MockcorpError(f"{option}: {table} has no field {text!r}; {hint}")

    def meaning(self, header: str) -> tuple[int, str] | None:
        return self._meanings.get(key_of(header) or header)

    def score(self, cells: Sequence[Any]) -> int:
        texts = [cell for cell in cells if isinstance(cell, str) and len(cell) < 100]
        named = {meaning[1] for text in texts if (meaning := self.meaning(text))}
        parts = (key_of(text) in names for text in texts for names in _GIVEN_AND_FAMILY)
        return len(named) + (self.main == "name" and any(parts))


def lay_out(sheet: Sheet, words: Vocabulary, options: Options, report: Report) -> Layout:
    model, layout = words.model, Layout([row for row, _ in sheet.rows])
    known = [key_of(header) or header for header in sheet.headers]
    for header in options.columns:
        if (key_of(header) or header) not in known:
            hint = suggest(header, filter(None, sheet.headers))
            raise MockcorpError(f"--column: the file has no column {header!r}; {hint}")
    claims: defaultdict[str, list[tuple[int, Column]]] = defaultdict(list)
    for column in _columns(sheet, report):
        rank, name = words.meaning(column.header) or (0, CUSTOM)
        claims[name].append((rank, column))
    claims.pop(SKIP, None)
    layout.custom = [column for _, column in claims.pop(CUSTOM, [])]
    for name, rivals in claims.items():
        rivals.sort(key=lambda rival: (all(map(is_blank, rival[1].cells)), rival[0]))
        (rank, layout.fields[name]), *others = rivals
        layout.custom += [column for _, column in others]
        if others and rank == others[0][0] and not all(map(is_blank, others[0][1].cells)):
            both = f"it and {quote(layout.fields[name].header)} are both {name}; rename one"
            report.problem(sheet.header_row, others[0][1].header, both)
    if words.main == "name" and "name" not in layout.fields:
        _join_names(layout)
    if renamed := [
        f"{quote(column.header)} as {name}"
        for name, column in layout.fields.items()
        if key_of(column.header) != key_of(name)
    ]:
        report.notice(f"Read {', '.join(renamed)}.")
    if not layout.fields:
        raise report.refusal(
            f"no header names a field of {model.qualified_name} ({', '.join(model.fields)}); "
            'add a header row, or map a column as in --column "Header=field"',
            sheet.header_row,
        )
    for text, value in options.values.items():
        name = words.field_named(text, "--set")
        column = layout.fields.setdefault(name, Column(SET + name, [None] * len(layout.rows)))
        column.cells = [value if is_blank(cell) else cell for cell in column.cells]
    if words.main and words.main not in layout.fields:
        report.problem(
            sheet.header_row,
            words.main,
            f'every {model.noun} needs one; add the column, or use --column "Header={words.main}"',
        )
    layout.custom = [column for column in layout.custom if not all(map(is_blank, column.cells))]
    return layout


def _columns(sheet: Sheet, report: Report) -> list[Column]:
    """Columns with the same header are one, as long as no row has different values in them."""
    columns: dict[str, Column] = {}
    for position, header in enumerate(sheet.headers):
        cells = [row[position] for _, row in sheet.rows]
        filled = [at for at, cell in enumerate(cells) if not is_blank(cell)]
        if not header:
            if filled and not (position == 0 and all(str(cell).isdigit() for cell in cells)):
                row, value = sheet.rows[filled[0]][0], quote(cells[filled[0]], 40)
                report.problem(row, letter_of(position), f"{value} has no header")
            elif filled:
                report.notice("Left out the first column, which has row numbers and no header.")
            continue
        # "Growth" and "Growth %" are different columns.
        first = columns.setdefault(re.sub(r"[\s_.\-]+", "", fold(header)), Column(header, cells))
        for at in filled if first.cells is not cells else ():
            if not is_blank(first.cells[at]) and first.cells[at] != cells[at]:
                values = f"{quote(first.cells[at], 40)} and {quote(cells[at], 40)}"
                message = f"two columns have this header, with {values}; rename or remove one"
                report.problem(sheet.rows[at][0], header, message)
                break
            first.cells[at] = cells[at]
    return list(columns.values())


def _join_names(layout: Layout) -> None:
    parts = [
        column
        for names in _GIVEN_AND_FAMILY
        for column in layout.custom
        if key_of(column.header) in names
    ]
    if parts:
        rows = zip(*(part.cells for part in parts), strict=True)
        names = [" ".join(str(cell).strip() for cell in row if not is_blank(cell)) for row in rows]
        layout.fields["name"] = Column(" + ".join(part.header for part in parts), names)
        layout.custom = [column for column in layout.custom if column not in parts]
