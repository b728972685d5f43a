"""What a user says that tool calls cost."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field

from mockcorp.errors import MockcorpError
from mockcorp.formats import Document, parse, read_document
from mockcorp.reports.cells import LARGEST

FORMAT = 1
_WILD = re.compile(r"[*?]|\[.+?\]")


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("expected a number")
    return value


Number = Annotated[
    float, Field(ge=-LARGEST, le=LARGEST, allow_inf_nan=False), BeforeValidator(_not_a_flag)
]
"""Not strict, because YAML takes 1e-4 for text."""


class _PriceList(Document):
    format: int = FORMAT
    tools: dict[str, Annotated[Number, Field(ge=0)]]


@dataclass(frozen=True)
class ToolPrices:
    by_pattern: dict[str, float] = field(default_factory=dict)
    other: float | None = None

    def __bool__(self) -> bool:
        return bool(self.by_pattern) or self.other is not None

    def of(self, tool: str) -> float | None:
        """A tool's own name wins, then the pattern that spells out most, then the first."""
        if tool in self.by_pattern:
            return self.by_pattern[tool]
        fitting = [pattern for pattern in self.by_pattern if fnmatchcase(tool, pattern)]
        if not fitting:
            return self.other
        return self.by_pattern[max(fitting, key=lambda pattern: len(_WILD.sub("", pattern)))]

    def unmatched(self, called: Iterable[str]) -> list[str]:
        tools = set(called)
        return [p for p in self.by_pattern if not any(fnmatchcase(tool, p) for tool in tools)]


def read_tool_prices(path: Path | None, call_price: float | None) -> ToolPrices:
    if call_price is not None and not 0 <= call_price <= LARGEST:
        raise MockcorpError(f"--call-price {call_price:g}: give US dollars, 0 or more")
    if path is None:
        return ToolPrices({}, call_price)
    if not (tools := parse(_PriceList, read_document(path), str(path), FORMAT).tools):
        raise MockcorpError(f"{path}: tools: there are none")
    return ToolPrices(tools, call_price)
