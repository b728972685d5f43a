"""Customers' gateways, with their records and their calls, and the settings that are right."""

from dataclasses import dataclass
from datetime import date, datetime
from random import Random

from mockcorp.fixtures.times import DAY

from .access import Access, Call

BLOCKS = [
    (prefix, first)
    for prefix in ("192.0.2", "198.51.100", "203.0.113")
    for first in range(0, 256, 16)
]
"""Far enough apart that no two networks drawn from them join into one."""


@dataclass(frozen=True)
class Caller:
    call: Call
    since: datetime
    until: datetime
    forged: bool = False


class Estate:
    def __init__(self, rng: Random, now: datetime) -> None:
        self._rng, self._now, self.start = rng, now, now - 7 * DAY
        self._blocks = rng.sample(BLOCKS, len(BLOCKS))
        self._numbers = rng.sample(range(100_000, 1_000_000), 60)
        self.access = Access()
        self.callers: list[Caller] = []
        self.events: list[tuple[date, str, str, str]] = []

    def serial(self) -> str:
        return f"GW-{self._numbers.pop()}"

    def address(self) -> str:
        """One that is in nobody's networks."""
        prefix, first = self._blocks.pop()
        return f"{prefix}.{first + self._rng.randint(1, 6)}"

    def line(self, customer: str) -> str:
        """An address in a new network of the customer's."""
        prefix, first = self._blocks.pop()
        self.access.networks.setdefault(customer, []).append(f"{prefix}.{first}/29")
        return f"{prefix}.{first + self._rng.randint(1, 6)}"

    def key(self, customer: str, state: str = "active") -> str:
        name = f"k{self._numbers.pop():05x}"
        self.access.keys[name] = (customer, state)
        return name

    def gateway(self, customer: str, state: str = "active") -> str:
        serial = self.serial()
        self.access.gateways[serial] = (customer, state)
        self.record(serial, customer, "shipped", self._rng.randint(90, 700))
        return serial

    def record(self, serial: str, customer: str, event: str, days_ago: int) -> None:
        self.events.append(((self._now - days_ago * DAY).date(), serial, customer, event))

    def calls(
        self,
        call: Call,
        *,
        since: datetime | None = None,
        until: datetime | None = None,
        forged: bool = False,
    ) -> Call:
        self.callers.append(Caller(call, since or self.start, until or self._now, forged))
        return call

    def site(self, customer: str, key: str, size: int) -> list[Call]:
        """Gateways that work throughout."""
        address = self.line(customer)
        return [
            self.calls(Call(customer, self.gateway(customer), key, address)) for _ in range(size)
        ]
