"""`mockcorp new`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from mockcorp.cli.output import say

new = typer.Typer(name="new", help="Write working files to start from.")


@new.command()
def service(
    name: Annotated[str, typer.Argument(help="Lower-case letters and digits, such as fleet.")],
    out: Annotated[
        Path | None,
        typer.Option(help="Default: the extension in this folder, or else ./mockcorp-NAME."),
    ] = None,
) -> None:
    """Write a service with its factory, seed and test, in a package of its own."""
    from mockcorp.scaffold.service import extension_in, write_service

    project = out or (Path() if extension_in(Path()) else Path(f"mockcorp-{name}"))
    for path in write_service(name, project):
        say(str(path))
    folder = shlex.quote(str(project.resolve()))
    say(f"\nTest it:    pytest {folder}\nInstall it: pip install -e {folder}")


@new.command()
def task(
    name: Annotated[str, typer.Argument(help="Its id, such as sales/move_leads.")],
    as_yaml: Annotated[bool, typer.Option("--yaml", help="One YAML file, with no Python.")] = False,
    out: Annotated[
        Path, typer.Option("--out", "--tasks-dir", help="The folder of your tasks.")
    ] = Path("my-tasks"),
) -> None:
    """Write a task that passes `verify`, to be edited into your own."""
    from mockcorp.scaffold.task import write_task

    for path in write_task(name, out, declarative=as_yaml):
        say(str(path))
    folder = f"--tasks-dir {shlex.quote(str(out))}"
    say(f"\nProve it: mockcorp verify {folder}\nRun it:   mockcorp run {folder} --agent reference")
