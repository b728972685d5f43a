import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from mockcorp.keeping.folder import StateFolder
from mockcorp.server.host import Host


@pytest.fixture
def restart(tmp_path):
    """Gives a new host on the same state folder, the last one having simply been dropped."""
    with ExitStack() as held:

        def start(**options):
            held.close()
            folder = held.enter_context(StateFolder(tmp_path / "state"))
            return Host("admin", state=folder, **options)

        start.folder = tmp_path / "state"
        yield start


@pytest.fixture
def serve(tmp_path, company):
    """Starts `mockcorp serve --state`; gives its process, with what it `printed` by label."""
    started = []

    def start(*words, **variables):
        ports = ["--port=0", "--control-port=0"]
        command = [sys.executable, "-m", "mockcorp", "serve", "--state=state", *ports, *words]
        unset = {"MOCKCORP_ADMIN_TOKEN": "", "MOCKCORP_EPISODE_TOKEN": ""}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        process = subprocess.Popen(
            command, cwd=tmp_path, env=os.environ | unset | variables, **pipes
        )
        started.append(process)
        lines = [process.stdout.readline() for _ in range(7)]
        process.printed = {line[:15].strip(): line[15:].strip() for line in lines}
        return process

    yield start
    for process in started:
        process.kill()
        process.communicate()
