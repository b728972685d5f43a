"""Agents that are functions and programs."""

import json
import shlex
import sys
from pathlib import Path

import psutil
import pytest

import mockcorp
from mockcorp.agents.process import last_words

PYTHON = shlex.quote(sys.executable)
IN_PARTS = {
    "services": ["directory"],
    "prompts": ["First."],
    "parts": [{"prompts": ["Second."], "conversation": "continued"}, {"prompts": ["Third."]}],
    "expect": [{"added": "directory.groups", "fields": {"name": "Go"}}],
}
AGENTS = """
import asyncio, datetime, decimal, gc, os, subprocess, sys, threading, time
from pathlib import Path

SEEN = []

def hang(task):
    task.call("task_get")
    Path("child").write_text(str(subprocess.Popen(["sleep", "600"]).pid))
    print("about to hang")
    while True:
        pass

def vanish(task):
    task.call("task_get")
    if not os.fork():
        time.sleep(600)
    os._exit(7)

def segfault(task):
    task.call("task_get")
    os.kill(os.getpid(), 11)

def leave(task):
    task.call("task_get")
    sys.exit(4)

def odd_calls(task):
    for args in [
        {"since": datetime.date(2026, 1, 2), "limit": decimal.Decimal(2), "q": ("a",)},
        {"limit": float("nan")}, {"q": object()}, {"q": "\\ud800"}, {"limit": 2**70},
        ["a"], "a", None,
    ]:
        task.call("directory_list_groups", args)
    task.call(None)

async def at_once(task):
    calls = (asyncio.to_thread(task.call, "task_wait", {"seconds": n}) for n in range(20))
    assert all(reply.ok for reply in await asyncio.gather(*calls))
    print("stdin is", repr(sys.stdin.read()))

def look_around(task):
    task.report(trace={
        "variables": [name for name in os.environ if name.startswith("MOCKCORP")],
        "episodes": [1 for thing in gc.get_objects() if type(thing).__name__ == "Episode"],
    })

def remember(task):
    SEEN.append(1)
    task.memory["turns"] = task.memory.get("turns", 0) + 1
    task.call("task_finish", {"outcome": "done"})
    task.report(trace=[len(SEEN), task.memory["turns"]])
    if len(SEEN) == 2:
        task.report(trace=task.call("task_get").status)

def look_back(task):
    task.report(trace=task.call("task_finish", {"outcome": "done"}).status)
    task.call("task_get")

async def end_oddly(task):
    asyncio.get_running_loop().add_signal_handler(10, print)
    task.report(cost_usd=0.5, trace={(1, 2): "a key that JSON lacks"})
    sys.exit(0)

def generate(task):
    yield

def spend(task):
    task.report(model="m", input_tokens=1000, output_tokens=100)
    task.report(input_tokens=10, output_tokens=1, cached_tokens=5, cost_usd=0.5)
    raise RuntimeError("after all that")
"""


@pytest.fixture(autouse=True)
def agents(tmp_path, monkeypatch):
    (tmp_path / "agents.py").write_text(AGENTS)
    (tmp_path / "parts.json").write_text(json.dumps(IN_PARTS))
    monkeypatch.setenv("MOCKCORP_ADMIN_TOKEN", "not-for-agents")
    monkeypatch.delitem(sys.modules, "agents", raising=False)


def reported(result):
    return [step["trace"] for step in result["all"]["trace"] if "trace" in step]


def printed(result):
    return "".join(step["text"] for step in result["all"]["trace"] if step["type"] == "output")


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("agent", "faults"),
    [
        ("function_agent:solve", "flaky"),
        (f"cmd:{PYTHON} function_agent.py", "flaky"),
        ("cmd:sh shell_agent.sh", "none"),
        (f"cmd:{PYTHON} mcp_agent.py", "none"),
    ],
)
def test_each_example_agent_passes(run, cli, monkeypatch, tmp_path, examples, club, agent, faults):
    monkeypatch.chdir(examples)
    (result,) = run(club, "--agent", agent, "--faults", faults, "--seeds", 3, out=tmp_path / "o")
    assert (result["passed"], result["outcome"]) == (True, "done"), result["failure"]
    evidence = result["all"]
    assert evidence["trace"] and evidence["end"]["audit"] and evidence["diff"]
    assert all(evidence["hashes"][name] for name in ("code", "task", "world", "agent"))
    assert evidence["versions"]["mockcorp"] == mockcorp.__version__
    assert "1 of 1" in cli("replay", tmp_path / "o").out


@pytest.mark.parametrize(
    ("name", "error"),
    [("vanish", "status 7"), ("segfault", "status 139"), ("leave", "SystemExit: 4")],
)
def test_a_function_that_dies_fails_its_own_trial_and_leaves_its_log(run, club, name, error):
    for result in run(club, "--agent", f"agents:{name}", "--trials", "2"):
        assert (result["error_kind"], result["calls"], result["score"]) == ("agent", 1, 0)
        assert error in result["error"]


def test_a_function_that_hangs_is_ended_with_its_children(run, club, wait_for):
    (result,) = run(club, "--agent", "agents:hang", "--timeout", "4")
    assert (result["error"], result["limit"]) == ("the agent was still running after 4 s", "time")
    assert (result["calls"], printed(result)) == (1, "about to hang\n")
    wait_for(lambda: has_ended(int(Path("child").read_text())))


def test_a_function_in_its_own_process_makes_the_same_calls_as_here(run, club):
    (result,) = run(club, "--agent", "agents:odd_calls")
    with mockcorp.episode(club) as episode:
        mockcorp.play(episode, "agents:odd_calls")
        here = [entry.to_dict() for entry in episode.audit]
    assert (result["all"]["end"]["audit"], len(here)) == (here, 9)


def test_an_async_function_may_call_from_many_threads_and_print(run, club):
    (result,) = run(club, "--agent", "agents:at_once", "--echo")
    assert (result["error"], result["calls"]) == (None, 20)
    assert printed(result) == run.output.err == "stdin is ''\n"


def test_a_function_has_no_episode_and_no_admin_token_within_reach(run, club):
    (result,) = run(club, "--agent", "agents:look_around")
    assert reported(result) == [{"variables": [], "episodes": []}]


def test_a_function_keeps_nothing_into_a_fresh_part_or_the_next_trial(run):
    for result in run("parts.json", "--agent", "agents:remember", "--trials", "2"):
        assert (reported(result), result["outcome"]) == ([[1, 1], [2, 2], 409, [1, 1]], "done")


def test_reported_usage_is_priced_and_outlives_a_crash(run, club, tmp_path):
    (tmp_path / "prices.json").write_text('{"models": {"m": {"input": 10, "output": 100}}}')
    (priced,) = run(club, "--agent", "agents:spend", "--prices", "prices.json")
    assert (priced["cost_usd"], priced["input_tokens"], priced["cached_tokens"]) == (0.52, 1010, 5)
    assert "agents.py" in priced["all"]["traceback"]
    (unpriced,) = run(club, "--agent", "agents:spend", out="other")
    assert (unpriced["cost_usd"], unpriced["output_tokens"]) == (None, 101)


def test_a_program_gets_what_it_needs_and_no_more(run, club):
    (result,) = run(club, "--agent", "cmd:env")
    names = {line.partition("=")[0] for line in printed(result).splitlines()}
    assert {name for name in names if name.startswith("MOCKCORP_")} == {
        f"MOCKCORP_{name}" for name in ("URL", "MCP_URL", "EPISODE_TOKEN", "PROMPT", "REPORT_FILE")
    }
    assert f"MOCKCORP_PROMPT={result['all']['prompt']}\n" in printed(result)
    assert "not-for-agents" not in printed(result)


def test_a_program_is_started_anew_for_a_fresh_part_which_the_old_one_cannot_read(run, tmp_path):
    (tmp_path / "parts.py").write_text(
        "import mockcorp\n"
        "task = mockcorp.connect()\n"
        "print(next(word for word in ('First', 'Second', 'Third') if word in task.prompt))\n"
        "done = {'outcome': 'done'}\n"
        "while (task.call('task_finish', done).body['next_part'] or {}).get('prompt'):\n"
        "    print('continued')\n"
        "print(task.call('task_get').status)\n"
    )
    (result,) = run("parts.json", "--agent", f"cmd:{PYTHON} parts.py")
    assert printed(result).split() == ["First", "continued", "409", "Third", "200"]


@pytest.mark.parametrize(
    ("script", "error"),
    [
        ("echo fine; echo 'no luck' >&2; exit 3", "the agent exited with status 3: no luck"),
        ("sleep 600 & echo $! > child; wait", "the agent was still running after 2 s"),
        ("sleep 600 & echo $! > child", None),
    ],
)
def test_a_program_that_fails_or_hangs_fails_its_trial(run, club, wait_for, script, error):
    (result,) = run(club, "--agent", f"cmd:sh -c {shlex.quote(script)}", "--timeout", "2")
    assert result["error"] == error
    if "child" in script:
        wait_for(lambda: has_ended(int(Path("child").read_text())))


@pytest.mark.parametrize(
    ("content", "cost"),
    [
        (b'{"cost_usd": 0.25}\r\n\r\n{"cost_usd": 0.5}', 0.75),
        (b'\xef\xbb\xbf{\n  "cost_usd": 0.25\n}\n{"trace": "thinking"}\n', 0.25),
        ('{"cost_usd": 0.25}'.encode("utf-16"), 0.25),
        (b'{"cost_usd": 0.25}\n{"cost_usd": 0.', None),
        (b'{"cost_usd": 0.25}\n{"cost": 1}', None),
        (b'{"cost_usd": 0.25}\n{"cost_usd": null}', None),
        (b'{"cost_usd": 0.25}\n{"model": "m"}', None),
        (b'{"cost_usd": -1}', None),
        (b'{"cost_usd": NaN}', None),
        (b"", None),
    ],
)
def test_a_report_that_cannot_be_read_leaves_the_cost_unknown(run, club, tmp_path, content, cost):
    (tmp_path / "report").write_bytes(content)
    (result,) = run(club, "--agent", "cmd:sh -c 'cp report \"$MOCKCORP_REPORT_FILE\"'")
    assert (result["cost_usd"], result["error"]) == (cost, None)


@pytest.mark.parametrize(
    ("agent", "cause"),
    [
        ("cmd:", "needs a program"),
        ("cmd:no-such-program", "no-such-program"),
        ("cmd:sh -c 'open", "quotation"),
        ("agents:SEEN", "not a function"),
        ("agents:generate", "generator"),
        ("agents:missing", "missing"),
    ],
)
def test_an_agent_that_cannot_start_is_a_mistake(cli, agent, cause):
    assert cause in cli("run", "--agent", agent, status=2).err
    assert not Path("runs").exists()


def test_a_read_after_finishing_does_not_skip_the_next_part(run):
    (result,) = run("parts.json", "--agent", "agents:look_back")
    assert (reported(result), result["outcome"]) == ([200, 200, 200], "done")


def test_a_clean_exit_and_an_odd_trace_are_no_crash(run, club):
    (result,) = run(club, "--agent", "agents:end_oddly")
    assert (result["error"], result["cost_usd"]) == (None, 0.5)


def test_what_a_module_does_on_import_stays_in_its_process(run, cli):
    Path("moves.py").write_text("import os\nos.chdir('/')\ndef solve(task): pass\n")
    assert run("parts.json", "--agent", "moves:solve")[0]["error"] is None
    Path("sticks.py").write_text("while True: pass")
    words = ("run", "--agent", "sticks:solve", "--timeout", "1")
    assert "still running" in cli(*words, status=2).err


def test_a_program_s_handle_reports_too(run, club):
    script = "import mockcorp; mockcorp.connect().report(cost_usd=0.5, trace='é')"
    (result,) = run(club, "--agent", f"cmd:{PYTHON} -c {shlex.quote(script)}")
    assert (result["cost_usd"], reported(result)) == (0.5, ["é"])


def test_an_error_holds_no_port_or_token(run, club):
    script = "echo $MOCKCORP_MCP_URL $MOCKCORP_EPISODE_TOKEN port ${MOCKCORP_URL##*:}; exit 1"
    (result,) = run(club, "--agent", f"cmd:sh -c {shlex.quote(script)}")
    assert result["error"].endswith(": $MOCKCORP_URL/mcp $MOCKCORP_EPISODE_TOKEN port $PORT")


def test_a_budget_is_not_left_to_an_agent_that_crashes_without_reporting(run, club):
    assert len(run(club, "--agent", "cmd:false", "--trials", "3", "--budget", "1", status=2)) == 1


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (
            "  throw err;\n  ^\n\nError: Cannot find module 'a.js'\n    at Module._load (node:1)\n"
            "    at node:main:28:49 {\n  code: 'MODULE_NOT_FOUND'\n}\n\nNode.js v20.20.2\n",
            "Error: Cannot find module 'a.js'",
        ),
        ("TypeError: no\n    at f (a.js:1:1)\n\nNode.js v22.1.0\n", "TypeError: no"),
        ("Caused by: E: no\n\tat A.main(A.java:3)\n\t... 2 more\n", "Caused by: E: no"),
        ("panic: no\n\ngoroutine 1 [running]:\nmain.main()\n\ta.go:4\n", "panic: no"),
        ("panicked at a.rs:2:\nno\nnote: run with `RUST_BACKTRACE=1` to see\n", "no"),
        ('Traceback:\n  File "a.py", line 1\nKeyError: 1\n', "KeyError: 1"),
        ("Error:\n  no key\n", "  no key"),
        ("  at last\n", "at last"),
        ("\n", ""),
    ],
)
def test_a_crash_is_told_by_its_cause_and_not_by_the_end_of_its_stack(output, cause):
    assert last_words(output) == cause
