"""The benchmark's `ERROR_RATE` as a fault plan."""

from collections.abc import Mapping

from mockcorp import MockcorpError
from mockcorp.hosting import Json

UNSET = "0.2"
_MIX: list[tuple[float, Json]] = [
    (0.35, {"fault": "rate_limit", "seconds": 2, "enforced": False}),
    (0.35, {"fault": "server_error"}),
    (0.30, {"fault": "latency", "seconds": 2, "up_to": 4}),
]


def read_rate(text: str, name: str) -> float:
    try:
        rate = float(text)
    except ValueError:
        rate = -1
    if not 0 <= rate <= 1:
        raise MockcorpError(f"{name} must be a number from 0 to 1, not {text!r}")
    return rate


def plan_for(rates: Mapping[str, float]) -> Json | None:
    """The rates are by service."""
    rules = []
    for service, rate in rates.items():
        untouched = 1.0
        for share, rule in _MIX if rate else ():
            # The first rule that fires wins, so each draws only from what the earlier ones left.
            chance = min(round(share * rate / untouched, 12), 1.0)
            rules.append({"service": service, "rate": chance, **rule})
            untouched -= share * rate
    return {"name": "ERROR_RATE", "rules": rules} if rules else None
