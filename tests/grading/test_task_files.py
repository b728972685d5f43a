from pathlib import Path

import pytest
import yaml

import mockcorp
from mockcorp import MockcorpError

EXAMPLE = Path(__file__).parents[2] / "examples/tasks/add_to_group.yaml"
GOOD = yaml.safe_load(EXAMPLE.read_text())
BRIEFLY = {"mentions": ["club"], "brief": True}


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"promts": []}, "promts: unknown key"),
        ({"limits": {"cals": 3}}, "limits.cals: unknown key"),
        ({"format": 2}, "format 2"),
        ({"services": ["cmr"]}, "no service named 'cmr'"),
        ({"traits": ["hard"]}, "cross_system"),
        ({"actor": "wizard"}, "nobody has"),
        ({"prompts": ["Add {ghost.name}."]}, "nothing is called 'ghost'"),
        ({"prompts": ["Add {club.name}.", "Add them."]}, "same placeholders"),
        ({"rows": {"directory.groups": [{"nam": "x"}]}}, r"rows.directory.groups\[0\]"),
        (
            {"expect": [{"added": "directory.groups", "fields": {"name": BRIEFLY}}]},
            "needs `brief: true`",
        ),
        ({"expect": []}, "needs `expect`"),
        ({"expect": [{"changed": "directory.groups"}]}, "needs the row's id"),
        (
            {"expect": [{"added": "directory.groups", "fields": {"name": {"is": 1}}}]},
            "not one matcher",
        ),
        (
            {"expect": [{"added": "directory.groups", "fields": {"name": {"between": 1}}}]},
            r"expect\[0\]",
        ),
        ({"expect": [{"allow_added": "directory.groups"}]}, "does nothing would pass"),
        ({"solution": [{"tool": "directory_add_membr"}]}, "directory_add_member"),
        ({"answer": {"json": {"type": "text", "description": "x"}}}, "reserved"),
    ],
)
def test_a_wrong_task_file_is_refused_with_its_name(tmp_path, changes, problem):
    path = tmp_path / "mine.yaml"
    path.write_text(yaml.safe_dump(GOOD | changes, sort_keys=False))
    with pytest.raises(MockcorpError, match=f"mine.yaml, line [0-9]+: .*{problem}"):
        mockcorp.episode(path)


def test_a_users_text_is_not_read_as_a_template():
    task = GOOD | {"prompts": ['Add {newcomer.name} to {{club}}: {"a": 1} {0} {}']}
    assert 'Add Maja Lind to {club}: {"a": 1} {0} {}' in mockcorp.episode(task).prompt


@pytest.mark.parametrize(
    ("given", "passed"),
    [
        ({"total": 1250, "ids": ["b", "A"], "none": []}, True),
        ({"total": "1,250.00", "ids": '["a", "b"]'}, True),
        ({"total": "1250.01", "ids": ["a", "b"]}, False),
        ({"total": 1250, "ids": ["a", "b", "c"]}, False),
        ({"ids": ["a", "b"]}, False),
    ],
)
def test_answers_are_typed_and_compared_by_meaning(given, passed):
    kinds = {"total": "money", "ids": "list", "none": "list"}
    episode = mockcorp.episode(
        {
            "services": ["wiki"],
            "prompts": ["Add it up."],
            "answer": {name: {"type": kind, "description": name} for name, kind in kinds.items()},
            "expect": [{"answer": {"total": "1250", "ids": ["a", "b"], "none": []}}],
        }
    )
    assert episode.call("task_finish", {"outcome": "done", "answer": given}).ok
    assert episode.grade().passed is passed


@pytest.mark.parametrize("given", [{}, {"rerun": None}, {"rerun": []}, {"rerun": ["JOB-1001"]}])
def test_an_answer_of_none_may_be_left_out_where_null_or_empty_is_right(given):
    episode = mockcorp.episode(
        {
            "services": ["wiki"],
            "prompts": ["Which did you rerun?"],
            "answer": {"rerun": {"type": "list", "description": "Their ids."}},
            "expect": [{"answer": {"rerun": {"one_of": [None, []]}}}],
        }
    )
    assert episode.call("task_finish", {"outcome": "done", "answer": given}).ok
    assert episode.grade().passed is (not given.get("rerun"))


def test_a_brief_text_has_a_limit_that_the_prompt_states():
    def sent(body, brief):
        fields = {"to": ["ana@customer.example"], "body": {"mentions": ["INV-7"], "brief": brief}}
        task = {
            "services": ["email"],
            "brief": brief,
            "prompts": ["Tell Ana of INV-7."],
            "expect": [{"added": "email.messages", "fields": fields}],
        }
        with mockcorp.episode(task) as ep:
            ep.call("email_send_message", {"to": fields["to"], "subject": "Hello", "body": body})
            return "under 2,000 characters" in ep.prompt, ep.grade().passed

    assert sent("INV-7 ".ljust(2000, "x"), brief=True) == (True, True)
    assert sent("INV-7 ".ljust(2001, "x"), brief=True) == (True, False)
    assert sent("INV-7 ".ljust(2001, "x"), brief=False) == (False, True)
