"""A service's Flask app: one route per operation, each ending in `Episode.exchange`."""

import os
import sys
from collections.abc import Iterable
from functools import cache, partial
from typing import Any, Literal

from flask import Flask, Response, request

from mockcorp.episodes.audit import TASK_SERVICE
from mockcorp.episodes.task_tools import NoAnswer, task_operations
from mockcorp.errors import MockcorpError
from mockcorp.faults.http import as_message
from mockcorp.formats import Document, parse
from mockcorp.kit.errors import ApiError, Invalid
from mockcorp.kit.openapi import document
from mockcorp.kit.operation import Operation
from mockcorp.kit.service import Service
from mockcorp.kit.values import Text
from mockcorp.server.host import Host, new_token, token_from
from mockcorp.server.json_app import bearer_token, json_app, json_body, respond

EXCHANGE = "mockcorp.exchange"
"""Where in the WSGI environment a view leaves what the wire has to act out."""
WAITS = "mockcorp.waits"
"""In the WSGI environment of a server that really waits out injected delays."""


class _Unreadable(Document):
    status: Literal[400, 422]
    code: Literal["malformed", "invalid"]
    message: Text
    fields: dict[Text, Text]


class _Envelope(Document):
    tool: str
    args: Any = None
    unreadable: _Unreadable | None = None


def create_app(service: Service, host: Host | None = None) -> Flask:
    """With no host, the app holds one sandbox episode of its own."""
    if host is None:
        host = Host(new_token(), services=[service.name], **_world_from_environment())
        token, note = token_from("MOCKCORP_EPISODE_TOKEN")
        host.add(host.open(), token)
        print(f"Episode token: {note}", file=sys.stderr)
    app = _app(service.name, service.operations.values(), host)
    described = cache(partial(document, service))
    app.add_url_rule(f"/{service.name}/openapi.json", "openapi", lambda: respond(described()))
    return app


def _world_from_environment() -> dict[str, Any]:
    seed = os.environ.get("MOCKCORP_WORLD_SEED", "").strip() or "0"
    if not (seed.isascii() and seed.isdigit()):
        raise MockcorpError(f"MOCKCORP_WORLD_SEED must be a whole number, not {seed!r}")
    return {"world": os.environ.get("MOCKCORP_WORLD") or "midsize", "world_seed": int(seed)}


def create_task_app(host: Host) -> Flask:
    own = Service(TASK_SERVICE, "The task itself. `GET /task/v1/tools` lists every tool it offers.")
    for operation in task_operations(NoAnswer).values():
        own.add(operation)
    app = _app(own.name, own.operations.values(), host)

    @app.get(f"/{own.name}/openapi.json")
    def openapi() -> Response:
        described = document(own)
        # The answer's fields differ by task; `task_get` has them.
        finish = described["paths"][f"/{own.name}/v1/finish"]["post"]["requestBody"]
        finish["content"]["application/json"]["schema"]["properties"]["answer"] = {"type": "object"}
        return respond(described)

    @app.get(f"/{own.name}/v1/tools")
    def tools() -> Response:
        return respond([vars(tool) for tool in host.line_for(bearer_token()).shared_tools])

    @app.post(f"/{own.name}/v1/call")
    def call() -> Response:
        """Any tool by name. Its reply is this one's body, so no fault touches the connection."""
        line, sealed = host.line_for(bearer_token()), parse(_Envelope, json_body(), "the body")
        error = ApiError(**sealed.unreadable.model_dump()) if sealed.unreadable else None
        return respond(vars(line.exchange(sealed.tool, sealed.args, error).reply))

    return app


def _app(name: str, operations: Iterable[Operation], host: Host) -> Flask:
    app = json_app(f"mockcorp.services.{name}")
    app.config["WHERE_TO_LOOK"] = f" The routes are in /{name}/openapi.json."
    for operation in operations:
        rule = operation.path.replace("{", "<").replace("}", ">")
        view = partial(_view, host, operation)
        app.add_url_rule(rule, operation.name, view, methods=[operation.method])
    return app


def _view(host: Host, operation: Operation, /, **path: str) -> Response:
    environ, line = request.environ, host.line_for(bearer_token())
    arguments: dict[str, Any] = dict(path)
    unreadable = None
    try:
        _gather(operation, environ, arguments)
    except ApiError as error:
        unreadable = error
    exchange = line.exchange(operation.name, arguments, unreadable, waits=WAITS in environ)
    environ[EXCHANGE] = exchange
    message = as_message(exchange.reply, spelled=exchange.reply_json)
    return Response([message.content], message.status, message.headers)


def _gather(operation: Operation, environ: dict[str, Any], arguments: dict[str, Any]) -> None:
    """Add the query, the body and the headers to the path's arguments. None is ever ignored."""
    query, headers = {}, {}
    if environ.get("QUERY_STRING"):
        query = {name: all_[0] if len(all_) == 1 else all_ for name, all_ in request.args.lists()}
    if operation.writes and operation.retriable:
        if key := environ.get("HTTP_IDEMPOTENCY_KEY"):
            headers["idempotency_key"] = key
        if (tag := environ.get("HTTP_IF_MATCH", "*")) != "*":
            headers["expected_version"] = tag.removeprefix("W/").strip('"')
    body = {} if environ.get("CONTENT_LENGTH") == "0" else json_body()
    for source in (query, body, headers):
        for name, value in source.items():
            if arguments.get(name) is None:
                arguments[name] = value
            elif value is not None and str(value) != str(arguments[name]):
                raise Invalid(name, "is given twice, with different values")
