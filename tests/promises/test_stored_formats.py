"""What users stored with an earlier mockcorp opens whole. The samples are never rewritten."""

import json
import re
import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest

import mockcorp
from mockcorp.keeping.folder import StateFolder
from mockcorp.server.host import Host

TASK = "tasks/join_club.yaml"


@pytest.fixture(
    autouse=True, params=sorted(Path(__file__).parent.glob("format-*")), ids=lambda p: p.name
)
def samples(request, cli):
    shutil.copytree(request.param, ".", dirs_exist_ok=True)
    with tarfile.open("stored.tar.xz") as archive:
        archive.extractall(filter="data")


def test_an_imported_world():
    with mockcorp.episode(world="world") as episode:
        (account,) = episode.call("crm_list_accounts", {"q": "nordkap"}).body["items"]
        assert (account["name"], account["country"]) == ("Nordkap Foods", "NO")


def test_a_task_file_and_a_plan():
    with mockcorp.episode(TASK, world="world", faults="plan.yaml") as episode:
        assert mockcorp.play(episode, "reference").passed
        assert [entry.fault for entry in episode.audit if entry.fault] == ["lost_reply"]
        assert [event.notice for event in episode.events] == ["There is cake in the kitchen."]


def test_a_run_is_graded_and_reported(cli):
    cli("grade", "run")
    assert "reference" in cli("report", "run", "--html", "page.html").out


def test_a_snapshot():
    snapshot = mockcorp.Snapshot.load("snapshot.zip")
    (club,) = snapshot.rows("directory.groups", name="Cycling club")
    assert len(snapshot.rows("directory.memberships", group_id=club["id"])) == 1
    assert (snapshot.task, snapshot.audit[-1].tool) == ("access/join_club", "task_finish")


def test_a_state_folder():
    with StateFolder(Path("state")) as folder:
        host = Host(folder.admin_token("another"), state=folder)
        assert host.is_admin("sample-admin")
        assert host.line_for("sample-task").episode.grade().passed
        sandbox = host.line_for("sample-sandbox")
        again = sandbox.call("directory_create_group", {"name": "Choir", "idempotency_key": "once"})
        assert again.headers["Idempotent-Replayed"] == "true"
        assert sandbox.call("directory_create_group", {"name": "Band"}).ok
        assert [change.after["name"] for change in sandbox.episode.diff()] == ["Choir", "Band"]


def test_a_release(cli):
    shown = json.loads(cli("release", "show", "release.json", "--json").out)
    assert [(each["task"], each["seed"]) for each in shown["instances"]] == [
        ("access/join_club", 0)
    ]


def from_the_future(text):
    newer, changes = re.subn(r'(format"?: )\d+', r"\g<1>999", text, count=1)
    assert changes == 1
    return newer


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("world/world.json", "world check --world world"),
        (TASK, f"verify {TASK}"),
        ("plan.yaml", f"run {TASK} --agent null --faults plan.yaml"),
        ("run/results.jsonl", "grade run"),
        ("run/results.jsonl", "report run"),
        ("run/run.json", "report run"),
        ("run/run.json", f"run {TASK} --agent null --world world --out run"),
        ("state/state.json", "serve --state state --port 0 --control-port 0"),
        ("release.json", "release show release.json"),
    ],
)
def test_a_newer_format_is_refused_and_left(cli, file, words):
    Path(file).write_text(newer := from_the_future(Path(file).read_text()))
    assert "format 999" in cli(*words.split(), status=2).err
    assert Path(file).read_text() == newer


def test_a_newer_snapshot_is_refused():
    with zipfile.ZipFile("snapshot.zip") as old, zipfile.ZipFile("newer.zip", "w") as new:
        for name in old.namelist():
            is_state = name == "snapshot.json"
            content = old.read(name)
            new.writestr(name, from_the_future(content.decode()) if is_state else content)
    with pytest.raises(mockcorp.MockcorpError, match="format 999"):
        mockcorp.Snapshot.load("newer.zip")
