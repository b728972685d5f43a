"""The episodes that a server holds, and the tokens that open them."""

import hashlib
import hmac
import os
import secrets
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING, Any

from mockcorp import registry
from mockcorp.episodes.episode import Episode
from mockcorp.episodes.opening import episode
from mockcorp.errors import MockcorpError, require_header_safe, suggest
from mockcorp.kit.errors import ApiError, Conflict, NotFound
from mockcorp.server import MAX_EPISODES
from mockcorp.server.line import Line

if TYPE_CHECKING:
    from mockcorp.keeping.folder import StateFolder
    from mockcorp.keeping.ledger import Ledger


@dataclass
class Hosted:
    number: int
    token: str
    line: Line
    ledger: "Ledger | None" = None
    used: float = field(default_factory=time.monotonic)
    """When a request last named it or carried its token."""
    expires: bool = True

    @property
    def id(self) -> str:
        return f"ep-{self.number}"

    @property
    def episode(self) -> Episode:
        return self.line.episode


def new_token() -> str:
    return f"mc_{secrets.token_hex(20)}"


def token_from(variable: str) -> tuple[str, str]:
    """The token in an environment variable, or a new one; and what to print for it."""
    token = os.environ.get(variable, "").strip()
    if not token:
        return (token := new_token()), token
    require_header_safe(token, variable)
    return token, f"from {variable}"


def _fingerprint(token: str) -> bytes:
    """Tokens are compared by hash, so that timing tells nothing about them."""
    return hashlib.sha256(token.encode(errors="replace")).digest()


class Host:
    def __init__(
        self,
        admin_token: str,
        *,
        services: Sequence[str] | None = None,
        state: "StateFolder | None" = None,
        expire_after: float | None = None,
        max_episodes: int = MAX_EPISODES,
        **defaults: Any,
    ) -> None:
        """`defaults` are arguments of `mockcorp.episode` for episodes that do not give them."""
        self.expire_after, self._max_episodes, self._state = expire_after, max_episodes, state
        self.services = self._served(services)
        self._named = services and self.services
        self._admin = _fingerprint(admin_token)
        self._defaults = defaults
        self._by_id: dict[str, Hosted] = {}
        self._by_token: dict[bytes, Hosted] = {}
        self._numbers = count(1 + (state.last_number if state else 0))
        self._lock = threading.Lock()
        for number, ledger in state.episodes() if state else ():
            self._serve(Hosted(number, ledger.token, Line(ledger.episode), ledger))

    def open(
        self, task: Any = None, services: Sequence[str] | None = None, **options: Any
    ) -> Episode:
        self.require_room()
        if unserved := [name for name in services or () if name not in self.services]:
            raise MockcorpError(
                f"this server has no {unserved[0]!r}, only {', '.join(self.services)}"
            )
        if "world" in options and options["world"] not in self.worlds:
            # A request never gets to read a file that the server was not started with.
            hint = suggest(options["world"], map(str, self.worlds))
            raise MockcorpError(f"this server has no world {options['world']!r}; {hint}")
        return episode(task, services=services or self._named, **self._defaults | options)

    def require_room(self) -> None:
        if len(self._by_id) >= self._max_episodes:
            problem = (
                f"This server holds its most, {self._max_episodes:,} episodes. "
                "Delete some, or raise --max-episodes."
            )
            raise ApiError(429, "too_many_episodes", problem)

    def add(
        self, opened: Episode | Line, token: str | None = None, origin: str | None = None
    ) -> Hosted:
        token = token or new_token()
        self._make_free(token)
        line = opened if isinstance(opened, Line) else Line(opened)
        with self._lock:
            hosted = Hosted(next(self._numbers), token, line)
        if self._state:
            hosted.ledger = self._state.keep(hosted.number, line.episode, token, origin)
        self._serve(hosted)
        return hosted

    def resumed(self, origin: str, token: str | None) -> Hosted | None:
        """The stored episode of this origin, if there is one. It takes the token, if given."""
        alike = [
            hosted for hosted in self.all() if hosted.ledger and hosted.ledger.origin == origin
        ]
        if alike and token and token != alike[-1].token:
            self._make_free(token)
            self._change_token(alike[-1], token)
        return alike[-1] if alike else None

    def _make_free(self, token: str) -> None:
        if self.is_admin(token):
            raise MockcorpError("the episode token must differ from the admin token")
        if holder := self.holder_of(token):
            self._change_token(holder, new_token())

    def _change_token(self, hosted: Hosted, token: str) -> None:
        if hosted.ledger:
            hosted.ledger.change_token(token)
        with self._lock:
            del self._by_token[_fingerprint(hosted.token)]
        hosted.token = token
        self._serve(hosted)

    def _serve(self, hosted: Hosted) -> None:
        with self._lock:
            self._by_id[hosted.id] = self._by_token[_fingerprint(hosted.token)] = hosted

    def remove(self, episode_id: str) -> None:
        hosted = self.find(episode_id)
        with hosted.episode.lock:
            if self._state and hosted.ledger:
                self._state.discard(hosted.number, hosted.ledger)
            self.release(hosted)
            hosted.episode.close()

    def expired(self) -> list[Hosted]:
        if not self.expire_after:
            return []
        idle_since = time.monotonic() - self.expire_after
        return [hosted for hosted in self.all() if hosted.expires and hosted.used < idle_since]

    def release(self, hosted: Hosted) -> None:
        """Stop serving an episode, and leave it open."""
        with self._lock:
            self._by_id.pop(hosted.id, None)
            self._by_token.pop(_fingerprint(hosted.token), None)

    def all(self) -> list[Hosted]:
        with self._lock:
            return list(self._by_id.values())

    def find(self, episode_id: str) -> Hosted:
        if hosted := self._by_id.get(episode_id):
            hosted.used = time.monotonic()
            return hosted
        if self._state and episode_id in (f"ep-{number}" for number in self._state.damaged):
            problem = f"{episode_id} could not be opened from its file. The server's log says why."
            raise Conflict(problem, "damaged")
        expiry = " It may have been deleted, or have expired." if self.expire_after else ""
        raise NotFound(f"There is no episode {episode_id[:50]!r}.{expiry}")

    def is_admin(self, token: str) -> bool:
        return hmac.compare_digest(_fingerprint(token), self._admin)

    def hosted_for(self, token: str) -> Hosted:
        if hosted := self.holder_of(token):
            hosted.used = time.monotonic()
            return hosted
        raise unauthorized("episode")

    def holder_of(self, token: str) -> Hosted | None:
        return self._by_token.get(_fingerprint(token))

    def line_for(self, token: str) -> Line:
        return self.hosted_for(token).line

    def _served(self, names: Sequence[str] | None) -> list[str]:
        return [registry.service(name).name for name in names or registry.offerings()]

    @property
    def addresses(self) -> dict[str, str]:
        """Where each service is, if they are guests with ports of their own."""
        return {}

    @property
    def worlds(self) -> list[Any]:
        """Those that a request may name, the default first."""
        default = self._defaults.get("world") or "midsize"
        return list(dict.fromkeys([default, *registry.world_profiles()]))


def unauthorized(kind: str) -> ApiError:
    return ApiError(
        401, "unauthorized", f"Send the {kind} token as `Authorization: Bearer <token>`."
    )
