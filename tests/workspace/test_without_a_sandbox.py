import json
from pathlib import Path

import pytest

import mockcorp
from mockcorp.errors import MockcorpError

TASK = "workspace/finish_config_change"
BROKEN = "echo 'bwrap: No permissions to create a new namespace' >&2; exit 1"


@pytest.mark.parametrize(
    ("script", "reason"), [(None, "not installed"), (BROKEN, "No permissions")]
)
def test_a_task_is_refused_with_the_reason_and_the_remedy(box, replace_bubblewrap, script, reason):
    replace_bubblewrap(script)
    for options in ({"task": TASK}, {"services": ["workspace"]}):
        with pytest.raises(MockcorpError, match=f"{reason}.*apt-get install bubblewrap"):
            mockcorp.episode(**options)


def test_a_sandbox_that_breaks_midway_runs_nothing(box, replace_bubblewrap, tmp_path):
    replace_bubblewrap(BROKEN)
    error = box.refused(503, "workspace_run_command", command=f": > {tmp_path}/bare")
    assert error["code"] == "sandbox_failed" and not (tmp_path / "bare").exists()


def test_a_run_counts_the_skipped_and_its_report_names_them(cli, club, replace_bubblewrap):
    replace_bubblewrap()
    output = cli("run", TASK, club, "--agent=reference", "--out=out")
    assert "Skipped for want of a sandbox: 1 of 2 tasks" in output.out
    assert json.loads(Path("out/run.json").read_text())["skipped"] == {TASK: "a sandbox"}
    assert len(Path("out/results.jsonl").read_text().splitlines()) == 1
    assert f"Skipped tasks, in no figure here: 1 ({TASK})" in cli("report", "out", "--json").out


def test_with_nothing_left_to_run_it_is_an_error(cli, replace_bubblewrap):
    replace_bubblewrap()
    for command in (["run", "--agent=reference"], ["verify"]):
        assert "skipped: workspace tasks need a" in cli(*command, "workspace", status=2).err
    assert "workspace_run_command" in cli("tools", TASK).out


def test_a_stored_run_is_graded_again_without_one_but_not_replayed(box, cli, replace_bubblewrap):
    cli("run", TASK, "--agent=reference", "--faults=flaky", "--out=out")
    cli("replay", "out")
    replace_bubblewrap()
    (graded,) = json.loads(cli("grade", "out", "--json").out)
    assert graded["passed"] and graded["differences"] == []
    assert "need a sandbox" in cli("replay", "out", status=1).out
