"""The server itself, stopped by SIGKILL."""

import subprocess
import sys
from pathlib import Path

import pytest
import requests

KILLS = Path(__file__).parents[2] / "benchmarks" / "kills.py"


def kill(process):
    process.kill()
    process.wait()


def get_task(process, token):
    with requests.Session() as session:
        session.trust_env, session.headers["Authorization"] = False, f"Bearer {token}"
        assert session.get(process.printed["Agent's port"] + "/task/v1/", timeout=60).ok


def test_generated_tokens_and_the_first_episode_outlive_the_server(serve):
    first = serve("--task=support/emails_to_tickets")
    get_task(first, first.printed["Episode token"])
    kill(first)
    second = serve("--task=support/emails_to_tickets")
    assert second.printed["Episode"] == "ep-1 (support/emails_to_tickets), resumed at call 2"
    for label in ("Admin token", "Episode token"):
        assert second.printed[label] == first.printed[label]
    get_task(second, first.printed["Episode token"])


def test_other_options_open_a_new_episode_which_takes_the_token(serve):
    kill(serve(MOCKCORP_EPISODE_TOKEN="mine"))
    second = serve("--seed=1", MOCKCORP_EPISODE_TOKEN="mine")
    assert second.printed["Episode"] == "ep-2 (sandbox)"
    get_task(second, "mine")
    kill(second)
    third = serve(MOCKCORP_EPISODE_TOKEN="mine")
    assert third.printed["Episode"] == "ep-1 (sandbox), resumed at call 1"
    get_task(third, "mine")


def test_a_damaged_folder_gets_one_line(serve, tmp_path):
    (tmp_path / "state").mkdir()
    (tmp_path / "state" / "state.json").write_text("{")
    process = serve()
    assert process.wait() == 2
    (line,) = process.stderr.readlines()
    assert "state.json" in line


@pytest.mark.slow
def test_no_answered_write_is_lost_to_a_kill_under_load(company):
    report = subprocess.run([sys.executable, KILLS, "5"], capture_output=True, text=True)
    assert report.returncode == 0 and "5 kills" in report.stdout, report.stderr
