"""`import_rows`: from a file to a new world."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mockcorp import registry
from mockcorp.counting import counted, some
from mockcorp.errors import MockcorpError, suggest
from mockcorp.staging.assembling import assemble
from mockcorp.staging.cache import load_world
from mockcorp.state.tables import Row
from mockcorp.state.world import World
from mockcorp.worlds import folders
from mockcorp.worlds.checking import invariants
from mockcorp.worlds.company import Company, Invariant
from mockcorp.worlds.importing.columns import Reader
from mockcorp.worlds.importing.files import read_file
from mockcorp.worlds.importing.filling import Filler
from mockcorp.worlds.importing.headers import Vocabulary, lay_out
from mockcorp.worlds.importing.options import Options
from mockcorp.worlds.importing.references import Linker
from mockcorp.worlds.importing.report import Report
from mockcorp.worlds.importing.workbench import Workbench


@dataclass(frozen=True)
class Imported:
    table: str
    rows: list[Row]
    """The file's rows as they are stored, in the file's order."""
    related: dict[str, list[Row]]
    """By table, the rows that were made because a required reference was missing."""
    notices: list[str]
    broken: dict[str, list[str]]
    """By invariant of `mockcorp world check`, the problems that the world did not have before."""


def import_rows(
    file: str | os.PathLike[str],
    table: str,
    out: str | os.PathLike[str] | None = None,
    *,
    world: str | os.PathLike[str] = "midsize",
    world_seed: int = 0,
    columns: Mapping[str, str] | None = None,
    values: Mapping[str, Any] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    dates: str | None = None,
    decimal: str | None = None,
    timezone: str | None = None,
    clamp_future: bool = False,
) -> Imported:
    """Add a file's rows to a world. Raises `ImportRefused`, and writes nothing, if one is wrong.

    Args:
        file: CSV, TSV, JSON, JSON Lines or xlsx.
        table: Such as `crm.accounts`.
        out: The folder for the new world: new, empty, or holding a world, which is replaced.
            With none, nothing is written.
        world: The world to add to: a name, a profile's file or a folder, which may be `out`.
        world_seed: Picks the company's people and records.
        columns: By header, the field that a column is for, or `custom`, or `skip`.
        values: By field, the value for the rows that have none.
        sheet: Which of a workbook's sheets to read.
        encoding: The file's, if it is not detected correctly.
        dates: `dmy`, `mdy` or `ymd`, for a column whose dates could all be read in two ways.
        decimal: `point` or `comma`, for a column whose numbers could all be read in two ways.
        timezone: The zone of times that name none. UTC by default.
        clamp_future: Move a `created_at` or `updated_at` after the world's `now` back to `now`.
    """
    options = Options(
        columns or {}, values or {}, sheet, encoding, dates, decimal, timezone, clamp_future
    )
    models = {m.qualified_name: m for each in registry.services().values() for m in each.models}
    if table not in models:
        raise MockcorpError(f"no table named {table!r}; {suggest(table, models)}")
    model, report = models[table], Report(os.fspath(file))
    old = None if out is None else folders.world_in(Path(out))

    words = Vocabulary(model, options)
    found = read_file(Path(file), table, options, words.score, report)
    if not found.rows:
        report.stop_on_problems()
        raise report.refusal("the file has no rows")
    layout = lay_out(found, words, options, report)
    base = load_world(world, world_seed)
    bench, reader = Workbench(base), Reader(model, base, found, layout, options, report)
    filler = Filler(reader, bench)
    reader.read()
    Linker(reader, bench).link()
    filler.require_names()
    report.stop_on_problems()
    filler.add_all()

    added = bench.new_rows()
    own = {entry.values["id"] for entry in reader.entries.values()}
    related = {name: [row for row in rows if row["id"] not in own] for name, rows in added.items()}
    related = {name: rows for name, rows in related.items() if rows}
    for name, rows in related.items():
        keys = some([row["id"] for row in rows])
        report.notice(f"Made {counted(len(rows), 'related row')} in {name}: {keys}.")
    broken = _newly_broken(bench, added)
    for name, problems in broken.items():
        more = f" (and {len(problems) - 1:,} more)" if len(problems) > 1 else ""
        report.notice(f"The new rows break the invariant {name}: {problems[0]}{more}")
    if out is not None:
        folders.write(Path(out), _with_rows(base, bench, added).files(), old)
        if old and not (Path(world).is_dir() and Path(world).samefile(out)):
            report.notice(f"Replaced the world in {out}. To add to it, use --world {out}.")
    rows = [row for row in added[table] if row["id"] in own]
    return Imported(table, rows, related, report.notices, broken)


def _with_rows(base: World, bench: Workbench, added: dict[str, list[Row]]) -> World:
    new = assemble(
        base.name,
        base.seed,
        base.now,
        base.profile,
        lambda model: bench.stored(model.qualified_name) + added.get(model.qualified_name, []),
    )
    if new.tables.keys() >= base.tables.keys():
        return new
    # The rows of an extension that is not installed here stay as they are.
    return replace(
        new,
        digest=hashlib.sha256(f"{base.digest}{new.digest}".encode()).hexdigest(),
        tables=base.tables | new.tables,
        templates=base.templates | new.templates,
    )


def _newly_broken(bench: Workbench, added: dict[str, list[Row]]) -> dict[str, list[str]]:
    before = Company(bench.stored, bench.profile, bench.now)
    after = Company(lambda name: bench.stored(name) + added.get(name, []), bench.profile, bench.now)
    broken = {}
    for name, invariant in sorted(invariants().items()):
        if problems := list(_problems(invariant, after)):
            known = set(_problems(invariant, before))
            if new := [problem for problem in problems if problem not in known]:
                broken[name] = new
    return broken


def _problems(invariant: Invariant, company: Company) -> Iterator[str]:
    try:
        yield from invariant(company)
    except Exception as error:  # An invariant may count on what a user's rows do not have.
        yield f"it cannot be checked on them ({type(error).__name__}: {error})"
