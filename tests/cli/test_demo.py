import json
import re
import shlex
import sys
from pathlib import Path

import mockcorp
from mockcorp.cli.demo import own_command
from mockcorp.cli.demo_report import write_demo_report


def test_the_demo_shows_why_one_agent_passes_and_ends_with_a_page(cli, tmp_path):
    shown = cli("demo").out
    assert (
        re.findall(r"(PASS|FAIL)  (\w+)", shown)
        == [("PASS", "reference"), ("FAIL", "careless")] * 3
    )
    assert "✗ duplicate: " in shown
    assert re.search(r"✗ .* is .*, expected ", shown)
    page = tmp_path / "runs" / "demo" / "report.html"
    assert shown.endswith(f"{page}\n")
    assert "example price of $0.002" in page.read_text(encoding="utf-8")
    (runs,) = page.parent.glob(".runs-*")
    agents = json.loads(cli("report", runs, "--json").out)["agents"]
    assert list(agents) == ["reference", "hasty", "careless"]
    assert agents["reference"]["pass_rate"] == agents["hasty"]["robustness_rates"]["clean"] == 1
    assert agents["hasty"]["robustness"] < 1
    assert "12 of 12 trials replay exactly" in cli("replay", runs / "hasty").out
    assert "holds no run" in cli("report", "runs", status=2).err


def test_a_second_demo_keeps_its_page_and_never_writes_over_another(club, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    world = mockcorp.episode().world
    first, again = (write_demo_report(world, [club], [0]) for _ in range(2))
    assert first == again == Path("runs/demo/report.html")
    page = first.read_bytes()
    first.write_text("mine")
    assert write_demo_report(world, [club], [0]).read_bytes() == page
    assert first.read_text() == "mine"


def test_the_demo_names_a_command_that_works_off_the_path(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "argv", [".venv/bin/mockcorp", "demo"])
    assert own_command() == ".venv/bin/mockcorp"
    monkeypatch.setattr(sys, "argv", ["mockcorp/__main__.py", "demo"])
    assert shlex.split(own_command()) == [sys.executable, "-m", "mockcorp"]
    (tmp_path / "mockcorp").touch(0o755)
    assert own_command() == "mockcorp"


def test_the_demo_says_when_it_cannot_write_its_page(cli, tmp_path):
    (tmp_path / "runs").write_text("mine")
    shown = cli("demo")
    assert "PASS" in shown.out
    assert shown.err.startswith("No report: cannot write to runs/demo: Not a directory")
    assert (tmp_path / "runs").read_text() == "mine"
