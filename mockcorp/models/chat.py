"""A conversation with a model, whichever API carries it."""

import json
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from types import ModuleType
from typing import Any

from mockcorp.errors import MockcorpError
from mockcorp.models.deadline import age_of
from mockcorp.models.prices import Price, Tokens, cost_of
from mockcorp.toolsets.content import Content
from mockcorp.toolsets.tool import Tool

_OVERFLOW = re.compile(
    "context[_ ](length|window|size)|(prompt|input) is too long|maximum prompt length"
    "|reduce the length|request_too_large|input token count",
    re.IGNORECASE,
)
_BAD_KEY = re.compile("API key not valid|(invalid|incorrect) API key", re.IGNORECASE)
"""Some providers say so with a 400."""
NO_ANSWER = "the provider did not answer"
_MISTAKES = {401: "refuses the API key", 403: "denies access", 404: "has no such model or route"}


class ProviderError(RuntimeError):
    """The provider gave no usable answer, even after retries. It is not the agent's doing."""


class ContextFull(Exception):
    pass


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: Any
    """An object, or the text of one."""


@dataclass(frozen=True)
class Turn:
    text: str
    calls: list[ToolCall]
    tokens: Tokens | None
    cut_off: bool
    model: str | None
    """As the provider names it, which is often a dated version."""
    reasoning: str | None = None
    seconds: float = 0


@dataclass(frozen=True)
class Model:
    name: str
    url: str
    api: type["Chat"]
    sdk: ModuleType = field(repr=False)
    client: Any = field(repr=False)
    args: Mapping[str, Any]
    """Added to the body of every request."""
    prices: Mapping[str, Price]

    def chat(self, tools: Sequence[Tool], system: str | None = None) -> "Chat":
        return self.api(self, tools, system)

    def cost(self, tokens: Tokens | None) -> float | None:
        return cost_of(tokens, self.name, self.prices, self.url) if tokens else None

    @property
    def is_priced(self) -> bool:
        return self.cost(Tokens(1, 1)) is not None


class Chat(ABC):
    def __init__(self, model: Model, tools: Sequence[Tool], system: str | None) -> None:
        self._model, self._tools, self._system = model, tools, system
        self._messages: list[Any] = []

    def tell(self, text: str) -> None:
        self._messages.append({"role": "user", "content": text})

    @abstractmethod
    def answer(self, results: Sequence[tuple[ToolCall, Content]]) -> None:
        """Give the results of all the calls of the last turn."""

    @abstractmethod
    def _request(self) -> Any:
        """The SDK's raw response."""

    @abstractmethod
    def _read(self, reply: Any) -> tuple[Turn, list[Any]]:
        """The turn, and the messages that stand for it in later requests."""

    def ask(self) -> Turn:
        """The SDK retries failed requests. A gateway's 200 that holds no answer is retried here."""
        for attempt in range(self._model.client.max_retries + 1):
            time.sleep(min(0.25 * 2**attempt, 8) if attempt else 0)
            raw = self._send()
            try:
                turn, messages = self._read(raw.parse())
            except (ValueError, TypeError, AttributeError, LookupError):
                continue
            self._messages += messages
            return replace(turn, seconds=age_of(raw.http_request))
        raise ProviderError(
            f"the provider's reply held no answer: {_brief(raw.http_response.text)}"
        )

    def _send(self) -> Any:
        model = self._model
        # A model can write half of a surrogate pair, which no request could carry back.
        self._messages = json.loads(
            json.dumps(self._messages, ensure_ascii=False).encode(errors="replace")
        )
        try:
            return self._request()
        except model.sdk.APIStatusError as error:
            status, said = error.status_code, _brief(error.response.text)
            if status in (400, 413, 422) and _OVERFLOW.search(error.response.text):
                raise ContextFull(said) from error
            if status == 400 and _BAD_KEY.search(said):
                status = 401
            if status in _MISTAKES:
                problem = f"{model.url} {_MISTAKES[status]} ({model.name}): {said}"
                raise MockcorpError(problem) from error
            raise ProviderError(f"the provider answered {status}: {said}") from error
        except model.sdk.APIError as error:
            raise ProviderError(f"{NO_ANSWER} at {model.url}: {error}") from error


def _brief(text: str) -> str:
    return " ".join(text.split())[:300]


def repeatable(arguments: Any) -> str:
    """A call's arguments for later requests, which some servers refuse if any are not an object."""
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    with suppress(ValueError, RecursionError):
        if isinstance(json.loads(text), dict):
            return text
    return "{}"
