"""A task as an episode, and that episode on the task's ports."""

from datetime import datetime

from mockcorp.claw.dialect import LiveDialect
from mockcorp.claw.error_rate import plan_for, read_rate
from mockcorp.claw.port import Port
from mockcorp.claw.task import Task
from mockcorp.hosting import GuestEpisode, GuestServer, Json


def _plan(task: Task, faults: str | Json | None) -> str | Json | None:
    """The task's own rates, unless the user gives a rate for all its services, or a plan."""
    rates = {each.service.name: each.error_rate for each in task.services}
    if isinstance(faults, str) and faults.lstrip("-").replace(".", "", 1).isdecimal():
        return plan_for(dict.fromkeys(rates, read_rate(faults, "a rate of faults")))
    return plan_for(rates) if faults is None else faults


def open_episode(
    task: Task, *, now: datetime | None = None, seed: int = 0, faults: str | Json | None = None
) -> GuestEpisode:
    return GuestEpisode(
        task.name,
        {each.service.guest: each.load for each in task.services},
        now=now,
        seed=seed,
        faults=_plan(task, faults),
        prompt=task.prompt,
        dialect=LiveDialect(),
    )


def open_server(
    task: Task, episode: GuestEpisode, *, port_offset: int = 0, control_port: int = 0
) -> GuestServer:
    views = {
        each.service.name: (each.port + port_offset, Port(each.service, episode))
        for each in task.services
    }
    return GuestServer(episode, views, control_port)
