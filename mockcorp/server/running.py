"""Both ports on one uvicorn server."""

import asyncio
import errno
import os
import socket
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Self

import uvicorn

from mockcorp.desk.seats import Desk
from mockcorp.errors import MockcorpError
from mockcorp.server.agent_port import AgentPort
from mockcorp.server.host import Host
from mockcorp.server.wire import Protocol, Wire

Address = tuple[str, int]

THREADS = 64
"""An episode takes one at a time, so this many can be in a heavy call before another waits."""
_TICKS_A_SECOND = 10


class _Uvicorn(uvicorn.Server):
    """uvicorn raises SIGTERM again once it has stopped, so no code after its `run` would save."""

    desk: Desk | None = None
    _sweep: "asyncio.Future[None] | None" = None

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
        await super().startup(sockets)

    async def on_tick(self, counter: int) -> bool:
        if self.desk and counter % _TICKS_A_SECOND == 0 and (not self._sweep or self._sweep.done()):
            self._sweep = asyncio.get_running_loop().run_in_executor(None, self.desk.expire)
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
        if self.desk:
            self.desk.close()


class Server:
    """Listens from the moment it is made, and answers once `run` is called."""

    def __init__(
        self,
        host: Host,
        agent: Address,
        control: Address | None,
        desk: Desk | None = None,
        *,
        front: AgentPort | None = None,
        also: Sequence[Address] = (),
    ) -> None:
        """People can play in the browser wherever there is a desk or a console.

        Args:
            front: What answers on the agent's port, in place of the company's services.
            also: Further addresses on which it answers.
        """
        if control and agent[1] == control[1] != 0:
            raise MockcorpError("the agent's port and the control port must differ")
        self._sockets: list[socket.socket] = []
        for address in filter(None, (agent, *also, control)):
            self._listen(address)
        self.url = _url(self._sockets[0])
        self.control_url = _url(self._sockets[-1]) if control else ""
        ports = [listener.getsockname()[1] for listener in self._sockets]
        desk = desk or (Desk(host) if control else None)
        config = uvicorn.Config(
            Wire(host, ports[0], ports[-1] if control else None, desk, front),
            http=Protocol,
            ws="none",
            lifespan="off",
            interface="asgi3",
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            date_header=False,
            # An agent may think for minutes, and a closed idle connection would look like a fault.
            timeout_keep_alive=3600,
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = _Uvicorn(config)
        self._uvicorn.desk = desk

    def _listen(self, address: Address) -> None:
        family = socket.AF_INET6 if ":" in address[0] else socket.AF_INET
        try:
            listener = socket.create_server(address, family=family, backlog=2048)
        except OSError as error:
            self.__exit__()
            cause = (
                os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
            )
            cause += "; stop what has it, or give another port" * (error.errno == errno.EADDRINUSE)
            raise MockcorpError(f"cannot listen on {address[0]}:{address[1]}: {cause}") from None
        # Without this, each reply on a kept connection waits 40 ms between its head and its body.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._sockets.append(listener)

    def run(self) -> None:
        self._uvicorn.run(self._sockets)

    def stop(self) -> None:
        """Make `run` return. Any thread may call it."""
        self._uvicorn.should_exit = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for listener in self._sockets:
            listener.close()


def _url(listener: socket.socket) -> str:
    address, port = listener.getsockname()[:2]
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
