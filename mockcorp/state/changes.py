"""What happened to a row."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Literal, Self

from mockcorp.state.tables import Row
from mockcorp.text import quote

Kind = Literal["added", "changed", "removed"]
Author = Literal["agent", "world"]

STAMPS = frozenset({"created_at", "updated_at", "version"})
"""Columns that the kit keeps on every row."""


@dataclass(frozen=True)
class Change:
    table: str
    key: str
    before: Row | None
    after: Row | None
    by: Author = "agent"
    derived: bool = False
    """True for a side effect, such as the email that an invitation sends."""

    @property
    def kind(self) -> Kind:
        if self.before is None:
            return "added"
        return "removed" if self.after is None else "changed"

    @property
    def row(self) -> Row:
        """The row's latest values."""
        return self.after or self.before or {}

    @property
    def fields(self) -> list[str]:
        """The columns that differ, leaving out the id and the stamps."""
        before, after = self.before or {}, self.after or {}
        return [
            name
            for name in self.row | before
            if name != "id" and name not in STAMPS and before.get(name) != after.get(name)
        ]

    def describe(self, fields: list[str] | None = None) -> str:
        names = self.fields if fields is None else fields
        if self.before is not None and self.after is not None:
            was, now = self.before.get, self.after.get
            moves = (f"{n} {quote(was(n), 60)} → {quote(now(n), 60)}" for n in names)
            return f"{self.table} {self.key} {', '.join(moves)}"
        values = [f"{name}={quote(self.row[name], 45)}" for name in names if self.row[name]]
        return f"{self.table} {self.key} {self.kind}: {', '.join(values[:3])}"

    def __str__(self) -> str:
        return self.describe()

    def to_dict(self) -> dict[str, Any]:
        return {"table": self.table, "key": self.key, "kind": self.kind} | deepcopy(vars(self))

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        return cls(**{name: value for name, value in data.items() if name != "kind"})
