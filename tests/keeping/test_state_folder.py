import errno
import json
import os
import shutil
import stat
from dataclasses import replace
from pathlib import Path

import pytest

import mockcorp
from mockcorp import MockcorpError
from mockcorp.keeping import ledger
from mockcorp.keeping.folder import StateFolder
from mockcorp.keeping.lines import read_lines, sealed
from mockcorp.kit.errors import ApiError
from mockcorp.state.world import World, connect

TICKET = {"subject": "Printer", "description": "It smokes.\u2028Twice.", "idempotency_key": "k"}


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def whole(episode):
    states = episode.snapshot().to_dict(), episode.baseline.to_dict()
    return states, episode.prompt, episode.actor, episode.outcome, episode.rewinds


def file_of(restart, number=1):
    return restart.folder / "episodes" / f"ep-{number}.jsonl"


@pytest.mark.parametrize(
    "task",
    [
        "assistant/act_on_reply",
        "assistant/recurring_report",
        "access/suspicious_sign_ins",
        "support/emails_to_tickets",
        "workspace/mend_customer_export",
    ],
)
def test_a_task_that_is_restarted_again_and_again_ends_as_one_that_is_not(task, restart):
    options = {"seed": 3, "faults": "flaky", "perturb": "noise"}
    with mockcorp.episode(task, **options) as unbroken:
        assert mockcorp.play(unbroken, "reference").passed
    host = restart()
    token = host.add(host.open(task, **options)).token
    for entry in unbroken.audit:
        if entry.number % (len(unbroken.audit) // 4) == 1:
            host = restart()
        host.line_for(token).call(entry.tool, entry.args)
    again = restart().hosted_for(token).episode
    assert whole(again) == whole(unbroken)
    assert again.grade() == unbroken.grade()


def test_every_way_of_steering_is_kept(restart):
    host = restart()
    token = host.add(host.open(actor="support")).token
    start = host.hosted_for(token).episode.snapshot()
    ways = [
        lambda e: e.call("tickets_create_ticket", TICKET),
        lambda e: e.advance(7200),
        lambda e: e.set_faults({"rules": [{"fault": "rate_limit", "first": 1}]}),
        lambda e: e.call("tickets_list_tickets"),
        lambda e: e.plant({"directory.groups": [{"name": "Choir"}]}),
        lambda e: e.schedule([{"actor": "hr", "notify": "Lunch", "delay": 60}]),
        lambda e: e.call("task_wait", {"seconds": 600}),
        lambda e: e.reset(),
        lambda e: e.call("no_such_tool", {"text": "\ud800"}),
        lambda e: e.restore(start),
    ]
    for way in ways:
        episode = host.hosted_for(token).episode
        before = whole(episode)
        way(episode)
        host = restart()
        assert before != whole(episode) == whole(host.hosted_for(token).episode)


def test_an_idempotency_key_is_remembered(restart):
    host = restart()
    hosted = host.add(host.open())
    first = hosted.line.call("tickets_create_ticket", TICKET)
    again = restart().line_for(hosted.token).call("tickets_create_ticket", TICKET)
    assert (again.body, again.headers["Idempotent-Replayed"]) == (first.body, "true")


def test_a_fork_is_saved_apart_from_its_original(restart):
    host = restart()
    original = host.add(host.open())
    original.episode.fork().call("tickets_create_ticket", TICKET)
    host.add(original.episode.fork()).line.call("tickets_create_ticket", TICKET)
    assert [len(hosted.episode.audit) for hosted in restart().all()] == [0, 1]


def test_a_task_is_graded_after_its_file_is_gone(restart, club, tmp_path, solution_of):
    own = Path(shutil.copy(club, tmp_path))
    (calls,) = solution_of(own).values()
    host = restart()
    token = host.add(host.open(own)).token
    own.unlink()
    line = restart().line_for(token)
    for tool, args in calls:
        line.call(tool, args)
    assert line.episode.grade().passed


def test_a_deleted_episode_stays_gone_and_so_do_its_id_and_its_world(restart):
    host = restart()
    host.remove(host.add(host.open()).id)
    host = restart()
    assert (host.all(), list(restart.folder.glob("worlds/*"))) == ([], [])
    assert host.add(host.open()).id == "ep-2"


def test_only_its_owner_can_read_the_tokens(restart):
    host = restart()
    host.add(host.open())
    for path in (restart.folder, restart.folder / "state.json", file_of(restart)):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0


def test_a_write_cut_off_at_any_byte_is_dropped_whole(restart, caplog):
    host = restart()
    hosted = host.add(host.open(world="startup"))
    size = file_of(restart).stat().st_size
    hosted.line.call("tickets_create_ticket", TICKET)
    content = file_of(restart).read_bytes()
    for end in (size + 1, size + 12, (size + len(content)) // 2, len(content) - 2):
        file_of(restart).write_bytes(content[:end])
        caplog.clear()
        line = restart().line_for(hosted.token)
        assert (line.episode.audit, line.episode.diff()) == ([], [])
        assert "half a line" in caplog.text and file_of(restart).read_bytes() == content[:end]
        line.call("tickets_create_ticket", TICKET)
        assert len(restart().line_for(hosted.token).episode.audit) == 1


@pytest.mark.parametrize(
    "resave",
    [
        lambda content: content.replace(b"\n", b"\r\n"),
        lambda content: b"\xef\xbb\xbf" + content + b"\n \n ",
        bytes.rstrip,
    ],
)
def test_other_line_ends_are_not_damage(restart, resave):
    host = restart()
    hosted = host.add(host.open())
    hosted.line.call("tickets_create_ticket", TICKET)
    file_of(restart).write_bytes(resave(file_of(restart).read_bytes()))
    restart().line_for(hosted.token).call("task_get", {})
    audit = restart().line_for(hosted.token).episode.audit
    assert [entry.tool for entry in audit] == ["tickets_create_ticket", "task_get"]


def without_a_step(content):
    heading, _, *rest = content.splitlines(keepends=True)
    return b"".join([heading, *rest])


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda content: content.replace(b"smokes", b"smoked"), "line 2 does not match"),
        (lambda content: content[:50], "no whole line"),
        (lambda content: b"", "no whole line"),
        (lambda content: content + b"\xff\n", "line 4 does not match"),
        (without_a_step, "call 2 follows call 0"),
        (lambda content: sealed({"format": 2}), "reads formats up to 1"),
        (lambda content: sealed({"format": 1}), "it lacks 'baseline'"),
    ],
)
def test_a_damaged_episode_is_reported_and_left_and_the_others_open(restart, caplog, spoil, said):
    host = restart()
    sound, damaged = host.add(host.open()), host.add(host.open(world="startup"))
    damaged.line.call("tickets_create_ticket", TICKET)
    damaged.line.call("task_get", {})
    file_of(restart, 2).write_bytes(spoil(file_of(restart, 2).read_bytes()))
    before = files(restart.folder)
    host = restart()
    assert "ep-2.jsonl" in caplog.text and said in caplog.text
    assert files(restart.folder) == before
    assert [hosted.token for hosted in host.all()] == [sound.token]
    with pytest.raises(ApiError, match="ep-2 could not be opened"):
        host.find("ep-2")
    assert host.add(host.open()).id == "ep-3"


def test_a_damaged_world_is_reported_and_left(restart, caplog):
    host = restart()
    host.add(host.open())
    next(restart.folder.glob("worlds/*/crm.sqlite")).write_bytes(b"oops")
    before = files(restart.folder)
    host = restart()
    assert host.all() == [] and "crm.sqlite does not match its hash" in caplog.text
    with pytest.raises(MockcorpError, match="remove it to have it made again"):
        host.add(host.open())
    assert files(restart.folder) == before


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("state.json", '{"format": 2}', "reads formats up to 1"),
        ("state.json", '{"format": 1, "adm', "state.json"),
        ("state.json", "[]", "expected a mapping"),
        ("thesis.txt", "Mine", "not an empty folder"),
    ],
)
def test_a_folder_that_cannot_be_used_is_left_as_it_is(tmp_path, name, content, said):
    (tmp_path / name).write_text(content)
    with pytest.raises(MockcorpError, match=said), StateFolder(tmp_path):
        pass
    assert files(tmp_path) == {tmp_path / name: content.encode()}


def test_two_servers_cannot_share_a_folder(restart):
    restart()
    with pytest.raises(MockcorpError, match="another server"), StateFolder(restart.folder):
        pass


def test_what_cannot_be_saved_is_refused_and_undone(restart, monkeypatch):
    def full(path, line, *rest):
        with path.open("ab") as file:
            file.write(line[:20])
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    host = restart()
    hosted = host.add(host.open())
    episode = hosted.episode
    episode.call("tickets_create_ticket", TICKET)
    before = whole(episode)
    with monkeypatch.context() as patch:
        patch.setattr(ledger, "append", full)
        patch.setattr(ledger, "write_whole", full)
        reply = episode.call("tickets_create_ticket", TICKET | {"idempotency_key": "other"})
        assert (reply.status, whole(episode)) == (507, before)
        for steer in (episode.reset, lambda: episode.plant({"directory.groups": [{"name": "X"}]})):
            with pytest.raises(ApiError, match="cannot save"):
                steer()
            assert whole(episode) == before
    assert episode.call("tickets_create_ticket", TICKET | {"idempotency_key": "other"}).ok
    assert whole(restart().hosted_for(hosted.token).episode) == whole(episode)


def test_an_episode_from_before_a_column_was_added_carries_on(restart):
    host = restart()
    hosted = host.add(host.open(world="startup"))
    ticket = hosted.line.call("tickets_create_ticket", TICKET).body["id"]
    world, table = hosted.episode.world, hosted.episode.world.tables["tickets.tickets"]
    database = connect(world.templates["tickets"])
    database.execute("ALTER TABLE tickets DROP COLUMN custom_fields")
    columns = {name: kind for name, kind in table.columns.items() if name != "custom_fields"}
    older = replace(
        world,
        tables=world.tables | {table.name: replace(table, columns=columns)},
        templates=world.templates | {"tickets": database.serialize()},
    )
    for name, content in World.files(older):
        (restart.folder / "worlds" / world.digest / name).write_bytes(content)
    lines = [json.dumps(line) for line in read_lines(file_of(restart))[0]]
    assert '"custom_fields": [], ' in lines[1]
    narrow = (json.loads(line.replace('"custom_fields": [], ', "")) for line in lines)
    file_of(restart).write_bytes(b"".join(map(sealed, narrow)))

    for subject in ("Scanner", "Plotter"):
        line = restart().line_for(hosted.token)
        reply = line.call("tickets_update_ticket", {"ticket_id": ticket, "subject": subject})
        assert (reply.body["subject"], reply.body["custom_fields"]) == (subject, [])
    assert [c.kind for c in line.episode.diff() if c.table == table.name] == ["added"]
