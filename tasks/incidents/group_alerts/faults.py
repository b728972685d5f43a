"""What can go wrong, and what people say about it."""

from dataclasses import dataclass

from mockcorp.services.ops.models import Severity

SEV1, SEV2, SEV3 = Severity


@dataclass(frozen=True)
class Fault:
    """Monitors go by their keys in the word list."""

    root: str
    symptoms: tuple[str, ...]
    cause: str
    title: str
    impacts: dict[Severity, str]


DATABASE = Fault(
    "database",
    ("api_errors", "latency"),
    "a runaway query is holding the pool",
    "API calls failing",
    {
        SEV2: "Several customers say that the API is failing for some calls. Readings and alarms "
        "are getting through."
    },
)
OTHERS = (
    Fault(
        "carrier",
        ("undelivered",),
        "the carrier is throttling us",
        "Alarm texts refused",
        {
            SEV1: "A customer tested it: the voice fallback is down too, so their alarms reach "
            "nobody.",
            SEV3: "Customers lose one feature, the texts. Every alarm still gets to them by voice "
            "call and email.",
        },
    ),
    Fault(
        "updates",
        ("offline",),
        "the new firmware hangs on restart",
        "Gateways stuck after an update",
        {
            SEV1: "Two customers have called, each with a site that has no readings at all.",
            SEV3: "Customers lose one feature, remote updates. The backup gateways have taken "
            "over, so readings and alarms are complete.",
        },
    ),
    Fault(
        "replica",
        ("exports",),
        "replication has stalled on a long transaction",
        "Exports failing",
        {SEV3: "Customers cannot export. It is that one feature, and all else works for them."},
    ),
)
FINDINGS = (
    "Found it. The fault is behind {root}: {cause}. {symptoms} only followed from that.",
    "The fault is behind {root}, where {cause}. That is also what set off {symptoms}.",
)
GUESSES = ("I suspect that {noise} is part of the same thing.", "{noise} may be related as well.")
CLEARINGS = (
    "I was wrong about {noise}: it is unrelated, and touches no customer.",
    "Checked {noise}. It is unrelated, and no customer can notice it.",
)
NOISE = {
    "disk": "It is unrelated. The volume has days of room, and no customer is affected.",
    "queue": "It is unrelated, just our own load test on a spare queue. No customer is affected.",
    "sign_ins": "That one is unrelated: it is our own test account. No customer is involved.",
}
