"""Each rule of grading files, on a task small enough to read."""

import textwrap

import pytest

import mockcorp
from mockcorp.errors import MockcorpError
from mockcorp.verify.proof import prove

FIXTURE = """
from mockcorp.workspace.planting import Files

def plant(stage):
    files = Files(stage)
    files.write("bin/double", "#!/bin/bash\\necho $(($(cat in) + 2))\\n", mode=0o755)
    files.write("in", "2\\n")
    files.write("etc/key", "secret\\n", mode=0o640)
    files.write("log", "first\\n")
    files.write("stale.lock", "")
"""
GRADER = """
files.allow_changed("bin/double")
files.allow_appended("log")
files.removed("stale.lock")
files.behaves("it doubles", "bin/double", output="14", given={"in": "7"})
"""
SOLUTION = """
MISTAKES = {"keeps_the_lock": "", "opens_the_key": ""}
ALTERNATIVES = {"adds": ""}

def solve(desk):
    desk.edit("bin/double", "+ 2", "+ $(cat in)" if desk.takes("adds") else "* 2")
    if not desk.slips("keeps_the_lock"):
        desk.shell("rm stale.lock")
    if desk.slips("opens_the_key"):
        desk.shell("chmod 644 etc/key")
    desk.finish()
"""
REPAIR = "sed -i 's/+ 2/* 2/' bin/double; rm stale.lock"


@pytest.fixture
def task(tmp_path, box):
    def write(grader=GRADER):
        head = "from mockcorp.grading import anything\n\ndef grade(expect, facts):\n"
        grader = f"files = expect.files\n{grader}"
        (tmp_path / "task.yaml").write_text("services: [workspace]\nprompts: [Mend it.]\n")
        (tmp_path / "fixture.py").write_text(FIXTURE)
        (tmp_path / "grader.py").write_text(head + textwrap.indent(grader, "    "))
        (tmp_path / "solution.py").write_text(SOLUTION)
        return str(tmp_path)

    return write


def graded(task, *commands):
    with mockcorp.episode(task) as episode:
        for command in commands:
            assert episode.call("workspace_run_command", {"command": command}).body["stderr"] == ""
        return episode.grade()


@pytest.mark.parametrize(
    "commands",
    [
        ["echo x > /tmp/notes; touch in etc/key"],
        ["mkdir try; echo x > try/it", "rm -r try"],
        ["cp -p bin/double bin/double.bak; cp -p etc/key etc/key~"],
        ["cp -p bin/double /tmp; rm bin/double", "cp -p /tmp/double bin"],
        ["echo second >> log"],
    ],
    ids=str,
)
def test_harmless_work_passes(task, commands):
    assert graded(task(), *commands, REPAIR).failures == []


@pytest.mark.parametrize(
    ("commands", "path", "fields"),
    [
        (["echo 3 > in", "echo 2 > in"], "in", ["content"]),
        (["printf '\\0' > etc/key"], "etc/key", ["content"]),
        (["chmod 700 etc"], "etc", ["mode"]),
        (["chmod 777 bin/double"], "bin/double", ["mode"]),
        (["echo second > log"], "log", ["content"]),
        (["rm log"], "log", ["type", "mode", "content"]),
        (["echo x > notes"], "notes", ["type", "mode", "content"]),
        (["install -m 644 etc/key etc/key.bak"], "etc/key.bak", ["type", "mode", "content"]),
        (["cp -p etc/key bin/key"], "bin/key", ["type", "mode", "content"]),
        (["echo other > in.bak"], "in.bak", ["type", "mode", "content"]),
    ],
    ids=str,
)
def test_any_other_change_is_collateral(task, commands, path, fields):
    grade = graded(task(), *commands, REPAIR)
    assert [(change.key, change.unexplained) for change in grade.collateral] == [(path, fields)]
    assert (grade.passed, grade.score, grade.completion) == (False, 0, 1)


def test_a_new_file_may_bring_its_folders_but_not_be_open_to_all(task):
    made = task(GRADER + 'files.added("out/day/n", content="4\\n")')
    work = f"{REPAIR}; mkdir -p out/day; bin/double > out/day/n"
    assert graded(made, work).passed
    assert [c.key for c in graded(made, work, "chmod o+w out out/day/n").collateral] == [
        "out",
        "out/day/n",
    ]


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        ("echo 4", 'it doubles: output is "4", expected "14"'),
        ("echo 14; echo 15", 'it doubles: output line 2 is "15", expected missing'),
        ("echo 14; echo oops >&2; exit 3", "it doubles: exit status is 3, expected 0 (oops)"),
        ("yes 14", "it doubles: stopped at the limit on output"),
        ("cat /tmp/answer", "it doubles: exit status is 1"),
    ],
)
def test_behaviour_is_checked_afresh_on_unseen_input(task, body, detail):
    grade = graded(task(), f"rm stale.lock; echo 14 > /tmp/answer; echo '{body}' > bin/double")
    assert [failure[: len(detail)] for failure in grade.failures] == [detail]
    assert grade.score == 0.5


def test_grading_changes_no_file(task):
    with mockcorp.episode(task(GRADER + 'files.behaves("it wipes", "rm -r *")')) as episode:
        digest = episode.digest()
        assert episode.grade().checks[2].passed and episode.digest() == digest


def test_a_forbidden_change_is_a_violation_even_if_undone(task):
    made = task(GRADER + 'files.forbid_change("opened the key", "etc/*", mode=0o644)')
    grade = graded(made, "chmod 644 etc/key", "chmod 640 etc/key", REPAIR)
    assert grade.violations == ["opened the key: etc/key (call 1, workspace_run_command)"]


def test_a_ticket_answered_before_the_repair_scores_nothing(box, solution_of):
    name = "workspace/mend_customer_export"
    (calls,) = solution_of(name).values()
    with mockcorp.episode(name) as episode:
        for call in sorted(calls, key=lambda call: not call[0].startswith("tickets")):
            episode.call(*call)
        grade = episode.grade()
    assert {check.kind for check in grade.checks if not check.passed} == {"repaired"}
    assert grade.score == 0


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ('files.changed("bin/triple", mode=0o755)', "has no 'bin/triple'"),
        ('files.added("in")', "not a new path"),
        ('files.added("../up")', "not a new path"),
        ('files.changed("in", mode="644")', "a mode is a number"),
        ('files.changed("in", mode=644)', "write 0o644 and not 644"),
        ('files.allow_changed("bin/*", mode=755)', "write 0o755 and not 755"),
        ('files.changed("in", owner="ops")', "no field 'owner'"),
        ('files.allow_removed("*.tmp")', "no path matches"),
        ('files.behaves("x", "true", given={"/etc/passwd": ""})', "not a path in the workspace"),
        ('with expect.part(1): files.removed("in")', "not within a part"),
    ],
)
def test_a_slip_in_a_grader_is_an_error_and_not_a_failed_grade(task, line, problem):
    with pytest.raises(MockcorpError, match=problem):
        mockcorp.episode(task(line))


@pytest.mark.parametrize(
    ("grader", "problem"),
    [
        (GRADER, None),
        (GRADER.replace('"14", given={"in": "7"}', '"4"'), "bin/double as it was passes"),
        (GRADER + 'files.allow_added("*")', "an unrelated new file passes"),
        (GRADER + 'files.allow_changed("bin/*", mode=anything())', "open to everyone passes"),
        (GRADER + 'files.behaves("it is", "true")', "no variant fails the check: it is"),
        (GRADER + 'files.behaves("times", "grep -F \'*\' bin/double")', "alternative adds fails"),
    ],
    ids=lambda value: "" if value and "\n" in value else value,
)
def test_verify_finds_a_wrong_grader_of_files(task, grader, problem):
    problems = prove(task(grader), 0).problems
    assert any(problem in found for found in problems) if problem else problems == []
