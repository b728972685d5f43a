"""What the benchmarks share: a server of their own on loopback, and a client for it."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

MOCKCORP = (sys.executable, "-m", "mockcorp")
ADMIN, EPISODE = "admin", "episode"


class Client(HTTPConnection):
    def __init__(self, url: str, token: str) -> None:
        super().__init__(urlsplit(url).netloc, timeout=120)
        self.token = token

    def ask(self, method: str, path: str, body: Any = None, token: str | None = None) -> Any:
        content = None if body is None else json.dumps(body)
        self.request(method, path, content, {"Authorization": f"Bearer {token or self.token}"})
        reply = self.getresponse()
        text = reply.read()
        assert reply.status < 300, text
        return json.loads(text) if text else None


@dataclass
class Served:
    process: "subprocess.Popen[str]"
    url: str
    control_url: str

    def agent(self) -> Client:
        return Client(self.url, EPISODE)

    def control(self) -> Client:
        return Client(self.control_url, ADMIN)


@contextmanager
def serving(*options: str, program: Sequence[str] = MOCKCORP) -> Iterator[Served]:
    command = [*program, "serve", "--port=0", "--control-port=0", *options]
    tokens = {"MOCKCORP_ADMIN_TOKEN": ADMIN, "MOCKCORP_EPISODE_TOKEN": EPISODE}
    with subprocess.Popen(
        command, env=os.environ | tokens, stdout=subprocess.PIPE, text=True
    ) as server:
        assert server.stdout is not None
        try:
            yield Served(server, *(server.stdout.readline().split()[-1] for _ in range(2)))
        finally:
            server.terminate()


def show(label: str, figure: str, against: str = "", met: bool | None = None) -> None:
    verdict = {None: "", True: "met", False: "MISSED"}[met]
    print(f"{label:<52}{figure:>12}  {against:<40}{verdict}".rstrip(), flush=True)
