"""Guests on ports of their own, beside a control port."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn

from werkzeug import Request, Response

from mockcorp.episodes.audit import Reply
from mockcorp.errors import MockcorpError
from mockcorp.faults.http import as_message
from mockcorp.hosting.dialect import Refusal
from mockcorp.hosting.episode import GuestEpisode, Spared
from mockcorp.kit.errors import Conflict
from mockcorp.server.agent_port import AgentPort
from mockcorp.server.host import Host, token_from
from mockcorp.server.json_app import MAX_BODY
from mockcorp.server.running import Server
from mockcorp.server.service_app import EXCHANGE, WAITS
from mockcorp.web.serving import page_link

LOOPBACK = "127.0.0.1"
"""The only address for guests, since their ports ask for no token."""

View = Callable[[Request], Response]


def relay(
    episode: GuestEpisode,
    request: Request,
    tool: str,
    args: Any,
    *,
    refusal: Reply | None = None,
    spared: bool = False,
) -> Response:
    """Make the call that a request stands for. The server acts out its fault on the connection.

    Args:
        refusal: The reply to a request that could not be read. A fault still comes before it.
        spared: Whether faults pass it over, as they should a health probe.
    """
    exchange = episode.exchange(
        tool,
        Spared(args) if spared else args,
        Refusal(refusal) if refusal else None,
        waits=WAITS in request.environ,
    )
    request.environ[EXCHANGE] = exchange
    message = as_message(exchange.reply)
    return Response([message.content], message.status, message.headers)


class _Front(AgentPort):
    def __init__(self, views: Mapping[int, View]) -> None:
        self._views = views

    def is_heavy(self, environ: dict[str, Any]) -> bool:
        return False

    def __call__(self, environ: dict[str, Any], start: Callable[..., Any]) -> Iterable[bytes]:
        request = Request(environ)
        request.max_content_length = MAX_BODY
        return self._views[int(environ["SERVER_PORT"])](request)(environ, start)


class _Inn(Host):
    """Holds the episode that the ports serve, and forks of it."""

    def __init__(self, admin_token: str, episode: GuestEpisode, ports: Mapping[str, int]) -> None:
        super().__init__(admin_token, services=episode.services)
        self._ports, self.served = ports, self.add(episode)

    def _served(self, names: Any) -> list[str]:
        return list(names)

    @property
    def addresses(self) -> dict[str, str]:
        return {name: f"http://{LOOPBACK}:{port}" for name, port in self._ports.items()}

    def open(self, task: Any = None, services: Any = None, **options: Any) -> NoReturn:
        raise MockcorpError(f"this server opens no episodes; {self.served.id} can be forked")

    def remove(self, episode_id: str) -> None:
        if episode_id == self.served.id:
            raise Conflict(f"The ports serve {episode_id}. Stop the server instead.", "in_service")
        super().remove(episode_id)


class GuestServer(Server):
    """Listens from the moment it is made, and answers once `run` is called."""

    def __init__(
        self, episode: GuestEpisode, views: Mapping[str, tuple[int, View]], control_port: int = 0
    ) -> None:
        """`views` gives for each guest its port, and the function that answers a request there."""
        ports = {name: port for name, (port, _) in views.items()}
        if not ports:
            raise MockcorpError("there is no guest to serve")
        for name, port in ports.items():
            if not 0 < port < 2**16:
                raise MockcorpError(f"{name} would be on port {port}; ports go from 1 to 65535")
        port, uses = Counter([*ports.values(), control_port]).most_common(1)[0]
        if uses > 1:
            raise MockcorpError(f"port {port} is asked for twice, and can serve only one thing")
        token, self.admin_note = token_from("MOCKCORP_ADMIN_TOKEN")
        inn = _Inn(token, episode, ports)
        first, *others = ((LOOPBACK, port) for port in ports.values())
        front = _Front(dict(views.values()))
        super().__init__(inn, first, (LOOPBACK, control_port), front=front, also=others)
        self.episode_id, self.addresses = inn.served.id, inn.addresses
        self.console_url = page_link(self.control_url, "/", token, self.admin_note)
