"""The database's sessions: the everyday ones, and those that make each kind of trouble."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from random import Random

from mockcorp.tasks.workspace.rotation import Entry

from .jobs import Job
from .outages import MINUTE, Host, Outage, minutes

NUMBERS = 160
"""How many there are to go round: more than the sessions that begin while any one is open."""


@dataclass(eq=False)
class Session:
    client: Host
    opened: datetime
    closed: datetime
    events: list[Entry] = field(default_factory=list)
    waits: list[tuple[datetime, "Session"]] = field(default_factory=list)


def database_entries(
    rng: Random, jobs: list[Job], ingest: list[Host], outages: list[Outage]
) -> Iterator[Entry]:
    sessions = [_everyday(rng, job) for job in jobs]
    for outage in outages:
        if outage.trouble == "lock":
            sessions += _lock(rng, outage, ingest)
        elif outage.trouble == "disk":
            sessions += _disk(rng, outage, ingest)
        else:
            sessions += _connections(rng, outage)
            for moment, host in _complaints(rng, outage, [outage.bystander, *ingest]):
                yield moment, f"ERROR refused client={host.address}: too many connections"
    sessions += [
        Session(rng.choice(ingest), job.started + MINUTE, job.started + minutes(rng, 5, 20))
        for job in jobs
    ]
    first = rng.randint(2000, 8000)
    in_order = sorted(sessions, key=lambda session: session.opened)
    numbers = {session: first + n % NUMBERS for n, session in enumerate(in_order)}
    for session, number in numbers.items():
        yield session.opened, f"[{number}] connect client={session.client.address}"
        yield from ((moment, f"[{number}] {text}") for moment, text in session.events)
        for moment, ahead in session.waits:
            yield moment, f"[{number}] waiting for a lock on readings, behind [{numbers[ahead]}]"
        yield session.closed, f"[{number}] disconnect"


def _everyday(rng: Random, job: Job) -> Session:
    session = Session(job.host, job.started + minutes(rng, 0.1, 1), job.finished - MINUTE / 6)
    if rng.random() < 1 / 2:
        session.events.append((session.opened + minutes(rng, 1, 3), _spill(rng.randint(20, 900))))
    return session


def _spill(megabytes: int) -> str:
    return f"wrote a temporary file of {megabytes} MB"


def _complaints(rng: Random, outage: Outage, hosts: list[Host]) -> Iterator[tuple[datetime, Host]]:
    """The first comes from the first host, before any upload or health check has failed."""
    moment, host = outage.began - minutes(rng, 0.25, 0.3), hosts[0]
    while moment < outage.ended - MINUTE:
        yield moment, host
        moment, host = moment + minutes(rng, 1.5, 4), rng.choice(hosts)


def _hog(rng: Random, outage: Outage, least: float, most: float) -> Session:
    return Session(
        outage.culprit, outage.began - minutes(rng, least, most), outage.ended + MINUTE / 4
    )


def _lock(rng: Random, outage: Outage, ingest: list[Host]) -> Iterator[Session]:
    holder = _hog(rng, outage, 15, 30)
    queued = Session(outage.bystander, outage.began - MINUTE, holder.closed + MINUTE / 60)
    queued.waits.append((outage.began - MINUTE / 2, holder))
    yield from (holder, queued)
    for moment, host in _complaints(rng, outage, ingest):
        gave_up = moment + MINUTE / 20
        timeout = [(gave_up, "ERROR lock timeout")]
        yield Session(host, moment - MINUTE / 60, gave_up, timeout, [(moment, queued)])


def _disk(rng: Random, outage: Outage, ingest: list[Host]) -> Iterator[Session]:
    """The bystander writes the largest file and the last, and many more in a session now closed."""
    filler, full = _hog(rng, outage, 28, 32), "ERROR could not write: no space left on device"
    for _ in range(rng.randint(10, 14)):
        filler.events.append((outage.began - minutes(rng, 2, 18), _spill(rng.randint(3000, 4500))))
    earlier = Session(outage.bystander, outage.began - 33 * MINUTE, outage.began - 20 * MINUTE)
    for _ in range(7):
        earlier.events.append(
            (earlier.opened + minutes(rng, 1, 12), _spill(rng.randint(3000, 4200)))
        )
    last = Session(outage.bystander, outage.began - 3 * MINUTE, outage.ended + MINUTE)
    last.events.append((outage.began - MINUTE / 2, _spill(rng.randint(6000, 9000))))
    last.events.append((outage.began - MINUTE / 3, full))
    yield from (filler, earlier, last)
    for moment, host in _complaints(rng, outage, ingest):
        yield Session(host, moment - MINUTE / 60, moment + MINUTE / 60, [(moment, full)])


def _connections(rng: Random, outage: Outage) -> Iterator[Session]:
    """The bystander connects more often, and closes what it opens."""
    for _ in range(rng.randint(24, 32)):
        yield _hog(rng, outage, 0.4, 30)
    for _ in range(rng.randint(40, 50)):
        opened = outage.began - minutes(rng, 1, 30)
        yield Session(outage.bystander, opened, opened + minutes(rng, 0.1, 0.5))
