"""Choosing, showing, starting and mending tasks from the command line."""

import json
import re
import shutil
from pathlib import Path

import pytest

import mockcorp

EXAMPLES = Path(__file__).parents[2] / "examples/tasks"


@pytest.fixture
def folder(tmp_path, cli):
    for arguments in (["sales/move_leads"], ["raise_tier", "--yaml"]):
        cli("new", "task", *arguments, "--out", tmp_path / "mine")
    return tmp_path / "mine"


def listed(cli, *arguments):
    out, _ = cli("tasks", "--json", *arguments)
    return {task["id"]: task for task in json.loads(out)}


def test_new_tasks_are_listed_proved_and_run_from_their_folder(cli, folder, tmp_path):
    assert list(listed(cli, "--tasks-dir", folder)) == ["custom/raise_tier", "sales/move_leads"]
    out, _ = cli("verify", "--tasks-dir", folder, "--json", "--workers", 1)
    proofs = {proof["task"]: proof for proof in json.loads(out)}
    assert proofs["sales/move_leads"]["variants"]["mistake"] == 2 * 3
    assert [proof["distinct_cases"] for proof in proofs.values()] == [1, 3]

    run = ("--agent", "reference", "--out", tmp_path / "run")
    cli("run", "sales", "--tasks-dir", folder, *run)
    (line,) = (tmp_path / "run/results.jsonl").read_text().splitlines()
    assert {"task": "sales/move_leads", "passed": True}.items() <= json.loads(line).items()


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("sales/move_leads", "exists already"),
        ("raise_tier", "exists already"),
        ("crm/merge_duplicates", "already a task"),
        ("../outside", "will not do"),
        ("Sales/Move", "will not do"),
    ],
)
def test_a_new_task_replaces_nothing(cli, folder, name, problem):
    before = {path: path.read_bytes() for path in folder.parent.rglob("*.*")}
    _, err = cli("new", "task", name, "--out", folder, status=2)
    assert problem in err
    assert {path: path.read_bytes() for path in folder.parent.rglob("*.*")} == before


def test_a_folder_with_no_task_or_two_of_one_name_is_refused(cli, folder, tmp_path):
    (tmp_path / "empty").mkdir()
    assert "has no task" in cli("tasks", "--tasks-dir", tmp_path / "empty", status=2).err
    assert "is not a folder" in cli("tasks", "--tasks-dir", tmp_path / "none", status=2).err
    shutil.copy(folder / "custom/raise_tier.yaml", folder)
    assert "are both custom/raise_tier" in cli("verify", "--tasks-dir", folder, status=2).err


def test_filters_combine(cli):
    everything = listed(cli)
    for arguments, wanted in [
        (["--family", "crm,leave"], lambda t: t["family"] in ("crm", "leave")),
        (["--split", "dev"], lambda t: t["split"] == "dev"),
        (["--trait", "long", "--trait", "moving"], lambda t: {"long", "moving"} <= {*t["traits"]}),
        (
            ["--service", "hr", "--family", "leave", "--split", "test"],
            lambda t: "hr" in t["services"] and (t["family"], t["split"]) == ("leave", "test"),
        ),
    ]:
        expected = [name for name, task in everything.items() if wanted(task)]
        assert 0 < len(expected) < len(everything)
        assert list(listed(cli, *arguments)) == expected


@pytest.mark.parametrize("option", ["--family", "--trait", "--service", "--split"])
def test_a_filter_that_names_nothing_is_refused(cli, option):
    _, err = cli("tasks", option, "nonesuch", status=2)
    assert f"no {option[2:]} named 'nonesuch'" in err


def test_a_run_that_filters_leave_empty_is_refused(cli, folder):
    _, err = cli("run", "--tasks-dir", folder, "--split", "dev", "--agent", "null", status=2)
    assert "no task passes" in err


def test_show_prints_what_the_agent_gets_and_no_more(cli):
    episode = mockcorp.episode("receivables/chase_overdue", seed=7)
    out, _ = cli("tasks", "show", "receivables/chase_overdue", "--seed", 7)
    assert out.startswith(episode.prompt)
    assert all(tool.name in out for tool in episode.tools) and "reminded" in out
    assert "chase_overdue" not in out
    shown = json.loads(cli("tasks", "show", "receivables/chase_overdue", "--seed", 7, "--json").out)
    assert shown["prompt"] == episode.prompt
    assert [tool["name"] for tool in shown["tools"]] == [tool.name for tool in episode.tools]


def test_a_task_that_the_company_is_too_small_for_says_so(cli, folder, caplog):
    with (folder / "custom/raise_tier.yaml").open("a") as file:
        file.write("min_people: 500\n")
    reason = "custom/raise_tier needs a company of 500 people or more, and Halden Systems has 200"
    out, _ = cli("verify", "--tasks-dir", folder, "--quick", "--workers", 1)
    assert "1 of 1 grader holds" in out and reason in caplog.text
    _, err = cli("verify", folder / "custom/raise_tier.yaml", status=2)
    assert err == f"mockcorp: {reason}\n"
    with pytest.raises(mockcorp.MockcorpError, match=reason):
        mockcorp.episode(folder / "custom/raise_tier.yaml")


ALONE, CODE = "add_to_group.yaml", "revoke_leavers/"
FOUND_BY_RUNNING = ("refused", "Refused", "AttributeError", "revokd", "nothing is called 'boss'")


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("file", "old", "new", "problem"),
    [
        (ALONE, "actor: it", "acter: it", "acter: unknown key"),
        (ALONE, "actor: it", "actor: wizard", "nobody has"),
        (ALONE, "[directory]", "[directry]", "no service named"),
        (ALONE, "the {club.name} group", "the {clbu.name} group", "nothing is called 'clbu'"),
        (ALONE, "started_on: 2026-03-02", "started_on: soon", "started_on"),
        (ALONE, "started_on: 2026-03-02", "started_on: 2026-02-30", "out of range"),
        (ALONE, "title: Buyer", "titel: Buyer", "titel"),
        (ALONE, "added: directory.memberships", "added: directory.members", "no table named"),
        (ALONE, "fields: {group_id:", "fields: {grp:", "grp"),
        (ALONE, '"{namesake.id}"', '"{nobody.id}"', "nothing is called 'nobody'"),
        (ALONE, '"{namesake.id}"', "P-1", "refused"),
        (CODE + "task.yaml", "access to {app.name}", "access to {app.name} {x}", "placeholders"),
        (CODE + "task.yaml", '"{owner.id}"', '"{boss.id}"', "nothing is called 'boss'"),
        (CODE + "task.yaml", "type: list", "type: array", "answer.revoked.type"),
        (CODE + "fixture.py", "rng = stage.rng()", "rng = stage.random()", "AttributeError"),
        (CODE + "fixture.py", "import Stage", "import Stag", "ImportError"),
        (CODE + "grader.py", "-> None:", "-> None", "expected ':'"),
        (CODE + "grader.py", "revoked=True", "revokd=True", "revokd"),
        (CODE + "solution.py", "directory_revoke_grant", "directory_revoke", "Refused"),
    ],
)
def test_a_wrong_task_file_is_named_with_its_line(cli, tmp_path, ending, file, old, new, problem):
    path = shutil.copytree(EXAMPLES, tmp_path / "mine") / file
    text = path.read_text()
    path.write_text(text.replace(old, new, 1), newline=ending)
    # Phrasings that disagree are the fault of their list.
    line = text.count("\n", 0, text.index("prompts:" if problem == "placeholders" else old)) + 1
    source = path if file == ALONE else path.parent
    status = 1 if problem in FOUND_BY_RUNNING else 2
    out, err = cli("verify", source, "--quick", "--seeds", 0, "--workers", 1, status=status)
    assert re.search(rf"{re.escape(str(path))}, line {line}: ", out + err), out + err
    assert problem in out + err


@pytest.mark.parametrize(
    ("file", "function"),
    [("fixture.py", "plant"), ("grader.py", "grade"), ("solution.py", "solve")],
)
def test_a_missing_task_file_is_named(cli, folder, file, function):
    path = folder / "sales/move_leads" / file
    path.unlink()
    _, err = cli("verify", path.parent, status=2)
    assert err == f"mockcorp: {path} is missing; it must define the function {function}\n"


@pytest.mark.parametrize(("seeds", "words"), [("0", "1 seed"), ("0-1", "2 seeds")])
def test_verify_counts_in_the_singular_and_the_plural(cli, folder, seeds, words):
    out, _ = cli("verify", folder / "sales/move_leads", "--quick", "--seeds", seeds, "--workers", 1)
    assert f"1 of 1 grader holds on {words} (" in out
