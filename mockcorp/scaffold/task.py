"""Writes a task that already passes `verify`, to be edited into another."""

import re
from pathlib import Path
from string import Template

from mockcorp import registry
from mockcorp.errors import MockcorpError

_TEMPLATES = Path(__file__).with_name("templates")
_FILES = ("task.yaml", "fixture.py", "grader.py", "solution.py")
_ID = re.compile(r"(?:([a-z][a-z0-9_]{0,63})/)?([a-z][a-z0-9_]{0,63})")


def write_task(task_id: str, folder: Path, *, declarative: bool) -> list[Path]:
    """The files written under `folder`, in the family's own folder. Nothing is replaced."""
    if not (parts := _ID.fullmatch(task_id)):
        raise MockcorpError(
            f"{task_id!r} will not do: give family/name, in lower-case letters, digits and _"
        )
    family, name = parts[1] or "custom", parts[2]
    if f"{family}/{name}" in registry.task_folders():
        raise MockcorpError(f"there is already a task named {family}/{name}")
    home, single = folder / family / name, folder / family / f"{name}.yaml"
    if taken := next((path for path in (home, single) if path.exists()), None):
        raise MockcorpError(f"{taken} exists already")
    packaged = _is_in_package(folder)
    # A file called task.yaml stands for its whole folder, and a package's tasks are all folders.
    alone = home / "task.yaml" if name == "task" or packaged else single
    files = {alone: "alone.yaml"} if declarative else {home / file: file for file in _FILES}
    for path, template in files.items():
        text = Template((_TEMPLATES / "task" / f"{template}.tmpl").read_text(encoding="utf-8"))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text.substitute(family=family), encoding="utf-8")
    for part in (folder, home.parent, home) if packaged else ():
        (part / "__init__.py").touch()
    return list(files)


def _is_in_package(folder: Path) -> bool:
    """Whether it is the `tasks` of mockcorp or of an extension."""
    folder = folder.resolve()
    starts = (folder / "__init__.py", folder.parent / "__init__.py")
    return folder.name == "tasks" and any(start.is_file() for start in starts)
