import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

TASK = "lifecycle/extend_contractor"
"""It has to be declined on some of its seeds."""


@pytest.fixture(scope="module")
def stored(tmp_path_factory, company):
    folder = tmp_path_factory.mktemp("runs")
    for agent in ("reference", "null"):
        words = ["run", TASK, "--agent", agent, "--seeds", "0-3", "--faults", "none,flaky"]
        command = [sys.executable, "-m", "mockcorp", *words, "--out", folder / agent]
        subprocess.run(command, check=True, capture_output=True)
    return folder


@pytest.fixture
def runs(stored, cli):
    """A copy to spoil, without the worlds, which a report has no need of."""
    return shutil.copytree(stored, Path("runs"), ignore=shutil.ignore_patterns("worlds"))


def lines_of(run):
    return [json.loads(line) for line in (run / "results.jsonl").read_text().splitlines()]


def rewrite_settings(run, **changes):
    path = run / "run.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_a_folder_of_runs_is_a_leaderboard(reported, runs):
    document = reported(runs)
    assert list(document["agents"]) == ["reference", "null"]
    best, idle = document["agents"].values()
    assert (best["trials"], best["passed"], best["robustness"], best["declined"]) == (8, 8, 1, 1)
    assert (idle["trials"], idle["passed"], idle["declined"]) == (8, 0, 0)
    assert best["sources"] == [{"path": "runs/reference", "kind": "run"}]
    assert best["releases"][0].startswith("mockcorp ")
    assert [note.split()[0] for note in document["notes"]] == ["relative_score"]


def test_a_run_counts_once_by_however_many_paths_it_is_reached(reported, runs):
    (runs / "loop").symlink_to(runs.resolve())
    document = reported(runs / "null" / "results.jsonl", runs, runs / "null")
    assert [agent["trials"] for agent in document["agents"].values()] == [8, 8]


def test_a_runs_calls_are_priced_as_its_audit_logs_have_them(reported, runs):
    logs = (json.loads(p.read_text())["end"]["audit"] for p in runs.glob("reference/**/seed-*"))
    calls = sum(entry["tool"].startswith("hr_") for log in logs for entry in log)
    Path("prices.yaml").write_text("tools: {hr_*: 2}")
    figures = reported(runs / "reference", "--tool-prices", "prices.yaml")["agents"]["reference"]
    assert figures["cost_per_solve"] == 2 * calls / 8 > 0


def test_what_older_results_lack_is_found_in_their_evidence(reported, results_file, runs):
    run, newer = runs / "reference", ("infeasible", "tool_calls", "faults_met")
    whole = reported(run, "--call-price", 1)
    assert whole["agents"]["reference"]["fault_kinds"]
    older = [{k: v for k, v in line.items() if k not in newer} for line in lines_of(run)]
    results_file(older, run / "results.jsonl")
    assert reported(run, "--call-price", 1) == whole
    shutil.rmtree(run / "trials")
    document = reported(run)
    assert document["agents"]["reference"]["declined"] is None
    assert "The evidence of 8 trials cannot be read" in document["notes"][0]


def test_a_run_that_was_killed_is_reported_as_far_as_it_got(reported, refusal, runs):
    results = runs / "reference" / "results.jsonl"
    results.write_bytes(results.read_bytes()[:-40])
    document = reported(results.parent)
    assert document["agents"]["reference"]["trials"] == 7
    assert "cut off" in document["notes"][0] and "with 7 of 8 trials" in document["notes"][1]
    results.write_bytes(b"")
    assert refusal(results.parent) == "runs/reference: no trial has finished"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_whole_last_line_is_kept_though_nothing_ends_it(reported, runs, ending):
    results = runs / "null" / "results.jsonl"
    results.write_bytes(ending.encode().join(results.read_bytes().splitlines()))
    document = reported(results.parent)
    assert (document["agents"]["null"]["trials"], document["notes"]) == (8, [])


def test_a_run_in_a_newer_format_is_refused(refusal, runs):
    rewrite_settings(runs / "null", format=99)
    assert refusal(runs).startswith("runs/null/run.json: it has format 99")


def test_unlike_runs_of_one_agent_are_pooled_with_a_note(reported, runs):
    rewrite_settings(shutil.copytree(runs / "null", runs / "later"), max_turns=3)
    figures = reported(runs)["agents"]["null"]
    assert figures["trials"] == 16
    assert "Runs that differ in max_turns are pooled under one name." in figures["notes"]


@pytest.mark.parametrize("option", ["--html", "--save-weights"])
@pytest.mark.parametrize(
    "part", ["results.jsonl", "run.json", f"trials/{TASK}/seed-0-trial-0-none.json"]
)
def test_no_part_of_a_run_is_written_over(refusal, runs, option, part):
    before = (path := runs / "null" / part).read_bytes()
    assert "would overwrite an input" in refusal(runs, option, path)
    assert path.read_bytes() == before
