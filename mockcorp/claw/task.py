"""Reading a task's folder. Its commands only say which service is meant: none is ever run."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from mockcorp import MockcorpError
from mockcorp.claw.error_rate import UNSET, read_rate
from mockcorp.claw.fixtures import Fixtures
from mockcorp.claw.service import Service
from mockcorp.claw.services import SERVICES
from mockcorp.hosting import Json, parse, read_text, suggest

FILE = "task.yaml"
_COMMAND = re.compile(r"\bmock_services[/\\.](\w+)[/\\.]server\b")


class NoServices(MockcorpError):
    """The task is sound, but there is nothing in it to serve."""


def _as_text(value: Any) -> Any:
    """YAML makes a number or a truth value of what is not quoted."""
    return str(value) if isinstance(value, int | float) else "" if value is None else value


def _not_a_truth_value(value: Any) -> Any:
    return str(value) if isinstance(value, bool) else value


class _Open(BaseModel):
    """The benchmark ignores keys that it does not know, and so tasks have many."""

    model_config = ConfigDict(extra="ignore")


class _Declared(_Open):
    command: str
    port: Annotated[int, BeforeValidator(_not_a_truth_value), Field(ge=1, le=65535)]
    env: dict[str, Annotated[str, BeforeValidator(_as_text)]] | None = None


class _File(_Open):
    services: list[_Declared] | None = None
    prompt: Any = None
    tool_endpoints: Any = None


@dataclass(frozen=True)
class Declared:
    service: Service
    port: int
    error_rate: float
    fixtures: Fixtures

    def load(self, now: datetime) -> Mapping[str, Sequence[Json]]:
        try:
            return self.service.load(self.fixtures, now)
        except MockcorpError as error:
            raise MockcorpError(f"{self.service.name}: {error}") from None


@dataclass(frozen=True)
class Task:
    name: str
    prompt: str
    services: list[Declared]
    tool_endpoints: list[Json]


def _root_of(folder: Path) -> Path:
    """The parent of `tasks/`. A task that lies anywhere else is its own root."""
    for spelled in (Path(os.path.abspath(folder)), Path(os.path.realpath(folder))):
        if spelled.parent.name == "tasks":
            return spelled.parents[1]
    return folder


def _document(path: Path) -> Any:
    """A repeated key is no error, since the benchmark's own reader takes the last."""
    text = read_text(path)
    try:
        return yaml.safe_load(text)
    except yaml.MarkedYAMLError as error:
        where = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise MockcorpError(f"{FILE}{where}: {error.problem}") from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise MockcorpError(f"{FILE}: {' '.join(str(error).split())}") from None


def _declared(given: _Declared, root: Path) -> Declared:
    if not (named := _COMMAND.search(given.command)):
        raise MockcorpError(
            f"the command {given.command[:80]!r} starts no mock_services/<name>/server.py"
        )
    if (service := SERVICES.get(named[1])) is None:
        raise MockcorpError(f"there is no stand-in for {named[1]}; {suggest(named[1], SERVICES)}")
    env = given.env or {}
    rate = read_rate(env.get("ERROR_RATE", UNSET), f"{service.name}: ERROR_RATE")
    return Declared(service, given.port, rate, Fixtures(env, root))


def read_task(path: Path, root: Path | None = None) -> Task:
    """`path` is a task's folder, or its file."""
    folder = path.parent if path.name == FILE else path
    if not os.path.isfile(folder / FILE):
        raise MockcorpError(f"there is no {FILE} in {folder}")
    file = parse(_File, _document(folder / FILE), FILE)
    services = [_declared(given, root or _root_of(folder)) for given in file.services or ()]
    if not services:
        raise NoServices("it declares no services")
    for at, one in enumerate(services):
        for other in services[:at]:
            if other.service is one.service:
                raise MockcorpError(f"it declares {one.service.name} twice")
            if other.port == one.port:
                both = f"{other.service.name} and {one.service.name}"
                raise MockcorpError(f"it puts both {both} on port {one.port}")
    prompt = file.prompt.get("text") if isinstance(file.prompt, dict) else file.prompt
    endpoints = file.tool_endpoints if isinstance(file.tool_endpoints, list) else []
    return Task(
        Path(os.path.abspath(folder)).name,
        prompt if isinstance(prompt, str) else "",
        services,
        [endpoint for endpoint in endpoints if isinstance(endpoint, dict)],
    )
