"""An episode whose services are guests."""

import json
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any, NoReturn

from pydantic import ValidationError

from mockcorp.episodes.audit import AuditEntry, Reply
from mockcorp.episodes.calls import _Result
from mockcorp.episodes.episode import Episode
from mockcorp.episodes.opening import check_seed
from mockcorp.episodes.request import Request
from mockcorp.episodes.snapshot import Snapshot, diff
from mockcorp.episodes.stale import stale_reply
from mockcorp.errors import MockcorpError
from mockcorp.faults.effects import Fault
from mockcorp.faults.injector import Injector
from mockcorp.faults.plan import Faults, Plan, load_plan
from mockcorp.hosting.dialect import Dialect, Refusal
from mockcorp.hosting.guest import Guest, Json, Load, Visit
from mockcorp.hosting.shelves import Shelves, as_record, build_world, in_order
from mockcorp.kit.actor import Actor
from mockcorp.kit.errors import ApiError
from mockcorp.kit.operation import Operation
from mockcorp.state.changes import Change
from mockcorp.state.store import Store
from mockcorp.state.tables import Row
from mockcorp.timeline.clock import END, Clock

_CALLER = Actor("agent", "The agent", "", "with no sign-in", "UTC", frozenset())
_MOVED_TO = "clock"
"""Remembered under this key is where a fixed clock was moved to, and under a call's number its
true reply, so that both follow forks, snapshots and restores."""


@dataclass(frozen=True)
class Handled:
    """A call that a guest ran to its end."""

    tool: str
    args: Json
    """With the defaults filled in, and nothing that the operation does not take."""
    reply: Json
    """What the operation returned, whatever a fault then made of it."""
    at: datetime
    changes: list[tuple[Json | None, Json | None]]
    """Each record that it touched, before and after."""


@dataclass(frozen=True)
class Spared:
    """Arguments whose call no fault may touch."""

    args: Any


def _record(row: Row | None) -> Json | None:
    return None if row is None else deepcopy(as_record(row))


class GuestEpisode(Episode):
    def __init__(
        self,
        name: str,
        guests: Mapping[Guest, Load],
        *,
        now: datetime | None = None,
        seed: int = 0,
        faults: Faults = None,
        prompt: str = "",
        dialect: Dialect | None = None,
    ) -> None:
        """
        Args:
            name: What the console calls it.
            now: The time that the guests read at every call. With none, they read the real time.
        """
        check_seed("seed", seed)
        if now and (now.tzinfo is None or not 1970 <= now.year < END.year):
            raise MockcorpError(f"the time needs a zone, and a year from 1970 to {END.year - 1}")
        self.guests = {guest.name: guest for guest in guests}
        if len(self.guests) < len(guests):
            raise MockcorpError("two guests have the same name")
        self._loads, self._prompt, self._dialect = dict(guests), prompt, dialect or Dialect()
        self._routes = {n: route for guest in guests for n, route in guest.operations.items()}
        start = (now or datetime.now(UTC)).astimezone(UTC)
        # This clock ticks even where the guests' time is fixed, or no outage would ever end.
        clock = Clock(start, None if now else 1.0)
        store, plan = Store(build_world(name, guests, start)), self.read_plan(faults)
        super().__init__(
            store, seed=seed, actor=_CALLER, services=tuple(self.guests), plan=plan, clock=clock
        )

    @property
    def prompt(self) -> str:
        return self._prompt

    @property
    def operations(self) -> list[Operation]:
        return list(self._routes.values())

    @property
    def clock(self) -> str:
        return "real" if self._clock.speed else "fixed"

    @property
    def now(self) -> datetime:
        if self._clock.speed:
            return self._clock.now
        moved = self._remembered.get(_MOVED_TO)
        return datetime.fromisoformat(moved[0]) if moved else self.world.now

    def advance(self, seconds: float) -> None:
        with self.lock:
            super().advance(seconds)
            self._remembered[_MOVED_TO] = [(self.now + timedelta(seconds=seconds)).isoformat()]

    def handled(self, guest: str) -> list[Handled]:
        """A guest's calls since it was last reset, without those that were refused or never ran."""
        with self.lock:
            ran = [(e, self._remembered[str(e.number)]) for e in self._this_round(guest)]
        return [
            Handled(
                entry.tool,
                deepcopy(entry.understood),
                json.loads(reply),
                datetime.fromisoformat(at),
                [(_record(c.before), _record(c.after)) for c in entry.changes],
            )
            for entry, (at, reply) in ran
        ]

    def diff(self) -> list[Change]:
        """The net changes to each guest since it was last reset."""
        with self.lock:
            present = self.snapshot()
            changes = [c for name in self.guests for e in self._this_round(name) for c in e.changes]
        undone = {(change.table, change.key): change.before for change in reversed(changes)}
        return diff(replace(present, overlay=present.overlay | undone), present)

    def rows(self, table: str, /, **equal: Any) -> list[Row]:
        """A table's rows in the guest's own order, or those with the given values."""
        every = in_order(super().rows(table))
        return [row for row in every if all(row.get(n) == value for n, value in equal.items())]

    def snapshot(self) -> Snapshot:
        return replace(super().snapshot(), task=self.world.name)

    def read_plan(self, faults: Faults, *, files: bool = True) -> Plan | None:
        faultable = {name: route for name, route in self._routes.items() if not route.resets}
        return load_plan(faults, files=files, among=faultable)

    def staging(self) -> NoReturn:
        raise MockcorpError("a guest loads its own records, so none can be planted")

    def schedule(self, events: Any) -> NoReturn:
        raise MockcorpError("a guest has no colleagues, so no events can be scheduled")

    def grade(self) -> NoReturn:
        raise MockcorpError("guests have no grader here; see the diff instead")

    def _this_round(self, guest: str) -> list[AuditEntry]:
        entries: list[AuditEntry] = []
        for entry in self._audit:
            if entry.applied and (route := self._routes[entry.tool]).service == guest:
                if route.resets:
                    entries.clear()
                else:
                    entries.append(entry)
        return entries

    # Where the call path differs from a company's.

    @property
    def _timed(self) -> tuple[str, ...]:
        return ()

    def _refresh_actor(self, changes: Iterable[Change] | None = None) -> None:
        """No row says who the caller is."""

    def _read(
        self, tool: str, args: Any, unreadable: ApiError | None
    ) -> tuple[Operation | None, Request]:
        route = self._routes.get(tool)
        spared = isinstance(args, Spared) or bool(route and route.resets)
        args = args.args if isinstance(args, Spared) else args
        sent = json.loads(json.dumps(args, default=str)) if isinstance(args, dict) else {}
        if route is None or unreadable:
            refusal = unreadable or ApiError(404, "unknown_tool", "There is no such tool.")
            return route, Request(sent, sent, refusal, spared=spared)
        try:
            given = route.arguments.model_validate({} if args is None else args)
        except ValidationError as error:
            return route, Request(sent, sent, Refusal(self._dialect.invalid(error)), spared=spared)
        return route, Request(sent, given.model_dump(mode="json"), given, spared=spared)

    def _under(self, fault: Fault | None, operation: Operation, request: Request) -> _Result:
        if fault and fault.kind == "stale_read":
            # A reset restarts the plan, and nothing from before it may come back.
            now = self._clock.now
            as_of = max(now - timedelta(seconds=fault.rule.duration), self._injector.start)
            reply, outdated = stale_reply(
                self._store,
                self._audit,
                as_of,
                now,
                lambda s: self._try(operation, request, s).reply,
            )
            return _Result(reply, reply.ok, outdated=outdated)
        result = super()._under(fault, operation, request)
        if fault and fault.kind == "auth_expired":
            # A guest's callers have no tool with which to renew a session.
            self.refresh_auth()
        erred = fault and (fault.kind == "error_after_commit" or not fault.lets_call_run)
        if erred and result.reply.status >= 400:
            return replace(result, reply=self._dialect.injected(result.reply))
        return result

    def _run(self, operation: Operation, request: Request, store: Store) -> _Result:
        guest, resets = self.guests[operation.service], self._routes[operation.name].resets
        given, shelves = request.valid(), Shelves(store, guest)

        def runs_so_far() -> int:
            return sum(entry.tool == operation.name for entry in self._this_round(guest.name))

        try:
            if resets:
                shelves.restock(self._loads[guest], self.now)
            reply = json.dumps(operation.run(Visit(self.now, shelves.records, runs_so_far), given))
            if operation.writes:
                shelves.put_back()
            changes = store.drain()
            store.commit()
        except BaseException:
            store.rollback()
            raise
        self._remembered[str(len(self._audit) + 1)] = [self.now.isoformat(), reply]
        if resets:
            self._injector = Injector(self.faults, self.seed, self._clock.now)
        return _Result(Reply(200, json.loads(reply)), True, tuple(changes))
