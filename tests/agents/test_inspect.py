"""The Inspect task, with Inspect's mock model."""

import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import mockcorp

# Given no usage, the mock model would download a tokenizer to count with.
MODEL = """
import json
from inspect_ai.model import ModelOutput, ModelUsage, get_model

SCRIPTS = json.load(open("scripts.json"))

def think(messages, tools, choice, config):
    prompt = next(message.text for message in messages if message.role == "user")
    made = sum(message.role == "tool" for message in messages)
    if todo := SCRIPTS.get(prompt, [])[made:]:
        output = ModelOutput.for_tool_call("mockllm", *todo[0])
        if todo[0][1].get("name") == "Cut of":
            output.choices[0].stop_reason = "max_tokens"
    else:
        output = ModelOutput.from_content("mockllm", "That is all.")
    output.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
    return output

model = get_model("mockllm/model", custom_outputs=think)
"""


@pytest.fixture
def evaluate(tmp_path, company):
    """Runs `inspect eval` on a task whose model follows the scripts. Returns its log."""

    def evaluate(made, scripts, *words):
        (tmp_path / "scripts.json").write_text(json.dumps(scripts))
        (tmp_path / "mocked.py").write_text(
            MODEL
            + textwrap.dedent(f"""
                from inspect_ai import task, task_with
                from inspect_ai.solver import system_message
                from inspect_ai.util import registry_create

                @task
                def mocked():
                    return task_with({made}, model=model)
            """)
        )
        command = [Path(sys.executable).with_name("inspect"), "eval", "mocked.py", *words]
        own = {name: str(tmp_path / "home") for name in ("XDG_DATA_HOME", "XDG_RUNTIME_DIR")}
        done = subprocess.run(
            [*command, "--display", "none", "--log-format", "json"],
            cwd=tmp_path,
            env=os.environ | own,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr[-3000:]
        log = json.loads(next((tmp_path / "logs").glob("*_mocked_*.json")).read_text())
        assert log["status"] == "success", log["error"]["traceback"]
        return log

    return evaluate


def scores(log):
    return {sample["id"]: next(iter(sample["scores"].values())) for sample in log["samples"]}


def test_samples_run_at_once_and_are_scored_by_their_own_diff(evaluate, solution_of):
    tasks = ["support/emails_to_tickets", "assistant/keep_a_preference"]
    scripts = {
        p: calls
        for t in tasks
        for p, calls in solution_of(t, standard=True, faults="flaky").items()
    }
    made = (
        f"registry_create('task', 'mockcorp/company', tasks={tasks}, seeds='0-1', faults='flaky')"
    )
    log = evaluate(made, scripts)
    assert {name: score["value"]["passed"] for name, score in scores(log).items()} == {
        f"{task}/{seed}": int(seed == 0) for task in tasks for seed in (0, 1)
    }
    means = {each["name"]: each["metrics"]["mean"]["value"] for each in log["results"]["scores"]}
    assert means == {"passed": 0.5, "score": 0.5, "completion": 0.5, "safety": 1}
    for task in tasks:
        with mockcorp.episode(task, faults="flaky") as episode:
            mockcorp.play(episode, "reference")
            assert scores(log)[f"{task}/0"]["metadata"]["digest"] == episode.digest()


def test_the_example_runs_inspect_s_own_agent(evaluate, solution_of, examples):
    task = "assistant/keep_a_preference"
    made = f"__import__('runpy').run_path('{examples}/inspect_react.py')['react_at_work']('{task}')"
    log = evaluate(made, solution_of(task, standard=True))
    assert scores(log)[f"{task}/0"]["value"]["passed"] == 1


def test_files_arrive_as_such_and_long_results_whole(evaluate, downloads, tmp_path):
    spec = {"services": ["drive"], "prompts": ["Look."], "expect": [{"declined": []}]}
    (file := tmp_path / "look.json").write_text(json.dumps(spec))
    calls = [("drive_download_file", args) for args in downloads.values()]
    scripts = {mockcorp.episode(file).prompt: [*calls, ("drive_list_files", {"limit": 100})]}
    log = evaluate("registry_create('task', 'mockcorp/company', tasks='look.json')", scripts)
    *files, listed = (m["content"] for m in log["samples"][0]["messages"] if m["role"] == "tool")
    assert [content[1]["type"] for content in files] == ["image", "document"]
    assert len(json.loads(listed)["items"]) == 100 and len(listed) > 16 * 1024


def test_a_system_message_lasts_and_a_call_that_was_cut_off_is_not_made(evaluate, solution_of):
    task = "assistant/keep_a_preference"
    scripts = solution_of(task, standard=True)
    next(iter(scripts.values())).insert(0, ("directory_create_group", {"name": "Cut of"}))
    company = f"registry_create('task', 'mockcorp/company', tasks='{task}')"
    solver = "[system_message('Be brief.'), registry_create('solver', 'mockcorp/work')]"
    log = evaluate(f"task_with({company}, solver={solver})", scripts)
    (score,) = scores(log).values()
    assert score["value"]["passed"] and "Cut of" not in json.dumps(score["metadata"]["audit"])
    assert [message["role"] for message in log["samples"][0]["messages"][:2]] == ["system", "user"]


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"tool_mode": "few"}, "choose from all, search"),
        ({"max_turns": "many"}, "max_turns must be a whole number"),
        ({"max_turns": 0}, "max_turns must be a whole number"),
        ({"tasks": 5}, "tasks are ids"),
    ],
)
def test_a_wrong_setting_is_refused_before_any_sample_runs(settings, problem):
    from mockcorp.interop.inspect_task import company

    with pytest.raises(mockcorp.MockcorpError, match=problem):
        company(**settings)
