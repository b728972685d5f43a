"""`mockcorp grade` and `mockcorp replay`. Neither writes to the run's folder."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mockcorp.cli.options import Json
from mockcorp.cli.output import say, with_progress
from mockcorp.errors import MockcorpError

if TYPE_CHECKING:
    from mockcorp.runs.evidence import StoredTrial

Folder = Annotated[Path, typer.Argument(help="A run's folder.")]


def grade(folder: Folder, as_json: Json = False) -> None:
    """Grade a run again from its evidence, with no agent. Exits 1 if a grade differs."""
    from mockcorp.runs.evidence import regrade

    def examine(trial: "StoredTrial") -> dict[str, Any]:
        graded, differences = regrade(trial)
        passed = graded.passed and not trial.result["error"]
        return {"passed": passed, "grade": graded.to_dict(), "differences": differences}

    lines = _examine(folder, examine, "Grading", as_json)
    if not as_json:
        say(f"{sum(bool(line.get('passed')) for line in lines)} of {len(lines)} trials pass")
    _conclude(lines, "grades are as recorded", as_json)


def replay(folder: Folder, as_json: Json = False) -> None:
    """Check that each trial's log reproduces its replies and final state. Exits 1 if not."""
    from mockcorp.runs import evidence

    lines = _examine(folder, lambda t: {"differences": evidence.replay(t)}, "Replaying", as_json)
    _conclude(lines, "trials replay exactly", as_json)


def _examine(
    folder: Path, examine: Callable[["StoredTrial"], dict[str, Any]], label: str, quiet: bool
) -> list[dict[str, Any]]:
    """A trial whose evidence is damaged is reported, and the others are still examined."""
    from mockcorp.runs.evidence import stored_trials

    if not (folder / "results.jsonl").exists() and (below := sorted(folder.glob("*/run.json"))):
        raise MockcorpError(
            f"{folder} is not a run's folder; name one in it, such as {below[-1].parent}"
        )
    trials, lines = stored_trials(folder), []
    for trial in with_progress(trials, len(trials), label):
        try:
            found = examine(trial)
        except MockcorpError as error:
            found = {"differences": [str(error)]}
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            problem = " ".join(f"{type(error).__name__}: {error}".split())[:200]
            found = {"differences": [f"its evidence is damaged ({problem})"]}
        names = ("task", "seed", "trial", "faults")
        lines.append({name: trial.result[name] for name in names} | found)
        for difference in () if quiet else found["differences"]:
            say(f"✗ {trial.name}: {difference}", "red")
    return lines


def _conclude(lines: list[dict[str, Any]], claim: str, as_json: bool) -> None:
    same = sum(not line["differences"] for line in lines)
    if as_json:
        print(json.dumps(lines, indent=2))
    else:
        say(f"{same} of {len(lines)} {claim}")
    if same < len(lines):
        raise typer.Exit(1)
