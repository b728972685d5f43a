"""Defining a guest: its tables, and an operation for each typed function."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from functools import cached_property
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, create_model

from mockcorp.episodes.audit import TASK_SERVICE
from mockcorp.errors import MockcorpError
from mockcorp.kit.operation import Operation, from_function

F = TypeVar("F", bound=Callable[..., Any])
Json = dict[str, Any]
Load = Callable[[datetime], Mapping[str, Sequence[Json]]]
"""Gives the records that a guest starts with at this time, by table."""


@dataclass(frozen=True)
class Visit:
    """What an operation works with."""

    now: datetime
    records: Callable[[str], list[Json]]
    """A table of the guest's as a list. What a write does to it is kept, unless it raises."""
    runs_so_far: Callable[[], int]
    """How often this operation has run since the guest was last reset."""


class _Arguments(BaseModel):
    model_config = ConfigDict(extra="ignore", allow_inf_nan=False)


@dataclass(frozen=True)
class Route(Operation):
    resets: bool = False

    @property
    def path(self) -> str:
        return f"/{self.service}{self.route}"

    @cached_property
    def arguments(self) -> Any:
        return create_model(self.name, __base__=_Arguments, **self.declare())


class Guest:
    def __init__(self, name: str, description: str, tables: Mapping[str, str | None]) -> None:
        """`tables` gives for each the field by which its records are known, or None."""
        if name == TASK_SERVICE or not re.fullmatch("[a-z][a-z0-9]*", name):
            raise MockcorpError(f"a guest's name is lower-case letters and digits, not {name!r}")
        if odd := [table for table in tables if not re.fullmatch("[a-z][a-z0-9_]*", table)]:
            raise MockcorpError(f"a table's name is in lower case, as in my_rows, not {odd[0]!r}")
        self.name, self.description, self.tables = name, description, dict(tables)
        self.operations: dict[str, Route] = {}

    def post(
        self, route: str, *, reads_only: bool = False, resets: bool = False
    ) -> Callable[[F], F]:
        """Make a function of `(visit, arguments...)` the operation `<guest>_<function>`.

        Before one that `resets` runs, the guest's records are loaded afresh. Faults pass it over,
        and the fault plan and the guest's diff begin again from it.
        """

        def register(function: F) -> F:
            plain = from_function(self.name, "POST", route, function, reads_only=reads_only)
            if plain.name in self.operations:
                raise MockcorpError(f"there are two operations named {plain.name}")
            parts = {part.name: getattr(plain, part.name) for part in fields(plain)}
            self.operations[plain.name] = Route(**parts, resets=resets)
            return function

        return register
