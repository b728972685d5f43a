import csv
import io
import json
import os
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

HOSTILE = "\x1b]0;title\x07\x9b2J\u202e\r[bold]"


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def controls_in(text):
    return {c for c in text if unicodedata.category(c) in ("Cc", "Cf", "Cs")} - {"\n"}


def test_the_table_ranks_agents_with_their_figures(cli, results_file, trials):
    rows = [row for n in range(10) for row in trials(f"t{n}", "PF"[n % 2], "half", cost_usd=1)]
    rows += [row for n in range(10) for row in trials(f"t{n}", "P", "whole", cost_usd=0.01)]
    assert cli("report", results_file(rows)).out.splitlines()[:4] == [
        "Leaderboard",
        "Agent  Passed    Rate      95% CI  Completion  Per solve",
        "whole   10/10  100.0%  72.2–100.0       1.000    $0.0100",
        "half     5/10   50.0%   23.7–76.3       0.500      $2.00",
    ]


def test_the_json_has_the_documented_keys(reported, results_file, trials):
    document = reported(results_file(trials("t", "P")))
    assert list(document) == ["format", "agents", "notes", "cohort", "baseline", "gate"]
    page = (Path(__file__).parents[2] / "docs" / "reports.md").read_text(encoding="utf-8")
    assert [key for key in document["agents"]["a"] if f"`{key}`" not in page] == []


def test_a_rows_own_reporter_and_release_outrank_the_options(reported, results_file, trials):
    path = results_file(trials("t", "P") + trials("t", "P", "b", reported_by="Lab", release="r1"))
    agents = reported(path, "--reported-by", "Us", "--release", "r2")["agents"]
    assert [(agent["reported_by"], agent["releases"]) for agent in agents.values()] == [
        (["Us"], ["r2"]),
        (["Lab"], ["r1"]),
    ]


def test_the_csv_has_a_row_per_agent_and_a_blank_for_each_null(cli, results_file, trials):
    path = results_file(trials("hr/t", "PPPF") + trials("crm/t", "F", "b"))
    out, err = cli("report", path, "--csv")
    columns = ("agent", "pass_hat_k.2", "families.hr.pass_rate", "families.crm.trials", "safety")
    assert [[row[name] for name in columns] for row in rows_of(out)] == [
        ["a", "0.5", "0.75", "", ""],
        ["b", "", "", "1", ""],
    ]
    assert "different task sets" in err


@pytest.mark.parametrize("formula", ["=1+1", "+1+1", "-1+1", "@SUM(A1)"])
def test_no_text_in_the_csv_runs_as_a_formula(cli, results_file, formula):
    texts = dict.fromkeys(("agent", "task", "reported_by", "release"), formula)
    [row] = rows_of(cli("report", results_file([texts | {"score": -2}]), "--csv").out)
    assert [row[name] for name in ("agent", "reported_by", "releases")] == [f"'{formula}"] * 3
    assert row["score"] == "-2.0"


def test_the_csv_is_utf_8_in_any_locale(results_file, trials):
    command = [sys.executable, "-m", "mockcorp", "report", results_file(trials("t", "P", "通义"))]
    out = subprocess.check_output(
        [*command, "--csv"], env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert rows_of(out.decode())[0]["agent"] == "通义"


@pytest.mark.parametrize("form", [[], ["--csv"], ["--json"]])
def test_nothing_in_a_file_can_steer_the_terminal(cli, results_file, trials, form):
    texts = dict.fromkeys(("family", "faults", "reported_by", "release", HOSTILE), HOSTILE)
    now = trials(HOSTILE, "PF", HOSTILE, **texts) + trials("t", "P", "b")
    then = results_file(trials(HOSTILE, "P", HOSTILE, **texts), f"then{HOSTILE}.jsonl")
    words = "--baseline", then, "--gate", "--save-weights", f"{HOSTILE}.json"
    out, err = cli("report", results_file(now), *words, *form, status=1)
    assert controls_in(out + err) == set()
    assert "]0;title" in out and "[bold]" in out


def test_nor_can_it_through_a_refusal(refusal, results_file, trials):
    message = refusal(results_file(trials("t", "P", confidence=HOSTILE), f"{HOSTILE}.jsonl"))
    assert controls_in(message) == set() and "is not a number" in message


def test_half_a_character_does_not_keep_the_document_from_being_saved(document_of, trials):
    document = document_of(trials("t", "P", "a\ud83d", faults_met={"x\ud83d": 1}))
    saved = json.loads(json.dumps(document, ensure_ascii=False).encode())
    assert list(saved["agents"]["a\ufffd"]["fault_kinds"]) == ["x\ufffd"]


@pytest.mark.parametrize("option", ["--html", "--save-weights"])
@pytest.mark.parametrize("target", ["now", "then", "prices", "weights", "link", "hard_link"])
def test_no_input_is_written_over(refusal, results_file, trials, option, target):
    for name in ("now", "then"):
        results_file(trials("hr/t", "P"), name)
    Path("prices").write_text("tools: {crm_*: 1}")
    Path("weights").write_text("means: {hr: 1}")
    Path("link").symlink_to("now")
    Path("hard_link").hardlink_to("now")
    before = Path(target).read_bytes()
    words = "now", "--baseline", "then", "--tool-prices", "prices", "--weights", "weights"
    assert "would overwrite an input" in refusal(*words, option, target)
    assert Path(target).read_bytes() == before


@pytest.mark.parametrize("option", ["--html", "--save-weights"])
def test_results_that_were_taken_for_the_outputs_name_are_kept(
    refusal, results_file, trials, option
):
    first, second = results_file(trials("hr/t", "P")), results_file(trials("hr/t", "F"))
    before = first.read_bytes()
    assert "would overwrite a data file" in refusal(option, first, second)
    assert first.read_bytes() == before


def test_earlier_weights_may_be_saved_over(reported, results_file, trials):
    for verdicts in ("P", "PF"):
        reported(results_file(trials("hr/t", verdicts)), "--save-weights", "w.json")
    assert json.loads(Path("w.json").read_text())["means"] == {"hr": 0.5}


def test_a_pipe_is_not_replaced_with_a_file(refusal, results_file, trials):
    os.mkfifo("pipe")
    assert "a device or a pipe" in refusal(results_file(trials("hr/t", "P")), "--save-weights=pipe")
    assert Path("pipe").is_fifo()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--json --csv", "not both"),
        ("--threshold nan", "give a number"),
        ("--html out --save-weights ./out", "both name out"),
        ("--save-weights .", "that is a folder"),
    ],
)
def test_options_that_cannot_be_met_are_refused(refusal, results_file, trials, words, cause):
    assert cause in refusal(results_file(trials("hr/t", "P")), *words.split())
