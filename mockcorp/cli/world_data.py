"""`mockcorp world export` and `mockcorp world import`."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from mockcorp.cli.options import Json, World, WorldSeed
from mockcorp.cli.output import say
from mockcorp.errors import MockcorpError
from mockcorp.text import quote

PREVIEWED = 3

commands = typer.Typer()


@commands.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or an empty folder.")],
    format: Annotated[
        str, typer.Option(help="sqlite, which --world opens again; json; or csv.")
    ] = "sqlite",
    world: World = "midsize",
    world_seed: WorldSeed = 0,
) -> None:
    """Write a company to a folder: a SQLite file per service, or a JSON or CSV file per table."""
    from mockcorp.worlds.exporting import export_world

    files = export_world(folder, format=format.lower(), world=world, world_seed=world_seed)
    say(f"Wrote {len(files)} files to {folder}")


def _pairs(option: str, shape: str, texts: list[str] | None) -> dict[str, str]:
    """A header may hold an equals sign and so may a value, but a field's name cannot."""
    pairs = {}
    for text in texts or ():
        left, sign, right = text.partition("=") if shape.startswith("F") else text.rpartition("=")
        if not (left.strip() and sign and right.strip()):
            raise MockcorpError(f"{option} {text!r}: write it as {shape}")
        pairs[left.strip()] = right.strip()
    return pairs


@commands.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="CSV, TSV, JSON, JSON Lines or xlsx.")],
    table: Annotated[str, typer.Option(help="Such as crm.accounts.")],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to write the new world.")
    ] = None,
    world: World = "midsize",
    world_seed: WorldSeed = 0,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="HEADER=FIELD", help="A column's field, or custom, or skip."),
    ] = None,
    values: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="FIELD=VALUE", help="For the rows that have no value."),
    ] = None,
    sheet: Annotated[str | None, typer.Option(help="Which sheet of a workbook.")] = None,
    encoding: Annotated[str | None, typer.Option(help="Such as cp1250. Default: detect.")] = None,
    dates: Annotated[str | None, typer.Option(help="dmy, mdy or ymd: what 01/02/24 is.")] = None,
    decimal: Annotated[str | None, typer.Option(help="point or comma: what 1.234 is.")] = None,
    timezone: Annotated[
        str | None, typer.Option(help="Of times that name none. Default: UTC.")
    ] = None,
    clamp_future: Annotated[
        bool,
        typer.Option("--clamp-future", help="Move later creation times to the world's present."),
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the rows as read, and write nothing.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Add the rows of a file to a company. If any is wrong, nothing is imported."""
    from mockcorp.counting import counted
    from mockcorp.worlds.importing import ImportRefused, import_rows

    if out is None and not dry_run:
        raise MockcorpError("give --out DIR for the new world, or --dry-run to write nothing")
    try:
        done = import_rows(
            file,
            table,
            None if dry_run else out,
            world=world,
            world_seed=world_seed,
            columns=_pairs("--column", "HEADER=FIELD", column),
            values=_pairs("--set", "FIELD=VALUE", values),
            sheet=sheet,
            encoding=encoding,
            dates=dates and dates.lower(),
            decimal=decimal and decimal.lower(),
            timezone=timezone,
            clamp_future=clamp_future,
        )
    except ImportRefused as refusal:
        if as_json:
            print(json.dumps({"problems": list(map(asdict, refusal.problems))}, indent=2))
        print(f"mockcorp: {refusal}", file=sys.stderr)
        raise typer.Exit(2) from None
    if as_json:
        print(json.dumps(vars(done), indent=2))
        return
    for row in done.rows[:PREVIEWED] if dry_run else ():
        say(row["id"], "bold")
        for name, value in row.items():
            if name != "id" and value not in (None, []):
                say(f"  {name}: {quote(value)}")
    for notice in done.notices:
        say(notice, "yellow")
    rows = counted(len(done.rows), "row")
    if dry_run:
        say(f"Would add {rows} to {table}. Nothing was written; --json shows every row.")
    else:
        say(f"Added {rows} to {table}. Open the world with --world {out}")
