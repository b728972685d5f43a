"""Checks of a harness's settings, so that a mistake shows before any episode is played."""

from collections.abc import Iterable
from os import PathLike
from typing import Any

from mockcorp.errors import MockcorpError
from mockcorp.toolsets.toolbox import offered


def task_patterns(tasks: Any) -> list[str]:
    """One pattern or several, as a list."""
    several = isinstance(tasks, Iterable) and not isinstance(tasks, str)
    given = [] if tasks is None else list(tasks) if several else [tasks]
    if not all(isinstance(each, str | PathLike) for each in given):
        raise MockcorpError(f"tasks are ids, families, globs or paths, not {tasks!r}")
    return [str(each) for each in given]


def check_limit(name: str, limit: Any) -> None:
    if isinstance(limit, bool) or not isinstance(limit, int) or limit < 1:
        raise MockcorpError(f"{name} must be a whole number above 0, not {limit!r}")


def check_tool_mode(mode: str) -> None:
    offered([], None, mode)
