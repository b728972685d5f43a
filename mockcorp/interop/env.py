"""`mockcorp.Env`: tasks for reinforcement learning, with Gymnasium's `reset` and `step`."""

import inspect
import random
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

from mockcorp.episodes.audit import Reply
from mockcorp.episodes.episode import Episode
from mockcorp.episodes.opening import episode
from mockcorp.errors import MockcorpError, suggest
from mockcorp.interop.settings import check_limit, check_tool_mode, task_patterns
from mockcorp.staging.cache import load_world
from mockcorp.taskkit.selecting import choose_tasks, fitting, unhosted
from mockcorp.toolsets.content import Content, content_of
from mockcorp.toolsets.tool import Tool
from mockcorp.toolsets.toolbox import Toolbox, read_arguments


@dataclass(frozen=True)
class Observation:
    """All of it may be shown to the policy."""

    prompt: str | None = None
    """Set where a conversation begins: at the start, and at a fresh part, with an empty context."""
    reply: Reply | None = None
    tools: list[Tool] = field(default_factory=list, repr=False)

    @property
    def content(self) -> Content:
        """What the built-in model agents would be shown."""
        return content_of(self.reply) if self.reply else Content(self.prompt or "")


class Step(NamedTuple):
    observation: Observation
    reward: float
    """0 until the last step."""
    terminated: bool
    truncated: bool
    info: dict[str, Any]
    """The `task` and `seed`, and at the end the `grade`. It is not for the policy."""


def _check_options(taker: str, options: Mapping[str, Any], but: set[str]) -> None:
    known = inspect.signature(episode).parameters.keys() - but
    if unknown := sorted(map(str, options.keys() - known)):
        raise MockcorpError(f"{taker} takes no {unknown[0]!r}; {suggest(unknown[0], known)}")


class Env:
    def __init__(
        self,
        tasks: str | Sequence[str] = (),
        *,
        reward: Literal["score", "passed"] = "score",
        max_steps: int = 500,
        tool_mode: str = "all",
        split: str | None = None,
        **options: Any,
    ) -> None:
        """
        Args:
            tasks: Ids, families, globs or paths, from which `reset` draws. Default: all.
            split: `dev` or `test`, to draw from that split alone.
            options: As `mockcorp.episode` takes them, such as `faults`.
        """
        if reward not in ("score", "passed"):
            raise MockcorpError(f"reward must be score or passed, not {reward!r}")
        check_limit("max_steps", max_steps)
        check_tool_mode(tool_mode)
        _check_options("Env", options, but={"task", "seed"})
        chosen = choose_tasks(task_patterns(tasks), split=split)
        world = load_world(options.get("world", "midsize"), options.get("world_seed", 0))
        self.tasks = fitting(chosen, world.profile, unhosted(chosen, world, [0]))
        self._reward, self._max_steps = reward, max_steps
        self._mode, self._options = tool_mode, options
        self._episode: Episode | None = None
        self._next_seed, self._steps, self._over = 0, 0, True

    @property
    def episode(self) -> Episode:
        if self._episode is None:
            raise MockcorpError("call reset first")
        return self._episode

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """
        Args:
            seed: Picks the task, its instance and the faults. Default: the last one's next.
            options: Arguments of `mockcorp.episode` for this rollout only, such as `task`.
        """
        options = {} if options is None else options
        if not isinstance(options, Mapping):
            raise MockcorpError(f'options is a mapping such as {{"task": id}}, not {options!r}')
        _check_options("options", options, but={"seed"})
        seed = self._next_seed if seed is None else seed
        drawn: dict[str, Any] = {"task": random.Random(f"task/{seed}").choice(self.tasks)}
        opened = episode(seed=seed, **drawn | self._options | dict(options))
        if not opened.has_task:
            raise MockcorpError("a sandbox has no task, so it has no reward")
        self.close()
        self._adopt(opened, opened.tools)
        self._next_seed, self._steps, self._over = seed + 1, 0, False
        return Observation(opened.prompt, tools=self._toolbox.tools), self._info()

    def step(self, action: Mapping[str, Any] | None) -> Step:
        """Make the call `{"tool": name, "args": an object or its JSON text}`.

        None stands for a policy that has stopped, and is graded on the state that it left.
        """
        played, prompt, reply = self.episode, None, None
        if self._over:
            raise MockcorpError("this rollout is over; call reset")
        if action is not None:
            if not isinstance(action, Mapping) or set(action) - {"args"} != {"tool"}:
                raise MockcorpError('an action is {"tool": name, "args": arguments}, or None')
            reply = self._toolbox.call(str(action["tool"]), read_arguments(action.get("args")))
            self._steps += 1
        terminated = played.outcome is not None or action is None
        truncated = not terminated and self._steps >= self._max_steps
        self._over, reward, info = terminated or truncated, 0.0, self._info()
        if self._over:
            info["grade"] = grade = played.grade()
            reward = float(getattr(grade, self._reward))
        elif played.awaits_conversation:
            played.call("task_get")
            prompt, reply = played.prompt, None
        observation = Observation(prompt, reply, self._toolbox.tools)
        return Step(observation, reward, terminated, truncated, info)

    def fork(self) -> Self:
        """A rollout that goes on from here by itself."""
        twin = copy(self)
        twin._adopt(self.episode.fork(), self._tools)
        return twin

    def _adopt(self, opened: Episode, tools: list[Tool]) -> None:
        self._toolbox = Toolbox(tools, opened.call, mode=self._mode)
        self._episode, self._tools = opened, tools

    def _info(self) -> dict[str, Any]:
        return {"task": self.episode.baseline.task, "seed": self.episode.seed}

    def close(self) -> None:
        if self._episode:
            self._episode.close()
        self._over = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
