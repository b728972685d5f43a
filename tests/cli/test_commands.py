import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from mockcorp import Snapshot
from mockcorp.grading.grade import grade
from mockcorp.grading.rubric import Rubric
from mockcorp.state.world import World

TASK = "support/emails_to_tickets"
AGENT = """
def crash(handle):
    handle.call("task_get")
    raise RuntimeError("[bold]boom")
"""


def results(folder):
    return [json.loads(line) for line in (folder / "results.jsonl").read_text().splitlines()]


def test_tasks_lists_every_folder_under_its_family(cli):
    listed = json.loads(cli("tasks", "--json").out)
    folders = [file.parent for file in Path(__file__).parents[2].glob("tasks/*/*/task.yaml")]
    assert [(task["family"], task["id"]) for task in listed] == sorted(
        (folder.parent.name, f"{folder.parent.name}/{folder.name}") for folder in folders
    )
    assert all({"id", "services", "traits", "split"} <= task.keys() for task in listed)
    assert TASK in cli("tasks").out


@pytest.mark.parametrize(
    ("form", "schema"),
    [("mcp", "inputSchema"), ("anthropic", "input_schema"), ("openai", "parameters")],
)
def test_tools_come_in_each_format(cli, form, schema):
    tools = [
        tool.get("function", tool) for tool in json.loads(cli("tools", TASK, "--format", form).out)
    ]
    assert not any(tool["name"].startswith("hr_") for tool in tools)
    assert tools[-1]["name"] == "task_finish"
    assert "already_logged" in tools[-1][schema]["properties"]["answer"]["properties"]


@pytest.mark.parametrize(
    ("agent", "passed"), [("reference", True), ("null", False), ("careless", False)]
)
def test_a_run_writes_a_line_per_trial(cli, tmp_path, agent, passed):
    cli("run", TASK, "--agent", agent, "--seeds", "0-1", "--trials", "2")
    lines = results(tmp_path / "runs/001")
    assert [(line["seed"], line["trial"]) for line in lines] == [(0, 0), (0, 1), (1, 0), (1, 1)]
    assert {line["passed"] for line in lines} == {passed}
    assert lines[0].keys() >= {
        *("agent", "task", "family", "faults", "traits", "score", "completion", "safety"),
        *("robustness", "outcome", "confidence", "cost_usd", "calls", "error", "format"),
    }


def test_workers_give_the_same_run_and_its_folder_stands_alone(cli, tmp_path):
    options = ["support", "--agent", "careless", "--faults", "flaky", "--seeds", "0,3"]
    cli("run", *options, "--out", "one")
    cli("run", *options, "--out", "two", "--workers", "2")
    assert results(tmp_path / "one") == results(tmp_path / "two")

    (stored,) = (tmp_path / "one/worlds").iterdir()
    world = World.from_files(lambda name: (stored / name).read_bytes())
    for line in results(tmp_path / "one"):
        evidence = json.loads((tmp_path / "one" / line["evidence"]).read_text())
        end = Snapshot.from_dict(evidence["end"], world)
        assert end.digest() == line["digest"]
        again = grade(Rubric.model_validate(evidence["rubric"]), end.audit, end.events)
        assert again.to_dict() == evidence["grade"]


def test_an_agent_that_raises_fails_its_own_trials(cli, tmp_path):
    (tmp_path / "my_agent.py").write_text(AGENT)
    assert "[bold]boom" in cli("run", TASK, "--agent", "my_agent:crash", "--seeds", "0-1").out
    lines = results(tmp_path / "runs/001")
    assert [(r["passed"], r["calls"], r["error"]) for r in lines] == [
        (False, 1, "RuntimeError: [bold]boom")
    ] * 2


def test_verify_exits_1_for_a_wrong_grader(cli, tmp_path):
    task = {
        "services": ["directory"],
        "prompts": ["Start a chess club."],
        "expect": [{"added": "directory.groups", "fields": {"name": "Chess"}}],
    }
    for name, status in (("Chess", 0), ("Go", 1)):
        solution = [{"tool": "directory_create_group", "args": {"name": name}}]
        (tmp_path / "club.json").write_text(json.dumps(task | {"solution": solution}))
        (proof,) = json.loads(
            cli("verify", "club.json", "--seeds", "0", "--json", status=status).out
        )
        assert proof["holds"] is (status == 0)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("run nothing/* --agent null", "no task matches"),
        ("run --agent gpt", "module:function"),
        ("run --agent missing:f", "no module named 'missing'"),
        ("run --agent gemini:pro", "openai:MODEL"),
        ("run --agent mine.py:solve", "as in mine:solve\n"),
        ("run --agent ./mine.py:solve", "as in mine:solve\n"),
        ("run --agent bots/mine.py:solve", "as in mine:solve, with its folder in PYTHONPATH"),
        ("run --agent null --timeout -1", "mockcorp: --timeout: Input should be greater than 0"),
        ("run --agent null --tool-mode serch", "mockcorp: --tool-mode: Input should be"),
        ("tasks leave", "tasks --family"),
        ("run --agent null --seeds 5-1", "--seeds"),
        ("run --agent null --faults flakey", "flaky"),
        ("run --agent null --world huge", "midsize"),
        (f"run {TASK} --agent null --out .", "not an empty folder"),
        (f"run {TASK} --agent null --out kept/run", "kept"),
        ("run", "--agent"),
        ("run --agent null --trials 0", "--trials"),
        ("verify --seeds x", "--seeds"),
        ("run leaev --agent null", "the family leave has leave/approve_backlog"),
        ("tasks show leave", "the family leave has leave/approve_backlog"),
        ("tools nothing", "no task named"),
        ("tools --format xml", "--format"),
        ("serve --services cmr", "crm"),
        ("serve --port 9 --control-port 9", "must differ"),
        (f"serve --port 0 --control-port 0 --services crm --task {TASK}", "also needs"),
        ("frobnicate", "frobnicate"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(cli, tmp_path, words, cause):
    (tmp_path / "kept").write_text("mine")
    output = cli(*words.split(), status=2)
    assert (output.out, output.err.count("\n")) == ("", 1)
    assert cause in output.err
    assert [path.name for path in tmp_path.iterdir()] == ["kept"]


def test_a_port_in_use_is_a_clear_error(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert "in use" in cli("serve", "--port", port, "--control-port", "0", status=2).err


def test_a_port_in_use_leaves_no_run_to_be_played(cli, club, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "in use" in cli("play", club, "--player", "Ana", "--port", port, status=2).err
    assert not list(tmp_path.iterdir())


def test_what_an_agent_cannot_import_is_not_taken_for_a_wrong_name(cli, tmp_path):
    (tmp_path / "mine.py").write_text("import mine_too")
    said = cli("run", "--agent", "mine:solve", status=2).err
    assert said.endswith("ModuleNotFoundError: No module named 'mine_too'\n")


def test_a_crash_leads_to_its_evidence_and_a_folder_of_runs_to_a_run(cli, club, tmp_path):
    (tmp_path / "mine.py").write_text("def crash(handle): raise RuntimeError('no ' * 99)")
    shown = cli("run", club, "--agent", "mine:crash").out
    assert shown.splitlines()[1].endswith("…")
    evidence = "runs/001/trials/access/add_to_group/seed-0-trial-0.json"
    assert f"traceback: {evidence}\n" in shown
    assert "mine.py" in json.loads((tmp_path / evidence).read_text())["traceback"]
    for command in ("grade", "replay"):
        assert "such as runs/001" in cli(command, "runs", status=2).err


def test_serve_prints_what_a_client_needs_and_keeps_given_tokens_out_of_the_log(company):
    command = [sys.executable, "-m", "mockcorp", "serve", "--port=0", "--control-port=0"]
    tokens = {"MOCKCORP_EPISODE_TOKEN": "my-episode", "MOCKCORP_ADMIN_TOKEN": ""}
    with subprocess.Popen(
        command, env=os.environ | tokens, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url, control, admin, episode, note = (
                server.stdout.readline()[15:].strip() for _ in range(5)
            )
            assert url.startswith("http://127.0.0.1:") and control.startswith("http://127.0.0.1:")
            assert note == "from MOCKCORP_EPISODE_TOKEN"
            assert requests.get(
                f"{url}/crm/v1/accounts", headers={"Authorization": "Bearer my-episode"}
            ).ok
            audit = f"{control}/episodes/{episode.split()[0]}/audit"
            log = requests.get(audit, headers={"Authorization": f"Bearer {admin}"}).json()
            assert [entry["tool"] for entry in log] == ["crm_list_accounts"]
        finally:
            server.send_signal(signal.SIGINT)
