"""Finding and loading a task, as Python files or as `task.yaml` alone."""

import hashlib
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import cache, cached_property, partial
from importlib import import_module
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from mockcorp import registry
from mockcorp.episodes.task_tools import offered_operations
from mockcorp.errors import MockcorpError, suggest
from mockcorp.formats import parse, read_document
from mockcorp.kit.arguments import Input
from mockcorp.taskkit import declarative
from mockcorp.taskkit.blame import blame, own_frame
from mockcorp.taskkit.desk import Desk
from mockcorp.taskkit.placeholders import names_in
from mockcorp.taskkit.spec import FORMAT, Limits, Spec, answer_shape

_CODE = {"fixture": "plant", "grader": "grade", "solution": "solve"}
_DECLARATIVE = ("rows", "events", "expect", "solution", "mistakes")


@dataclass(frozen=True, eq=False)
class Task:
    id: str
    spec: Spec
    source: str
    """Where it came from, for messages."""
    package: str | None = None
    """The package that holds its code, unless it is declarative."""

    @property
    def services(self) -> tuple[str, ...]:
        return self.spec.services

    @property
    def limits(self) -> Limits:
        return self.spec.limits

    @property
    def is_built_in(self) -> bool:
        return (self.package or "").startswith("mockcorp.tasks.")

    @cached_property
    def answer_shape(self) -> type[Input]:
        return answer_shape(self.spec.answer)

    @property
    def mistakes(self) -> Mapping[str, str]:
        """The plausible mistakes, each with what it gets wrong."""
        if self.package is None:
            return {name: name.replace("_", " ") for name in self.spec.mistakes}
        return dict(getattr(self._module("solution"), "MISTAKES", {}))

    @property
    def alternatives(self) -> Mapping[str, str]:
        """Other right solutions, each with how it differs."""
        solution = self._module("solution") if self.package else None
        return dict(getattr(solution, "ALTERNATIVES", {}))

    @property
    def occasional(self) -> frozenset[str]:
        """The mistakes that make no difference on some seeds."""
        solution = self._module("solution") if self.package else None
        return frozenset(getattr(solution, "OCCASIONAL", ()))

    def misfit(self, profile: Mapping[str, Any]) -> str | None:
        """Why a company is too small for the task, if it is."""
        if profile["people"] >= self.spec.min_people:
            return None
        return (
            f"{self.id} needs a company of {self.spec.min_people} people or more, "
            f"and {profile['name']} has {profile['people']}"
        )

    @property
    def plant(self) -> Callable[[Any], Any]:
        return self._code("fixture") if self.package else partial(declarative.plant, self.spec)

    @property
    def grade(self) -> Callable[[Any, Any], Any]:
        return self._code("grader") if self.package else partial(declarative.grade, self.spec)

    def solve(self, desk: Desk, facts: Any) -> None:
        """A solution in Python never sees the facts; a declarative one names rows through them."""
        if self.package:
            self._code("solution")(desk)
            return
        try:
            declarative.solve(self.spec, desk, facts)
        except MockcorpError as error:
            raise blame(self.source, error) from None

    def _code(self, file: str) -> Callable[..., Any]:
        function: Callable[..., Any] | None = getattr(self._module(file), _CODE[file], None)
        if not callable(function):
            path = Path(self.source).with_name(f"{file}.py")
            raise MockcorpError(f"{path}: it must define the function {_CODE[file]}")
        return function

    def _module(self, file: str) -> ModuleType:
        try:
            return import_module(f"{self.package}.{file}")
        except Exception as error:
            if isinstance(error, SyntaxError) or own_frame(self.source, error):
                raise blame(self.source, error) from error
            if not (path := Path(self.source).with_name(f"{file}.py")).exists():
                problem = f"{path} is missing; it must define the function {_CODE[file]}"
                raise MockcorpError(problem) from None
            raise MockcorpError(f"{self.source}: cannot load {file}.py: {error}") from error

    def load_code(self) -> None:
        """Raises now what would otherwise stop the first episode."""
        for file in _CODE if self.package else ():
            self._code(file)

    def summary(self) -> dict[str, Any]:
        listed = {"family", "services", "traits", "split", "summary"}
        return {"id": self.id} | self.spec.model_dump(mode="json", include=listed)


TaskSource = str | PathLike[str] | Mapping[str, Any] | Task


def load_task(source: TaskSource, *, files: bool = True) -> Task:
    """With `files` off, a string can only be an installed task's id."""
    if isinstance(source, Task):
        return source
    if isinstance(source, Mapping):
        return _checked(parse(Spec, dict(source), "the task", FORMAT), "task", "the task", None)
    if not isinstance(source, str | PathLike):
        raise MockcorpError("a task is an id, a folder, a YAML file, or a declarative task")
    if source in registry.task_folders():
        return _installed(str(source))
    if not (files and Path(source).exists()):
        hint = _hint(str(source), registry.task_folders())
        raise MockcorpError(f"no task named {str(source)!r}; {hint}")
    path = Path(source)
    return _read(path / "task.yaml" if path.is_dir() else path, None)


def select_tasks(patterns: Sequence[str], among: Mapping[str, str] | None = None) -> list[str]:
    """The tasks that match any glob or family, and the paths that exist. No pattern means all.

    `among` has tasks' paths by id, to choose from in place of the installed ones.
    """
    known, chosen = among or {name: name for name in registry.task_folders()}, []
    for pattern in patterns or ["*"]:
        globs = (pattern, f"{pattern.rstrip('/')}/*")
        matched = [known[name] for name in known if any(fnmatchcase(name, g) for g in globs)]
        if not matched and not Path(pattern).exists():
            raise MockcorpError(f"no task matches {pattern!r}; {_hint(pattern, known)}")
        chosen += matched or [pattern]
    return list(dict.fromkeys(chosen))


def _hint(name: str, ids: Collection[str]) -> str:
    """A name with no slash may have been meant for a family."""
    families = sorted({each.partition("/")[0] for each in ids})
    if "/" not in name and (close := get_close_matches(name[:100], families, n=1, cutoff=0.75)):
        members = [each for each in ids if each.startswith(f"{close[0]}/")]
        return f"the family {close[0]} has {', '.join(members)}"
    return suggest(name, ids)


@cache
def _installed(name: str) -> Task:
    folder = registry.task_folders()[name]
    task = _read(folder.path / "task.yaml", folder.package)
    if task.id != name:
        raise MockcorpError(f"{task.source}: its family and name must match its folders, {name}")
    return task


def _read(file: Path, package: str | None) -> Task:
    document = read_document(file)
    try:
        return _from_document(file, document, package)
    except MockcorpError as error:
        raise blame(str(file), error) from None


def _from_document(file: Path, document: Any, package: str | None) -> Task:
    spec = parse(Spec, document, str(file), FORMAT)
    if file.name != "task.yaml":
        return _checked(spec, file.stem, str(file), None)
    folder = file.parent.resolve()
    has_code = any((folder / f"{name}.py").exists() for name in _CODE)
    return _checked(spec, folder.name, str(file), (package or _mount(folder)) if has_code else None)


def _mount(folder: Path) -> str:
    """Make a user's folder importable, so that its files can import one another relatively."""
    name = f"_mockcorp_task_{hashlib.sha256(bytes(folder)).hexdigest()[:12]}"
    sys.modules.setdefault(name, ModuleType(name)).__path__ = [str(folder)]
    return name


def _checked(spec: Spec, name: str, source: str, package: str | None) -> Task:
    if package and any(getattr(spec, key) for key in _DECLARATIVE):
        key = next(key for key in _DECLARATIVE if getattr(spec, key))
        raise MockcorpError(
            f"{source}: {key}: a task with Python files has no rows, events, expect or solution"
        )
    if not package and not spec.expect:
        raise MockcorpError(f"{source}: needs `expect`, or fixture.py, grader.py and solution.py")
    for number, part in enumerate(spec.all_parts):
        if len({tuple(names_in(text)) for text in part.prompts}) > 1:
            key = f"parts[{number - 1}].prompts" if number else "prompts"
            raise MockcorpError(f"{source}: {key}: every phrasing must use the same placeholders")
    task = Task(f"{spec.family}/{spec.name or name}", spec, source, package)
    tools = [operation.name for operation in offered_operations(spec.services, task.answer_shape)]
    for step in (step for steps in (spec.solution, *spec.mistakes.values()) for step in steps):
        if step.tool not in tools:
            raise MockcorpError(
                f"{source}: it has no tool {step.tool!r}; {suggest(step.tool, tools)}"
            )
    return task
