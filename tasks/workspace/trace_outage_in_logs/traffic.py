"""What the ingest hosts answered to gateways and to health checks."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from random import Random

from mockcorp.tasks.workspace.rotation import Entry

from .outages import MINUTE, Host, Outage, minutes

ACCEPTED, UNAVAILABLE = 201, 503


@dataclass(frozen=True)
class Attempt:
    at: datetime
    host: Host
    status: int


Upload = list[Attempt]


def uploads(
    rng: Random, start: datetime, now: datetime, hosts: list[Host], outages: list[Outage]
) -> list[Upload]:
    def attempts(moment: datetime) -> Iterator[Attempt]:
        for _ in range(rng.choice([1, 2, 3, 3])):
            down = any(outage.began <= moment <= outage.ended for outage in outages)
            status = UNAVAILABLE if down else rng.choices([ACCEPTED, 400, 500], [24, 1, 1])[0]
            yield Attempt(moment, rng.choice(hosts), status)
            if status == ACCEPTED:
                return
            moment += minutes(rng, 4, 25)

    moments = [start + minutes(rng, 0, (now - start) / MINUTE) for _ in range(1800)]
    for outage in outages:
        length = (outage.ended - outage.began) / MINUTE
        moments += [outage.began, outage.ended]
        moments += [outage.began + minutes(rng, 0, length) for _ in range(rng.randint(20, 50))]
    return [list(attempts(moment)) for moment in moments]


def lost_to(outage: Outage, sent: list[Upload]) -> int:
    return sum(
        upload[-1].status != ACCEPTED
        for upload in sent
        if any(outage.began <= attempt.at <= outage.ended for attempt in upload)
    )


def upload_entries(rng: Random, sent: list[Upload]) -> Iterator[tuple[Host, Entry]]:
    for number, upload in zip(rng.sample(range(16**5, 16**6), len(sent)), sent, strict=True):
        size = rng.randint(300, 2400)
        for attempt in upload:
            yield attempt.host, (attempt.at, f"PUT /uploads/u{number:x} {attempt.status} {size}B")


def health_checks(
    rng: Random, start: datetime, now: datetime, outages: list[Outage]
) -> Iterator[Entry]:
    """Each outage has a failed check just outside both of its ends."""
    for outage in outages:
        for moment in (
            outage.began - minutes(rng, 0.05, 0.2),
            outage.ended + minutes(rng, 0.05, 0.2),
        ):
            yield moment, f"GET /health {UNAVAILABLE} 0B"
    moment = start
    while (moment := moment + minutes(rng, 55, 65)) < now:
        down = any(o.began - MINUTE / 4 <= moment <= o.ended + MINUTE / 4 for o in outages)
        yield moment, f"GET /health {UNAVAILABLE if down else 200} 0B"
