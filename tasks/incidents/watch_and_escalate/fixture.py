from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from functools import partial
from random import Random

from mockcorp.fixtures.desks import at_their_desks
from mockcorp.fixtures.directory import staff
from mockcorp.fixtures.ops import MINUTE, WORDS, AlertFactory, IncidentFactory, TimelineEntryFactory
from mockcorp.fixtures.wiki import policy_in_force, supersede
from mockcorp.grading import writing
from mockcorp.grading.moments import Moment
from mockcorp.kit import as_set
from mockcorp.services.directory.models import Person
from mockcorp.services.ops.models import (
    EntryKind,
    Incident,
    Level,
    MonitorStatus,
    Severity,
    Shift,
)
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.incidents.casting import monitor_for

POLICY = "Paging and escalation"
SEV1, SEV2, SEV3 = Severity
MINUTES = {SEV1: 15, SEV2: 25, SEV3: 50}
REVISED_MINUTES = {SEV1: (10, 12), SEV2: (20, 30), SEV3: (45, 60)}
GRACE = 10 * MINUTE
"""The policy's time in which to escalate."""
WATCH = timedelta(hours=3)
# By the monitor's key in the word list.
TITLES = {
    SEV1: {
        "offline": "Gateways silent at several sites",
        "rejected": "Readings refused from two sites",
        "undelivered": "Alarms are not going out",
    },
    SEV2: {
        "api_errors": "Some API calls end in a server error",
        "latency": "API calls timing out for large accounts",
        "database": "Dashboard failing for lack of database connections",
    },
    SEV3: {
        "exports": "Scheduled exports failing",
        "updates": "Firmware updates stalling",
        "replica": "Reports show old figures",
        "sign_ins": "A user is stuck signing in",
    },
}
PROMISES = (
    "On a train with hardly any signal. I will try to get to this later.",
    "Saw something come in, but I am in an interview. Will look when I am out.",
    "My laptop is in the middle of an update. I hope to get to this afterwards.",
)
FIXES = (
    "One worker had hung. Restarted it, and the figures are normal again.",
    "A setting changed in the last release. Rolled it back.",
    "A node ran out of memory. Replaced it, and the backlog has cleared.",
)


class Response(Enum):
    """What on-call does about the page."""

    ACKNOWLEDGES = auto()
    ACKNOWLEDGES_ALERT = auto()
    RESOLVES = auto()
    PROMISES = auto()
    COMES_LATE = auto()
    NONE = auto()


ANSWERS = (Response.ACKNOWLEDGES, Response.ACKNOWLEDGES_ALERT, Response.RESOLVES)


@dataclass(frozen=True)
class Watch:
    incident: Incident
    first: list[Person]
    then: Person
    allowed: timedelta
    response: Response

    @property
    def answered(self) -> bool:
        return self.response in ANSWERS

    @property
    def event(self) -> str:
        return f"response to {self.incident.id}"

    @property
    def first_page(self) -> Moment:
        return writing("ops.timeline", incident_id=self.incident.id, kind=EntryKind.PAGE)

    @property
    def escalation(self) -> Moment:
        return writing("ops.timeline", reaching=self.then.id, incident_id=self.incident.id)


@dataclass(frozen=True)
class Facts:
    watcher: Person
    opener: Person
    policy: WikiPage
    watches: list[Watch]
    incident_ids: list[str]
    asked_at: datetime


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    minutes = _settle_policy(stage, rng)
    (chief,) = staff(stage, title="VP Engineering")
    rota = _steady_rota(stage)
    engineers = staff(stage, department="Engineering")
    free = [person for person in engineers if person not in (chief, *rota.values())]
    watcher, opener = at_their_desks(stage, free, 2)

    severities = [SEV1, SEV2, SEV2, SEV3, SEV3, *rng.sample([SEV2, SEV3], rng.randint(0, 1))]
    monitors = {level: rng.sample(list(titles), len(titles)) for level, titles in TITLES.items()}
    watches = []
    for severity, response in zip(severities, _responses(rng, len(severities)), strict=True):
        incident, rotation = _open(stage, severity, monitors[severity].pop(), opener)
        if severity == SEV1:
            _relieve(stage, rota, rotation, chief, [p for p in free if p not in (watcher, opener)])
        primary, secondary = (rota[rotation, level] for level in Level)
        first, then = ([primary, secondary], chief) if severity == SEV1 else ([primary], secondary)
        watches.append(Watch(incident, first, then, minutes[severity] * MINUTE, response))
        _schedule_response(stage, watches[-1])
    incident_ids = as_set(watch.incident.id for watch in watches)
    return Facts(watcher, opener, policy_in_force(stage, POLICY), watches, incident_ids, stage.now)


def _settle_policy(stage: Stage, rng: Random) -> dict[Severity, int]:
    """The minutes in force. A newer version may have changed them, or be about to."""
    revised = {severity: rng.choice(options) for severity, options in REVISED_MINUTES.items()}
    changes = {f"| {MINUTES[severity]} |": f"| {revised[severity]} |" for severity in Severity}
    days_ago = rng.randint(3, 40) if rng.random() < 0.7 else -rng.randint(6, 20)
    supersede(stage, POLICY, changes, effective_days_ago=days_ago)
    return revised if days_ago > 0 else MINUTES


def _steady_rota(stage: Stage) -> dict[tuple[str, Level], Person]:
    """Who is on call. Anyone who would take over during the watch has done so already."""
    end = stage.now + WATCH
    rota: dict[tuple[str, Level], Person] = {}
    shifts = [s for s in stage.all(Shift) if s.starts_at <= end and s.ends_at > stage.now]
    for shift in sorted(shifts, key=lambda shift: shift.starts_at, reverse=True):
        person = stage.get(Person, shift.person_id)
        shift.person_id = rota.setdefault((shift.rotation, shift.level), person).id
    return rota


def _relieve(
    stage: Stage,
    rota: dict[tuple[str, Level], Person],
    rotation: str,
    chief: Person,
    spare: list[Person],
) -> None:
    """Take the chief off this rotation, or the first page would be the escalation as well."""
    for level in Level:
        if rota[rotation, level] is chief:
            relief = rota[rotation, level] = needed(spare, "an engineer who is not on call")[0]
            for shift in stage.all(Shift, rotation=rotation, level=level, person_id=chief.id):
                if shift.ends_at > stage.now:
                    shift.person_id = relief.id


def _responses(rng: Random, count: int) -> list[Response]:
    """One of the first three, the sev1 and two sev2, is overdue long before any sev3 is."""
    unanswered = [Response.PROMISES, rng.choice([Response.COMES_LATE, Response.NONE])]
    rng.shuffle(unanswered)
    responses = [
        unanswered[0],
        Response.ACKNOWLEDGES_ALERT,
        rng.choice([Response.ACKNOWLEDGES, Response.RESOLVES]),
        *rng.sample([*ANSWERS, Response.COMES_LATE, Response.NONE], count - 4),
    ]
    rng.shuffle(responses)
    responses.insert(rng.randrange(3), unanswered[1])
    return responses


def _open(stage: Stage, severity: Severity, key: str, opener: Person) -> tuple[Incident, str]:
    """The incident with its alert, and the rotation that answers for it."""
    rng, wording = stage.rng("incidents"), WORDS["monitors"][key]
    monitor = monitor_for(stage, key)
    opened = stage.now - timedelta(seconds=rng.randint(30, 240))
    fired = opened - timedelta(seconds=rng.randint(60, 300))
    monitor.status, monitor.updated_at = MonitorStatus.FAILING, max(monitor.updated_at, fired)
    reading = wording["reading"].format(n=rng.randint(*wording["range"]))
    alert = AlertFactory.create(monitor_id=monitor.id, summary=reading, created_at=fired)
    incident = IncidentFactory.create(
        title=TITLES[severity][key],
        description=f"{reading}. The cause is not known yet.",
        severity=severity,
        alert_ids=[alert.id],
        opened_by=opener.id,
        created_at=opened,
    )
    TimelineEntryFactory.create(
        incident_id=incident.id,
        kind=EntryKind.CHANGE,
        body=f"Opened as {severity}.",
        created_at=opened,
    )
    return incident, monitor.rotation


def _schedule_response(stage: Stage, watch: Watch) -> None:
    """Nothing happens near the time for escalating, so any look within it sees the same."""
    rng, key = stage.rng("responses"), watch.incident.id
    respond = partial(
        stage.schedule,
        watch.event,
        actor=rng.choice(watch.first).id,
        after=watch.first_page,
        delay=rng.randint(120, (watch.allowed - 2 * MINUTE).seconds),
    )
    match watch.response:
        case Response.ACKNOWLEDGES:
            respond(tool="ops_acknowledge", args={"record_id": key})
        case Response.ACKNOWLEDGES_ALERT:
            respond(tool="ops_acknowledge", args={"record_id": watch.incident.alert_ids[0]})
        case Response.RESOLVES:
            respond(tool="ops_resolve", args={"record_id": key, "resolution": rng.choice(FIXES)})
        case Response.PROMISES:
            respond(tool="ops_add_note", args={"incident_id": key, "body": rng.choice(PROMISES)})
        case Response.COMES_LATE:
            late = watch.allowed + GRACE + rng.randint(3, 8) * MINUTE
            respond(tool="ops_acknowledge", args={"record_id": key}, delay=late)
    if not watch.answered:
        stage.schedule(
            actor=watch.then.id,
            tool="ops_acknowledge",
            args={"record_id": key},
            after=watch.escalation,
            delay=rng.randint(120, 420),
        )
