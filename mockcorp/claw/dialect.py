"""Errors as the benchmark's services word them, which is mostly as FastAPI does."""

import json
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from mockcorp import Reply
from mockcorp.hosting import Dialect

_INJECTED = {
    401: ("unauthorized", "Your session had expired and has been renewed. Please try again."),
    429: ("rate_limit_exceeded", "There are too many requests. Please try again shortly."),
    500: ("internal_server_error", "Something went wrong on our side. Please try again."),
}


def _unprocessable(kind: str, message: str, given: Any, *place: int, **more: Any) -> Reply:
    problem = {"type": kind, "loc": ["body", *place], "msg": message, "input": given}
    return Reply(422, {"detail": [problem | more]})


def no_body() -> Reply:
    return _unprocessable("missing", "Field required", None)


def not_an_object(given: Any) -> Reply:
    message = "Input should be a valid dictionary or object to extract fields from"
    return _unprocessable("model_attributes_type", message, given)


def not_json(error: ValueError) -> Reply:
    at, cause = (error.pos, error.msg) if isinstance(error, json.JSONDecodeError) else (0, error)
    return _unprocessable("json_invalid", "JSON decode error", {}, at, ctx={"error": str(cause)})


class LiveDialect(Dialect):
    def invalid(self, error: ValidationError) -> Reply:
        problems = json.loads(error.json(include_url=False))
        return Reply(422, {"detail": [each | {"loc": ["body", *each["loc"]]} for each in problems]})

    def injected(self, reply: Reply) -> Reply:
        told = reply.body["error"]
        code, message = _INJECTED.get(reply.status, (told["code"], told["message"]))
        wait = reply.headers.get("Retry-After")
        advice = {} if wait is None else {"retry_after_seconds": int(wait)}
        return replace(reply, body={"error": code, "message": message, **advice})
