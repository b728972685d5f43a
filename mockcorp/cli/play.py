"""`mockcorp play`."""

import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from mockcorp.cli import options as choice
from mockcorp.cli.building import prepare
from mockcorp.cli.options import Faults, Perturb, Seeds, Tasks, World, WorldSeed
from mockcorp.cli.output import say
from mockcorp.cli.tally import show_results
from mockcorp.runs.seeds import parse_seeds


def play(
    player: Annotated[str, typer.Option(help="A name. The results' agent is human:NAME.")],
    tasks: Tasks = None,
    seeds: Seeds = "0",
    faults: Faults = None,
    perturb: Perturb = None,
    world: World = "midsize",
    world_seed: WorldSeed = 0,
    out: Annotated[Path | None, typer.Option(help="Default: runs/001 and on.")] = None,
    host: Annotated[str, typer.Option(help="The address of the page.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8700,
    tasks_dir: choice.TasksDir = None,
    family: choice.Families = None,
    trait: choice.Traits = None,
    service: choice.Offering = None,
    split: choice.Split = None,
) -> None:
    """Do tasks yourself in the browser, graded as an agent is. The same command resumes."""
    from mockcorp.desk.course import Course
    from mockcorp.desk.seats import agent_named
    from mockcorp.faults.plan import load_plan
    from mockcorp.runs.folder import RunFolder, folder_for
    from mockcorp.runs.planning import plan_run
    from mockcorp.runs.trial import Trial
    from mockcorp.server.host import Host, new_token, token_from
    from mockcorp.server.running import Server
    from mockcorp.taskkit.perturbing import read_kinds
    from mockcorp.taskkit.selecting import fitting, unhosted
    from mockcorp.web.serving import page_link

    chosen = choice.chosen_tasks(tasks, tasks_dir, family, trait, service, split)
    numbers, plan = parse_seeds(seeds), load_plan(faults)
    token, note = token_from("MOCKCORP_EPISODE_TOKEN")
    pattern = Trial(agent_named(player), "", 0, 0, None, world, world_seed, "", read_kinds(perturb))
    company = prepare(world, world_seed)
    chosen = fitting(chosen, company.profile, unhosted(chosen, company, numbers, pattern.perturb))
    planned = plan_run(pattern, chosen, numbers, 1, [plan])
    if not (out and (out / "run.json").exists()):
        # An address that cannot be had is to leave no empty run behind.
        with Server(Host(new_token()), (host, port), None):
            pass
    with RunFolder(out or folder_for(planned, Path("runs")), planned, company) as folder:
        if folder.pending:
            course = Course(episodes := Host(new_token()), folder, token)
            with Server(episodes, (host, port), None, course) as server:
                course.when_complete = server.stop
                print(f"Play   {page_link(server.url, '/play', token, note)}")
                print(f"Tasks  {len(folder.pending)} to go. Ctrl-C between two of them pauses.")
                sys.stdout.flush()
                before = signal.signal(signal.SIGTERM, signal.default_int_handler)
                with suppress(KeyboardInterrupt):
                    server.run()
                signal.signal(signal.SIGTERM, before)
    # Grades would teach a player who has tasks to go, so they wait for the end.
    if folder.pending:
        print(
            f"Stopped with {len(folder.pending)} to go. The same command resumes.", file=sys.stderr
        )
        raise typer.Exit(130)
    show_results(folder.finished, folder.path)
    say(f"Results: {folder.results}")
