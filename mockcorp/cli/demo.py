"""`mockcorp demo`."""

import shlex
import shutil
import sys
from collections import Counter
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Any

import typer

import mockcorp
from mockcorp.cli.building import prepare
from mockcorp.cli.output import say
from mockcorp.errors import MockcorpError

if TYPE_CHECKING:
    from mockcorp.episodes.episode import Episode
    from mockcorp.state.world import World

SHOWN = 3


def demo() -> None:
    """Watch a careful and a careless agent do the same jobs while the services fail."""
    from mockcorp import registry
    from mockcorp.agents.scripted import solve
    from mockcorp.faults.plan import PROFILES
    from mockcorp.formats import read_document

    flaky = read_document(PROFILES / "flaky.yaml")["rules"]
    faults = {"rules": [{"access": "write", "fault": "lost_reply", "first": 1}, *flaky]}
    as_told = True
    world, script = prepare("midsize", 0), read_document(registry.folder("tasks") / "demo.yaml")
    for scene in script["scenes"]:
        with mockcorp.episode(scene["task"], faults=faults) as careful, careful.fork() as careless:
            assert careful.instance is not None
            say(f"\n{scene['task']}", "bold")
            say(fill(careful.instance.request, 96, initial_indent="  > ", subsequent_indent="  > "))
            mockcorp.play(careful, "reference")
            as_told &= _report("reference", "retries with an idempotency key", careful)
            mistake: Any = scene.get("mistake")
            if mistake:
                solve(careless, mistake=mistake)
            else:
                mockcorp.play(careless, "careless")
            habit = careful.instance.task.mistakes[mistake] if mistake else "retries blindly"
            as_told &= not _report("careless", habit[0].lower() + habit[1:].rstrip("."), careless)
    say("\nEach grade compares the database with what the task expects. Next:")
    say(f"  {own_command()} run 'leave/*' --agent your_module:your_function --faults flaky")
    say(f"  {own_command()} serve")
    _end_with_a_page(world, script["report"])
    if not as_told:
        raise typer.Exit(1)


def own_command() -> str:
    """`make demo` runs it from an environment that is not on the path."""
    if shutil.which("mockcorp"):
        return "mockcorp"
    if Path(sys.argv[0]).name == "mockcorp":
        return shlex.quote(sys.argv[0])
    return f"{shlex.quote(sys.executable)} -m mockcorp"


def _end_with_a_page(world: "World", plan: dict[str, Any]) -> None:
    """The story stands without it, so a read-only container is told why and does not fail."""
    from mockcorp.cli.demo_report import FOLDER, write_demo_report

    say("\nRunning a few more trials, with and without faults, for a report.")
    try:
        page = write_demo_report(world, plan["tasks"], plan["seeds"])
    except OSError as error:
        cause = f"cannot write to {FOLDER}: {error.strerror}; run the demo in another folder"
        print(f"No report: {cause}", file=sys.stderr)
    except MockcorpError as error:
        print(f"No report: {error}. Move {FOLDER} away to start afresh.", file=sys.stderr)
    else:
        say(f"Open it in a browser: {page.absolute()}", "bold")


def _report(agent: str, habit: str, episode: "Episode") -> bool:
    grade = episode.grade()
    fired = Counter(entry.fault for entry in episode.audit if entry.fault)
    faults = ", ".join(f"{count} {kind}" for kind, count in fired.most_common())
    verdict, style = ("PASS", "green") if grade.passed else ("FAIL", "red")
    say(f"\n  {verdict}  {agent}: {habit}", style)
    say(f"        {len(episode.audit)} calls; faults: {faults}", "dim")
    if grade.passed:
        say(f"        ✓ all {len(grade.checks)} checks met, and nothing else changed")
    for failure in grade.failures[:SHOWN]:
        say(f"        ✗ {failure}")
    if len(grade.failures) > SHOWN:
        say(f"        and {len(grade.failures) - SHOWN} more")
    return grade.passed
