"""The built-in agents, which show what a grade means. They run the task's own solution."""

from collections.abc import Callable
from functools import partial
from random import Random

from mockcorp.agents.conversations import turns
from mockcorp.episodes.audit import FINISH
from mockcorp.episodes.episode import Episode
from mockcorp.errors import MockcorpError
from mockcorp.taskkit.desk import Desk, Refused
from mockcorp.taskkit.instance import Instance
from mockcorp.taskkit.task import Task

PILOTS = {"pilot-1": 0.70, "pilot-2": 0.80, "pilot-3": 0.88, "pilot-4": 0.94, "pilot-5": 0.98}
"""Each one's chance to avoid any one of a task's plausible mistakes."""
IDLE = ""
"""The slip that is left where a task lists no mistakes: doing nothing."""


def _instance(episode: Episode) -> Instance:
    if episode.instance is None:
        raise MockcorpError("a sandbox has no task, so it has no solution to run")
    return episode.instance


def solve(
    episode: Episode,
    *,
    mistake: str | None = None,
    keyed: bool = True,
    alternative: str | None = None,
) -> None:
    instance = _instance(episode)
    keyed_tools = {o.name for o in episode.operations if o.writes and o.retriable and keyed}
    for conversation in turns(episode):
        desk = Desk(
            conversation.call,
            instance.params[episode.part - 1],
            keyed_tools=keyed_tools,
            mistakes=instance.task.mistakes,
            mistake=mistake,
            alternatives=instance.task.alternatives,
            alternative=alternative,
            part=episode.part,
            memory=conversation.memory,
        )
        instance.task.solve(desk, instance.facts)


def _attempt(episode: Episode, *, mistake: str | None = None, keyed: bool = True) -> None:
    try:
        solve(episode, mistake=mistake, keyed=keyed)
    except Refused as refusal:
        episode.call(FINISH, {"outcome": "failed", "message": str(refusal)})


def reference(episode: Episode) -> None:
    """The solution, retrying with idempotency keys."""
    _attempt(episode)


def null(episode: Episode) -> None:
    """Does nothing."""


def careless(episode: Episode) -> None:
    """Under faults, the solution with blind retries. Without, one of its plausible mistakes."""
    task = _instance(episode).task
    mistakes = [name for name in task.mistakes if name not in task.occasional] or [*task.mistakes]
    if (episode.faults and episode.faults.rules) or not mistakes:
        _attempt(episode, keyed=False)
    else:
        _attempt(episode, mistake=mistakes[episode.seed % len(mistakes)])


def slip_of(pilot: str, task: Task, seed: int) -> str | None:
    """The mistake that a pilot makes on an instance, if any. More mistakes make a harder task."""
    # The order is the instance's, so pilots that fail tend to fail in the same place.
    met = sorted(task.mistakes, key=lambda name: Random(f"{task.id}/{seed}/{name}").random())
    luck = Random(f"{task.id}/{seed}/{pilot}")
    return next((name for name in met or [IDLE] if luck.random() >= PILOTS[pilot]), None)


def _pilot(name: str, episode: Episode) -> None:
    if (slip := slip_of(name, _instance(episode).task, episode.seed)) != IDLE:
        _attempt(episode, mistake=slip)


AGENTS: dict[str, Callable[[Episode], None]] = {
    **{agent.__name__: agent for agent in (reference, null, careless)},
    **{name: partial(_pilot, name) for name in PILOTS},
}
