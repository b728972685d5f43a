from datetime import date, datetime
from pathlib import Path

import pytest

import mockcorp
from mockcorp import MockcorpError
from mockcorp.workspace import files
from mockcorp.workspace.planting import Files


@pytest.fixture
def planted(company):
    with mockcorp.episode() as episode, episode.staging() as stage:
        yield Files(stage)


@pytest.mark.parametrize(
    ("wrong", "problem"),
    [
        ({"path": "/workspace/a"}, "relative to /workspace"),
        ({"path": Path("a")}, "a path is text"),
        ({"content": {"port": 80}}, "text or bytes, not dict"),
        ({"mode": "0644"}, "such as 0o640"),
        ({"mode": 644}, "write 0o644"),
        ({"at": date(2026, 1, 1)}, "with a time zone"),
        ({"at": datetime.fromisoformat("2026-01-01T00:00")}, "with a time zone"),
    ],
)
def test_a_mistake_is_named_and_plants_nothing(planted, wrong, problem):
    with pytest.raises(MockcorpError, match=problem):
        planted.write(**{"path": "etc/a", "content": "x"} | wrong)
    planted.write("etc", "not a folder")


def test_usual_modes_are_taken(planted):
    for mode in (0, 0o444, 0o600, 0o644, 0o755, 0o777, 0o1777, 0o2775, 0o4755):
        planted.write("a", "x", mode=mode)


def test_folders_count_towards_the_paths_and_a_rewrite_does_not(planted, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILES", 2)
    planted.write("a", "x")
    with pytest.raises(MockcorpError, match="up to 2 paths"):
        planted.write("b/c", "x")
    planted.write("a", "y")
