import pytest

import mockcorp
from mockcorp.episodes.snapshot import Snapshot

READ, WRITE, EDIT = (f"workspace_{verb}_file" for verb in ("read", "write", "edit"))


@pytest.mark.parametrize("text", ["", " a\r\n\tb \n\n", "null", "[1]", "naïve 表\n", "$(id) '\""])
@pytest.mark.parametrize("path", ["plain", "a b/$(id); 'é'.txt", "-rf"])
def test_text_comes_back_as_it_went_in(box, path, text):
    box.ok(WRITE, path=path, content=text)
    assert box.run("find . -type f -exec cat {} +")["stdout"] == text
    assert box.ok(READ, path=f"/workspace/{path}")["content"] == text


def test_bytes_modes_and_empty_folders_last_between_commands(box):
    box.run(
        "printf '\\0\\377' > data; mkdir -m 2750 empty; mkdir shut; touch shut/in; chmod 0 shut"
    )
    ran = box.run("od -An -tx1 data; stat -c %a empty shut")
    assert ran["stdout"].split() == ["00", "ff", "2750", "0"]
    assert "shut/in" in box.files() and not box.episode.audit[-1].writes
    assert box.refused(409, READ, path="data")["code"] == "not_text"


def test_the_file_tools_meet_the_modes_that_the_shell_does(box):
    box.run(
        "mkdir shut fixed; touch shut/a locked unread; chmod 0 shut unread; chmod a-w fixed locked"
    )
    for tool, args in (
        (READ, {"path": "shut/a"}),
        (READ, {"path": "unread"}),
        (WRITE, {"path": "locked", "content": "x"}),
        (WRITE, {"path": "fixed/new", "content": "x"}),
    ):
        assert box.refused(403, tool, **args)["code"] == "permission_denied"
    assert "shut/a" not in [item["path"] for item in box.ok("workspace_list_files")["items"]]


def test_links_inside_are_followed_and_a_circle_is_refused(box):
    box.run("mkdir v2; echo two > v2/conf; ln -s v2 current; ln -s loop loop")
    box.ok(EDIT, path="current/conf", old="two", new="2")
    assert box.files()["v2/conf"]["content"] == "2\n"
    assert "circle" in box.refused(422, READ, path="loop")["message"]


def test_an_edit_needs_its_passage_once_and_keeps_the_mode(box):
    box.run("printf 'a\\na\\nb \\n' > f; chmod 750 f")
    assert "2 times" in box.refused(422, EDIT, path="f", old="a", new="c")["message"]
    assert "0 times" in box.refused(422, EDIT, path="f", old="z", new="c")["message"]
    assert box.ok(EDIT, path="f", old=" \n", new="")["mode"] == "0750"
    assert box.files()["f"]["content"] == "a\na\nb"


def test_a_long_file_comes_whole_in_pieces(box):
    box.run("seq 9000 > long")
    pieces = [box.ok(READ, path="long")]
    while line := pieces[-1]["next_line"]:
        pieces.append(box.ok(READ, path="long", from_line=line))
    assert len(pieces) == 3
    assert "".join(piece["content"] for piece in pieces).split() == [*map(str, range(1, 9001))]


def test_files_diff_fork_and_restore_as_rows_do(box, tmp_path):
    episode = box.episode
    box.run("echo 1 > kept; echo 2 > gone")
    before, digest = episode.snapshot(), episode.digest()
    with episode.fork() as fork:
        fork.call("workspace_run_command", {"command": "rm gone; chmod 600 kept; touch new"})
        changes = mockcorp.diff(before, fork.snapshot())
        kinds = {change.key: change.kind for change in changes}
        assert kinds == {"gone": "removed", "kept": "changed", "new": "added"}
        assert episode.digest() == digest != fork.digest()
        before.save(tmp_path / "before.json")
        fork.restore(Snapshot.load(tmp_path / "before.json"))
        assert fork.digest() == digest


def test_a_keyed_command_runs_once_though_its_reply_is_lost(box):
    box.episode.set_faults({"rules": [{"service": "workspace", "fault": "lost_reply", "first": 1}]})
    args = {"command": "echo x >> log", "idempotency_key": "once"}
    assert [box.episode.call("workspace_run_command", args).ok for _ in "12"] == [False, True]
    assert box.files()["log"]["content"] == "x\n"


def test_the_workspace_is_served_over_http_to_its_own_episode_alone(box, open_episode):
    mine, other = (open_episode(services=["workspace"]) for _ in "12")
    ran = mine.post("/workspace/v1/commands", json={"command": "echo hi | tee note"})
    assert ran.json()["stdout"] == "hi\n"
    route = "/workspace/v1/files/content?path=note"
    assert (mine.get(route).json()["content"], other.get(route).status_code) == ("hi\n", 404)
    assert "/workspace/v1/commands" in mine.get("/workspace/openapi.json").json()["paths"]
    assert (
        open_episode().post("/workspace/v1/commands", json={"command": "true"}).status_code == 403
    )
