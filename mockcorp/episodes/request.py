"""A call's arguments, read once: as they were sent, and as they were understood."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from mockcorp.kit.arguments import Input, as_json, validate
from mockcorp.kit.errors import ApiError
from mockcorp.kit.operation import Operation
from mockcorp.text import canonical, plain

INCIDENTAL = ("idempotency_key", "expected_version")


@dataclass(frozen=True)
class Request:
    args: dict[str, Any]
    understood: dict[str, Any]
    reading: Input | ApiError
    unreadable: ApiError | None = None
    """Set if `args` is not all that was sent."""
    spared: bool = False
    """Whether faults pass it over."""

    def valid(self) -> Input:
        if isinstance(self.reading, ApiError):
            raise self.reading
        return self.reading


def as_object(args: Any) -> dict[str, Any]:
    if not isinstance(args, Mapping | None):
        raise ApiError(400, "malformed", "The arguments must be a JSON object.")
    sent: dict[str, Any] = as_json(dict(args or {}))
    return sent


def read_request(operation: Operation | None, args: Any, unreadable: ApiError | None) -> Request:
    """Never raises: what is wrong with the arguments is told only if the call gets that far."""
    sent: dict[str, Any] = {}
    try:
        sent = as_object(args)
    except ApiError as error:
        unreadable = unreadable or error
    if unreadable:
        return Request(sent, sent, unreadable, unreadable)
    try:
        given = validate(operation.arguments if operation else Input, sent)
    except ApiError as error:
        return Request(sent, sent, error)
    return Request(sent, plain(given.model_dump(exclude_unset=True)), given)


def essence(understood: Mapping[str, Any]) -> str:
    """Equal for two requests that ask for the same thing."""
    return canonical({name: value for name, value in understood.items() if name not in INCIDENTAL})
