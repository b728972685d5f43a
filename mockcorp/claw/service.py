"""One of the benchmark's services: a guest, and what its wire needs to know of each route."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from mockcorp.claw.fixtures import Fixtures
from mockcorp.hosting import Guest, Json, Visit

F = TypeVar("F", bound=Callable[..., Any])
Loader = Callable[[Fixtures, datetime], Mapping[str, Sequence[Json]]]


@dataclass(frozen=True)
class Endpoint:
    path: str
    tool: str
    without_body: Json | None = None
    """The arguments that stand for an absent body, where none is needed."""
    audit_list: str | None = None
    """The list in `/audit` that gets the object that it returns."""
    live: bool = False
    """Whether `/audit` shows the records in its reply as later calls left them."""


@dataclass(frozen=True)
class Register:
    """A table in which records are found by id. Ids can repeat, and then the first counts."""

    table: str
    key: str
    noun: str

    def find(self, visit: Visit, wanted: str) -> Json | None:
        records = visit.records(self.table)
        return next((record for record in records if record.get(self.key) == wanted), None)

    def not_found(self, wanted: str) -> Json:
        return {"error": f"{self.noun} {wanted} not found"}

    def get(self, visit: Visit, wanted: str) -> Json:
        return self.find(visit, wanted) or self.not_found(wanted)

    def take(self, visit: Visit, wanted: str) -> Json | None:
        if record := self.find(visit, wanted):
            visit.records(self.table).remove(record)
        return record

    def next_id(self, visit: Visit, prefix: str) -> str:
        """It follows the count, so after a deletion it may be one that is in use."""
        return f"{prefix}{len(visit.records(self.table)) + 1:03}"


def reset(visit: Visit) -> Json:
    """Load the fixture again, and empty the lists of /audit."""
    return {"status": "reset"}


class Service:
    def __init__(
        self,
        name: str,
        description: str,
        tables: Mapping[str, str | None],
        load: Loader,
        *,
        has_health: bool = False,
    ) -> None:
        self.name, self.load, self.has_health = name, load, has_health
        self.guest = Guest(name, description, tables)
        self.guest.post("/reset", resets=True)(reset)
        self.reset = Endpoint(f"/{name}/reset", f"{name}_reset")
        self.endpoints = {self.reset.path: self.reset}

    def read(
        self, route: str, *, without_body: Json | None = None, live: bool = False, alias: str = ""
    ) -> Callable[[F], F]:
        return self._adding(route, True, alias, without_body=without_body, live=live)

    def write(
        self, route: str, audit_list: str | None = None, *, live: bool = False
    ) -> Callable[[F], F]:
        return self._adding(route, False, "", audit_list=audit_list, live=live)

    def _adding(self, route: str, reads: bool, alias: str, **traits: Any) -> Callable[[F], F]:
        def add(function: F) -> F:
            endpoint = Endpoint(
                f"/{self.name}{route}", f"{self.name}_{function.__name__}", **traits
            )
            for each in (route, alias or route):
                self.endpoints[f"/{self.name}{each}"] = endpoint
            return self.guest.post(route, reads_only=reads)(function)

        return add
