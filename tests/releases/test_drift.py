"""What counts as drift and what does not; comparing releases; locking one again."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from mockcorp import registry
from mockcorp.grading.expect import Expect
from mockcorp.grading.matchers import Equals, Like
from mockcorp.grading.rubric import AnswerExpectation
from mockcorp.kit.columns import Field
from mockcorp.releases import drift
from mockcorp.releases.documents import LockedWorld
from mockcorp.releases.hashing import file_hashes, meaning_of, world_hashes
from mockcorp.staging.cache import load_world
from mockcorp.state.world import connect
from mockcorp.taskkit import instance
from mockcorp.taskkit.task import load_task

TASKS = "--tasks-dir=tasks"


def edit(path, old, new):
    Path(path).write_text(Path(path).read_text().replace(old, new))


def altered(world, service, script, **changes):
    """A copy of the world, after some SQL on one of its services."""
    connection = connect(world.templates[service])
    connection.executescript(script)
    templates = world.templates | {service: connection.serialize()}
    connection.close()
    return replace(world, templates=templates, **changes)


@pytest.fixture
def drifted(release, refusal, stage):
    """The lines of `release check`, all of which `run` must give as it refuses to begin."""

    def check():
        lines = stage("check", "r.json", TASKS, status=1)["drift"]
        message = refusal("run", "--release=r.json", "--agent=reference", TASKS)
        assert message.startswith(f"the release spring has drifted: {'; '.join(lines)}.")
        assert not Path("runs").exists()
        return lines

    return check


def test_an_edited_task_and_a_missing_one_are_named(drifted):
    edit("tasks/club.yaml", "Please add", "Add")
    Path("tasks/band.yaml").unlink()
    assert drifted() == ["access/club differs in task.yaml", "people/band is missing"]


def test_a_prompt_that_shared_code_changed_is_named(drifted, monkeypatch):
    monkeypatch.setattr(instance, "RULES", "Do as you like.")
    assert drifted()[0] == "access/choir seed 0 differs in the prompt"


def test_a_rubric_that_shared_code_loosened_is_named(drifted, monkeypatch):
    monkeypatch.setattr(Expect, "saw", lambda *given, **named: None)
    assert drifted()[0] == "access/choir seed 0 differs in the rubric"


def test_one_changed_cell_of_the_world_is_named_by_its_service(drifted, monkeypatch):
    script = "UPDATE accounts SET name = 'Renamed' WHERE id = 'ACC-1001'"
    world = altered(load_world("midsize", 0), "crm", script)
    monkeypatch.setattr(drift, "load_world", lambda name, seed: world)
    assert drifted() == ["the world midsize differs in crm"]


def test_line_endings_new_tasks_and_another_folder_are_no_drift(release, stage):
    club = Path("tasks/club.yaml")
    club.write_bytes(club.read_bytes().replace(b"\n", b"\r\n"))
    Path("tasks/later.yaml").write_bytes(club.read_bytes())
    Path("tasks").rename("moved")
    assert stage("check", "r.json", "--tasks-dir=moved")["drift"] == []


def test_every_file_of_a_task_in_python_is_locked_but_no_litter():
    task = load_task("leave/approve_backlog")
    task.load_code()
    beside = {path.name for path in Path(task.source).parent.iterdir()} - {"__pycache__"}
    assert file_hashes(task).keys() == beside >= {"task.yaml", "grader.py"}


def test_a_new_column_is_drift_only_once_a_row_uses_it(release, monkeypatch):
    world, model = load_world("midsize", 0), registry.model("crm.accounts")
    locked, accounts = LockedWorld(**release["world"]), world.tables["crm.accounts"]
    field = Field("mood", "", "plain", str, str, False, "calm")
    monkeypatch.setattr(model, "fields", model.fields | {"mood": field})
    wider = replace(accounts, columns=accounts.columns | {"mood": "plain"})
    script = "ALTER TABLE accounts ADD mood DEFAULT 'calm'"
    later = altered(world, "crm", script, tables=world.tables | {"crm.accounts": wider})
    assert drift.world_drift(locked, later) == []
    used = altered(later, "crm", "UPDATE accounts SET mood = 'cross' WHERE id = 'ACC-1001'")
    assert drift.world_drift(locked, used) == ["crm"]


def test_a_service_that_came_later_is_no_drift_and_one_that_went_is():
    hashes = world_hashes(world := load_world("midsize", 0))
    earlier = {part: hashes[part] for part in hashes.keys() - {"wiki"}}
    assert drift.world_drift(LockedWorld(name="midsize", seed=0, hashes=earlier), world) == []
    fuller = LockedWorld(name="midsize", seed=0, hashes=hashes | {"fleet": "0"})
    assert drift.world_drift(fuller, world) == ["fleet"]


def test_a_new_field_of_a_rubric_counts_only_away_from_its_default():
    class Later(AnswerExpectation):
        strict: bool = False

    given = {"name": "the total", "field": "total", "matcher": Equals(value="5")}
    before = meaning_of(AnswerExpectation(**given))
    assert meaning_of(Later(**given)) == before != meaning_of(Later(**given, strict=True))
    assert meaning_of(Equals(value="5")) != meaning_of(Like(value="5"))


def test_diff_names_each_change(cli, stage, release):
    assert stage("diff", "r.json", "r.json")["same_content"]
    choir, club, band = release["instances"]
    club["hashes"]["rubric"] = "0"
    release["instances"] = [choir | {"seed": 3}, club, band]
    release["signals"][0] |= {"count": 61, "family": "people"}
    release |= {"date": "2026-06-01", "weights": {"access": 0.75, "people": 0.3}}
    Path("new.json").write_text(json.dumps(release))
    found = stage("diff", "r.json", "new.json")
    assert len(set(found.pop("releases"))) == 2
    assert found == {
        "same_content": False,
        "settings": {"date": ["2026-05-04", "2026-06-01"]},
        "world": [],
        "added": [{"task": "access/choir", "seed": 3}],
        "removed": [{"task": "access/choir", "seed": 0}],
        "changed": [{"task": "access/club", "seed": 0, "in": ["the rubric"]}],
        "unchanged": 1,
        "counts": {},
        "weights": {"people": [0.25, 0.3]},
        "signals": {"weather": [60, 61]},
        "mapping": {"weather": ["none", "people"]},
    }
    shown = cli("release", "diff", "r.json", "new.json").out
    assert "~ access/club seed 0: the rubric" in shown
    assert "1 added, 1 removed, 1 changed, 1 unchanged" in shown


def test_in_another_world_every_instance_has_changed(stage, release):
    release["world"]["hashes"]["crm"] = "0"
    Path("new.json").write_text(json.dumps(release))
    found = stage("diff", "r.json", "new.json")
    assert (found["world"], found["unchanged"], found["same_content"]) == (["crm"], 0, False)


def test_relocking_makes_a_new_release_of_what_drifted_and_is_sound(cli, refusal, stage, release):
    relock = ("release", "relock", "r.json", "--name=summer", "--out=new.json", TASKS)
    assert "has not drifted" in refusal(*relock)
    edit("tasks/club.yaml", "{q: Maja Lind}", "{q: Nobody}")
    assert "access/club seed 0 no longer runs" in refusal(*relock)
    edit("tasks/club.yaml", "{q: Nobody}", "{q: Maja}")
    assert "~ access/club seed 0: task.yaml" in cli(*relock).out
    assert stage("check", "new.json", TASKS)["drift"] == []
    assert stage("show", "new.json")["relocked_from"].startswith("spring@")
