import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import mockcorp
from mockcorp import MockcorpError, Snapshot, registry

GROUPS = "directory.groups"


def new_group(episode, name):
    return episode.call("directory_create_group", {"name": name}).body["id"]


def names(episode):
    return [change.after["name"] for change in episode.diff()]


def test_the_diff_is_net_and_the_log_keeps_each_step(admin):
    episode, person = admin.episode, admin.row("directory.people", title="Buyer", status="active")
    member = {"group_id": admin.row(GROUPS, role="hr")["id"], "person_id": person["id"]}
    admin.ok("directory_add_member", **member)
    admin.ok("directory_remove_member", **member)
    admin.ok("directory_update_person", person_id=person["id"], title="One")
    admin.ok("directory_update_person", person_id=person["id"], title="Two")

    (change,) = episode.diff()
    assert (change.table, change.key) == ("directory.people", person["id"])
    assert (change.kind, change.by, change.before) == ("changed", "agent", person)
    assert change.after["title"] == "Two"
    kinds = [change.kind for entry in episode.audit for change in entry.changes]
    assert kinds == ["added", "removed", "changed", "changed"]
    assert episode.audit[-1].changes[0].before["title"] == "One"


def test_the_diff_equals_a_comparison_of_every_row(company):
    def everything(episode):
        return {(t, row["id"]): row for t in episode.world.tables for row in episode.rows(t)}

    with mockcorp.episode("leave/approve_backlog", seed=3, faults="flaky") as episode:
        before = everything(episode)
        mockcorp.play(episode, "reference")
        after = everything(episode)
        expected = {
            key: (before.get(key), after.get(key))
            for key in before.keys() | after.keys()
            if before.get(key) != after.get(key)
        }
        assert len({table.partition(".")[0] for table, _ in expected}) > 1
        assert {(c.table, c.key): (c.before, c.after) for c in episode.diff()} == expected


def test_a_closed_episode_leaves_no_trace_in_the_next(company):
    with mockcorp.episode("inbox/sort_by_rules") as earlier:
        mockcorp.play(earlier, "reference")
        touched = {table for table, _ in earlier.snapshot().overlay}
    with mockcorp.episode() as later:
        # Writing makes it take up the copies that the earlier episode gave back.
        for service in later.services:
            later._store.writer(service)
        for table in touched:
            assert later.rows(table) == company.rows(table)


def test_a_crash_halfway_undoes_the_writes_to_every_service(admin, monkeypatch):
    operation = registry.operations()["directory_create_group"]

    def write_then_crash(ctx, given):
        operation.run(ctx, given)
        ctx.notify([ctx.actor.email], "A new group", "There is a new group.")
        raise sqlite3.OperationalError("disk on fire")

    broken = replace(operation, run=write_then_crash)
    mail = admin.rows("email.messages")
    with monkeypatch.context() as patch:
        patch.setitem(registry.callable_operations(), operation.name, broken)
        assert "fire" not in admin.refused(500, operation.name, name="Chess")["message"]
    assert admin.rows("email.messages") == mail
    assert admin.ok(operation.name, name="Chess")


def test_a_fork_shares_the_past_and_not_the_future():
    episode = mockcorp.episode()
    new_group(episode, "Shared")
    twin = episode.fork()
    assert twin.digest() == episode.digest()
    assert new_group(episode, "Left") == new_group(twin, "Right")
    assert (names(episode), names(twin)) == (["Shared", "Left"], ["Shared", "Right"])
    assert twin.call("directory_list_groups", {"q": "left"}).body["total"] == 0


def test_reset_returns_rows_clock_log_keys_and_faults_to_the_start():
    episode = mockcorp.episode(faults="flaky", seed=4)

    def replies():
        calls = ({"name": f"G{n}", "idempotency_key": f"{n}"} for n in range(25))
        return [episode.call("directory_create_group", args) for args in calls], episode.digest()

    start, first = episode.digest(), replies()
    episode.reset()
    assert (episode.digest(), episode.audit, episode.diff()) == (start, [], [])
    assert replies() == first


def test_a_saved_snapshot_restores_and_diffs(tmp_path):
    episode = mockcorp.episode()
    kept = new_group(episode, "Kept")
    episode.snapshot().save(tmp_path / "before.zip")
    digest, audit = episode.digest(), episode.audit
    dropped = new_group(episode, "Dropped")

    before = Snapshot.load(tmp_path / "before.zip")
    assert [(c.key, c.kind) for c in mockcorp.diff(before, episode.snapshot())] == [
        (dropped, "added")
    ]
    assert [c.kind for c in mockcorp.diff(episode.snapshot(), before)] == ["removed"]
    assert before.rows(GROUPS)[-1]["id"] == kept
    episode.restore(before)
    assert (episode.digest(), episode.audit) == (digest, audit)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [(b'"format": 1', b'"format": 99', "format 99"), (b"Kept", b"Lost", "digest")],
)
def test_a_newer_or_altered_snapshot_is_refused(tmp_path, old, new, problem):
    episode = mockcorp.episode()
    new_group(episode, "Kept")
    episode.snapshot().save(tmp_path / "good")
    with zipfile.ZipFile(tmp_path / "good") as good, zipfile.ZipFile(tmp_path / "bad", "w") as bad:
        for name in good.namelist():
            content = good.read(name)
            bad.writestr(name, content.replace(old, new) if name == "snapshot.json" else content)
    with pytest.raises(MockcorpError, match=problem):
        Snapshot.load(tmp_path / "bad")


def test_a_snapshot_of_another_task_is_refused():
    with pytest.raises(MockcorpError, match="another task"):
        mockcorp.episode("leave/approve_backlog").restore(mockcorp.episode().snapshot())


def test_editing_what_an_episode_returns_leaves_it_unchanged():
    episode, args = mockcorp.episode(), {"name": "Chess"}
    reply = episode.call("directory_create_group", args)
    digest = episode.digest()
    for mine in (args, reply.body, episode.diff()[0].after, episode.rows(GROUPS)[-1]):
        mine["name"] = "Tampered"
    assert (episode.digest(), names(episode)) == (digest, ["Chess"])
    assert episode.audit[0].args["name"] == episode.audit[0].reply["name"] == "Chess"


def test_planted_rows_are_in_the_baseline_and_not_in_the_diff():
    episode = mockcorp.episode()
    new_group(episode, "By the agent")
    episode.plant({GROUPS: [{"name": "Planted"}]})
    assert names(episode) == ["By the agent"]
    episode.reset()
    assert episode.rows(GROUPS)[-1]["name"] == "Planted"


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ({GROUPS: [{"name": "Fine"}, {"nam": "x"}]}, r"groups\[1\].*nam: unknown field"),
        ({GROUPS: [{"id": "GRP-1001", "name": "x"}]}, "already has"),
        ({GROUPS: [{"id": "seven", "name": "x"}]}, "look like GRP-1001"),
        ({GROUPS: [{"name": "x", "created_at": "2030-01-01T00:00:00Z"}]}, "no later than"),
        ({"directory.memberships": [{"group_id": "GRP-1", "person_id": "P-1001"}]}, "GRP-1,"),
        ({"directory.grups": [{}]}, "directory.groups"),
    ],
)
def test_one_bad_row_plants_nothing(rows, problem):
    episode = mockcorp.episode()
    digest = episode.digest()
    with pytest.raises(MockcorpError, match=problem):
        episode.plant(rows)
    assert episode.digest() == digest


def test_twenty_episodes_at_once_never_see_each_other(company):
    start = len(company.rows(GROUPS))

    def drive(number):
        with mockcorp.episode() as episode:
            for step in range(10):
                new_group(episode, f"own-{number}-{step}")
                assert episode.call("directory_list_groups").body["total"] == start + step + 1
                assert episode.call("crm_list_accounts", {"limit": 3}).ok
            return names(episode)

    with ThreadPoolExecutor(20) as pool:
        seen = list(pool.map(drive, range(20)))
    assert seen == [[f"own-{number}-{step}" for step in range(10)] for number in range(20)]
    assert len(company.rows(GROUPS)) == start
