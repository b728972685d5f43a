"""Each test runs mockcorp in a process of its own, since extensions are found once per process."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mockcorp import MockcorpError
from mockcorp.scaffold.service import write_service
from mockcorp.scaffold.task import write_task

EXAMPLE = Path(__file__).parents[2] / "examples" / "parking"


def python(*words, cwd, status=0, **environment):
    done = subprocess.run(
        [sys.executable, *map(str, words)],
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in environment.items()},
        capture_output=True,
        text=True,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def test_the_example_package_installs_and_its_service_world_task_and_suite_work(tmp_path):
    source, site = shutil.copytree(EXAMPLE, tmp_path / "source"), tmp_path / "site"
    install = ("install", "--no-deps", "--no-index", "--no-build-isolation", "--target", site)
    python("-m", "pip", *install, source, cwd=tmp_path)
    shutil.rmtree(source / "mockcorp_parking")

    def run(*words):
        return python("-m", *words, cwd=source, PYTHONPATH=site).stdout

    assert "6 passed" in run("pytest", "-q")
    listed = json.loads(run("mockcorp", "tasks", "--json"))
    assert {"facilities/pass_on_bay", "leave/approve_backlog"} <= {task["id"] for task in listed}
    run("mockcorp", "verify", "facilities/*", "--world", "depot", "--seeds", "0-3")
    checked = json.loads(run("mockcorp", "world", "check", "parking", "--world", "depot", "--json"))
    assert "parking.leavers_hold_no_bay" in [finding["name"] for finding in checked]


def test_new_services_pass_their_own_tests_and_checks(tmp_path):
    python("-m", "mockcorp", "new", "service", "fleet", cwd=tmp_path)
    project = tmp_path / "mockcorp-fleet"
    # A second one joins the first, and needs another id prefix than FLE.
    python("-m", "mockcorp", "new", "service", "fleas", cwd=project)
    assert "8 passed" in python("-m", "pytest", "-q", cwd=project).stdout
    check = ("-m", "mockcorp", "world", "check", "fle", "--world", "startup")
    done = python(*check, cwd=tmp_path, MOCKCORP_EXTENSIONS=project / "mockcorp_fleet")
    assert "6 of 6 invariants hold" in done.stdout


@pytest.mark.parametrize(
    "name", ["crm", "task", "Fleet", "my_fleet", "../x", "class", "", "a" * 21]
)
def test_a_name_that_would_not_work_writes_nothing(tmp_path, name):
    with pytest.raises(MockcorpError):
        write_service(name, tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_no_project_is_started_inside_an_extensions_package(tmp_path):
    write_service("fleet", tmp_path)
    inside = tmp_path / "mockcorp_fleet" / "services" / "mockcorp-garage"
    with pytest.raises(MockcorpError, match=f"inside the extension .* --out {tmp_path}$"):
        write_service("garage", inside)
    assert not inside.exists()


def test_new_tasks_of_both_kinds_are_found_in_an_extension(tmp_path, company):
    package = tmp_path / "acme"
    package.mkdir()
    (package / "__init__.py").touch()
    write_task("garage/coded", package / "tasks", declarative=False)
    write_task("garage/plain", package / "tasks", declarative=True)
    verify = ("-m", "mockcorp", "verify", "garage", "--quick", "--seeds", "0")
    assert "2 of 2 graders" in python(*verify, cwd=tmp_path, MOCKCORP_EXTENSIONS=package).stdout
    for folder in ("tasks", "tasks/garage", "tasks/garage/coded"):
        assert (package / folder / "__init__.py").is_file()


def test_a_users_files_are_never_replaced(tmp_path):
    api = next(path for path in write_service("fleet", tmp_path) if path.name == "api.py")
    api.write_text("mine")
    with pytest.raises(MockcorpError, match="exists already"):
        write_service("fleet", tmp_path)
    with pytest.raises(MockcorpError, match="neither empty nor an extension"):
        write_service("fleas", api.parent)
    assert api.read_text() == "mine"


@pytest.mark.parametrize(
    ("file", "text", "problem"),
    [
        ("services/crm/__init__.py", "", "mockcorp and acme both have the service crm"),
        ("services/fleet/__init__.py", "", "acme.services.fleet must export `service`"),
        ("services/fleet/__init__.py", "import nowhere", "cannot load acme.services.fleet"),
        ("services/fleet/__init__.py", "\nfleet", "fleet/__init__.py, line 2: NameError: name"),
        ("services/fleet/__init__.py", "\nif", "fleet/__init__.py, line 2: invalid syntax"),
        ("__init__.py", "1 / 0", "acme/__init__.py, line 1: ZeroDivisionError"),
        ("tasks/leave/approve_backlog/task.yaml", "", "both have the task leave/approve_backlog"),
    ],
)
def test_a_broken_extension_gets_one_line(tmp_path, file, text, problem):
    package = tmp_path / "acme"
    (package / file).parent.mkdir(parents=True)
    (package / file).write_text(text)
    (package / "__init__.py").touch()
    done = python("-m", "mockcorp", "tasks", cwd="/", status=2, MOCKCORP_EXTENSIONS=package)
    assert problem in done.stderr
    assert len(done.stderr.splitlines()) == 1


@pytest.mark.parametrize(
    ("text", "problem", "lines"),
    [
        ("\nfleet", "line 2: NameError", 1),
        ("def build(stage):\n    stage.nothing", "line 2: AttributeError", 2),
    ],
)
def test_a_broken_seed_is_named_with_its_line(tmp_path, text, problem, lines):
    seed = tmp_path / "acme" / "seeds" / "fleet.py"
    seed.parent.mkdir(parents=True)
    seed.write_text(text)
    (tmp_path / "acme" / "__init__.py").touch()
    check = ("-m", "mockcorp", "world", "check", "--world", "startup")
    done = python(*check, cwd="/", status=2, MOCKCORP_EXTENSIONS=tmp_path / "acme")
    assert f"{seed}, {problem}" in done.stderr
    assert len(done.stderr.splitlines()) == lines
