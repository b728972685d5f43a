"""Who may call the ingest service, and the settings files that say so."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

Register = dict[str, tuple[str, str]]
"""The customer and the state, by serial or key."""


class Call(NamedTuple):
    customer: str
    serial: str
    key: str
    address: str


@dataclass
class Access:
    networks: dict[str, list[str]] = field(default_factory=dict)
    keys: Register = field(default_factory=dict)
    gateways: Register = field(default_factory=dict)

    def verdict(self, call: Call) -> str:
        address, customer = IPv4Address(call.address), call.customer
        if not any(address in IPv4Network(network) for network in self.networks[customer]):
            return "R20"
        if (state := self.keys[call.key][1]) != "active":
            return "R30" if state == "pending" else "R31"
        if (gateway := self.gateways.get(call.serial)) != (customer, "active"):
            return "R41" if gateway == (customer, "barred") else "R40"
        return "ok"

    def admitted(self) -> Iterator[str]:
        for customer, networks in self.networks.items():
            yield from (f"{customer} network {network}" for network in networks)
        for kind, register in (("key", self.keys), ("gateway", self.gateways)):
            for name, (customer, state) in register.items():
                if state == "active":
                    yield f"{customer} {kind} {name}"

    def settings(self) -> Iterator[tuple[str, str]]:
        """Each file's path and text."""
        for customer, networks in self.networks.items():
            lines = ["# One address or range a line.", *networks]
            yield f"etc/ingest/networks/{customer}.txt", "\n".join(lines) + "\n"
        yield "etc/ingest/keys.csv", _table("key", self.keys)
        yield "etc/ingest/gateways.csv", _table("serial", self.gateways)


def _table(heading: str, register: Register) -> str:
    rows = (f"{name},{customer},{state}\n" for name, (customer, state) in sorted(register.items()))
    return f"{heading},customer,state\n{''.join(rows)}"
