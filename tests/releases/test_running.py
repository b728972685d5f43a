"""`mockcorp run --release`, and what reports make of its results."""

import json
import re
from pathlib import Path

import pytest

from mockcorp.releases.hashing import file_hashes
from mockcorp.releases.suite import Case
from mockcorp.taskkit.task import load_task
from mockcorp.workspace import shell

RUN = ("run", "--agent=reference", "--tasks-dir=tasks")


def lines_of(folder):
    return [json.loads(line) for line in Path(folder, "results.jsonl").read_text().splitlines()]


def lock(release, source, seeds, path="r.json"):
    """Write the release with this task on these seeds, in place of any that it had."""
    task = load_task(source)
    others = [each for each in release["instances"] if each["task"] != task.id]
    own = [
        {"task": task.id, "seed": seed, "hashes": Case(source, seed, "midsize", 0).hashes()}
        for seed in seeds
    ]
    tasks = release["tasks"] | {task.id: {"family": task.spec.family, "files": file_hashes(task)}}
    Path(path).write_text(json.dumps(release | {"tasks": tasks, "instances": others + own}))


def test_a_run_plays_the_locked_instances_and_stamps_them(cli, release):
    lock(release, "tasks/band.yaml", [4, 7])
    shown = cli(*RUN, "--release=r.json", "--out=run").out
    [stamp] = re.findall(r"^Release: (spring@[0-9a-f]{8})$", shown, re.MULTILINE)
    assert [(x["task"], x["seed"], x["passed"], x["release"]) for x in lines_of("run")] == [
        ("access/choir", 0, True, stamp),
        ("access/club", 0, True, stamp),
        ("people/band", 4, True, stamp),
        ("people/band", 7, True, stamp),
    ]
    report = json.loads(cli("report", "run", "--json").out)
    assert report["agents"]["reference"]["releases"] == [stamp] and not report["notes"]
    cli("replay", "run")


def test_an_unfinished_run_is_reported_as_such_and_resumes(cli, release):
    cli(*RUN, "--release=r.json")
    *kept, lost = whole = lines_of("runs/001")
    Path("runs/001", lost["evidence"]).unlink()
    Path("runs/001/results.jsonl").write_text("".join(json.dumps(x) + "\n" for x in kept))
    assert "unfinished, with 2 of 3 trials" in cli("report", "runs", "--json").out
    assert "Resuming runs/001: 2 of 3 trials" in cli(*RUN, "--release=r.json").err
    assert [x["digest"] for x in lines_of("runs/001")] == [x["digest"] for x in whole]


def test_a_folder_holds_one_releases_run(cli, refusal, release):
    cli(*RUN, "--release=r.json", "--out=run")
    lock(release, "tasks/band.yaml", [1], "other.json")
    for words in (["--release=other.json"], []):
        assert 'a different run: it has release "spring@' in refusal(*RUN, *words, "--out=run")


def test_a_part_of_a_release_is_reported_as_a_part(cli, release):
    cli(*RUN, "--release=r.json", "--family=people", "--out=run")
    assert [line["task"] for line in lines_of("run")] == ["people/band"]
    assert "covers only 1 of the 3 instances" in cli("report", "run", "--json").out


def test_without_a_sandbox_workspace_instances_are_skipped_and_counted(cli, release, monkeypatch):
    monkeypatch.setattr(shell, "_unavailable", lambda: "there is no sandbox")
    lock(release, task := "workspace/finish_config_change", [2, 5])
    words = ("tasks/club.yaml", "tasks/choir.yaml", "tasks/band.yaml", task, "--release=r.json")
    shown = cli("run", *words, "--agent=reference", "--out=run").out
    assert "Skipped for want of a sandbox: 2 of the release's 5 instances" in shown
    assert len(lines_of("run")) == 3
    report = cli("report", "run", "--json").out
    assert "covers only 3 of the 5 instances" in report and task in report


@pytest.mark.parametrize(
    ("agent", "warning"),
    [("reference", "The trials mix releases"), ("null", "The leaderboard mixes releases")],
)
def test_a_report_says_when_it_mixes_releases_even_of_one_name(cli, release, agent, warning):
    lock(release, "tasks/band.yaml", [1], "other.json")
    cli(*RUN, "--release=r.json", "--out=runs/a")
    cli(*RUN, f"--agent={agent}", "--release=other.json", "--out=runs/b")
    assert warning in cli("report", "runs", "--html=page.html").out
    assert warning in Path("page.html").read_text(encoding="utf-8")
    # The stamp is in each line, so it outlives the run's folder.
    Path("all.jsonl").write_text("".join(p.read_text() for p in Path("runs").glob("*/*.jsonl")))
    assert warning in cli("report", "all.jsonl", "--json").out


def test_a_report_says_when_one_release_was_run_on_other_code(cli, release):
    for name in "ab":
        cli(*RUN, "--release=r.json", f"--out=runs/{name}")
    assert "versions of mockcorp" not in cli("report", "runs", "--json").out
    settings = Path("runs/b/run.json")
    settings.write_text(json.dumps(json.loads(settings.read_text()) | {"code_hash": "0" * 16}))
    assert "was run on 2 versions of mockcorp's code" in cli("report", "runs", "--json").out
