import os

import pytest

from mockcorp.workspace import sandbox, shell


@pytest.fixture
def box(act_as):
    """An empty workspace. `run` gives a command's result."""
    if (reason := shell.unavailable_for(["workspace"])) and not os.environ.get("CI"):
        pytest.skip(reason)
    box = act_as("admin", services=["workspace"])
    box.run = lambda command, **more: box.ok("workspace_run_command", command=command, **more)
    box.files = lambda: {row["id"]: row for row in box.rows("workspace.files")}
    return box


@pytest.fixture
def replace_bubblewrap(monkeypatch, tmp_path_factory):
    """Call it to take bubblewrap off the PATH, or to put a shell script in its place."""

    def forget():
        sandbox._isolation.cache_clear()
        shell._unavailable.cache_clear()

    def replace(script=None):
        folder = tmp_path_factory.mktemp("bin")
        if script:
            (folder / "bwrap").write_text(f"#!/bin/sh\n{script}\n")
            (folder / "bwrap").chmod(0o755)
            # Another user could not reach the script in a private folder.
            monkeypatch.setattr(sandbox, "_runs_as_nobody", lambda: False)
        monkeypatch.setenv("PATH", str(folder))
        forget()

    yield replace
    forget()
