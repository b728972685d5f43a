"""`mockcorp serve`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from mockcorp.cli.building import prepare
from mockcorp.cli.options import Clock, Faults, Perturb, Services, World, WorldSeed, parse_services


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
) -> None:
    """Serve the services, the control port and the console, and open one episode."""
    from mockcorp.desk.seats import Desk
    from mockcorp.server.host import Host, token_from
    from mockcorp.server.running import Server
    from mockcorp.web.serving import page_link

    admin_token, admin_note = token_from("MOCKCORP_ADMIN_TOKEN")
    episode_token, episode_note = token_from("MOCKCORP_EPISODE_TOKEN")
    names = parse_services(services)
    episodes = Host(admin_token, services=names, world=world, world_seed=world_seed, clock=clock)
    desk = Desk(episodes, runs)
    with Server(episodes, (host, port), (control_host or host, control_port), desk) as server:
        prepare(world, world_seed)
        opened = episodes.open(task or None, seed=seed, faults=faults, perturb=perturb)
        first = episodes.add(opened, episode_token)
        print(f"Agent's port   {server.url}")
        print(f"Control port   {server.control_url}")
        print(f"Admin token    {admin_note}")
        print(f"Episode        {first.id} ({task or 'sandbox'})")
        print(f"Episode token  {episode_note}")
        print(f"Console        {page_link(server.control_url, '/', admin_token, admin_note)}")
        print(f"Play           {page_link(server.url, '/play', episode_token, episode_note)}")
        sys.stdout.flush()
        server.run()
