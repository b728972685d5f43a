"""The options that the commands of `mockcorp release` share."""

import datetime
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mockcorp.errors import MockcorpError

if TYPE_CHECKING:
    from mockcorp.releases.documents import Rules

CPUS = os.cpu_count() or 1


def option(metavar: str, purpose: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=purpose)


Out = Annotated[Path | None, option("FILE", "Where to write the result.")]
Release = Annotated[str, typer.Argument(help="A release's file, or a shipped one's name.")]
Date = Annotated[str | None, option("YYYY-MM-DD", "When the signals were taken. Default: today.")]
Credit = Annotated[str | None, option("TEXT", "Whose the signals are.")]
Columns = Annotated[
    list[str] | None,
    option("FIELD=HEADER", "The column with the name, description, count or source.", "--column"),
]
Mapping = Annotated[Path | None, option("FILE", "Your corrections to the families of signals.")]
Exponent = Annotated[float, option("X", "Weights follow counts to this power, from 0 to 1.")]
Pilot = Annotated[list[Path], option("RESULTS", "The pilots' runs, or files of their results.")]
Threshold = Annotated[
    float | None, option("X", "The lowest score that passes, where the results do not say.")
]
Seeds = Annotated[str, option("SEEDS", "The seeds to draw where the results name none.")]
World = Annotated[str | None, option("WORLD", "Where the world is, if it has moved.")]
WorldSeed = Annotated[int | None, typer.Option(min=0, help="Where the results do not say.")]
Quick = Annotated[bool, typer.Option("--quick", help="Prove graders as verify --quick does.")]
Workers = Annotated[int, typer.Option(min=1, help="Processes.")]
Size = Annotated[int, typer.Option(min=1, metavar="N", help="How many to select.")]
Counts = Annotated[list[str] | None, option("FAMILY=N", "Fix a family's number.", "--count")]
Tolerance = Annotated[
    float | None, option("X", "By how many a family may miss its weight's share. Default: 1.")
]
OrderSlack = Annotated[float, option("X", "How far a pilot may fall behind the next weaker one.")]
Name = Annotated[str | None, option("TEXT", "The release's name. Default: the signals' date.")]


def parse_date(text: str | None) -> datetime.date | None:
    try:
        return None if text is None else datetime.date.fromisoformat(text.strip())
    except ValueError:
        raise MockcorpError(f"--date {text!r}: write a date as 2026-03-28") from None


def parse_pairs(flag: str, given: list[str] | None, example: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in given or ():
        name, _, value = (part.strip() for part in text.partition("="))
        if not (name and value):
            raise MockcorpError(f"{flag} {text!r}: write it as {example}")
        if pairs.setdefault(name, value) != value:
            raise MockcorpError(f"{flag} gives {name} twice")
    return pairs


def parse_rules(
    size: int, counts: list[str] | None, tolerance: float | None, order_slack: float
) -> "Rules":
    from mockcorp.formats import parse
    from mockcorp.releases.documents import Rules

    fixed = parse_pairs("--count", counts, "workspace=18")
    given = {"size": size, "counts": fixed, "tolerance": tolerance, "order_slack": order_slack}
    return parse(Rules, given, "the options")
