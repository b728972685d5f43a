import ast
import json
import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import requests
import yaml

import mockcorp
from mockcorp import MockcorpError, hosting

ROOT = Path(__file__).parents[2]


def amend(folder, position=0, **values):
    task = yaml.safe_load((folder / "task.yaml").read_text())
    task["services"][position] |= values
    (folder / "task.yaml").write_text(yaml.safe_dump(task))


def fixture_at(path):
    return lambda folder: amend(folder, env={"TODO_FIXTURES": str(path)})


def file(name, content):
    return lambda folder: (folder / name).write_bytes(content)


def link_out(name):
    def link(folder):
        (folder / "link").symlink_to(folder.parents[2] / name)
        fixture_at("tasks/T1/link" + ("" if name else "/secret.json"))(folder)

    return link


def test_serve_answers_until_it_is_stopped_and_never_runs_a_command(write_task, free_offset):
    folder = write_task(gmail=[{"message_id": "a", "date": "2026-03-25T00:00:00Z"}], web=[])
    amend(folder, name="post", command="touch ran; python mock_services/gmail/server.py")

    def start(offset):
        words = ["claw", "serve", ".", "--now=2026-03-26T20:00:00+08:00", f"--port-offset={offset}"]
        process = subprocess.Popen(
            [sys.executable, "-m", "mockcorp", *words],
            cwd=folder,
            env=os.environ | {"MOCKCORP_ADMIN_TOKEN": "sesame"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        lines = [process.stdout.readline() for _ in range(8)]
        if not lines[-1]:
            raise MockcorpError(process.communicate()[1])
        return process, offset, {line[:15].strip(): line[15:].strip() for line in lines}

    process, offset, said = free_offset(start)
    with process, requests.Session() as client:
        try:
            client.trust_env = False
            assert said["web"] == f"http://127.0.0.1:{9101 + offset}"
            assert said["Clock"] == "fixed at 2026-03-26T12:00:00+00:00"
            assert "sesame" not in str(said)
            assert (
                client.post(f"http://localhost:{9100 + offset}/gmail/messages").json()["total"] == 1
            )
            admin = {"Authorization": "Bearer sesame"}
            log = client.get(f"{said['Control port']}/episodes/ep-1/audit", headers=admin).json()
            assert [entry["tool"] for entry in log] == ["gmail_list_messages"]
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]
    assert not list(folder.parents[2].rglob("ran"))


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda f: amend(f, command="python mock_services/kb/server.py"), "no stand-in for kb"),
        (lambda f: amend(f, command="./start"), "starts no mock_services/<name>/server.py"),
        (
            lambda f: amend(f, command="python mock_services/notes/server.py"),
            "declares notes twice",
        ),
        (lambda f: amend(f, port=9101), "both todo and notes on port 9101"),
        (lambda f: amend(f, port=True), "services[0].port"),
        (lambda f: amend(f, port=70000), "services[0].port"),
        (lambda f: amend(f, env={}), "todo: env has no TODO_FIXTURES"),
        (lambda f: amend(f, env={"ERROR_RATE": "20%"}), "ERROR_RATE must be a number from 0 to 1"),
        (lambda f: amend(f, command="mock_services/web/server.py"), "web: env has none of"),
        (fixture_at("tasks/T1/none.json"), "there is no file tasks/T1/none.json"),
        (fixture_at("tasks/T1"), "there is no file tasks/T1"),
        (fixture_at("a\0b"), "is not a path"),
        (fixture_at("../secret.json"), "leads outside the root"),
        (fixture_at("../bench-other/secret.json"), "leads outside the root"),
        (lambda f: fixture_at(f.parents[2] / "secret.json")(f), "leads outside the root"),
        (link_out("secret.json"), "leads outside the root"),
        (link_out(""), "leads outside the root"),
        (file("todo.json", b"[\n{,}]"), "todo.json, line 2: not JSON"),
        (file("todo.json", b""), "todo.json, line 1: not JSON"),
        (file("todo.json", b'{"tasks": []}'), "expected a JSON array of objects"),
        (file("todo.json", b"[{}, 1]"), "item 2 is not an object"),
        (file("todo.json", b'[{"hours": NaN}]'), "NaN"),
        (file("todo.json", b'[{"title": "\xe9"}]'), "not UTF-8"),
        (file("task.yaml", b"services:\n  - a: [\n"), "task.yaml, line 3"),
        (file("task.yaml", b""), "expected a mapping"),
        (file("task.yaml", b"a: !!python/object/apply:os.getcwd []"), "could not determine"),
    ],
)
def test_check_and_serve_give_the_same_reason_in_one_line(cli, write_task, spoil, reason):
    folder = write_task(todo=[], notes=[])
    (folder.parents[2] / "secret.json").write_text("[]")
    spoil(folder)
    (verdict,) = json.loads(cli("claw", "check", folder, "--json", status=1).out)
    assert not verdict["servable"]
    assert reason in verdict["reason"]
    assert cli("claw", "serve", folder, status=2).err == f"mockcorp: {verdict['reason']}\n"


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("--now=tomorrow", "--now must be a time"),
        ("--now=0001-01-01T00:00:00+08:00", "a year from 1970"),
        ("--port-offset=60000", "todo would be on port 69100"),
        ("--port-offset=-9100", "todo would be on port 0"),
        ("--control-port=9100", "port 9100 is asked for twice"),
        ("--faults=2", "a number from 0 to 1"),
        ("--faults=flakey", "choose from flaky"),
        ("--root=nowhere", "does not exist"),
    ],
)
def test_a_bad_option_gets_one_line(cli, write_task, option, words):
    (line,) = cli("claw", "serve", write_task(todo=[]), option, status=2).err.splitlines()
    assert words in line


def test_a_folder_without_tasks_is_a_mistake(cli, tmp_path):
    assert "there is no task.yaml in" in cli("claw", "serve", tmp_path, status=2).err
    assert "has a task.yaml" in cli("claw", "check", tmp_path, status=2).err
    assert "there is no folder" in cli("claw", "check", "nowhere", status=2).err


def test_an_occupied_port_is_an_error(cli, write_task):
    folder = write_task(todo=[])
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        told = cli("claw", "serve", folder, f"--port-offset={port - 9100}", status=2)
    assert (told.out, told.err.count("\n")) == ("", 1)
    assert f"cannot listen on 127.0.0.1:{port}" in told.err


def test_check_tells_of_each_task_in_a_folder(cli, write_task):
    good = write_task("good", gmail=[{"date": "Monday"}], crm=[])
    with (good / "task.yaml").open("a") as task:
        task.write("task_id: repeated\ntool_endpoints:\n")
        task.write("- {tool_name: fine, url: 'http://localhost:9101/crm/customers'}\n")
        task.write("- {tool_name: lost, url: 'http://localhost:9100/crm/customers'}\n")
    write_task("shell")
    (good.parent / "__pycache__").mkdir()
    assert cli("claw", "check", good.parents[1]).out.splitlines() == [
        "✓ good   gmail, crm",
        "    note: gmail: the date of item 1 is not an ISO 8601 time",
        "    note: nothing answers POST http://localhost:9100/crm/customers, for the tool lost",
        "- shell  it declares no services",
        "1 of 2 can be served. With no services to serve: 1.",
    ]
    write_task("bad", kb=[])
    assert cli("claw", "check", good.parent, status=1).out.startswith(
        "✗ bad    there is no stand-in"
    )


def test_a_fixture_may_be_anywhere_in_the_root_which_can_be_given(cli, write_task):
    other, folder = write_task("other", todo=[]), write_task(todo=[])
    (folder / "link").symlink_to(other / "todo.json")
    amend(folder, port="9100", env={"TODO_FIXTURES": "tasks/T1/link", "ERROR_RATE": 0})
    cli("claw", "check", folder)
    moved = folder.rename(folder.parents[1] / "moved")
    fixture_at("tasks/other/todo.json")(moved)
    assert "there is no file" in cli("claw", "check", moved, status=1).out
    cli("claw", "check", moved, "--root", moved.parent)


def test_it_uses_only_documented_public_names():
    public = {"mockcorp": mockcorp.__all__, "mockcorp.hosting": hosting.__all__}
    docs = " ".join((ROOT / "docs" / page).read_text() for page in ("extending.md", "python.md"))
    used = set()
    for path in (ROOT / "mockcorp" / "claw").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                assert not any(alias.name.startswith("mockcorp") for alias in node.names), path
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, path
                if re.match(r"mockcorp(?!\.claw\b)", node.module):
                    names = {alias.name for alias in node.names}
                    assert names <= set(public.get(node.module, ())), (path, node.module)
                    used |= names
            elif isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr):
                assert ast.unparse(node.value) == "self", (path, node.attr)
    assert "GuestEpisode" in used
    assert [name for name in used if not re.search(rf"`(mockcorp\.)?{name}\b", docs)] == []


def test_it_loads_none_of_the_company(write_task):
    program = (
        "import sys; from mockcorp.cli import app; app(standalone_mode=False); print(*sys.modules)"
    )
    words = [sys.executable, "-c", program, "claw", "check", write_task(crm=[])]
    loaded = subprocess.check_output(words, text=True).split()
    assert "mockcorp.claw.services.crm" in loaded
    assert not [name for name in loaded if name.startswith(("mockcorp.services", "mockcorp.seeds"))]
