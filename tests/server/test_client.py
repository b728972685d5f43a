"""`mockcorp.Client`: an episode on a server behaves as a local one."""

import datetime
import itertools
import os
import socket
import subprocess
import sys

import pytest

import mockcorp
from mockcorp import MockcorpError

GO = ("directory_create_group", {"name": "Go"})


@pytest.fixture
def client(server):
    with mockcorp.Client(server.url, server.control_url, "admin-token") as connected:
        yield connected


def seen(episode):
    attributes = ("prompt", "tools", "audit", "events", "scheduled", "now", "part", "outcome")
    return (
        [getattr(episode, name) for name in (*attributes, "faults", "seed", "services")],
        [episode.diff(), episode.digest(), episode.rows("directory.groups")],
        episode.snapshot().to_dict(),
    )


@pytest.mark.parametrize("task", ["assistant/keep_a_preference", "scheduling/rebook_after_decline"])
def test_the_same_play_gives_the_same_everything(client, solution_of, task):
    def agent(handle):
        *work, finish = next(scripts)
        replies.extend(handle.call(*call) for call in [*work, GO, finish])

    options, replies = {"seed": 1, "faults": "flaky"}, []
    scripts = itertools.cycle(solution_of(task, **options).values())
    with mockcorp.episode(task, **options) as local, client.episode(task, **options) as remote:
        assert mockcorp.play(local, agent) == mockcorp.play(remote, agent)
        assert seen(local) == seen(remote)
    assert replies[: len(replies) // 2] == replies[len(replies) // 2 :]
    assert any(reply.status == 0 for reply in replies)


def test_steering_has_the_same_effects(client, tmp_path):
    def steer(episode):
        episode.plant({"directory.groups": [{"name": "Planted"}]})
        episode.schedule([{"actor": "it", "tool": GO[0], "args": {"name": "Late"}, "delay": 60}])
        episode.set_faults({"rules": [{"tool": GO[0], "fault": "lost_reply", "first": 1}]})
        before = episode.snapshot()
        assert episode.call(*GO).status == 0
        episode.advance(120)
        for args in (
            {"q": datetime.date(2026, 1, 1)},
            {"q": object()},
            {"limit": float("inf")},
            [1],
        ):
            episode.call("directory_list_groups", args)
        after, changes = episode.snapshot(), episode.diff()
        assert mockcorp.diff(before, after) == changes != []
        with episode.fork() as twin:
            episode.restore(before)
            assert (episode.diff(), twin.diff()) == ([], changes)
        after.save(tmp_path / "saved.zip")
        episode.reset()
        episode.restore(mockcorp.Snapshot.load(tmp_path / "saved.zip"))
        return seen(episode)

    with mockcorp.episode() as local, client.episode() as remote:
        assert steer(local) == steer(remote)
        assert remote.id in [each.id for each in client.episodes()]
    assert remote.id not in [each.id for each in client.episodes()]


def test_a_remote_episode_has_every_method_of_a_local_one_that_can_travel():
    def public(kind):
        return {name for name in dir(kind) if not name.startswith("_")}

    assert public(mockcorp.Episode) - public(mockcorp.RemoteEpisode) == {
        *("staging", "world", "has_task", "operations", "answer_shape", "exchange"),
        *(
            "wait",
            "refresh_auth",
            "unread_notices",
            "resume",
            "step_after",
            "drop_copies",
            "read_plan",
        ),
    }


@pytest.mark.parametrize(
    "spoil",
    [
        lambda state: state.pop("audit"),
        lambda state: state.update(digest="0"),
        lambda state: state.update(faults={}),
        lambda state: state.update(numbers=7),
        lambda state: state["world"].update(digest="0"),
        lambda state: state["rows"][0].update(table="no.table"),
    ],
)
def test_a_damaged_snapshot_is_refused_and_changes_nothing(client, control, spoil):
    with client.episode() as episode:
        episode.call(*GO)
        spoil(state := episode.snapshot().to_dict())
        episode.call("directory_create_group", {"name": "Chess"})
        before = seen(episode)
        assert control.post(f"/episodes/{episode.id}/restore", json=state).status_code == 422
        assert seen(episode) == before


def test_a_snapshot_may_be_larger_than_other_requests(client):
    with client.episode() as episode:
        for _ in range(5):
            episode.call("task_get", {"padding": "x" * 600_000})
        large = episode.snapshot()
        episode.reset()
        episode.restore(large)
        assert len(episode.audit) == 5


def test_mistakes_raise_with_their_cause(client, server, monkeypatch):
    monkeypatch.delenv("MOCKCORP_ADMIN_TOKEN", raising=False)
    with socket.socket() as unused, client.episode() as sandbox:
        unused.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{unused.getsockname()[1]}"
        for mistake, cause in [
            (lambda: client.episode("leave/nothing"), "no task named"),
            (lambda: sandbox.grade(), "sandbox"),
            (lambda: sandbox.rows("crm.acounts"), "crm.accounts"),
            (lambda: mockcorp.play(sandbox, "reference"), "local"),
            (lambda: mockcorp.Client(), "MOCKCORP_ADMIN_TOKEN"),
            (lambda: mockcorp.Client(None, server.control_url, "x").episode(), "admin token"),
            (lambda: mockcorp.connect(server.url, "x"), "episode token"),
            (lambda: mockcorp.connect(nowhere, "x"), "cannot reach"),
        ]:
            with pytest.raises(MockcorpError, match=cause):
                mistake()


def test_the_example_solves_its_task(server, examples):
    variables = {
        "MOCKCORP_URL": server.url,
        "MOCKCORP_CONTROL_URL": server.control_url,
        "MOCKCORP_ADMIN_TOKEN": "admin-token",
    }
    command = [sys.executable, examples / "remote_client.py"]
    output = subprocess.check_output(command, env=os.environ | variables, text=True)
    assert output.startswith("Idle: False\nSolved: True\n") and "directory.memberships" in output
