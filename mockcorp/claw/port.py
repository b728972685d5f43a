"""What one service's port answers."""

import json
from typing import Any

from werkzeug import Request, Response
from werkzeug.exceptions import RequestEntityTooLarge

from mockcorp import Reply
from mockcorp.claw import dialect
from mockcorp.claw.audit import audit_of
from mockcorp.claw.service import Endpoint, Service
from mockcorp.claw.strict_json import read_json
from mockcorp.hosting import GuestEpisode, Json, relay


def _respond(body: Any, status: int = 200, **headers: str) -> Response:
    content = json.dumps(body, ensure_ascii=False).encode(errors="replace")
    return Response(content, status, headers, content_type="application/json")


def _arguments(endpoint: Endpoint, request: Request) -> Json | Reply:
    try:
        content = request.get_data()
        body = read_json(content) if content else None
    except RequestEntityTooLarge:
        return Reply(413, {"detail": "Content Too Large"})
    except ValueError as error:
        return dialect.not_json(error)
    if body is None:
        return dialect.no_body() if endpoint.without_body is None else endpoint.without_body
    return body if isinstance(body, dict) else dialect.not_an_object(body)


class Port:
    def __init__(self, service: Service, episode: GuestEpisode) -> None:
        self._service, self._episode = service, episode
        self._pages = {f"/{service.name}/audit": lambda: audit_of(service, episode)}
        if service.has_health:
            self._pages[f"/{service.name}/health"] = lambda: {"status": "ok"}
        self._methods = dict.fromkeys(service.endpoints, "POST") | dict.fromkeys(self._pages, "GET")

    def serves(self, method: str, path: str) -> bool:
        return self._methods.get(path) == method

    def __call__(self, request: Request) -> Response:
        path = request.path.rstrip("/")
        if path not in self._methods:
            return _respond({"detail": "Not Found"}, 404)
        if path != request.path:
            return Response(status=307, headers={"Location": path})
        if request.method != self._methods[path]:
            return _respond({"detail": "Method Not Allowed"}, 405, Allow=self._methods[path])
        if path in self._pages:
            return _respond(self._pages[path]())
        endpoint = self._service.endpoints[path]
        read = {} if endpoint is self._service.reset else _arguments(endpoint, request)
        args, refusal = ({}, read) if isinstance(read, Reply) else (read, None)
        is_probe = request.headers.get("X-Health-Check") == "1"
        return relay(self._episode, request, endpoint.tool, args, refusal=refusal, spared=is_probe)
