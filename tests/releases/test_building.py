"""Piloting, screening, and all five stages together."""

import json
import shutil
from pathlib import Path

import pytest

TASKS = "--tasks-dir=tasks"


def instances(listed):
    return [(each["task"], each["seed"]) for each in listed]


@pytest.fixture
def weights(release, stage):
    stage("collect", "signals.csv", "--date=2026-05-04", "--credit=Our helpdesk", "--out=s.json")
    stage("cluster", "s.json", TASKS, "--out=p.json")
    stage("weight", "p.json", "--out=w.json")
    return "w.json"


def test_a_release_locks_the_instances_that_separate_the_pilots_in_their_order(release):
    assert instances(release["instances"]) == [
        ("access/choir", 0),
        ("access/club", 0),
        ("people/band", 0),
    ]
    assert (release["date"], release["credit"]) == ("2026-05-04", "Our helpdesk")
    assert (release["weights"], release["uncovered"]) == ({"access": 0.75, "people": 0.25}, 0.6)
    assert (release["world"]["name"], release["world"]["seed"]) == ("midsize", 0)


def test_a_release_keeps_the_signals_names_and_counts_and_no_description(release):
    kept = {signal["name"]: signal["count"] for signal in release["signals"]}
    assert kept == {"weather": 60, "reset password": 30, "payroll question": 10}
    assert "Forecast" in Path("signals.csv").read_text()
    assert "Forecast" not in Path("r.json").read_text()


def test_the_stages_one_by_one_give_the_bytes_that_build_does(cli, stage, weights):
    screened = stage("screen", weights, "--pilot=pilots.jsonl", TASKS, "--out=c.json")
    assert len(screened["kept"]) == 4
    assert screened["dropped"] == [
        {"task": "access/club", "seed": 1, "test": "separates", "why": "every pilot gets 1"},
        {"task": "people/band", "seed": 1, "test": "separates", "why": "every pilot gets 0"},
    ]
    stage("select", "c.json", "--size=3", "--name=spring", "--out=again.json")
    assert Path("again.json").read_bytes() == Path("r.json").read_bytes()
    larger = cli("release", "select", "c.json", "--size=4")
    assert "the very same case, which then counts as often: access/choir." in larger.err


@pytest.fixture
def flawed(release, examples, write_pilots):
    """Tasks that each fail one test of the screen, and that the pilots favour."""
    sound = Path("tasks/club.yaml").read_text()
    right, wrong = 'person_id: "{newcomer.id}"}}', 'person_id: "{namesake.id}"}}'
    Path("tasks/unsolved.yaml").write_text(sound.replace(right, wrong))
    Path("tasks/lenient.yaml").write_text(sound.replace(wrong, right))
    shutil.copytree(examples / "tasks" / "revoke_leavers", "tasks/unsteady")
    fixture = Path("tasks/unsteady/fixture.py")
    varying = 'PersonFactory.create(title=f"Buyer {os.getpid()}", status'
    fixture.write_text(
        "import os\n" + fixture.read_text().replace("PersonFactory.create(status", varying)
    )
    names = ("unsolved", "lenient", "unsteady", "absent")
    verdicts = {(f"access/{name}", 0): "PPF" for name in names}
    others = {("access/choir", 0): "PF", ("access/club", 0): "PFP", ("people/band", 0): "PPF"}
    write_pilots("pilots.jsonl", verdicts | others)


def test_screening_drops_what_is_unsound_and_says_why(stage, weights, flawed):
    screened = stage("screen", weights, "--pilot=pilots.jsonl", TASKS)
    assert instances(screened["kept"]) == [("access/club", 0), ("people/band", 0)]
    dropped = {each["task"].removeprefix("access/"): each for each in screened["dropped"]}
    assert {name: each["test"] for name, each in dropped.items()} == {
        "absent": "known",
        "choir": "piloted",
        "unsolved": "runs",
        "unsteady": "reproduces",
        "lenient": "verifies",
    }
    assert dropped["lenient"]["why"] == "the mistake namesake passes"
    assert dropped["unsteady"]["why"] == "another process differs in the planted rows"


@pytest.fixture
def build(cli, flawed, write_pilots):
    def run(verdicts, status=0):
        write_pilots("pilots.jsonl", verdicts)
        words = ("--signals=signals.csv", "--pilot=pilots.jsonl", "--size=2", "--out=new.json")
        return cli("release", "build", *words, TASKS, status=status)

    return run


def test_build_selects_again_when_its_first_choice_is_unsound(build):
    verdicts = {("access/unsolved", 0): "PPF", ("access/club", 0): "PFP", ("people/band", 0): "PPF"}
    assert "Dropped 1 at the test `runs`, such as access/unsolved" in build(verdicts).err
    chosen = json.loads(Path("new.json").read_text())["instances"]
    assert instances(chosen) == [("access/club", 0), ("people/band", 0)]


def test_a_family_that_screening_empties_stops_the_build(build):
    line = build({("access/unsolved", 0): "PPF", ("people/band", 0): "PPF"}, status=2).err
    assert "the coverage constraint: no candidate is left in access" in line
    assert "access/unsolved was dropped: the solution fails" in line
    assert not Path("new.json").exists()


def test_the_pilot_command_gives_the_grades_that_runs_of_the_pilots_do(cli, club):
    def grades(path, agent):
        lines = map(json.loads, Path(path).read_text().splitlines())
        return [(x["seed"], x["passed"], x["score"]) for x in lines if x["agent"] == agent]

    cli("release", "pilot", club, "--seeds=0-9", "--workers=1", "--out=pilots.jsonl")
    cli("run", club, "--seeds=0-9", "--agent=pilot-1", "--out=run")
    ran = grades("run/results.jsonl", "pilot-1")
    assert ran == grades("pilots.jsonl", "pilot-1")
    passes = sum(passed for _, passed, _ in ran)
    assert 0 < passes < sum(passed for _, passed, _ in grades("pilots.jsonl", "pilot-5"))
