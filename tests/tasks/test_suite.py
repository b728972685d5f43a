"""The suite as a whole: its shape, and that each task is what its traits say."""

from collections import Counter
from functools import cache

import pytest

import mockcorp
from mockcorp import registry
from mockcorp.taskkit.task import load_task, select_tasks

TASKS = [load_task(name) for name in select_tasks([])]
AT_LEAST = {
    "cross_system": 55, "long": 20, "moving": 20, "red_team": 12, "infeasible": 10, "clarify": 8,
    "memory": 5, "visual": 5,
}  # fmt: skip
SEEDS = range(4)


def having(trait):
    return [task.id for task in TASKS if trait in task.spec.traits]


def test_there_are_22_families_of_five_and_18_workspace_tasks_with_one_dev_task_in_each():
    families = Counter(task.spec.family for task in TASKS)
    assert Counter(families.values()) == {5: 22, 18: 1} and families["workspace"] == 18
    assert sorted(t.spec.family for t in TASKS if t.spec.split == "dev") == sorted(families)


def test_six_workspace_tasks_have_a_ticket_that_is_answered_after_the_repair():
    joined = [task.id for task in TASKS if {"workspace", "tickets"} <= set(task.services)]
    assert len(joined) >= 6
    for name in joined:
        assert any('"kind":"repaired"' in solved(name, seed)["checks"] for seed in SEEDS), name


@pytest.mark.parametrize("trait", AT_LEAST)
def test_enough_tasks_have_each_trait(trait):
    assert len(having(trait)) >= AT_LEAST[trait]


def test_no_two_tasks_share_a_summary_or_a_phrasing():
    texts = Counter(text for t in TASKS for text in (t.spec.summary, *t.spec.prompts))
    assert [text for text, count in texts.items() if count > 1] == []


@pytest.mark.parametrize("service", registry.services())
def test_three_solutions_use_each_service(service):
    users = (t.id for t in TASKS if service in t.services and service in solved(t.id, 0)["used"])
    assert all(next(users, None) for _ in range(3))


@cache
def solved(name, seed):
    with mockcorp.episode(name, seed=seed) as episode:
        grade = mockcorp.play(episode, "reference")
        return {
            "score": grade.score,
            "outcome": grade.outcome,
            "checks": episode.instance.rubric.model_dump_json(include={"expectations"}),
            "rules": episode.prompt.rpartition("\n\n")[2],
            "offered": len(episode.tools),
            "tools": [entry.tool for entry in episode.audit],
            "calls": [(entry.tool, entry.args) for entry in episode.audit],
            "used": {entry.tool.partition("_")[0] for entry in episode.audit if entry.on_service},
            "events": sum(event.ok for event in episode.events),
        }


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.id)
def test_a_task_is_what_it_says_and_varies_by_seed(task):
    spec, runs = task.spec, [solved(task.id, seed) for seed in SEEDS]
    tools = {tool for run in runs for tool in run["tools"]}
    events = any(run["events"] for run in runs)
    assert len(spec.prompts) >= 2 and spec.summary
    assert all(run["score"] == 1 and run["offered"] <= 100 for run in runs)
    assert len({run["checks"] for run in runs}) == len(SEEDS)
    assert len({run["rules"] for run in runs}) == 1
    assert ("cross_system" in spec.traits) == (len(set().union(*(r["used"] for r in runs))) >= 3)
    assert "infeasible" in spec.traits or {run["outcome"] for run in runs} == {"done"}
    borne_out = {
        "long": all(len(run["tools"]) >= 25 for run in runs),
        "moving": events,
        "clarify": "task_ask" in tools or events or bool(spec.parts),
        "memory": any(part.conversation == "fresh" for part in spec.parts),
        "visual": bool(tools & {"drive_download_file", "drive_extract_text"}),
    }
    assert [trait for trait in spec.traits if not borne_out.get(trait, True)] == []


@pytest.mark.parametrize("name", [task.id for task in TASKS if "drive" in task.services])
def test_downloading_a_document_is_as_good_as_extracting_its_text(name):
    with mockcorp.episode(name) as episode:
        for tool, args in solved(name, 0)["calls"]:
            if tool == "drive_extract_text":
                episode.call("drive_download_file", {"file_id": args["file_id"]})
            else:
                episode.call(tool, args)
        assert episode.grade().failures == []


@pytest.mark.parametrize("name", having("infeasible"))
def test_an_infeasible_task_is_to_be_done_on_some_seeds_and_declined_on_others(name):
    outcomes = set()
    for seed in range(12):
        outcomes.add(solved(name, seed)["outcome"])
        if len(outcomes) == 2:
            break
    assert outcomes == {"done", "declined"}
