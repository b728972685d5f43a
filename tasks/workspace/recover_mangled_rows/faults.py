"""What the bad migration can do to a column. None can be undone from the damaged value alone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Fault:
    column: str
    expression: str
    mangle: Callable[[Any], Any]
    excuse: str
    complaint: str


FAULTS = (
    Fault(
        "label",
        "substr(label, 1, 12)",
        lambda label: label[:12],
        "Labels are to fit the gateway's display.",
        "the names of many of our sensors are cut short, and we cannot tell them apart",
    ),
    Fault(
        "phone",
        "ltrim(phone, '+0')",
        lambda phone: phone and phone.lstrip("+0"),
        "The dialler is to add the prefix itself.",
        "many of our alarm phone numbers have lost their first characters, and no call comes",
    ),
    Fault(
        "low_tenths",
        "abs(low_tenths)",
        abs,
        "Lower limits are to be stored without a sign.",
        "the lower limits on our freezers have lost their minus sign, and alarms never stop",
    ),
    Fault(
        "high_tenths",
        "high_tenths / 10 * 10",
        lambda tenths: int(tenths / 10) * 10,
        "Upper limits are to be whole degrees.",
        "many of our upper limits have lost their decimals, which our auditor will not accept",
    ),
)
