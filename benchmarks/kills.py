"""Kills `serve --state` at random moments under load, and looks for every answered write."""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from http.client import HTTPException
from itertools import count
from random import Random

from serving import Served, serving

WRITERS = 4
PATH = "/directory/v1/groups"


@dataclass
class Answered:
    token: str
    names: dict[str, str] = field(default_factory=dict)
    """Of the groups that were created in it, by id."""


def write(server: Served, episodes: dict[str, Answered], mark: str) -> None:
    """Each opens episodes, writes to them, moves their clocks and plants rows, until the kill."""
    agent, control = server.agent(), server.control()
    with suppress(OSError, HTTPException):
        for number in count():
            if number % 40 == 0:
                opened = control.ask("POST", "/episodes", {})
                episode = episodes[opened["id"]] = Answered(opened["token"])
            name, home = f"{mark} {number}", f"/episodes/{opened['id']}"
            if number % 10 == 5:
                control.ask("POST", f"{home}/clock", {"seconds": 60})
                rows = {"rows": {"directory.groups": [{"name": name}]}}
                (group,) = control.ask("POST", f"{home}/rows", rows)["rows"]["directory.groups"]
            else:
                group = agent.ask("POST", PATH, {"name": name}, episode.token)
            episode.names[group["id"]] = name


def check(server: Served, episodes: dict[str, Answered]) -> None:
    agent = server.agent()
    for name, episode in episodes.items():
        listed = agent.ask("GET", f"{PATH}?limit=100", token=episode.token)["items"]
        found = {group["id"]: group["name"] for group in listed}
        assert episode.names.items() <= found.items(), f"{name} lost a write"


def main(kills: int) -> None:
    chance, everything = Random(0), dict[str, Answered]()
    with tempfile.TemporaryDirectory() as folder:
        options, latest = (f"--state={folder}", "--world=startup"), dict[str, Answered]()
        for kill in range(kills):
            with serving(*options) as server, ThreadPoolExecutor(WRITERS) as pool:
                check(server, latest)
                latest = {}
                writers = [
                    pool.submit(write, server, latest, f"{kill} {n}") for n in range(WRITERS)
                ]
                while not any(e.names for e in list(latest.values())) and not writers[0].done():
                    time.sleep(0.01)
                time.sleep(chance.uniform(0, 0.5))
                server.process.kill()
                for writer in writers:
                    writer.result()
            assert everything.keys().isdisjoint(latest), "an episode's id was given out twice"
            everything |= latest
        with serving(*options) as server:
            check(server, everything)
    writes = sum(len(episode.names) for episode in everything.values())
    print(
        f"{kills} kills: all {writes:,} answered writes in {len(everything):,} episodes were kept"
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
