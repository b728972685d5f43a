"""The dates of a case, drawn so that one condition at most stands in the way."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from random import Random

from dateutil.relativedelta import relativedelta

from mockcorp.fixtures.times import DAY, add_weekdays


class Obstacle(StrEnum):
    SERVICE = "service"
    FUNDING = "funding"


@dataclass(frozen=True)
class Terms:
    limit: int
    gap: int
    """The months of a break that wipe out the earlier term."""
    earlier_start: date
    earlier_end: date
    earlier_planned_end: date
    start: date
    end: date
    months_asked: int
    new_end: date
    service_ends: date
    funded_until: date

    @property
    def latest_allowed(self) -> date:
        return min(self.service_ends, self.funded_until)


def month_end(day: date, months: int = 0) -> date:
    return day + relativedelta(months=months, day=31)


def draw_terms(rng: Random, today: date, obstacle: Obstacle | None) -> Terms:
    limit, gap, asked = rng.choice([20, 22, 24]), rng.randint(4, 6), rng.randint(4, 8)
    counts = obstacle == Obstacle.SERVICE or rng.random() < 0.55
    spare = -rng.randint(1, 2) if obstacle == Obstacle.SERVICE else rng.randint(0, 1)
    if counts:
        present, pause = rng.randint(7, 9), rng.randint(2, gap - 1)
        earlier = limit - present - asked - spare
    else:
        present, pause, earlier = limit - asked - spare, gap + rng.randint(0, 1), rng.randint(4, 6)

    end = month_end(today, rng.randint(1, 2))
    earlier_end = month_end(end, -present - pause)

    def first_day(last: date, months: int) -> date:
        return add_weekdays(month_end(last, -months) + DAY, rng.randint(2, 12))

    funded = -rng.randint(1, 2) if obstacle == Obstacle.FUNDING else rng.choice([0, 2, 3])
    return Terms(
        limit=limit,
        gap=gap,
        earlier_start=first_day(earlier_end, earlier),
        earlier_end=earlier_end,
        earlier_planned_end=month_end(earlier_end, 2),
        start=first_day(end, present),
        end=end,
        months_asked=asked,
        new_end=month_end(end, asked),
        service_ends=month_end(end, asked + spare),
        funded_until=month_end(end, asked + funded),
    )
