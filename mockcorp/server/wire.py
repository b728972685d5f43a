"""The ASGI layer: hands requests to the Flask apps, and acts out the faults that live on the wire.

Services run inline on the event loop, so a request that is held by a fault costs no thread.
"""

import asyncio
import io
import socket
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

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
        self._on_threads = Counter[str]()

    async def __call__(self, scope: Message, receive: Any, send: Any) -> None:
        controlling, token = scope["server"][1] == self._control_port, _token(scope)
        trusted = controlling and self._host.is_admin(token)
        body = await _read_body(receive, MAX_SNAPSHOT if trusted else MAX_BODY)
        if body is None:
            return
        if scope["path"] in self._mcp_paths and not controlling:
            with self._off_the_loop(token):
                return await mcp_route.serve_mcp(self._host, token, scope, body, receive, send)
        environ = _environ(scope, body)
        if controlling:
            # Opening an episode may have to build a world, which must not stall the agents.
            start, content = await asyncio.to_thread(_call, self._control, environ)
        else:
            start, content = await self._serve(scope, token, environ)
        exchange = environ.get(EXCHANGE)
        if exchange and exchange.fault:
            await _act_out(exchange, start, content, scope["state"]["transport"], receive, send)
        else:
            await send(start)
            await send(_body(content))

    async def _serve(
        self, scope: Message, token: str, environ: dict[str, Any]
    ) -> tuple[Message, bytes]:
        """A slow call goes to a thread, and so does any that would have to wait for it."""
        if not (self._on_threads[token] or self._services.is_slow(scope["method"], scope["path"])):
            return _call(self._services, environ)
        with self._off_the_loop(token):
            return await asyncio.to_thread(_call, self._services, environ)

    @contextmanager
    def _off_the_loop(self, token: str) -> Iterator[None]:
        self._on_threads += Counter([token])
        try:
            yield
        finally:
            self._on_threads -= Counter([token])


def _token(scope: Message) -> str:
    header = dict(scope["headers"]).get(b"authorization", b"").decode("latin-1")
    scheme, _, token = header.partition(" ")
    return str(token.strip()) if scheme.lower() == "bearer" else ""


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
    """None if the client left. Past the limit only enough is kept for Flask to refuse it."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        if len(body) <= limit:
            body += message["body"]
        if not message.get("more_body"):
            return bytes(body)
    return None


async def _hung_up(receive: Any) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _environ(scope: Message, body: bytes) -> dict[str, Any]:
    headers = {
        f"HTTP_{name.decode('latin-1').upper().replace('-', '_')}": value.decode("latin-1")
        for name, value in scope["headers"]
        if name not in (b"transfer-encoding", b"content-length", b"content-type")
    }
    return headers | {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_LENGTH": str(len(body)),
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
