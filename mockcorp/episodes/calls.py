"""The one path that every call takes, and the side of an episode that an agent may see."""

import json
import logging
import threading
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING, Any

from mockcorp import registry
from mockcorp.episodes import dispatch
from mockcorp.episodes.audit import COMMAND, FINISH, TASK_SERVICE, AuditEntry, Reply, history
from mockcorp.episodes.progress import Progress
from mockcorp.episodes.request import Request, essence, read_request
from mockcorp.episodes.stale import stale_reply
from mockcorp.episodes.task_tools import NoAnswer, offered_operations, task_operations
from mockcorp.episodes.warmth import warmth
from mockcorp.errors import MockcorpError, suggest
from mockcorp.faults.effects import Fault
from mockcorp.faults.injector import Injector
from mockcorp.faults.plan import Call
from mockcorp.kit.actor import Actor
from mockcorp.kit.arguments import Input
from mockcorp.kit.errors import ApiError, Forbidden, Invalid, NotFound
from mockcorp.kit.operation import Operation
from mockcorp.state.changes import Change
from mockcorp.state.store import Store
from mockcorp.text import plain, quote
from mockcorp.timeline.clock import Clock
from mockcorp.timeline.running import Timeline
from mockcorp.toolsets.tool import Tool

if TYPE_CHECKING:
    from mockcorp.taskkit.brief import Brief

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Exchange:
    """A reply, with the fault that the wire has to act out."""

    reply: Reply
    fault: Fault | None
    reply_json: str | None = None
    """The reply's body, if the log has already spelled it."""


@dataclass(frozen=True)
class _Result:
    reply: Reply
    applied: bool = False
    changes: tuple[Change, ...] = ()
    outdated: bool = False
    replayed: bool = False


class CallPath:
    """Calls run one at a time, from any thread."""

    actor: Actor
    services: tuple[str, ...]
    brief: "Brief | None"
    progress: Progress
    _store: Store
    _clock: Clock
    _timeline: Timeline
    _injector: Injector
    _audit: list[AuditEntry]
    _remembered: dict[str, list[Any]]
    _closed: bool
    lock: threading.RLock
    """Held for each call and each change from outside."""
    on_change: Callable[[], None] | None
    """Runs under the lock after each of them. To refuse one, it undoes it and raises `ApiError`."""

    @property
    def prompt(self) -> str:
        """Of the part that is under way, where the task has several."""
        return self.progress.prompt

    @property
    def now(self) -> datetime:
        return self._clock.now.replace(microsecond=0)

    @property
    def answer_shape(self) -> type[Input]:
        return self.brief.answer_shape if self.brief else NoAnswer

    @property
    def operations(self) -> list[Operation]:
        return offered_operations(self.services, self.answer_shape)

    @property
    def tools(self) -> list[Tool]:
        return [deepcopy(operation.tool) for operation in self.operations]

    def call(self, tool: str, args: Mapping[str, Any] | None = None) -> Reply:
        """Call a tool. Whatever goes wrong comes back in the reply; nothing is raised."""
        return self.exchange(tool, args).reply

    def exchange(
        self, tool: str, args: Any, unreadable: ApiError | None = None, *, waits: bool = False
    ) -> Exchange:
        """`call`, for a server.

        Args:
            unreadable: Why the server could not parse the request.
            waits: Whether it will really hold the reply for a fault's delay.
        """
        with self.lock:
            self._require_open()
            tool = str(tool)[:100].encode(errors="replace").decode()
            known, request = self._read(tool, args, unreadable)
            try:
                self.progress.require_room(tool == FINISH and isinstance(request.reading, Input))
                exchange = self._logged(tool, known, request, waits)
                self._changed()
            except ApiError as error:
                return Exchange(Reply(error.status, error.body()), None)
            return exchange

    def _logged(
        self, tool: str, known: Operation | None, request: Request, waits: bool
    ) -> Exchange:
        writes = bool(known and known.writes)
        call = Call(tool, tool.partition("_")[0], writes, request.understood)
        faultable = call.service != TASK_SERVICE and not request.spared
        slept = partial(self._injector.catch_up, call) if faultable else lambda now: now
        sent = self._clock.send(slept)
        at, fault = self._clock.now, None
        self._let_happen(at)
        try:
            operation = self._admit(tool, known)
        except ApiError as error:
            result = _Result(Reply(error.status, error.body()))
        else:
            fault = self._injector.draw(call, sent, at) if faultable else None
            result = self._under(fault, operation, request)
        entry = AuditEntry(
            number=len(self._audit) + 1,
            at=at,
            tool=tool,
            args=request.args,
            understood=request.understood,
            # A command may read or write, and only its changes tell which it did.
            writes=writes and (tool != COMMAND or bool(result.changes)),
            status=result.reply.status,
            applied=result.applied,
            fault=fault.kind if fault else None,
            changes=result.changes,
            reply_json=json.dumps(result.reply.body, ensure_ascii=False),
            part=self.progress.part,
            ongoing=bool(fault and fault.ongoing),
            retry_after=fault.retry_after if fault else None,
            replayed=result.replayed,
            outdated=result.outdated,
            unreadable=vars(request.unreadable) if request.unreadable else None,
        )
        self._record(entry, fault.delay if fault else 0, waits)
        return Exchange(result.reply, fault, entry.reply_json)

    def _admit(self, tool: str, operation: Operation | None) -> Operation:
        if operation is None:
            hint = suggest(tool, (offered.name for offered in self.operations))
            raise NotFound(f"There is no tool named {quote(tool)}; {hint}.", "unknown_tool")
        if operation.service not in (*self.services, TASK_SERVICE):
            offered = ", ".join(self.services)
            raise Forbidden(f"You have no access to {operation.service}, only to {offered}.")
        self.progress.admit(operation)
        return operation

    def _read(
        self, tool: str, args: Any, unreadable: ApiError | None
    ) -> tuple[Operation | None, Request]:
        of_services = registry.callable_operations().get(tool)
        known = of_services or task_operations(self.answer_shape).get(tool)
        return known, read_request(known, args, unreadable)

    def _refresh_actor(self, changes: Iterable[Change] | None = None) -> None:
        """Look the actor up again: in any case, or if these changes could have altered them."""
        if changes is None or any(map(dispatch.names_actors, changes)):
            self.actor = dispatch.identify(self._store, self.actor.id)

    def _under(self, fault: Fault | None, operation: Operation, request: Request) -> _Result:
        if fault is None:
            return self._try(operation, request, self._store)
        if not fault.lets_call_run:
            return _Result(fault.distort(None, writes=operation.writes))
        if fault.kind == "stale_read":
            as_of = max(self.now - timedelta(seconds=fault.rule.duration), self._store.world.now)
            past = history(self._audit, self._timeline.events)
            reply, outdated = stale_reply(
                self._store, past, as_of, self.now, lambda s: self._try(operation, request, s).reply
            )
            return _Result(reply, reply.ok, outdated=outdated)
        true = self._try(operation, request, self._store)
        return replace(true, reply=fault.distort(true.reply, writes=operation.writes))

    def _try(self, operation: Operation, request: Request, store: Store) -> _Result:
        try:
            return self._run(operation, request, store)
        except ApiError as error:
            return _Result(Reply(error.status, error.body()))
        except Exception:
            log.exception("%s crashed, which is a bug in its service", operation.name)
            return _Result(Reply(500, ApiError(500, "crashed", "The service crashed.").body()))

    def _run(self, operation: Operation, request: Request, store: Store) -> _Result:
        if operation.service == TASK_SERVICE:
            body = plain(operation.run(self, request.valid()).model_dump())
            return _Result(Reply(200, body), True)
        dispatch.authorize(self.actor, operation)
        if key := getattr(request.valid(), "idempotency_key", None):
            key = f"{operation.name}/{key}"
            if key in self._remembered:
                first, status, text = self._remembered[key]
                if first != essence(request.understood):
                    problem = "was already used with other arguments; use a new key for a new write"
                    raise Invalid("idempotency_key", problem, "idempotency_key_reused")
                again = _success(status, json.loads(text), {"Idempotent-Replayed": "true"})
                return _Result(again, True, replayed=True)
        body, changes = dispatch.perform(store, self.actor, self.now, operation, request)
        if key:
            kept = [essence(request.understood), operation.status, json.dumps(body)]
            self._remembered[key] = kept
        return _Result(_success(operation.status, body, {}), True, tuple(changes))

    def _record(self, entry: AuditEntry, delay: float, waits: bool) -> None:
        self._audit.append(entry)
        self.progress.note(entry)
        self._timeline.observe(entry)
        self._refresh_actor(entry.changes)
        self._clock.lag(delay, real=waits)
        self._clock.skip_to(self.progress.began)
        self._let_happen(self._clock.now)

    def _let_happen(self, until: datetime, alert_from: datetime | None = None) -> datetime:
        """Once the task has ended the world stands still, so that its grade cannot change."""
        if self.progress.outcome is not None:
            return until
        seen = len(self._timeline.events)
        reached = self._timeline.run(until, len(self._audit), self.actor, alert_from)
        if happened := self._timeline.events[seen:]:
            self._refresh_actor(change for event in happened for change in event.changes)
        return reached

    def _changed(self) -> None:
        warmth.note(self, self._store.copied_bytes)
        if self.on_change:
            self.on_change()

    def drop_copies(self) -> None:
        """Free the episode's databases until its next call, unless it is using them."""
        if self.lock.acquire(blocking=False):
            try:
                if not self._store.in_transaction:
                    self._store.close()
            finally:
                self.lock.release()

    def _require_open(self) -> None:
        if self._closed:
            raise MockcorpError("this episode is closed")

    # What the `task_*` tools work with.

    def unread_notices(self) -> list[tuple[datetime, str]]:
        notices = [(event.at, event.notice) for event in self._timeline.events if event.notice]
        return notices[self.progress.notices_told :]

    def wait(self, seconds: float) -> bool:
        """Whether a notice cut the wait short. None cuts a wait for a `Retry-After` too short."""
        until = self._clock.after(seconds)
        alert_from = max(self._clock.now, self._injector.held_until(until) or self._clock.now)
        reached = self._let_happen(alert_from if self.unread_notices() else until, alert_from)
        self._clock.skip_to(reached)
        return reached < until

    def refresh_auth(self) -> None:
        self._injector.refresh_auth()


def _success(status: int, body: Any, headers: dict[str, str]) -> Reply:
    tag = {"ETag": f'"{body["version"]}"'} if "version" in body else {}
    return Reply(status, body, tag | headers)
