"""The `mockcorp` command. Each command imports the engine only when it runs."""

import logging
import sys
from typing import Annotated

import typer

import mockcorp
from mockcorp.claw.commands import claw
from mockcorp.cli.catalogue import tasks, tools
from mockcorp.cli.demo import demo
from mockcorp.cli.evidence import grade, replay
from mockcorp.cli.judge import judge
from mockcorp.cli.mcp import mcp
from mockcorp.cli.new import new
from mockcorp.cli.play import play
from mockcorp.cli.release import release
from mockcorp.cli.report import report
from mockcorp.cli.run import run
from mockcorp.cli.serve import serve
from mockcorp.cli.verify import verify
from mockcorp.cli.world import world
from mockcorp.errors import MockcorpError

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (demo, serve, mcp, tools, run, play, report, grade, replay, judge, verify):
    app.command()(command)
app.add_typer(tasks)
app.add_typer(world)
app.add_typer(new)
app.add_typer(release)
app.add_typer(claw)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"mockcorp {mockcorp.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """A whole company in a box, for testing AI agents."""


def main() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("mockcorp").setLevel(logging.INFO)
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], prog_name="mockcorp", standalone_mode=False) or 0)
    except (MockcorpError, OSError, typer.TyperException) as error:
        cause = getattr(error, "format_message", error.__str__)()
        print(f"mockcorp: {' '.join(cause.splitlines())}", file=sys.stderr)
        sys.exit(2)
