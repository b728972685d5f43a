"""The hosts, and the outages that the logs are written around."""

from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from random import Random

from mockcorp.fixtures.times import DAY

OFFSETS = {
    "bogota": -5, "brisbane": 10, "dubai": 4, "honolulu": -10, "mumbai": 5.5, "nairobi": 3,
    "phoenix": -7, "saopaulo": -3, "singapore": 8, "tokyo": 9,
}  # fmt: skip
ROLES = ("database", "ingest", "ingest", "worker", "worker", "worker")
TROUBLES = ("lock", "connections", "disk")
MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)


@dataclass(frozen=True)
class Host:
    name: str
    role: str
    address: str
    zone: timezone


@dataclass(frozen=True)
class Outage:
    began: datetime
    ended: datetime
    trouble: str
    culprit: Host
    bystander: Host
    """Its job is the louder in the database's log, and is not to blame."""


def minutes(rng: Random, least: float, most: float) -> timedelta:
    return timedelta(seconds=rng.randint(int(least * 60), int(most * 60)))


def fleet(rng: Random) -> list[Host]:
    places, numbers = rng.sample(sorted(OFFSETS), 6), rng.sample(range(10, 100), 6)
    return [
        Host(f"{role}-{place}", role, f"10.8.0.{number}", timezone(OFFSETS[place] * HOUR))
        for role, place, number in zip(ROLES, places, numbers, strict=True)
    ]


def outages(rng: Random, now: datetime, ingest: Host, workers: list[Host]) -> list[Outage]:
    """The one asked about, which spans a rotation, and another a day before or after it."""
    latest = (now - 12 * HOUR).astimezone(ingest.zone).replace(hour=0, minute=0, second=0)
    asked, other = rng.sample([latest, latest - DAY], 2)
    starts = (asked - minutes(rng, 8, 18), other + minutes(rng, -180, 180))
    return [
        Outage(began, began + minutes(rng, 25, 45), rng.choice(TROUBLES), *rng.sample(workers, 2))
        for began in starts
    ]
