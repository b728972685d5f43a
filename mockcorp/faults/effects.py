"""What a fault does to a reply. None says that it was injected, or whether a write happened."""

import json
import re
from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Any

from mockcorp.episodes.audit import NO_REPLY, Reply
from mockcorp.faults.plan import FaultKind, Rule
from mockcorp.kit.errors import ApiError

PARTIAL = "partial"
"""The key under which a reply that was cut short holds the text that did arrive."""
DRIFT_MARK = {"api_version": "v2"}

_REFUSING = ("rate_limit", "quota", "server_error", "timeout", "unavailable", "auth_expired")
_WAITS_ELSEWHERE = ("rate_limit", "quota", "unavailable", "stale_read")
_SNAKE = re.compile(r"[a-z]+(_[a-z]+)+")
_PROXY_PAGE = (
    "<!DOCTYPE html>\n<html>\n<head><title>Please wait</title></head>\n<body>\n"
    "<h1>We are checking your connection</h1>\n<p>This page will reload shortly.</p>\n"
    "</body>\n</html>\n"
)


@dataclass(frozen=True)
class Fault:
    rule: Rule
    wait: int | None = None
    """The seconds that a throttle or an outage has left."""
    ongoing: bool = False
    """Whether an earlier call began it."""
    luck: int = 0
    """A seeded byte, for what the rule leaves open."""

    @property
    def kind(self) -> FaultKind:
        return self.rule.fault

    @property
    def lets_call_run(self) -> bool:
        if self.rule.commits is not None:
            return self.rule.commits
        return self.kind not in (*_REFUSING, "connection_reset")

    @property
    def delay(self) -> float:
        """How long the caller is kept waiting."""
        least, most = self.rule.duration, self.rule.up_to
        if most is not None:
            return round(least + (most - least) * self.luck / 255, 3)
        return 0 if self.kind in _WAITS_ELSEWHERE else least

    @property
    def retry_after(self) -> int | None:
        """A gateway that answers 502 or 504 does not know when the service will be back."""
        return None if self.rule.status in (502, 504) else self.wait

    def distort(self, reply: Reply | None, *, writes: bool) -> Reply:
        """What the caller gets for the true reply, which is None if the call did not run."""
        if self.kind in ("truncated_body", "malformed_body"):
            return self._garbled(None if writes else reply)
        if reply and self.kind == "schema_drift":
            return replace(reply, body=self._drifted(reply.body)) if reply.ok else reply
        if reply and self.kind in ("latency", "slow_body", "stale_read"):
            return reply
        error, wait = self._error(), self.retry_after
        headers = {} if wait is None else {"Retry-After": str(wait)}
        if error.status == HTTPStatus.UNAUTHORIZED:
            headers["WWW-Authenticate"] = 'Bearer error="invalid_token"'
        return Reply(error.status, error.body(), headers)

    def _error(self) -> ApiError:
        later = "" if self.retry_after is None else f" Retry after {self.retry_after} seconds."
        match self.kind:
            case "timeout" | "lost_reply":
                return ApiError(NO_REPLY, "timeout", "No reply arrived in time.")
            case "connection_reset":
                return ApiError(NO_REPLY, "connection_reset", "The connection was reset.")
            case "rate_limit":
                return ApiError(429, "rate_limited", f"Too many requests.{later}")
            case "quota":
                return ApiError(429, "quota_exceeded", f"Your quota of calls is used up.{later}")
            case "unavailable":
                status = HTTPStatus(self.rule.status or 503)
                return ApiError(status.value, status.name.lower(), f"{status.phrase}.{later}")
            case "auth_expired":
                advice = "Your session has expired. Call task_refresh_auth, then try again."
                return ApiError(401, "session_expired", advice)
        return ApiError(500, "internal_error", "Something went wrong on our side.")

    def _garbled(self, reply: Reply | None) -> Reply:
        whole = "" if reply is None else reply.body
        text = whole if isinstance(whole, str) else json.dumps(whole, ensure_ascii=False)
        beginning = text[: len(text) // 2] or '{"'
        if self.kind == "truncated_body":
            error = ApiError(NO_REPLY, "incomplete_reply", "The reply was cut short.")
            return Reply(NO_REPLY, error.body() | {PARTIAL: beginning})
        if (self.rule.body or ("html", "json")[self.luck % 2]) == "html":
            return Reply(200, _PROXY_PAGE, {"Content-Type": "text/html; charset=utf-8"})
        return Reply(200, beginning, {"Content-Type": "application/json"})

    def _drifted(self, body: Any) -> Any:
        names, extra = self.rule.rename, self.rule.add
        by_default = names is None and extra is None

        def rename(name: str) -> str:
            if by_default and _SNAKE.fullmatch(name):
                return re.sub("_(.)", lambda found: found[1].upper(), name)
            return (names or {}).get(name, name)

        drifted = renamed(body, rename)
        added = DRIFT_MARK if by_default else extra or {}
        return drifted | added if isinstance(drifted, dict) else drifted


def renamed(value: Any, rename: Any) -> Any:
    """A JSON value with every key, at any depth, put through `rename`."""
    if isinstance(value, dict):
        return {rename(name): renamed(item, rename) for name, item in value.items()}
    return [renamed(item, rename) for item in value] if isinstance(value, list) else value
