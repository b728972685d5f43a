"""Decides, repeatably, whether a call fails."""

import hashlib
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Self

from mockcorp.faults.effects import Fault
from mockcorp.faults.plan import Call, Plan, Rule

DEFAULT_QUOTA = 10


@dataclass(frozen=True)
class _Hold:
    """A throttle or an outage that is still going on."""

    seconds: int
    until: datetime
    deadline: float
    """When a client that sleeps has waited it out, on the machine's monotonic clock."""


class Injector:
    """A fault depends on the seed, the tool and its attempt number.

    A call that meets a throttle, an outage or an expired session is no attempt, so those never
    shift the faults that follow.
    """

    def __init__(self, plan: Plan | None, seed: int, start: datetime) -> None:
        self.plan, self.seed, self.start = plan, seed, start
        self._attempts: dict[str, int] = {}
        self._holds: dict[str, _Hold] = {}
        self._full_at: dict[str, datetime] = {}
        """When each quota's bucket will be full again, which says how many tokens it has now."""
        self._expired_by: int | None = None

    def catch_up(self, call: Call, now: datetime) -> datetime:
        """The clock, moved to the end of each wait on this call that has really passed."""
        holds = (self._holds.get(_scope(p, rule, call)) for p, rule in self._covering(call))
        return max([now, *(h.until for h in holds if h and time.monotonic() >= h.deadline)])

    def held_until(self, latest: datetime) -> datetime | None:
        """The end of the last throttle or outage that is over by then."""
        return max((h.until for h in self._holds.values() if h.until <= latest), default=None)

    def refresh_auth(self) -> None:
        self._expired_by = None

    def draw(self, call: Call, sent: datetime, now: datetime) -> Fault | None:
        """The fault for a call that was `sent` at one reading of the clock and arrives `now`."""
        if self.plan is None:
            return None
        if self._expired_by is not None:
            return Fault(self.plan.rules[self._expired_by], ongoing=True)
        covering = list(self._covering(call))
        for position, rule in covering:
            if fault := self._still_held(_scope(position, rule, call), rule, sent, now):
                return fault
        active = [(position, rule) for position, rule in covering if self._is_open(rule, now)]
        attempts = [self._count(f"{position}/{call.tool}") for position, _ in active]
        for (position, rule), attempt in zip(active, attempts, strict=True):
            digest = hashlib.sha256(f"{self.seed}/{position}/{call.tool}/{attempt}".encode())
            fires = _fires(rule, attempt, int.from_bytes(digest.digest()[:6]) / 2**48)
            if fires and (fault := self._begin(position, rule, call, now, digest.digest()[-1])):
                return fault
        return None

    def _covering(self, call: Call) -> Iterator[tuple[int, Rule]]:
        rules = enumerate(self.plan.rules if self.plan else ())
        return ((position, rule) for position, rule in rules if rule.covers(call))

    def _count(self, key: str) -> int:
        self._attempts[key] = self._attempts.get(key, 0) + 1
        return self._attempts[key]

    def _is_open(self, rule: Rule, now: datetime) -> bool:
        opens, closes = rule.window(self.start)
        return (opens is None or opens <= now) and (closes is None or now < closes)

    def _still_held(self, scope: str, rule: Rule, sent: datetime, now: datetime) -> Fault | None:
        hold = self._holds.pop(scope, None)
        if hold is None:
            return None
        if rule.fault != "unavailable":
            # Each early retry starts the wait again, or a hammering client would tick it away.
            early = sent < hold.until
            return Fault(rule, self._hold(scope, hold.seconds, now), True) if early else None
        if now >= hold.until:
            return None
        left = math.ceil((hold.until - now).total_seconds())
        self._holds[scope] = _Hold(left, hold.until, min(hold.deadline, time.monotonic() + left))
        return Fault(rule, left, True)

    def _hold(self, scope: str, seconds: float, now: datetime) -> int:
        whole = math.ceil(seconds)
        self._holds[scope] = _Hold(whole, now + timedelta(seconds=whole), time.monotonic() + whole)
        return whole

    def _begin(
        self, position: int, rule: Rule, call: Call, now: datetime, luck: int
    ) -> Fault | None:
        scope = _scope(position, rule, call)
        if rule.fault == "quota":
            wait = self._take_token(scope, rule, now)
            return Fault(rule, self._hold(scope, wait, now)) if wait > 0 else None
        if rule.enforced is False:
            return Fault(rule, math.ceil(rule.duration))
        if rule.fault in ("rate_limit", "unavailable"):
            closes, seconds = rule.window(self.start)[1], rule.duration
            if rule.fault == "unavailable" and closes and not rule.counts:
                seconds = (closes - now).total_seconds()
            return Fault(rule, self._hold(scope, seconds, now))
        if rule.fault == "auth_expired":
            # Expiring at every attempt would leave no way through.
            if not rule.counts and self._count(f"{position}") > 1:
                return None
            self._expired_by = position
        return Fault(rule, luck=luck)

    def _take_token(self, scope: str, rule: Rule, now: datetime) -> float:
        """0 if the bucket had a token, or else the seconds until it has one."""
        size = rule.calls or DEFAULT_QUOTA
        refill = timedelta(seconds=rule.duration) / size
        full_at = max(self._full_at.get(scope, now), now)
        wait = (full_at - now - refill * (size - 1)).total_seconds()
        if wait <= 0:
            self._full_at[scope] = full_at + refill
        return max(wait, 0)

    def to_dict(self) -> dict[str, Any]:
        return {
            "plan": self.plan and self.plan.to_dict(),
            "seed": self.seed,
            "start": self.start.isoformat(),
            "attempts": dict(self._attempts),
            "holds": {key: [h.seconds, h.until.isoformat()] for key, h in self._holds.items()},
            "full_at": {key: moment.isoformat() for key, moment in self._full_at.items()},
            "expired_by": self._expired_by,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        read = datetime.fromisoformat
        plan = data["plan"] and Plan.model_validate(data["plan"])
        injector = cls(plan, data["seed"], read(data["start"]))
        injector._attempts, injector._expired_by = dict(data["attempts"]), data["expired_by"]
        injector._full_at = {key: read(moment) for key, moment in data["full_at"].items()}
        injector._holds = {
            key: _Hold(seconds, read(until), time.monotonic() + seconds)
            for key, (seconds, until) in data["holds"].items()
        }
        return injector


def _scope(position: int, rule: Rule, call: Call) -> str:
    """A rate limit holds up one tool, an outage one service, and a quota all that it covers."""
    within = {"rate_limit": call.tool, "unavailable": call.service}.get(rule.fault, "")
    return f"{position}/{within}"


def _fires(rule: Rule, attempt: int, chance: float) -> bool:
    if rule.rate is not None:
        return chance < rule.rate
    if rule.first is not None:
        return attempt <= rule.first
    return rule.nth in (None, attempt)
