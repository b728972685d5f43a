"""The histories that an account may have in the log of holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from random import Random

from mockcorp.fixtures.times import DAY

STORIES: dict[str, tuple[tuple[int, int, str], ...]] = {
    "never": (),
    "lifted": ((40, 0, "placed until {future}"), (9, 0, "lifted")),
    "lapsed": ((50, 0, "placed until {past}"), (20, 0, "review requested")),
    "standing": ((30, 0, "placed with no end date"), (9, 0, "lifting requested")),
    "extended": ((50, 0, "placed until {past}"), (20, 0, "extended until {future}")),
    "renewed": (
        (50, 0, "placed with no end date"),
        (20, 0, "lifted"),
        (9, 1, "placed until {future}"),
    ),
}
"""Each entry: about how many days ago, which of the account's holds, and what happened."""
FREE, HELD = ("never", "lifted", "lapsed"), ("standing", "extended", "renewed")


@dataclass(frozen=True)
class History:
    references: list[str]
    """Oldest first. If one is in force, it is the last."""
    lines: list[str]


def history(rng: Random, story: str, account: str, today: date, numbers: Iterator[int]) -> History:
    entries = STORIES[story]
    references = [f"HOLD-{next(numbers)}" for _ in {which for _, which, _ in entries}]
    days = {"past": today - rng.randint(4, 8) * DAY, "future": today + rng.randint(5, 60) * DAY}
    team = rng.choice(["Security", "Legal"])
    lines = [
        f"{today - (ago + rng.randint(0, 5)) * DAY} {references[which]} {account} "
        f"{event.format(**days)} ({'Sales' if event.endswith('requested') else team})\n"
        for ago, which, event in entries
    ]
    return History(references, lines)
