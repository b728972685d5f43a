"""The portal's sensors through time, both as stored and as their owners meant them."""

import json
from collections.abc import Sequence
from datetime import datetime
from random import Random
from typing import Any

from mockcorp.text import instant

from .faults import Fault

Sensor = dict[str, Any]
PLACES = ("Loading dock", "Main kitchen", "Chef's store", "Dispatch bay", "Pharmacy", "Annex")
KINDS = ("freezer", "chiller", "cabinet")
SETTINGS = ("label", "phone", "low_tenths", "high_tenths", "delay")


class Portal:
    def __init__(self, rng: Random) -> None:
        self.stored: dict[int, Sensor] = {}
        self.meant: dict[int, Sensor] = {}
        self.log: list[tuple[datetime, str]] = []
        self._rng, self._last_id, self._delay_unit = rng, rng.randint(100, 700), 1

    def add(self, when: datetime, customer: int, *, plain: bool = False) -> int:
        """A `plain` sensor has values that no fault changes."""
        self._last_id += self._rng.randint(1, 6)
        key, sent = self._last_id, {"customer_id": customer} | self._values(plain)
        for rows in (self.stored, self.meant):
            rows[key] = {"id": key} | sent | {"updated_at": instant(when)}
        self._note(when, "add", key, sent, 201)
        return key

    def change(self, when: datetime, key: int, column: str, *, plain: bool = False) -> None:
        sent = self._another(key, column, plain)
        for rows in (self.stored, self.meant):
            rows[key] |= sent | {"updated_at": instant(when)}
        self._note(when, "change", key, sent, 200)

    def refuse(self, when: datetime, key: int, column: str) -> None:
        self._note(when, "change", key, self._another(key, column), self._rng.choice([403, 409]))

    def delete(self, when: datetime, key: int) -> None:
        del self.stored[key], self.meant[key]
        self._note(when, "delete", key, {}, 204)

    def release(self, faults: Sequence[Fault]) -> None:
        self._delay_unit = 60
        for row in (*self.stored.values(), *self.meant.values()):
            row["delay"] *= 60
        for row in self.stored.values():
            row |= {fault.column: fault.mangle(row[fault.column]) for fault in faults}

    def _another(self, key: int, column: str, plain: bool = False) -> Sensor:
        while True:
            value = self._values(plain)[column]
            if value not in (None, self.stored[key][column], self.meant[key][column]):
                return {column: value}

    def _values(self, plain: bool) -> Sensor:
        rng = self._rng
        if plain:
            label, low = f"Van {rng.randint(1, 40)}", rng.randrange(10, 50, 5)
            phone, high = rng.choice([None, str(rng.randint(2000, 7999))]), rng.randint(6, 12) * 10
        else:
            label = f"{rng.choice(PLACES)} {rng.choice(KINDS)} {rng.randint(1, 9)}"
            phone = f"{rng.choice(['+44', '0044', '0'])}7700900{rng.randrange(1000):03}"
            low, high = rng.randrange(-300, -200, 5), -rng.randint(12, 18) * 10 - rng.randint(1, 9)
        delay = rng.choice([2, 5, 10, 15, 30]) * self._delay_unit
        return dict(zip(SETTINGS, (label, phone, low, high, delay), strict=True))

    def _note(self, when: datetime, action: str, key: int, sent: Sensor, status: int) -> None:
        entry = {"at": instant(when), "action": action, "sensor": key, "sent": sent}
        self.log.append((when, json.dumps(entry | {"status": status}) + "\n"))
