"""`mockcorp claw serve` and `mockcorp claw check`. Each imports the rest only when it runs."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from mockcorp import MockcorpError

claw = typer.Typer(name="claw", help="Stand in for the mock services of Claw-Eval-Live.")

Root = Annotated[
    Path | None,
    typer.Option(
        exists=True,
        file_okay=False,
        help="Fixture paths start here, and cannot leave it. Default: the parent of tasks/.",
    ),
]


@claw.command()
def serve(
    task_dir: Annotated[Path, typer.Argument(help="A folder with a task.yaml.")],
    now: Annotated[
        str | None,
        typer.Option(help="Fix the clock, as in 2026-03-26T12:00:00Z. Default: the real time."),
    ] = None,
    port_offset: Annotated[int, typer.Option(help="Added to each service's port.")] = 0,
    faults: Annotated[
        str | None,
        typer.Option(
            help="none, flaky, slow, throttled, outage, hostile, a plan's file, or an error rate "
            "such as 0.2. Default: the task's ERROR_RATE."
        ),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Picks the faults.")] = 0,
    control_port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 0,
    root: Root = None,
) -> None:
    """Serve a task's services on the ports that it declares, on loopback."""
    from mockcorp.claw.checking import notes_on
    from mockcorp.claw.serving import open_episode, open_server
    from mockcorp.claw.task import read_task
    from mockcorp.claw.times import read_time

    moment = read_time(now)
    if now is not None and moment is None:
        raise MockcorpError(f"--now must be a time such as 2026-03-26T12:00:00Z, not {now!r}")
    task = read_task(task_dir, root)
    episode = open_episode(task, now=moment, seed=seed, faults=faults)
    with open_server(task, episode, port_offset=port_offset, control_port=control_port) as server:
        for note in notes_on(task, episode):
            print(f"Note: {note}", file=sys.stderr)
        facts = {
            **server.addresses,
            "Clock": f"fixed at {episode.now.isoformat()}" if moment else "real",
            "Faults": f"{episode.faults.name}, seed {seed}" if episode.faults else "none",
            "Control port": server.control_url,
            "Admin token": server.admin_note,
            "Episode": f"{server.episode_id} ({task.name})",
            "Console": server.console_url,
        }
        print(*(f"{name:<15}{fact}" for name, fact in facts.items()), sep="\n", flush=True)
        server.run()


@claw.command()
def check(
    folder: Annotated[
        Path, typer.Argument(help="A folder of tasks, the benchmark's root, or one task.")
    ],
    root: Root = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")] = False,
) -> None:
    """Tell which tasks can be served, and why the others cannot.

    It exits with 1 if a task that has services cannot be.
    """
    from mockcorp.claw.checking import check_task, task_folders

    verdicts = [check_task(each, root) for each in task_folders(folder)]
    served = sum(verdict.servable for verdict in verdicts)
    idle = sum(not verdict.needs_services for verdict in verdicts)
    if as_json:
        print(json.dumps([asdict(verdict) for verdict in verdicts], indent=2))
    else:
        width = max(len(verdict.task) for verdict in verdicts)
        for verdict in verdicts:
            mark = "✓" if verdict.servable else "✗" if verdict.needs_services else "-"
            print(
                f"{mark} {verdict.task:<{width}}  {verdict.reason or ', '.join(verdict.services)}"
            )
            for note in verdict.notes:
                print(f"    note: {note}")
        needless = f" With no services to serve: {idle}." if idle else ""
        print(f"{served} of {len(verdicts)} can be served.{needless}")
    if served + idle < len(verdicts):
        raise typer.Exit(1)
