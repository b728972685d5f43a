"""Every service's Flask app behind one WSGI app."""

import re
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import parse_qsl

from flask import Flask

from mockcorp import registry
from mockcorp.desk.routes import PLAY, create_play_app
from mockcorp.desk.seats import Desk
from mockcorp.episodes.audit import TASK_SERVICE
from mockcorp.server.host import Host
from mockcorp.server.json_app import json_app
from mockcorp.server.service_app import create_app, create_task_app

LIGHT_BODY = 32 * 1024
_SCANNING = frozenset({"q", "sort"})


class AgentPort:
    """An app is made when it is first asked for, since compiling all the routes takes a while."""

    def __init__(self, host: Host, desk: Desk | None = None) -> None:
        """With a desk, a person can play in the browser."""
        self._host = host
        self._apps: dict[str, Flask] = {PLAY: create_play_app(host, desk)} if desk else {}
        self._names = [*host.services, TASK_SERVICE]
        self._root = json_app("mockcorp")
        self._root.config["WHERE_TO_LOOK"] = (
            f" Routes are under /<service>/v1/, for {', '.join(self._names)}."
        )
        slow = (
            f"{operation.method} {re.sub('{[^}]+}', '[^/]+', operation.path)}/?"
            for operation in registry.callable_operations().values()
            if operation.slow
        )
        own = [f"POST /{TASK_SERVICE}/v1/(call|wait)/?", f"[A-Z]+ /{PLAY}/.*"]
        self._slow = re.compile("|".join([*slow, *own]))

    def is_heavy(self, environ: dict[str, Any]) -> bool:
        """Whether a request may take long: by its operation, its size, or a search or a sort."""
        method = environ["REQUEST_METHOD"].replace("HEAD", "GET")
        query, size = environ["QUERY_STRING"], int(environ["CONTENT_LENGTH"])
        if size > (0 if method == "GET" else LIGHT_BODY):
            return True
        if query and not _SCANNING.isdisjoint(name for name, _ in parse_qsl(query)):
            return True
        return bool(self._slow.fullmatch(f"{method} {environ['PATH_INFO']}"))

    def __call__(self, environ: dict[str, Any], start: Callable[..., Any]) -> Iterable[bytes]:
        name = environ["PATH_INFO"].removeprefix("/").partition("/")[0]
        if name not in self._names and name not in self._apps:
            return self._root(environ, start)
        if name == TASK_SERVICE and name not in self._apps:
            self._apps[name] = create_task_app(self._host)
        elif name not in self._apps:
            self._apps[name] = create_app(registry.service(name), self._host)
        return self._apps[name](environ, start)
