"""The release that ships. After a change to a task or to the seeds, `make release` rebuilds it."""

import runpy
from collections import Counter
from pathlib import Path

import pytest

from mockcorp import registry
from mockcorp.releases.storing import load_release
from mockcorp.releases.suite import tasks_of

NAME = "2026-03-28"


@pytest.fixture(scope="module")
def demand():
    """Stages 1 to 3 as the script goes through them, from a table or from what is kept."""
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "release.py"))
    return lambda table: script["demand"](table, tasks_of(), [])


def test_it_has_not_drifted(cli):
    assert "has not drifted" in cli("release", "check", NAME).out


def test_it_has_87_service_instances_and_each_workspace_task_once(stage):
    tasks = [each["task"] for each in stage("show", NAME)["instances"]]
    families = Counter(task.partition("/")[0] for task in tasks)
    assert (len(tasks), families["workspace"]) == (105, 18)
    assert len({task for task in tasks if task.startswith("workspace/")}) == 18
    assert families.keys() == {task.partition("/")[0] for task in registry.task_folders()}
    assert NAME in [each["name"] for each in stage("list")]


def test_its_pilots_are_the_scripted_ones_and_keep_their_order():
    release = load_release(NAME)
    graded = [f"pilot-{number}" for number in range(5, 0, -1)]
    assert list(release.pilots) == list(release.outcome.pilots) == graded
    assert release.proof == "whole" and "ClawHub" in release.credit


def test_its_weights_follow_from_the_names_and_counts_that_it_keeps(demand):
    release, again = load_release(NAME), demand(None)
    assert (again.signals, again.weights) == (release.signals, release.weights)


def test_its_signals_are_those_of_the_snapshot(demand, shared_data):
    release, again = load_release(NAME), demand(shared_data / f"clawhub-skills-{NAME}.csv")
    assert (again.signals, again.weights) == (release.signals, release.weights)
