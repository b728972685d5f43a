"""The episodes that a server holds, and the tokens that open them."""

import hashlib
import hmac
import os
import secrets
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from mockcorp import registry
from mockcorp.episodes.episode import Episode
from mockcorp.episodes.opening import episode
from mockcorp.errors import MockcorpError, require_header_safe, suggest
from mockcorp.kit.errors import ApiError, NotFound
from mockcorp.server.line import Line


@dataclass(frozen=True)
class Hosted:
    id: str
    token: str
    line: Line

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
        self, admin_token: str, *, services: Sequence[str] | None = None, **defaults: Any
    ) -> None:
        """`defaults` are arguments of `mockcorp.episode` for episodes that do not give them."""
        self.services = self._served(services)
        self._named = services and self.services
        self._admin = _fingerprint(admin_token)
        self._defaults = defaults
        self._by_id: dict[str, Hosted] = {}
        self._by_token: dict[bytes, Hosted] = {}
        self._numbers = count(1)
        self._lock = threading.Lock()

    def open(
        self, task: Any = None, services: Sequence[str] | None = None, **options: Any
    ) -> Episode:
        if unserved := [name for name in services or () if name not in self.services]:
            raise MockcorpError(
                f"this server has no {unserved[0]!r}, only {', '.join(self.services)}"
            )
        if "world" in options and options["world"] not in self.worlds:
            # A request never gets to read a file that the server was not started with.
            hint = suggest(options["world"], map(str, self.worlds))
            raise MockcorpError(f"this server has no world {options['world']!r}; {hint}")
        return episode(task, services=services or self._named, **self._defaults | options)

    def add(self, opened: Episode | Line, token: str | None = None) -> Hosted:
        token = token or new_token()
        if self.is_admin(token):
            raise MockcorpError("the episode token must differ from the admin token")
        line = opened if isinstance(opened, Line) else Line(opened)
        with self._lock:
            hosted = Hosted(f"ep-{next(self._numbers)}", token, line)
            self._by_id[hosted.id] = self._by_token[_fingerprint(token)] = hosted
        return hosted

    def remove(self, episode_id: str) -> None:
        hosted = self.find(episode_id)
        self.release(hosted)
        hosted.episode.close()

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
            return hosted
        raise NotFound(f"There is no episode {episode_id[:50]!r}.")

    def is_admin(self, token: str) -> bool:
        return hmac.compare_digest(_fingerprint(token), self._admin)

    def hosted_for(self, token: str) -> Hosted:
        if hosted := self._by_token.get(_fingerprint(token)):
            return hosted
        raise unauthorized("episode")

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
