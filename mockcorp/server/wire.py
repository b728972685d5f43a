"""The ASGI layer: hands requests to the Flask apps, and acts out the faults that live on the wire.

Services run inline on the event loop, so a request that is held by a fault costs no thread.
"""

import asyncio
import io
import socket
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from uvicorn.protocols.http.h11_impl import H11Protocol

from mockcorp.desk.seats import Desk
from mockcorp.episodes.audit import NO_REPLY
from mockcorp.faults.effects import Fault
from mockcorp.faults.http import NO_LINGER, pieces
from mockcorp.server import mcp_route
from mockcorp.server.agent_port import AgentPort
from mockcorp.server.control import MAX_SNAPSHOT, create_control_app
from mockcorp.server.host import Host
from mockcorp.server.json_app import MAX_BODY
from mockcorp.server.service_app import EXCHANGE, WAITS

Message = dict[str, Any]


class Protocol(H11Protocol):
    """Lets the app reach its connection, which ASGI has no way to drop without a reply."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self.app_state = {"transport": transport}


class Wire:
    def __init__(
        self,
        host: Host,
        agent_port: int,
        control_port: int | None,
        desk: Desk | None,
        front: AgentPort | None = None,
    ) -> None:
        """A `front` answers all that does not come to the control port, in place of the usual."""
        self._mcp_paths = () if front else mcp_route.PATHS
        self._control_port = control_port
        self._control = create_control_app(host, desk or Desk(host), agent_port)
        self._host, self._services = host, front or AgentPort(host, desk)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        """By token, while a request is off the loop: an episode takes them in order of arrival."""

    async def __call__(self, scope: Message, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        controlling, token = scope["server"][1] == self._control_port, _token(headers)
        limit = MAX_SNAPSHOT if controlling and self._host.is_admin(token) else MAX_BODY
        declared = int(headers.get(b"content-length", 0))
        body = b"" if declared > limit else await _read_body(receive, limit)
        if body is None:
            return
        size = declared if declared > limit else len(body)
        if scope["path"] in self._mcp_paths and not controlling:
            async with self._turn_of(token):
                whole = body if size <= limit else None
                return await mcp_route.serve_mcp(self._host, token, scope, whole, receive, send)
        environ = _environ(scope, body, size)
        if controlling:
            # Opening an episode may have to build a world, which must not stall the agents.
            start, content = await asyncio.to_thread(_call, self._control, environ)
        elif answered := self._inline(token, environ):
            start, content = answered
        else:
            async with self._turn_of(token):
                start, content = await asyncio.to_thread(_call, self._services, environ)
        exchange = environ.get(EXCHANGE)
        if exchange and exchange.fault:
            await _act_out(exchange, start, content, scope["state"]["transport"], receive, send)
        else:
            await send(start)
            await send(_body(content))

    def _turn_of(self, token: str) -> asyncio.Lock:
        return self._turns.setdefault(token, asyncio.Lock())

    def _inline(self, token: str, environ: dict[str, Any]) -> tuple[Message, bytes] | None:
        """None if the call may be heavy, or would have to wait for another."""
        if token in self._turns or self._services.is_heavy(environ):
            return None
        if (hosted := self._host.holder_of(token)) is None:
            return _call(self._services, environ)
        if not hosted.episode.lock.acquire(blocking=False):
            return None
        try:
            return _call(self._services, environ)
        finally:
            hosted.episode.lock.release()


def _token(headers: dict[bytes, bytes]) -> str:
    scheme, _, token = headers.get(b"authorization", b"").decode("latin-1").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _body(content: bytes, *, more: bool = False) -> Message:
    return {"type": "http.response.body", "body": content, "more_body": more}


async def _act_out(
    exchange: Any, start: Message, content: bytes, transport: Any, receive: Any, send: Any
) -> None:
    fault: Fault = exchange.fault
    if fault.kind == "slow_body":
        await send(start)
        for pause, piece in pieces(content, fault.delay):
            await _hold(receive, pause)
            await send(_body(piece, more=True))
        await send(_body(b""))
        return
    await _hold(receive, fault.delay)
    cut_short = fault.kind == "truncated_body"
    if cut_short or exchange.reply.status != NO_REPLY:
        await send(start)
        await send(_body(content, more=cut_short))
    if exchange.reply.status == NO_REPLY:
        if fault.kind == "connection_reset":
            with suppress(OSError):
                connection = transport.get_extra_info("socket")
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, NO_LINGER)
            transport.abort()
        transport.close()
        await _hung_up(receive)


async def _hold(receive: Any, seconds: float) -> None:
    """Wait, but not for a client that has left."""
    if seconds:
        with suppress(TimeoutError):
            await asyncio.wait_for(_hung_up(receive), seconds)


async def _read_body(receive: Any, limit: int) -> bytes | None:
    """None if the client left. It stops once it is past the limit."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message["body"]
        if len(body) > limit or not message.get("more_body"):
            return bytes(body)
    return None


async def _hung_up(receive: Any) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _environ(scope: Message, body: bytes, size: int) -> dict[str, Any]:
    headers = {
        f"HTTP_{name.decode('latin-1').upper().replace('-', '_')}": value.decode("latin-1")
        for name, value in scope["headers"]
        if name not in (b"transfer-encoding", b"content-length", b"content-type")
    }
    return headers | {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_LENGTH": str(size),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.url_scheme": "http",
        "wsgi.input": io.BytesIO(body),
        WAITS: True,
        "wsgi.errors": sys.stderr,
    }


def _call(app: Callable[..., Iterable[bytes]], environ: dict[str, Any]) -> tuple[Message, bytes]:
    start: Message = {"type": "http.response.start"}

    def start_response(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
        start["status"] = int(status[:3])
        start["headers"] = [(name.encode(), value.encode("latin-1")) for name, value in headers]

    return start, b"".join(app(environ, start_response))
