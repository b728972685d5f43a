"""The fleet's rows before the migration: at the last backup, and when the service stopped."""

from dataclasses import astuple, dataclass, replace
from datetime import date, datetime, timedelta
from random import Random

from mockcorp.fixtures.times import DAY
from mockcorp.tasks.workspace.databases import inserts
from mockcorp.text import instant

MINUTES = (1, 2, 5, 10, 15, 30, 60, 120, 300)
"""Some are also a usual number of seconds, so one row does not show which unit it is in."""
TEAMS = ("stores", "night", "quality", "depot", "kitchen", "lab")


@dataclass(frozen=True)
class Sensor:
    id: int
    serial: str
    registered_on: str
    last_seen_on: str
    retired_on: str | None
    report_every: int
    calibration: int
    notify: str | None
    low: int
    high: int


@dataclass(frozen=True)
class Fleet:
    sensors: list[Sensor]
    alarms: list[tuple[int, int, str]]

    def script(self) -> str:
        return (
            inserts("sensors", (astuple(sensor)[:-2] for sensor in self.sensors))
            + inserts("limits", ((s.id, s.low, s.high) for s in self.sensors))
            + inserts("alarms", self.alarms)
        )


def history(
    rng: Random, backed_up: datetime, domain: str
) -> tuple[Fleet, Fleet, list[tuple[Sensor, Sensor]]]:
    """The fleet in the backup and at the stop, and the sensors that were registered twice."""
    day = backed_up.date()
    ids = [
        n for first in (1, 1001, 2001) for n in sorted(rng.sample(range(first, first + 900), 13))
    ]
    serials = rng.sample(range(10_000, 99_999), len(ids) + 3)
    sensors = [_sensor(rng, n, serials.pop(), day - (3000 - n) // 4 * DAY, domain) for n in ids]
    sensors = [replace(s, last_seen_on=str(day - DAY)) for s in sensors]

    retired, *firsts = rng.sample(range(19), rng.randint(3, 4))
    reused, *seconds = rng.sample(range(26, len(sensors)), len(firsts) + 1)
    ended = sensors[retired + 1].registered_on
    sensors[retired] = replace(sensors[retired], retired_on=ended, last_seen_on=ended)
    sensors[reused] = replace(sensors[reused], serial=sensors[retired].serial)
    for turn, (first, second) in enumerate(zip(firsts, seconds, strict=True)):
        serial = sensors[first].serial
        typed = rng.choice([serial.lower(), f"{serial} ", f" {serial.lower()}"])
        sensors[second] = replace(sensors[second], serial=typed)
        # By turns, so that each rule for which to keep picks other rows.
        silent = (first, second)[turn % 2]
        sensors[silent] = replace(sensors[silent], last_seen_on=str(day - rng.randint(9, 20) * DAY))

    doubles = [(sensors[a], sensors[b]) for a, b in zip(firsts, seconds, strict=True)]
    active = [s for s in sensors if s.last_seen_on == str(day - DAY)]
    alarmed = [*(s for pair in doubles for s in pair), sensors[retired], *rng.sample(active, 14)]
    raised = sorted((f"{s.last_seen_on}T{rng.randrange(24):02}:15:00Z", s.id) for s in alarmed)
    backup = Fleet(sensors, [(n, key, when) for n, (when, key) in enumerate(raised, 1)])

    tuned = rng.sample([s for s in active if all(s not in pair for pair in doubles)], 3)
    live = [replace(s, high=s.high + 2, report_every=20) if s in tuned else s for s in sensors]
    live += [_sensor(rng, 2950 + n, serial, day, domain) for n, serial in enumerate(serials)]
    awake = {s.id for s in active}
    live = [replace(s, last_seen_on=str(day)) if s.id in awake else s for s in live]
    later = [
        (len(raised) + n, s.id, instant(backed_up + timedelta(minutes=170 * n)))
        for n, s in enumerate(rng.sample(active, 5), 1)
    ]
    return backup, Fleet(live, backup.alarms + later), doubles


def _sensor(rng: Random, key: int, serial: int, registered: date, domain: str) -> Sensor:
    low = rng.choice([-80, -30, -25, -20, -3, -2, 1, 2, 10, 20])
    return Sensor(
        id=key,
        serial=f"TS-{serial}",
        registered_on=str(registered),
        last_seen_on=str(registered),
        retired_on=None,
        report_every=rng.choice(MINUTES),
        calibration=rng.choice([-1, 1]) * rng.randint(1, 9),
        notify=f"{rng.choice(TEAMS)}@{domain}" if key % 7 else None,
        low=low,
        high=low + rng.choice([5, 6, 10, 20]),
    )
