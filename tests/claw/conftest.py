import json
import random
import threading
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime

import pytest
import requests
import yaml
from werkzeug import Request
from werkzeug.test import Client

from mockcorp import MockcorpError
from mockcorp.claw.port import Port
from mockcorp.claw.serving import open_episode, open_server
from mockcorp.claw.task import read_task

NOW = datetime(2026, 3, 26, 12, tzinfo=UTC)


@pytest.fixture
def write_task(tmp_path):
    """Writes a task with these records, by service, on ports from 9100. Gives its folder."""

    def write(name="T1", /, env=None, **records):
        folder = tmp_path / "bench" / "tasks" / name
        folder.mkdir(parents=True, exist_ok=True)
        services = []
        for port, (service, rows) in enumerate(records.items(), 9100):
            (folder / f"{service}.json").write_text(json.dumps(rows))
            own = {f"{service.upper()}_FIXTURES": f"tasks/{name}/{service}.json", "ERROR_RATE": "0"}
            given = {key: value for key, value in (own | (env or {})).items() if value is not None}
            command = f"python mock_services/{service}/server.py"
            services.append({"name": service, "command": command, "port": port, "env": given})
        task = {"task_id": name, "prompt": {"text": "Tidy up."}, "services": services}
        (folder / "task.yaml").write_text(yaml.safe_dump(task))
        return folder

    return write


class Hosted:
    """A task's services, called with no socket."""

    def __init__(self, folder, **options):
        self.folder, task = folder, read_task(folder)
        self.episode = open_episode(task, **{"now": NOW} | options)
        self.clients = {
            each.service.name: Client(Request.application(Port(each.service, self.episode)))
            for each in task.services
        }

    def send(self, path, method="POST", **request):
        client = self.clients.get(path.split("/")[1]) or next(iter(self.clients.values()))
        return client.open(path, method=method, **request)

    def __call__(self, path, /, **body):
        """The body of a reply that must have status 200."""
        reply = self.send(path, json=body)
        assert reply.status_code == 200, reply.text
        return reply.json

    def ids(self, path, /, **body):
        """The first field of each record of a list, whose total must be their number."""
        reply = self(path, **body)
        records = next(iter(reply.values()))
        assert reply["total"] == len(records)
        return [next(iter(record.values())) for record in records]

    def audit(self, service):
        return self.send(f"/{service}/audit", "GET").json


@pytest.fixture
def host(write_task):
    def start(env=None, options=None, **records):
        return Hosted(write_task(env=env, **records), **options or {})

    return start


class Served(requests.Session):
    """Over HTTP. A path that names no service is the control port's."""

    def __init__(self, server):
        super().__init__()
        self.server, self.trust_env = server, False

    def request(self, method, path, timeout=60, **options):
        if (url := self.server.addresses.get(path.split("/")[1])) is None:
            url = self.server.control_url
            options.setdefault("headers", {"Authorization": f"Bearer {self.server.admin_note}"})
        return super().request(method, url + path, timeout=timeout, **options)


def at_a_free_offset(start):
    """Below the ports that the system gives out by itself."""
    for attempts_left in reversed(range(20)):
        try:
            return start(random.SystemRandom().randrange(2000, 22000))
        except MockcorpError as error:
            if not (attempts_left and "cannot listen" in str(error)):
                raise


@contextmanager
def running(folder, **options):
    task = read_task(folder)
    episode = open_episode(task, **{"now": NOW} | options)
    with at_a_free_offset(lambda offset: open_server(task, episode, port_offset=offset)) as server:
        thread = threading.Thread(target=server.run)
        thread.start()
        try:
            with Served(server) as client:
                client.task = task
                yield client
        finally:
            server.stop()
            thread.join()


@pytest.fixture
def serve(monkeypatch):
    monkeypatch.delenv("MOCKCORP_ADMIN_TOKEN", raising=False)
    with ExitStack() as stack:
        yield lambda folder, **options: stack.enter_context(running(folder, **options))


@pytest.fixture
def free_offset():
    return at_a_free_offset
