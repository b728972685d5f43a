"""`verify` must catch each kind of wrong grader. Every case breaks the example task in one way."""

import shutil
from pathlib import Path

import pytest

from mockcorp.taskkit.task import select_tasks
from mockcorp.verify.proof import combine, prove

EXAMPLES = Path(__file__).parents[2] / "examples/tasks"
CHANGED = 'expect.changed("directory.grants", grant.id, revoked=True)'
ANSWER = "expect.answer(revoked=[grant.id for grant in facts.forgotten])"
FINISH = "desk.finish(revoked=stale)"
SEND = 'desk.call("email_send_message", to=["a@b.example"], subject="Hi", body="See " + stale[0])'
MAIL = {
    "task.yaml": ("[directory]", "[directory, email]"),
    "solution.py": (FINISH, f"{SEND}\n    {FINISH}"),
}


def edited(tmp_path, edits):
    folder = shutil.copytree(EXAMPLES / "revoke_leavers", tmp_path / "task")
    for name, (old, new) in edits.items():
        text = (folder / name).read_text()
        assert old in text
        (folder / name).write_text(text.replace(old, new))
    grader = folder / "grader.py"
    grader.write_text(grader.read_text().replace("import Expect", "import *"))
    return str(folder)


def also(statement):
    return {"grader.py": (ANSWER, f"{ANSWER}\n    {statement}")}


@pytest.mark.parametrize("task", [*select_tasks([]), *sorted(map(str, EXAMPLES.iterdir()))])
def test_every_grader_holds(task):
    assert prove(task, seed=20).problems == []


@pytest.mark.parametrize(
    ("edits", "problem"),
    [
        ({"grader.py": ("revoked=True", "revoked=False")}, "the solution fails"),
        ({"grader.py": (CHANGED, CHANGED.replace("changed", "allow_changed"))}, "left out passes"),
        ({"grader.py": ("expect.saw", "print")}, "without the reads passes"),
        (also('expect.allow_changed("directory.people", name=anything())'), "undone passes"),
        ({"grader.py": (ANSWER, "expect.answer(revoked=anything())")}, "into the answer's revoked"),
        ({"solution.py": ('else "id"', 'and False else "id"')}, "the mistake by_name passes"),
        ({"solution.py": (FINISH, "")}, "the solution"),
        ({"solution.py": ("stale = [", "stale = 1 / 0, [")}, "ZeroDivisionError"),
        (
            also('expect.changed("directory.apps", facts.app.id, name=facts.app.name)'),
            "no variant fails the check",
        ),
        (MAIL | also('expect.added("email.messages", to=anything())'), "with another to passes"),
        (
            MAIL | also('expect.added("email.messages", to=["a@b.example"], body=mentions("see"))'),
            "everything read pasted into body",
        ),
    ],
)
def test_a_wrong_grader_is_caught(tmp_path, edits, problem):
    problems = prove(edited(tmp_path, edits), seed=0).problems
    assert any(problem in line for line in problems), problems


def test_written_fields_that_no_check_grades_are_listed(tmp_path):
    proof = prove(
        edited(tmp_path, MAIL | also('expect.added("email.messages", to=["a@b.example"])')), 0
    )
    assert proof.holds
    assert proof.ungraded == {"email.messages.subject", "email.messages.body"}


def test_planted_rows_that_always_sort_last_are_caught(tmp_path):
    task = edited(tmp_path, {"fixture.py": ("created_at=granted", "created_at=stage.now")})
    assert combine([prove(task, seed) for seed in range(3)]).problems == [
        "the planted rows of directory.grants always sort last, which gives the case away"
    ]


def occasionally(when):
    """A third mistake, which stops early on the seeds where `when` holds."""
    early = f'stale = stale[:1] if desk.slips("hasty") and {when} else stale\n    for grant_id'
    declared = 'OCCASIONAL = {"hasty"}\nMISTAKES = {\n    "hasty": "Stops early.",'
    return {"for grant_id": early, "MISTAKES = {": declared}


def with_solution(tmp_path, changes):
    task = edited(tmp_path, {})
    text = (file := Path(task, "solution.py")).read_text()
    for old, new in changes.items():
        text = text.replace(old, new)
    file.write_text(text)
    return task


def test_an_occasional_mistake_is_excused_only_where_it_changes_nothing(tmp_path):
    task = with_solution(tmp_path, occasionally("len(stale) == 3"))
    proofs = [prove(task, seed, quick=True) for seed in range(10)]
    assert combine(proofs).holds
    assert {(bool(p.moot), p.tried["mistake"]) for p in proofs} == {(True, 2), (False, 3)}


def test_an_occasional_mistake_must_matter_on_some_seed(tmp_path):
    task = with_solution(tmp_path, occasionally("False"))
    proofs = [prove(task, seed, quick=True) for seed in range(10)]
    assert combine(proofs).problems == ["the mistake hasty never matters"]


def test_an_occasional_mistake_that_changes_the_work_must_fail(tmp_path):
    chatty = 'desk.finish("Hi" if desk.slips("hasty") else None, revoked=stale)'
    task = with_solution(tmp_path, occasionally("False") | {FINISH: chatty})
    assert prove(task, 0, quick=True).problems == ["seed 0: the mistake hasty passes"]


@pytest.mark.parametrize(("distinct", "holds"), [(7, False), (8, True)])
def test_ten_seeds_of_a_built_in_task_must_give_eight_cases(distinct, holds):
    proofs = [prove("support/triage_queue", seed, quick=True) for seed in range(distinct)]
    assert combine(proofs + proofs[: 10 - distinct]).holds is holds
