"""`mockcorp serve`."""

import gc
import hashlib
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mockcorp.cli.building import prepare
from mockcorp.cli.options import Clock, Faults, Perturb, Services, World, WorldSeed, parse_services
from mockcorp.collector import uncollected
from mockcorp.errors import MockcorpError
from mockcorp.server import MAX_EPISODES

if TYPE_CHECKING:
    from mockcorp.server.host import Host, Hosted

_EXPIRY = "Remove an episode, other than the first, that is idle this long. 0 keeps them all."


def serve(
    host: Annotated[str, typer.Option(help="The address of the agent's port.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8700,
    control_host: Annotated[str | None, typer.Option(help="Default: as --host.")] = None,
    control_port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8701,
    services: Services = None,
    world: World = "midsize",
    world_seed: WorldSeed = 0,
    task: Annotated[str | None, typer.Option(help="Default: a sandbox.")] = None,
    seed: Annotated[int, typer.Option(min=0, help="Picks the task's instance and faults.")] = 0,
    faults: Faults = None,
    clock: Clock = "virtual",
    perturb: Perturb = None,
    runs: Annotated[
        Path, typer.Option(help="Where to save what people play in the browser, as 001 and on.")
    ] = Path("runs"),
    state: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep episodes here, to outlive a restart.")
    ] = None,
    expire_after: Annotated[float, typer.Option(min=0, metavar="SECONDS", help=_EXPIRY)] = 86_400,
    max_episodes: Annotated[
        int, typer.Option(min=1, help="The most to hold at once.")
    ] = MAX_EPISODES,
) -> None:
    """Serve the services, the control port and the console, and open one episode."""
    shared: dict[str, Any] = {"world": world, "world_seed": world_seed, "clock": clock}
    shared["services"] = parse_services(services)
    own = {"task": task or None, "seed": seed, "faults": faults, "perturb": perturb}
    with uncollected(), ExitStack() as held:
        from mockcorp.desk.seats import Desk
        from mockcorp.server.host import Host, token_from
        from mockcorp.server.running import Server
        from mockcorp.web.serving import page_link

        admin_token, admin_note = token_from("MOCKCORP_ADMIN_TOKEN")
        episode_token, episode_note = token_from("MOCKCORP_EPISODE_TOKEN")
        folder = None
        if state:
            from mockcorp.keeping.folder import StateFolder

            folder = held.enter_context(StateFolder(state))
            if admin_note == admin_token:
                admin_token = admin_note = folder.admin_token(admin_token)
        options: dict[str, Any] = {"expire_after": expire_after, "max_episodes": max_episodes}
        episodes = Host(admin_token, state=folder, **options, **shared)
        control, desk = (control_host or host, control_port), Desk(episodes, runs)
        server = held.enter_context(Server(episodes, (host, port), control, desk))
        chosen = None if episode_note == episode_token else episode_token
        first, how = _first_episode(episodes, chosen, shared, own)
        episode_note = episode_note if chosen else first.token
        print(f"Agent's port   {server.url}")
        print(f"Control port   {server.control_url}")
        print(f"Admin token    {admin_note}")
        print(f"Episode        {first.id} ({task or 'sandbox'}){how}")
        print(f"Episode token  {episode_note}")
        print(f"Console        {page_link(server.control_url, '/', admin_token, admin_note)}")
        print(f"Play           {page_link(server.url, '/play', first.token, episode_note)}")
        sys.stdout.flush()
        # What is loaded by now lasts as long as the server, so no collection need look at it.
        gc.freeze()
        listening = held.pop_all()
    with listening:
        server.run()


def _first_episode(
    episodes: "Host", token: str | None, shared: dict[str, Any], own: dict[str, Any]
) -> tuple["Hosted", str]:
    """The same options resume the episode that they opened before."""
    from mockcorp.kit.errors import ApiError

    origin = _origin(shared | own)
    try:
        if first := episodes.resumed(origin, token):
            how = f", resumed at call {first.episode.progress.calls + 1}"
        else:
            prepare(shared["world"], shared["world_seed"])
            first, how = episodes.add(episodes.open(**own), token, origin), ""
    except ApiError as error:
        raise MockcorpError(error.message) from None
    first.expires = False
    return first, how


def _origin(options: dict[str, Any]) -> str:
    """A user's task or plan counts by what its file holds, so that an edit opens a new episode."""
    from mockcorp import registry
    from mockcorp.faults.plan import load_plan
    from mockcorp.text import canonical

    plan, task = load_plan(options["faults"]), options["task"]
    if task and task not in registry.task_folders():
        from mockcorp.runs.provenance import task_hash
        from mockcorp.taskkit.task import load_task

        task = task_hash(load_task(task))
    resolved = options | {"task": task, "faults": plan and plan.to_dict()}
    return hashlib.sha256(canonical(resolved).encode(errors="replace")).hexdigest()[:16]
