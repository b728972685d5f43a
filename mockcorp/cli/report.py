"""`mockcorp report`."""

import json
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mockcorp.cli.options import Json
from mockcorp.cli.output import say
from mockcorp.errors import MockcorpError

if TYPE_CHECKING:
    from mockcorp.reports.build import Report

_PATHS = "Runs' folders, folders of them, or files of results with agent, task and score."
_FLOOR = "Such as pass_hat_k.3=0.8, or safety=none to lift a default. Implies --gate."
_RESULT_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".xlsx")
_WIDEST = 120


def _file(purpose: str) -> Any:
    return typer.Option(metavar="FILE", help=purpose)


def report(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help=_PATHS)],
    as_json: Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV and nothing else.")] = False,
    html: Annotated[Path | None, _file("Also write a page that stands alone.")] = None,
    threshold: Annotated[
        float | None, typer.Option(help="The lowest score that passes, where a file does not say.")
    ] = None,
    baseline: Annotated[
        Path | None, typer.Option(metavar="RUN", help="Results to compare with, pair by pair.")
    ] = None,
    gate: Annotated[
        bool, typer.Option("--gate", help="Exit 1 if a reliability figure is below its floor.")
    ] = False,
    floor: Annotated[list[str] | None, typer.Option(metavar="NAME=X", help=_FLOOR)] = None,
    ceiling: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=X", help="Such as cost_per_solve=0.5. Implies --gate."),
    ] = None,
    tool_prices: Annotated[Path | None, _file("US dollars for a call, by tool.")] = None,
    call_price: Annotated[
        float | None, typer.Option(metavar="USD", help="The price of every other call.")
    ] = None,
    weights: Annotated[Path | None, _file("A saved cohort, for relative_score.")] = None,
    save_weights: Annotated[Path | None, _file("Save this cohort for --weights.")] = None,
    reported_by: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who ran the trials that do not say.")
    ] = None,
    release: Annotated[
        str | None, typer.Option(metavar="NAME", help="The release of the trials that do not say.")
    ] = None,
) -> None:
    """Rank agents, and show how reliable they are and what they cost. Exits 1 if a gate fails."""
    from mockcorp.reports.build import build_report
    from mockcorp.reports.gate import parse_limits
    from mockcorp.reports.layout import printable

    if as_json and as_csv:
        raise MockcorpError("give --json or --csv, not both")
    try:
        built = build_report(
            paths,
            threshold=threshold,
            baseline=baseline,
            gate=gate,
            floors=parse_limits("--floor", floor or ()),
            ceilings=parse_limits("--ceiling", ceiling or ()),
            tool_prices=tool_prices,
            call_price=call_price,
            weights=weights,
            reported_by=reported_by,
            release=release,
        )
        written = _write(built, html, save_weights)
    except MockcorpError as error:
        raise MockcorpError(printable(str(error))) from error
    _show(built.document, written, as_json, as_csv)
    if built.document["gate"] and not built.document["gate"]["passed"]:
        raise typer.Exit(1)


def _write(built: "Report", html: Path | None, weights: Path | None) -> list[str]:
    from mockcorp.runs.durable import write_whole

    if html and weights and html.resolve() == weights.resolve():
        raise MockcorpError(f"--html and --save-weights both name {html}")
    for option, path in (("--html", html), ("--save-weights", weights)):
        if path and path.exists():
            _require_replaceable(option, path, built.inputs)
    written = []
    if weights:
        write_whole(weights, built.cohort.as_weights())
        written.append(f"Weights: {weights}")
    if html:
        from mockcorp.reports.page import write_page

        write_page(built, html)
        written.append(f"Page: {html}")
    return written


def _require_replaceable(option: str, path: Path, inputs: Sequence[Path]) -> None:
    if not path.is_file():
        what = "a folder" if path.is_dir() else "a device or a pipe"
        raise MockcorpError(f"{option} {path}: that is {what}; name a file")
    if _is_among(path, inputs):
        raise MockcorpError(f"{option} {path} would overwrite an input; name another file")
    # In `--html *.csv`, the first of the results is taken for the page's name.
    suffix = path.suffix.lower()
    if suffix in _RESULT_SUFFIXES or (option, suffix) == ("--html", ".json"):
        raise MockcorpError(f"{option} {path} would overwrite a data file; name another file")


def _is_among(path: Path, inputs: Sequence[Path]) -> bool:
    return any(
        own.exists() and (path.samefile(own) or path.resolve().is_relative_to(own.resolve()))
        for own in inputs
    )


def _show(document: dict[str, Any], written: list[str], as_json: bool, as_csv: bool) -> None:
    from mockcorp.reports import spreadsheet, terminal
    from mockcorp.reports.layout import printable

    width = min(max(shutil.get_terminal_size((100, 24)).columns, 40), _WIDEST)
    if not as_json and not as_csv:
        for text, style in terminal.lines_of(document, width):
            say(text, style)
        if written:
            say("\n" + "\n".join(map(printable, written)))
        return
    if as_json:
        print(json.dumps(document, indent=2, allow_nan=False))
    else:
        # In the locale's encoding, a name could turn into question marks.
        sys.stdout.buffer.write(spreadsheet.as_csv(document).replace("\r\n", "\n").encode())
        sys.stdout.flush()
    asides = terminal.notes_of(document) if as_csv else []
    if document["gate"] and not document["gate"]["passed"]:
        asides += [text for text, _ in terminal.gate_lines(document, width) if text]
    for aside in [*asides, *written]:
        print(printable(aside), file=sys.stderr)
