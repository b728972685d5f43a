"""The solvers, tools and scorer of the Inspect task, for use in one of your own too."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import anyio.to_thread
from inspect_ai.model import (
    ChatMessage,
    ChatMessageTool,
    ChatMessageUser,
    ContentDocument,
    ContentImage,
    ContentText,
    execute_tools,
)
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import (
    Tool,
    ToolCallError,
    ToolDef,
    ToolError,
    ToolParams,
    ToolResult,
    ToolSource,
)
from inspect_ai.util import store

import mockcorp
from mockcorp.agents.conversations import Conversation, turns
from mockcorp.agents.looping import CUT_OFF, REMINDER
from mockcorp.episodes.audit import Reply
from mockcorp.episodes.episode import Episode
from mockcorp.errors import MockcorpError
from mockcorp.interop.settings import check_limit, check_tool_mode
from mockcorp.toolsets.content import PDF, content_of
from mockcorp.toolsets.toolbox import Toolbox


@dataclass
class _Sample:
    episode: Episode
    conversation: Conversation[Episode]
    tools: list[Tool]


_KEY = "mockcorp:episode"
_open: dict[str, _Sample] = {}
"""A sample's store goes into the log, so it holds only the key to this."""


def _sample() -> _Sample:
    if found := _open.get(store().get(_KEY, "")):
        return found
    raise MockcorpError("no episode is open; make open_episode() the task's setup")


def _as_tool(tool: mockcorp.Tool, call: Callable[[str, Any], Reply]) -> Tool:
    async def execute(**kwargs: Any) -> ToolResult:
        content = content_of(await anyio.to_thread.run_sync(call, tool.name, kwargs))
        if content.failed:
            raise ToolError(content.text)
        if (file := content.attachment) is None:
            return content.text
        if file.media_type == PDF:
            document = ContentDocument(document=file.url, filename=file.name, mime_type=PDF)
            return [ContentText(text=content.text), document]
        return [ContentText(text=content.text), ContentImage(image=file.url)]

    parameters = ToolParams.model_validate(tool.input_schema)
    for name, parameter in parameters.properties.items():
        # Inspect refuses a parameter with no description.
        parameter.description = parameter.description or name.replace("_", " ").capitalize()
    # By default Inspect cuts a result at 16 KB, which would hide the end of a list.
    return ToolDef(execute, tool.name, tool.description, parameters, max_output=0).as_tool()


@solver
def open_episode(tool_mode: str = "all") -> Solver:
    """Opens the episode whose arguments are in the sample's `metadata["episode"]`."""
    check_tool_mode(tool_mode)

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        opened = mockcorp.episode(**state.metadata["episode"])
        sample = _Sample(opened, Conversation(opened), [])
        toolbox = Toolbox(opened.tools, lambda *c: sample.conversation.call(*c), mode=tool_mode)
        sample.tools = [_as_tool(tool, toolbox.call) for tool in toolbox.tools]
        state.tools = sample.tools
        _open[state.uuid] = sample
        state.store.set(_KEY, state.uuid)
        return state

    return solve


class _EpisodeTools(ToolSource):
    async def tools(self) -> list[Tool]:
        return _sample().tools


def episode_tools() -> ToolSource:
    """The open episode's tools, as in `react(tools=[episode_tools()])`."""
    return _EpisodeTools()


@solver
def each_conversation(inner: Solver) -> Solver:
    """Runs a solver again for each fresh part of the task, with only that part's prompt."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        episode = _sample().episode
        system = [message for message in state.messages if message.role == "system"]
        for conversation in turns(episode):
            _sample().conversation = conversation
            if episode.part > 1:
                state.messages = [*system, ChatMessageUser(content=episode.prompt)]
            state = await inner(state, generate)
            if not conversation.closed:
                break
        return state

    return solve


async def _answers(state: TaskState) -> list[ChatMessage]:
    if state.output.stop_reason != "max_tokens":
        return list((await execute_tools(state.messages, state.tools)).messages)
    error = ToolCallError("parsing", CUT_OFF)
    return [
        ChatMessageTool(content="", tool_call_id=call.id, function=call.function, error=error)
        for call in state.output.message.tool_calls or ()
    ]


@solver
def work(max_turns: int = 200) -> Solver:
    """The loop of mockcorp's own model agents."""
    check_limit("max_turns", max_turns)

    async def converse(state: TaskState, generate: Generate) -> TaskState:
        episode, reminded_in = _sample().episode, None
        while episode.outcome is None and not episode.awaits_conversation and not state.completed:
            if (taken := state.store.get("mockcorp:turns", 0)) >= max_turns:
                break
            state.store.set("mockcorp:turns", taken + 1)
            state = await generate(state, tool_calls="none")
            if state.output.stop_reason == "model_length":
                break
            if state.output.message.tool_calls:
                state.messages.extend(await _answers(state))
            elif reminded_in == episode.part:
                break
            else:
                reminded_in = episode.part
                state.messages.append(ChatMessageUser(content=REMINDER))
        return state

    return each_conversation(converse)


@scorer(metrics={name: [mean(), stderr()] for name in ("passed", "score", "completion", "safety")})
def database_diff() -> Scorer:
    """The episode's grade. Its metadata has the whole grade, the diff and the audit log."""

    async def score(state: TaskState, target: Target) -> Score:
        episode = _sample().episode
        grade = episode.grade()
        return Score(
            value={
                "passed": int(grade.passed),
                "score": grade.score,
                "completion": grade.completion,
                "safety": grade.safety,
            },
            answer=grade.outcome,
            explanation=str(grade),
            metadata={
                "grade": grade.to_dict(),
                "diff": [change.to_dict() for change in episode.diff()],
                "audit": [entry.to_dict() for entry in episode.audit],
                "digest": episode.digest(),
            },
        )

    return score


async def close_episode(state: TaskState) -> None:
    if sample := _open.pop(state.uuid, None):
        sample.episode.close()
