"""`mockcorp release`, and its commands for releases that exist."""

import json
from pathlib import Path
from typing import Annotated

import typer

from mockcorp.cli import release_options as flags
from mockcorp.cli.building import prepare
from mockcorp.cli.options import Json, TasksDir
from mockcorp.cli.output import say, show_table, with_progress
from mockcorp.cli.release_stages import stages
from mockcorp.errors import MockcorpError

release = typer.Typer(name="release", help="Freeze a set of tasks whose mix follows demand.")
release.add_typer(stages)


@release.command("list")
def list_shipped(as_json: Json = False) -> None:
    """List the releases that ship with mockcorp, the newest last."""
    from mockcorp.releases.storing import load_release, shipped

    listed = [
        {
            "name": each.name,
            "stamp": each.stamp,
            "date": each.date.isoformat(),
            "instances": len(each.instances),
            "families": len(each.counts),
        }
        for each in map(load_release, shipped().values())
    ]
    if as_json:
        print(json.dumps(listed, indent=2))
    else:
        headers = ("Release", "Stamp", "Signals of", "Instances", "Families")
        show_table(headers, (list(row.values()) for row in listed))


@release.command()
def show(
    file: Annotated[str, typer.Argument(help="Any stage's file, or a shipped release's name.")],
    as_json: Json = False,
) -> None:
    """Show a release, or what a stage wrote."""
    from mockcorp.cli.release_output import deliver
    from mockcorp.releases.storing import read_any

    deliver(read_any(file), None, as_json)


@release.command()
def check(
    release: flags.Release,
    world: flags.World = None,
    tasks_dir: TasksDir = None,
    as_json: Json = False,
) -> None:
    """Name all that has drifted from what a release locks. Exits 1 if anything has."""
    from mockcorp.releases.drift import drift_of
    from mockcorp.releases.storing import load_release
    from mockcorp.releases.suite import sources_of
    from mockcorp.reports.layout import printable

    frozen = load_release(release)
    prepare(world or frozen.world.name, frozen.world.seed)
    drift = list(drift_of(frozen, sources_of(tasks_dir), world, track=with_progress))
    if as_json:
        print(json.dumps({"release": frozen.stamp, "drift": drift}, indent=2))
    else:
        for line in drift:
            say(printable(f"✗ {line}"), "red")
        say(printable(f"{frozen.stamp} has {'drifted' if drift else 'not drifted'}."))
    if drift:
        raise typer.Exit(1)


@release.command()
def diff(old: flags.Release, new: flags.Release, as_json: Json = False) -> None:
    """Compare two releases: their instances, content, weights and signals."""
    from mockcorp.cli.release_output import show_difference
    from mockcorp.releases.comparing import compare
    from mockcorp.releases.storing import load_release

    difference = compare(load_release(old), load_release(new))
    if as_json:
        print(json.dumps(difference, indent=2))
    else:
        show_difference(difference)


@release.command()
def relock(
    release: flags.Release,
    name: Annotated[str, flags.option("TEXT", "The new release's name.")],
    out: Annotated[Path, flags.option("FILE", "Where to write it.")],
    quick: flags.Quick = False,
    workers: flags.Workers = flags.CPUS,
    world: flags.World = None,
    tasks_dir: TasksDir = None,
) -> None:
    """Make a new release of a drifted one's tasks and seeds, on the content that there is now."""
    from mockcorp.cli.release_output import show_difference
    from mockcorp.releases import relocking
    from mockcorp.releases.comparing import compare
    from mockcorp.releases.examining import Examiner
    from mockcorp.releases.storing import load_release, write_stage
    from mockcorp.releases.suite import sources_of

    old = load_release(release)
    if out.exists():
        raise MockcorpError(f"{out} exists; name a new file, and keep the old release")
    prepare(world or old.world.name, old.world.seed)
    examiner = Examiner(quick, workers, with_progress)
    new = relocking.relock(old, name, sources_of(tasks_dir), world, examiner)
    write_stage(new, out)
    show_difference(compare(old, new))
    say(f"Wrote {out}")
