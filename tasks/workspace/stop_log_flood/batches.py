"""Batches of readings, and what the collector makes of them."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from random import Random

WEAK_BATTERY = 15
Reading = dict[str, str | float]


@dataclass(frozen=True)
class Batch:
    name: str
    gateway: str
    customer: str
    readings: list[Reading]
    weak: int
    """How many of the readings, from the first on, show a weak battery."""
    short: bool
    note: str

    @property
    def sent(self) -> str:
        head = {"gateway": self.gateway, "customer": self.customer, "note": self.note}
        body = {"declared": len(self.readings) + 3 * self.short, "readings": self.readings}
        return json.dumps(head | body) + "\n"

    @property
    def path(self) -> str:
        """Where it belongs in the end."""
        if self.short:
            return f"var/rejected/{self.name}.json"
        return f"data/{self.customer}/{self.name}.csv"

    @property
    def kept(self) -> str:
        rows = (f"{reading['sensor']},{reading['celsius']}\n" for reading in self.readings)
        return self.sent if self.short else "sensor,celsius\n" + "".join(rows)

    def logged(self, traced: Collection[str], *, warns_of_each: bool = False) -> list[str]:
        """Its lines in the log, without their times."""
        if self.short:
            return [f"ERROR {self.name} rejected: fewer readings than declared"]
        shown = self.readings if self.gateway in traced else []
        lines = [f"DEBUG {self.name} {json.dumps(reading)}" for reading in shown]
        if warns_of_each:
            weak = self.readings[: self.weak]
            lines += [f"WARN {self.name} weak battery: {json.dumps(reading)}" for reading in weak]
        elif self.weak:
            lines.append(f"WARN {self.name} weak battery in {self.weak} readings")
        note = f", note: {json.dumps(self.note)}" if self.note else ""
        return [*lines, f"INFO {self.name} stored {len(self.readings)} readings{note}"]


def draw(
    rng: Random,
    number: int,
    gateway: str,
    customer: str,
    *,
    weak: bool = False,
    short: bool = False,
    note: str = "",
) -> Batch:
    count = rng.randint(12, 30)
    low = rng.randint(8, count - 2) if weak else 0
    readings: list[Reading] = [
        {
            "sensor": f"S{rng.randint(100, 999)}",
            "celsius": rng.randint(-240, 60) / 10,
            "battery": rng.randrange(WEAK_BATTERY) if n < low else rng.randint(WEAK_BATTERY, 99),
        }
        for n in range(count)
    ]
    return Batch(f"b{number}_{gateway}", gateway, customer, readings, low, short, note)
