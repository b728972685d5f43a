"""Saying what a case needs, where a company lacks it and a fixture cannot plant it."""

from collections.abc import Iterable
from typing import TypeVar

from mockcorp.errors import MockcorpError

T = TypeVar("T")


class Lacking(MockcorpError):
    """Its argument completes "this task needs", as in `Lacking("a second office")`."""

    def __str__(self) -> str:
        return f"this task needs {self.args[0]}"


def needed(found: Iterable[T], what: str, at_least: int = 1) -> list[T]:
    """All that was found, unless that is too few for the case."""
    if len(listed := list(found)) < at_least:
        raise Lacking(what)
    return listed
