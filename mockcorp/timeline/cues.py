"""Something that a colleague is to do, and when."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, JsonValue, ValidationInfo, model_validator

from mockcorp import registry
from mockcorp.episodes.dispatch import identify
from mockcorp.episodes.request import read_request
from mockcorp.errors import MockcorpError, suggest
from mockcorp.formats import Document, parse
from mockcorp.grading.moments import AnyMoment, CallNumber, Happened, Writing
from mockcorp.grading.written import moment_from
from mockcorp.kit.errors import ApiError
from mockcorp.kit.values import Instant, Line
from mockcorp.state.store import Store
from mockcorp.state.tables import Row
from mockcorp.text import instant, plain

STORED = "stored"
"""The context for reading back a cue that was checked when it was scheduled."""
MAX_NOTICE = 20_000
MAX_DELAY = 366 * 86_400
_TRIGGER = re.compile(r"\{trigger\.(\w+)\}")


def _moment(value: Any, info: ValidationInfo) -> Any:
    return value if info.context == STORED else moment_from(value)


def _seconds(value: Any) -> Any:
    return value.total_seconds() if isinstance(value, timedelta) else value


class Cue(Document):
    name: Line | None = None
    actor: Line
    tool: str | None = None
    args: Annotated[dict[str, JsonValue], BeforeValidator(plain)] = {}
    notify: Annotated[str, Field(max_length=MAX_NOTICE)] | None = None
    """What the agent is told. By default it hears of what is sent to it; with "", of nothing."""
    at: Annotated[Instant, BeforeValidator(plain)] | None = None
    after: Annotated[AnyMoment, BeforeValidator(_moment)] | None = None
    delay: Annotated[float, Field(ge=0, le=MAX_DELAY, strict=True), BeforeValidator(_seconds)] = 0

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.at and (self.after or self.delay):
            raise ValueError("give either `at`, or `after` and `delay`")
        if not (self.tool or self.notify) or (self.args and not self.tool):
            raise ValueError("give a tool with its args, something to notify, or both")
        return self

    def armed(self, now: datetime, trigger: Row) -> Self:
        """The cue with its time set, now that what it waited for has come."""
        due = (now + timedelta(seconds=self.delay)).replace(microsecond=0)
        notice = self.notify and str(_fill(self.notify, trigger))[:MAX_NOTICE]
        filled = {"args": _fill(self.args, trigger), "notify": notice}
        return self.model_copy(update={"at": due, "after": None, "delay": 0, **filled})


def stored_cues(stored: Iterable[Any]) -> tuple[Cue, ...]:
    return tuple(Cue.model_validate(cue, context=STORED) for cue in stored)


def _fill(value: Any, trigger: Row) -> Any:
    if isinstance(value, dict):
        return {name: _fill(item, trigger) for name, item in value.items()}
    if isinstance(value, list):
        return [_fill(item, trigger) for item in value]
    if not isinstance(value, str):
        return value
    if lone := _TRIGGER.fullmatch(value):
        return trigger.get(lone[1], value)
    return _TRIGGER.sub(lambda found: str(trigger.get(found[1], found[0])), value)


def read_cues(
    events: Sequence[Mapping[str, Any]], store: Store, now: datetime, names: Sequence[str] = ()
) -> list[Cue]:
    """Check what was asked to be scheduled. `names` are those of the events there already are."""
    cues, taken = [], list(names)
    for position, event in enumerate(events):
        where = f"events[{position}]"
        cue = parse(Cue, dict(event) if isinstance(event, Mapping) else event, where)
        try:
            cues.append(_checked(cue, store, now, taken))
        except MockcorpError as error:
            raise MockcorpError(f"{where}: {error}") from None
        taken.append(cues[-1].name or "")
    return cues


def _check_trigger(cue: Cue) -> None:
    """Of a write, the fields are known now. Of a call or another event, only when it comes."""
    known: Collection[str] = ()
    if isinstance(cue.after, Writing):
        known = registry.model(cue.after.table).fields
    elif cue.after and not isinstance(cue.after, CallNumber):
        return
    for name in _TRIGGER.findall(str([cue.args, cue.notify])):
        if name not in known:
            raise MockcorpError(f"{{trigger.{name}}}: it has no such field; {suggest(name, known)}")


def _checked(cue: Cue, store: Store, now: datetime, taken: list[str]) -> Cue:
    if (cue.name or "").startswith("#"):
        raise MockcorpError("names that begin with # are given to events that have none")
    if cue.name in taken:
        raise MockcorpError(f"another event is already named {cue.name}")
    if isinstance(cue.after, Happened) and cue.after.name not in taken:
        raise MockcorpError(f"no earlier event is named {cue.after.name!r}")
    if cue.at and cue.at < now:
        raise MockcorpError(f"at: it is {instant(now)} already")
    _check_trigger(cue)
    if cue.tool:
        operations = registry.operations()
        if cue.tool not in operations:
            raise MockcorpError(f"no tool named {cue.tool!r}; {suggest(cue.tool, operations)}")
        problem = read_request(operations[cue.tool], cue.args, None).reading
        # What the trigger will fill in cannot be judged yet.
        pending = {name for name, value in cue.args.items() if _TRIGGER.search(str(value))}
        if isinstance(problem, ApiError):
            at_fault = {re.split(r"[\[.]", field)[0] for field in problem.fields}
            if not (cue.after and at_fault <= pending):
                raise MockcorpError(f"args: {problem.message}")
    name = cue.name or f"#{len(taken) + 1}"
    cue = cue.model_copy(update={"name": name, "actor": identify(store, cue.actor).id})
    return cue if cue.at or cue.after else cue.armed(now, {})
