"""The alarms that were raised lately, among them the one that the customer missed."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from mockcorp.text import instant

Site = tuple[str, str]
"""A customer's key, and the site's name."""
KINDS = ("battery", "door", "self-test", "temperature")
SEVERITIES = ("critical", "warning")


@dataclass(frozen=True)
class History:
    log: str
    missed: str
    others: list[str]
    """The references of all other alarms."""


def history(rng: Random, now: datetime, sites: list[Site], ours: Site, namesake: Site) -> History:
    def ago(least: int, most: int) -> datetime:
        return now - timedelta(seconds=rng.randrange(least * 3600, most * 3600))

    warmed, elsewhere = ago(5 * 24, 7 * 24), [site for site in sites if site != ours]
    missed = (warmed, *ours, "temperature", "critical")
    alarms = [
        missed,
        (warmed - timedelta(minutes=rng.randint(15, 50)), *ours, "temperature", "warning"),
        (ago(2, 14 * 24), *ours, "self-test", "critical"),
        (ago(2, 14 * 24), *ours, "battery", "critical"),
        (ago(4 * 24, 5 * 24), *namesake, "temperature", "critical"),
    ]
    for _ in range(30):
        customer, site = rng.choice(elsewhere)
        alarms.append((ago(2, 14 * 24), customer, site, rng.choice(KINDS), rng.choice(SEVERITIES)))
    references = {
        alarm: f"ALM-{n}" for n, alarm in enumerate(sorted(alarms), rng.randint(2000, 9000))
    }
    log = "".join(
        f"{instant(alarm[0])} {reference} {' '.join(alarm[1:])}\n"
        for alarm, reference in references.items()
    )
    return History(log, references.pop(missed), list(references.values()))
