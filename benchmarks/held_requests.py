"""Whether other episodes' hung requests or heavy searches slow an episode down, on loopback."""

import resource
import socket
import threading
import time
from contextlib import ExitStack
from statistics import median

from serving import Client, Served, serving, show

HELD = 500
ROUNDS = 1000
PATH = "/directory/v1/people/P-1001"
HEAVY = "/email/v1/messages?q=" + "+".join("etaoinsr")


def latencies(agent: Client) -> list[float]:
    taken = []
    for _ in range(ROUNDS):
        began = time.perf_counter()
        agent.ask("GET", PATH)
        taken.append((time.perf_counter() - began) * 1000)
    return taken


def report(label: str, taken: list[float]) -> None:
    show(label, f"{median(taken):.2f} ms", f"slowest {max(taken):.0f} ms")


def beside_hung_requests(server: Served) -> None:
    agent, control = server.agent(), server.control()
    plan = {"rules": [{"fault": "timeout", "seconds": 120}]}
    stuck = control.ask("POST", "/episodes", {"faults": plan})
    request = f"GET {PATH} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {stuck['token']}\r\n\r\n"
    with ExitStack() as held:
        for _ in range(HELD):
            connection = held.enter_context(socket.create_connection((agent.host, agent.port)))
            connection.sendall(request.encode())
        while control.ask("GET", f"/episodes/{stuck['id']}")["calls"] < HELD:
            time.sleep(0.1)
        report(f"The same while {HELD} requests hang", latencies(agent))


def beside_searches(server: Served) -> None:
    token, done = server.control().ask("POST", "/episodes", {"actor": "support"})["token"], False
    searches: list[float] = []

    def search() -> None:
        agent = server.agent()
        while not done:
            began = time.perf_counter()
            agent.ask("GET", HEAVY, token=token)
            searches.append((time.perf_counter() - began) * 1000)

    (searching := threading.Thread(target=search)).start()
    taken, done = latencies(server.agent()), True
    searching.join()
    report(f"The same beside searches of {median(searches):.0f} ms each", taken)


def main() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (min(4 * HELD, most) if most > 0 else 4 * HELD, most)
    )
    with serving("--world=enterprise") as server:
        server.agent().ask("GET", PATH)
        report("Get one record on one connection, alone", latencies(server.agent()))
        beside_hung_requests(server)
        beside_searches(server)


if __name__ == "__main__":
    main()
