"""Which tasks of a folder can be served. Each is loaded as `serve` would load it."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from mockcorp import MockcorpError
from mockcorp.claw.port import Port
from mockcorp.claw.serving import open_episode
from mockcorp.claw.task import FILE, NoServices, Task, read_task
from mockcorp.hosting import GuestEpisode


@dataclass(frozen=True)
class Verdict:
    task: str
    servable: bool
    needs_services: bool = True
    services: dict[str, int] = field(default_factory=dict)
    """The port of each."""
    reason: str | None = None
    notes: list[str] = field(default_factory=list)


def task_folders(given: Path) -> list[Path]:
    """`given` is a folder of tasks, the benchmark's root, or one task."""
    if os.path.lexists(given / FILE):
        return [given]
    if not given.is_dir():
        raise MockcorpError(f"there is no folder {given}")
    for holder in (given, given / "tasks"):
        inside = sorted(holder.iterdir()) if holder.is_dir() else []
        if found := [folder for folder in inside if os.path.lexists(folder / FILE)]:
            return found
    raise MockcorpError(f"no folder in {given} has a {FILE}")


def notes_on(task: Task, episode: GuestEpisode) -> Iterator[str]:
    """What will not work as the task's author meant, here or on the benchmark's own services."""
    for each in task.services:
        yield from (f"{each.service.name}: {note}" for note in each.fixtures.notes)
    ports = {each.port: Port(each.service, episode) for each in task.services}
    for endpoint in task.tool_endpoints:
        method, url = str(endpoint.get("method", "POST")).upper(), str(endpoint.get("url"))
        try:
            parts = urlsplit(url)
            answered = parts.port in ports and ports[parts.port or 0].serves(method, parts.path)
        except ValueError:
            answered = False
        if not answered:
            yield f"nothing answers {method} {url}, for the tool {endpoint.get('tool_name')}"


def check_task(folder: Path, root: Path | None = None) -> Verdict:
    name = Path(os.path.abspath(folder)).name
    try:
        task = read_task(folder, root)
        with open_episode(task) as episode:
            notes = list(notes_on(task, episode))
    except MockcorpError as error:
        needs_services = not isinstance(error, NoServices)
        return Verdict(name, False, needs_services, reason=" ".join(str(error).splitlines()))
    ports = {each.service.name: each.port for each in task.services}
    return Verdict(name, True, services=ports, notes=notes)
