import logging
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import requests

import mockcorp
from mockcorp.cli import main
from mockcorp.desk.seats import Desk
from mockcorp.episodes import dispatch
from mockcorp.server.host import Host
from mockcorp.server.running import Server
from mockcorp.workspace.shell import unavailable_for
from mockcorp.worlds.checking import invariants
from mockcorp.worlds.company import Company

pytest_plugins = ["pytester"]


def pytest_addoption(parser):
    parser.addoption("--fuzz-examples", type=int, default=6, help="Scales every fuzzer; try 100")


SLOW = (
    # They go over every task, table or operation.
    "episodes/test_repeatability.py::test_runs_are_equal_across",
    "grading/test_verify.py::test_every_grader_holds",
    "kit/test_schemathesis.py",
    "kit/test_toolsets.py",
    "tasks/test_suite.py",
    "worlds/test_export.py::test_an_exported_table_reads_back",
    "worlds/test_import_every_table.py",
    # They start other programs, or load large libraries.
    "agents/",
    "browser/",
    "cli/test_evidence.py",
    "keeping/test_restarts.py",
    "library/test_extensions.py",
    "library/test_pytest_plugin.py::test_workers_that_start",
    "reports/test_run_folders.py",
    "server/test_control_port.py::test_the_example_client",
    "server/test_mcp.py",
    "test_docs.py::test_the_python_examples_run",
    "worlds/test_cache.py",
)


def pytest_itemcollected(item):
    if item.nodeid.removeprefix("tests/").startswith(SLOW):
        item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """On a machine with no sandbox, a test that needs one skips, except in CI."""
    try:
        return (yield)
    except Exception as error:
        reason = None if os.environ.get("CI") else unavailable_for(["workspace"])
        if reason and reason in str(error):
            pytest.skip(reason)
        raise


class Colleague:
    """An episode, with calls that assert how they end."""

    def __init__(self, episode):
        self.episode = episode
        self.me = episode.actor

    def ok(self, tool, /, **args):
        reply = self.episode.call(tool, args)
        assert reply.ok, reply.body
        return reply.body

    def refused(self, status, tool, /, **args):
        """The error of a call that must get this status and change nothing."""
        before = self.episode.digest()
        reply = self.episode.call(tool, args)
        assert reply.status == status, reply.body
        assert self.episode.digest() == before
        return reply.body["error"]

    def every(self, tool, /, **args):
        """The items of all pages."""
        page = self.ok(tool, **args, limit=100)
        items = page["items"]
        while page["next_cursor"]:
            page = self.ok(tool, **args, limit=100, cursor=page["next_cursor"])
            items += page["items"]
        return items

    def rows(self, table, /, **equal):
        return self.episode.rows(table, **equal)

    def row(self, table, /, **equal):
        return self.rows(table, **equal)[0]

    def hand_to(self, who):
        """Someone else (an id, an address or a role), carrying on from the present state."""
        world = self.episode.world
        other = mockcorp.episode(world=world.name, world_seed=world.seed)
        other.restore(self.episode.snapshot())
        # Only the restored rows know of someone who was planted or hired during the test.
        other.actor = dispatch.identify(other._store, who)
        return Colleague(other)


@pytest.fixture
def act_as():
    return lambda who, **options: Colleague(mockcorp.episode(actor=who, **options))


@pytest.fixture
def admin(act_as):
    return act_as("admin")


@pytest.fixture(scope="session")
def company():
    """The untouched default world, for tests that only read."""
    return Colleague(mockcorp.episode())


@pytest.fixture(autouse=True)
def no_service_crashes(caplog, request):
    yield
    crashes = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not crashes or "crash" in request.node.name, crashes[0].getMessage()


@pytest.fixture
def broken(company):
    """The problems that an invariant finds once some of the default world's rows are spoiled.

    `spoil` maps a row's id to new values for it, or to None to take it away.
    """

    def find(invariant, spoil):
        def read(table):
            rows = ((row, spoil.get(row["id"], {})) for row in company.rows(table))
            return [row | values for row, values in rows if values is not None]

        world = company.episode.world
        return list(invariants()[invariant](Company(read, world.profile, world.now)))

    return find


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path, company):
    """Runs the command in an empty folder, asserts its exit status, and returns its output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(*words, status=0):
        monkeypatch.setattr(sys, "argv", ["mockcorp", *map(str, words)])
        with pytest.raises(SystemExit) as ending:
            main()
        output = capsys.readouterr()
        assert ending.value.code == status, output
        return output

    return run


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[1] / "examples"


@pytest.fixture(scope="session")
def club(examples):
    """The file of the small task that the example agents solve."""
    return str(examples / "tasks" / "add_to_group.yaml")


@pytest.fixture(scope="session")
def solution_of():
    """The reference solution's calls on an episode, by the prompt of each conversation.

    With `standard`, their arguments are spelled as the schemas have them.
    """

    def record(task, *, standard=False, **options):
        with mockcorp.episode(task, **options) as episode:
            scripts, fresh = {episode.prompt: (calls := [])}, False
            assert mockcorp.play(episode, "reference").passed
            for entry in episode.audit:
                if fresh:
                    scripts[entry.reply["prompt"]] = calls = []
                else:
                    calls.append((entry.tool, entry.understood if standard else entry.args))
                following = entry.tool == "task_finish" and entry.reply["next_part"]
                fresh = bool(following) and following["conversation"] == "fresh"
        return scripts

    return record


@pytest.fixture(scope="session")
def downloads(company):
    """The arguments of `drive_download_file` for an image and for a PDF, by media type."""
    return {
        kind: {"file_id": company.row("drive.files", media_type=kind)["id"]}
        for kind in ("image/png", "application/pdf")
    }


class Client(requests.Session):
    def __init__(self, url, token):
        super().__init__()
        self.url, self.token, self.trust_env = url, token, False
        self.headers["Authorization"] = f"Bearer {token}"

    def request(self, method, path, timeout=60, **options):
        return super().request(method, self.url + path, timeout=timeout, **options)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """What people play on it is saved under its `runs`."""
    host, runs = Host("admin-token"), tmp_path_factory.mktemp("played")
    with Server(host, ("127.0.0.1", 0), ("127.0.0.1", 0), Desk(host, runs)) as running:
        running.runs, running.host = runs, host
        thread = threading.Thread(target=running.run)
        thread.start()
        yield running
        running.stop()
        thread.join()


@pytest.fixture
def control(server):
    with Client(server.control_url, "admin-token") as client:
        yield client


@pytest.fixture
def open_episode(server, control):
    """Opens an episode; gives a client with its token, whose `home` is its control route."""
    clients = []

    def opener(path="/episodes", **body):
        opened = control.post(path, json=body)
        assert opened.status_code == 201, opened.text
        clients.append(Client(server.url, opened.json()["token"]))
        clients[-1].id, clients[-1].home = opened.json()["id"], f"/episodes/{opened.json()['id']}"
        return clients[-1]

    yield opener
    for client in clients:
        client.close()


@pytest.fixture
def launch(tmp_path, company):
    """Starts the command in an empty folder; gives its process, with the play page's `link`."""
    started = []

    def start(*words):
        command = [sys.executable, "-m", "mockcorp", *map(str, words), "--port=0"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        environment = os.environ | {"MOCKCORP_EPISODE_TOKEN": ""}
        started.append(process := subprocess.Popen(command, cwd=tmp_path, env=environment, **pipes))
        process.link = next(line.split()[1] for line in process.stdout if line.startswith("Play"))
        process.client = Client(*process.link.split("/play#token="))
        return process

    yield start
    for process in started:
        process.kill()
        process.communicate()
