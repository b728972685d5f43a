"""Fault plans: which calls fail, and how."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from fnmatch import fnmatchcase
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, JsonValue, TypeAdapter, model_validator

from mockcorp import registry
from mockcorp.errors import MockcorpError, suggest
from mockcorp.formats import Document, parse, read_document
from mockcorp.kit.values import Instant
from mockcorp.text import plain

if TYPE_CHECKING:
    from mockcorp.kit.operation import Operation

FORMAT = 1
PROFILES = Path(__file__).with_name("profiles")
YEAR = 366 * 86_400

FaultKind = Literal[
    "rate_limit", "server_error", "latency", "timeout", "lost_reply", "unavailable",
    "connection_reset", "truncated_body", "malformed_body", "slow_body", "error_after_commit",
    "stale_read", "auth_expired", "quota", "schema_drift",
]  # fmt: skip
DEFAULT_SECONDS = {
    "rate_limit": 5,
    "latency": 2,
    "timeout": 30,
    "lost_reply": 30,
    "unavailable": 30,
    "slow_body": 5,
    "stale_read": 60,
    "quota": 60,
}
_OPTIONS = {
    "status": ("unavailable",),
    "calls": ("quota",),
    "body": ("malformed_body",),
    "commits": ("connection_reset", "truncated_body", "malformed_body"),
    "rename": ("schema_drift",),
    "add": ("schema_drift",),
    "enforced": ("rate_limit",),
    "up_to": ("latency", "slow_body", "timeout", "lost_reply"),
}


def _bound(value: Any) -> Any:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return TypeAdapter(Instant).validate_python(plain(value))
    if not 0 <= value <= YEAR:
        raise ValueError(f"give from 0 to {YEAR} seconds, or an instant")
    return value


Attempt = Annotated[int, Field(ge=1, strict=True)]
Bound = Annotated[float | datetime, BeforeValidator(_bound)]
"""Seconds since the plan took effect, or an instant."""


@dataclass(frozen=True)
class Call:
    """What a rule can tell about a call."""

    tool: str
    service: str
    writes: bool
    args: Mapping[str, Any] = field(default_factory=dict)


class Rule(Document):
    fault: FaultKind
    service: str | None = None
    tool: str | None = None
    access: Literal["read", "write"] | None = None
    args: Annotated[dict[str, JsonValue], BeforeValidator(plain)] | None = None
    rate: Annotated[float, Field(ge=0, le=1, strict=True)] | None = None
    first: Attempt | None = None
    nth: Attempt | None = None
    after: Bound | None = None
    until: Bound | None = None
    seconds: Annotated[float, Field(ge=0, le=3600, strict=True)] | None = None
    up_to: Annotated[float, Field(ge=0, le=3600, strict=True)] | None = None
    enforced: Annotated[bool, Field(strict=True)] | None = None
    status: Literal[502, 503, 504] | None = None
    calls: Annotated[int, Field(ge=1, le=1_000_000, strict=True)] | None = None
    body: Literal["html", "json"] | None = None
    commits: Annotated[bool, Field(strict=True)] | None = None
    rename: dict[str, str] | None = None
    add: Annotated[dict[str, JsonValue], BeforeValidator(plain)] | None = None

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if sum(trigger is not None for trigger in (self.rate, self.first, self.nth)) > 1:
            raise ValueError("give only one of rate, first and nth")
        for option, kinds in _OPTIONS.items():
            if getattr(self, option) is not None and self.fault not in kinds:
                raise ValueError(f"{option} goes only with {', '.join(kinds)}")
        if self.fault == "quota" and (self.counts or self.seconds == 0):
            raise ValueError("a quota allows `calls` per `seconds`, with no rate, first or nth")
        if self.up_to is not None and self.up_to < self.duration:
            raise ValueError(f"up_to must be at least seconds, which is {self.duration:g}")
        if self.fault == "stale_read" and self.access == "write":
            raise ValueError("only a read can be stale")
        after: Any = self.after or 0.0
        alike = isinstance(after, datetime) == isinstance(self.until, datetime)
        if self.until is not None and alike and self.until <= after:
            raise ValueError("until must be later than after")
        return self

    @property
    def counts(self) -> bool:
        """Whether it fires on some attempts only."""
        return (self.rate, self.first, self.nth) != (None, None, None)

    @property
    def duration(self) -> float:
        return DEFAULT_SECONDS.get(self.fault, 0) if self.seconds is None else self.seconds

    def window(self, start: datetime) -> tuple[datetime | None, datetime | None]:
        opens, closes = (
            start + timedelta(seconds=bound) if isinstance(bound, int | float) else bound
            for bound in (self.after, self.until)
        )
        return opens, closes

    def names(self, call: Call) -> bool:
        """Whether it is about this tool, whatever the arguments."""
        return (
            self.service in (None, call.service)
            and self.access in (None, "write" if call.writes else "read")
            and (self.tool is None or fnmatchcase(call.tool, self.tool))
            and not (call.writes and self.fault == "stale_read")
        )

    def covers(self, call: Call) -> bool:
        wanted = (self.args or {}).items()
        return self.names(call) and all(_fits(call.args.get(name), way) for name, way in wanted)


def _fits(value: Any, wanted: Any) -> bool:
    """Text is a glob that ignores case. A list on either side needs one member to fit."""
    if isinstance(wanted, list):
        return any(_fits(value, option) for option in wanted)
    if isinstance(value, list):
        return any(_fits(item, wanted) for item in value)
    if value is None or wanted is None or isinstance(wanted, dict):
        return bool(value == wanted)
    if isinstance(wanted, int | float) and not isinstance(wanted, bool):
        try:
            return float(value) == wanted
        except (TypeError, ValueError, OverflowError):
            return False
    text, pattern = str(value).lower(), str(wanted).lower()
    return text == pattern or fnmatchcase(text, pattern)


class Plan(Document):
    format: int = FORMAT
    name: str = "custom"
    rules: tuple[Rule, ...]

    def to_dict(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)


Faults = str | PathLike[str] | Mapping[str, Any] | Plan | None
"""A profile's name, the path of a YAML or JSON file, or a plan as a dict."""


def profiles() -> list[str]:
    return ["none", *sorted(path.stem for path in PROFILES.glob("*.yaml"))]


def load_plan(
    faults: Faults,
    *,
    files: bool = True,
    any_app: bool = False,
    among: Mapping[str, "Operation"] | None = None,
) -> Plan | None:
    """Read a plan.

    Args:
        files: Whether a string may be a path, as well as a profile's name.
        any_app: Whether rules may name services and tools that mockcorp does not have.
        among: The operations that rules may name, by name, in place of mockcorp's.
    """
    if faults is None or faults == "none":
        return None
    if isinstance(faults, Plan | Mapping):
        source = "the fault plan"
        plan = faults if isinstance(faults, Plan) else parse(Plan, dict(faults), source, FORMAT)
    else:
        path = _path(faults, files)
        document, source = read_document(path), str(path)
        named = {"name": path.stem} | document if isinstance(document, dict) else document
        plan = parse(Plan, named, source, FORMAT)
    for position, rule in enumerate(() if any_app else plan.rules):
        try:
            _require_target(rule, among)
        except MockcorpError as error:
            raise MockcorpError(f"{source}: rules[{position}]: {error}") from None
    return plan


def _path(faults: object, files: bool) -> Path:
    if not isinstance(faults, str | PathLike):
        raise MockcorpError("faults must be a profile's name, a file, or a plan with `rules`")
    if faults in profiles():
        return PROFILES / f"{faults}.yaml"
    if files and faults and Path(faults).exists():
        return Path(faults)
    what = "fault profile or file" if files else "fault profile"
    raise MockcorpError(f"no {what} named {str(faults)!r}; {suggest(str(faults), profiles())}")


def _require_target(rule: Rule, among: Mapping[str, "Operation"] | None) -> None:
    """A rule that can never fire would make an agent look more robust than it is."""
    operations = registry.callable_operations() if among is None else among
    services = {operation.service for operation in operations.values()}
    if rule.service is not None and rule.service not in services:
        raise MockcorpError(f"no service named {rule.service!r}; {suggest(rule.service, services)}")
    named = (o for o in operations.values() if rule.names(Call(o.name, o.service, o.writes)))
    if (one := next(named, None)) is None:
        raise MockcorpError(
            f"matches no tool that can fail; {suggest(rule.tool or '', operations)}"
        )
    known: set[str] = set()
    for operation in (one, *named) if rule.args else ():
        if (rule.args or {}).keys() <= operation.arguments.model_fields.keys():
            return
        known.update(operation.arguments.model_fields)
    if rule.args:
        unknown = min(rule.args, key=known.__contains__)
        raise MockcorpError(f"none of its tools takes these args; {suggest(unknown, known)}")
