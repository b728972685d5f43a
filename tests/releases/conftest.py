import json
import shutil
from pathlib import Path

import pytest

from mockcorp.cli import app

SIGNALS = """name,description,count
reset password,Unlock an account,30
payroll question,About a salary,10
weather,Forecast for tomorrow,60
"""
VERDICTS = {
    ("access/club", 0): "PPF",
    ("access/club", 1): "PPP",
    ("access/choir", 0): "PFF",
    ("access/choir", 1): "PFP",
    ("people/band", 0): "PPF",
    ("people/band", 1): "FFF",
}
"""Whether the pilots `able`, `middling` and `weak` pass or fail each instance."""


@pytest.fixture(scope="session")
def write_pilots():
    def write(path, verdicts):
        lines = (
            {"agent": agent, "task": task, "seed": seed, "score": int(v == "P"), "passed": v == "P"}
            for (task, seed), letters in verdicts.items()
            for agent, v in zip(("able", "middling", "weak"), letters, strict=False)
        )
        Path(path).write_text("".join(json.dumps(line) + "\n" for line in lines))

    return write


@pytest.fixture(scope="session")
def built(tmp_path_factory, club, company, write_pilots):
    """A folder with three small tasks, signals, pilots' results, and a release of them."""
    folder = tmp_path_factory.mktemp("built")
    (folder / "tasks").mkdir()
    for task, _ in VERDICTS:
        family, name = task.split("/")
        text = Path(club).read_text().replace("family: access", f"family: {family}")
        (folder / "tasks" / f"{name}.yaml").write_text(text.replace("Cycling", name.title()))
    (folder / "signals.csv").write_text(SIGNALS)
    write_pilots(folder / "pilots.jsonl", VERDICTS)
    paths = {"signals": "signals.csv", "pilot": "pilots.jsonl", "tasks-dir": "tasks"}
    words = [f"--{flag}={folder / name}" for flag, name in (paths | {"out": "r.json"}).items()]
    settings = ["--size=3", "--date=2026-05-04", "--name=spring", "--credit=Our helpdesk"]
    app(["release", "build", *words, *settings, "--workers=1"], standalone_mode=False)
    return folder


@pytest.fixture
def release(built, cli):
    """A copy of that folder is the working one. Gives the release file's content."""
    shutil.copytree(built, Path.cwd(), dirs_exist_ok=True)
    return json.loads(Path("r.json").read_text())


@pytest.fixture
def stage(cli):
    """What a command of `mockcorp release` prints with --json."""
    return lambda *words, status=0: json.loads(cli("release", *words, "--json", status=status).out)


@pytest.fixture
def refusal(cli):
    """The message for a mistake, which has status 2 and is the one line that is printed."""

    def refuse(*words):
        out, err = cli(*words, status=2)
        assert not out
        [line] = err.splitlines()
        return line.removeprefix("mockcorp: ")

    return refuse


@pytest.fixture(scope="session")
def shared_data():
    if not (folder := Path(__file__).parents[3] / "shared" / "data").is_dir():
        pytest.skip("../shared/data is absent")
    return folder
