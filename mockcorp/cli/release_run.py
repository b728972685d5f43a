"""What `--release` does to `mockcorp run`."""

from dataclasses import replace
from typing import TYPE_CHECKING

import typer

from mockcorp.cli.building import prepare
from mockcorp.cli.output import with_progress
from mockcorp.errors import MockcorpError

if TYPE_CHECKING:
    from mockcorp.runs.trial import Trial


def admit(
    context: typer.Context, given: str, pattern: "Trial", chosen: list[str], narrowed: bool
) -> tuple["Trial", list[str], dict[str, list[int]]]:
    """The stamped pattern, the tasks to run and the release's seeds, unless any has drifted.

    `narrowed` says that `chosen` is the user's choice, and not every task that there is.
    """
    from mockcorp.releases.drift import drift_of, refuse_drift
    from mockcorp.releases.storing import load_release
    from mockcorp.releases.suite import by_id

    for name in ("seeds", "world_seed"):
        if _is_given(context, name):
            raise MockcorpError(f"a release locks its seeds; leave out --{name.replace('_', '-')}")
    release, sources = load_release(given), by_id(chosen)
    wanted = [name for name in release.seeds if name in sources or not narrowed]
    if not wanted:
        raise MockcorpError(f"the release {release.name} has none of these tasks")
    world = pattern.world if _is_given(context, "world") else release.world.name
    prepare(world, release.world.seed)
    refuse_drift(release, list(drift_of(release, sources, world, wanted, with_progress)))
    stamped = replace(pattern, world=world, world_seed=release.world.seed, release=release.stamp)
    return stamped, [sources[name] for name in wanted], release.seeds


def _is_given(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name != "DEFAULT"
