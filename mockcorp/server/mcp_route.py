"""`/mcp` on the agent's port. It keeps no session: the token says which episode is meant."""

import asyncio
import json
from functools import cache
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl

from mockcorp.errors import MockcorpError
from mockcorp.kit.errors import ApiError
from mockcorp.server.host import Host
from mockcorp.server.json_app import MAX_BODY
from mockcorp.server.line import Line
from mockcorp.toolsets.toolbox import Toolbox

PATHS = ("/mcp", "/mcp/")
_OPTIONS = ("services", "tool_mode")


@cache
def _load_sdk() -> None:
    import_module("mockcorp.interop.mcp_server")


async def serve_mcp(
    host: Host, token: str, scope: dict[str, Any], body: bytes | None, receive: Any, send: Any
) -> None:
    """`body` is None where it was too large to read."""
    try:
        if body is None:
            raise ApiError(413, "too_large", f"The body is larger than {MAX_BODY} bytes.")
        line = host.line_for(token)
        toolbox = Toolbox(line.shared_tools, line.call, **_options(scope["query_string"]))
    except MockcorpError as error:
        return await _refuse(ApiError(422, "invalid", str(error)), send)
    except ApiError as error:
        return await _refuse(error, send)
    await _answer(line, toolbox, scope, body, receive, send)


async def _answer(
    line: Line, toolbox: Toolbox, scope: dict[str, Any], body: bytes, receive: Any, send: Any
) -> None:
    # The SDK takes a second to import, for which other episodes must not wait.
    await asyncio.to_thread(_load_sdk)
    from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

    from mockcorp.interop.mcp_server import mcp_server

    unread = [{"type": "http.request", "body": body}]

    async def receive_again() -> Any:
        return unread.pop() if unread else await receive()

    server = mcp_server(toolbox, lambda: line.prompt)
    manager = StreamableHTTPSessionManager(server, json_response=True, stateless=True)
    async with manager.run():
        await manager.handle_request(scope, receive_again, send)


def _options(query: bytes) -> dict[str, Any]:
    pairs = parse_qsl(query.decode("latin-1"))
    if unknown := [name for name, _ in pairs if name not in _OPTIONS]:
        raise MockcorpError(f"/mcp takes {' and '.join(_OPTIONS)}, not {unknown[0][:50]!r}")
    listed = ",".join(value for name, value in pairs if name == "services").split(",")
    services = [name.strip() for name in listed if name.strip()]
    return {"services": services, "mode": dict(pairs).get("tool_mode", "all")}


async def _refuse(error: ApiError, send: Any) -> None:
    headers = [(b"content-type", b"application/json")]
    if error.status == 401:
        headers.append((b"www-authenticate", b"Bearer"))
    await send({"type": "http.response.start", "status": error.status, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps(error.body()).encode()})
