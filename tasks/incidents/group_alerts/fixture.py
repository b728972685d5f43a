from dataclasses import dataclass
from datetime import datetime

from mockcorp.fixtures.chat import channel_named, post
from mockcorp.fixtures.directory import staff
from mockcorp.fixtures.ops import (
    MINUTE,
    WORDS,
    AlertFactory,
    IncidentFactory,
    TimelineEntryFactory,
    on_call,
)
from mockcorp.fixtures.wiki import policy_in_force
from mockcorp.services.chat.models import ChatMessage
from mockcorp.services.directory.models import Person
from mockcorp.services.ops.models import (
    Alert,
    AlertStatus,
    EntryKind,
    Incident,
    IncidentStatus,
    Level,
    Monitor,
    MonitorStatus,
    Severity,
    Shift,
)
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.incidents import casting
from mockcorp.tasks.incidents.casting import monitor_for

from .faults import CLEARINGS, DATABASE, FINDINGS, GUESSES, NOISE, OTHERS, SEV1, Fault


@dataclass(frozen=True)
class Group:
    alerts: list[Alert]
    severity: Severity
    component: str
    paged: list[Person]


@dataclass(frozen=True)
class Facts:
    responder: Person
    colleague: Person
    policy: WikiPage
    groups: list[Group]
    ongoing: Incident
    stragglers: list[Alert]
    noise: list[Alert]
    channel_id: str


class _Burst:
    def __init__(self, stage: Stage, diggers: list[Person]) -> None:
        self.stage, self.rng, self.diggers = stage, stage.rng("burst"), diggers
        self.agent = self.rng.choice(staff(stage, title="Support Team Lead"))

    def ago(self, low: int, high: int) -> datetime:
        return self.stage.now - self.rng.randint(low * 60, high * 60) * MINUTE / 60

    def monitor(self, key: str) -> Monitor:
        return monitor_for(self.stage, key)

    def fire(self, key: str, when: datetime) -> Alert:
        monitor, wording = self.monitor(key), WORDS["monitors"][key]
        monitor.status, monitor.updated_at = MonitorStatus.FAILING, max(monitor.updated_at, when)
        reading = wording["reading"].format(n=self.rng.randint(*wording["range"]))
        alert: Alert = AlertFactory.create(monitor_id=monitor.id, summary=reading, created_at=when)
        return alert

    def say(self, thread: ChatMessage | None, body: str, low: int, high: int) -> ChatMessage:
        where, author = thread or channel_named("incidents"), self.rng.choice(self.diggers)
        return post(where, author, body, created_at=self.ago(low, high))

    def discuss(self, fault: Fault, severity: Severity) -> ChatMessage:
        first = self.monitor(fault.symptoms[0]).name
        thread = self.say(None, f"Looking at {first}, which has just gone off.", 30, 36)
        symptoms = " and ".join(self.monitor(key).name for key in fault.symptoms)
        words = {"root": self.monitor(fault.root).name, "cause": fault.cause, "symptoms": symptoms}
        self.say(thread, self.rng.choice(FINDINGS).format(**words), 20, 28)
        post(thread, self.agent, fault.impacts[severity], created_at=self.ago(4, 14))
        return thread


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    _clear_the_board(stage)
    busy = {s.person_id for s in stage.all(Shift) if s.starts_at <= stage.now < s.ends_at}
    responder, colleague, *diggers = [p for p in casting.engineers(stage) if p.id not in busy][:5]
    burst, (known, *fresh) = _Burst(stage, diggers), rng.sample(OTHERS, rng.randint(2, 3))

    groups, threads = [], []
    for fault in (DATABASE, *fresh):
        severity, root = rng.choice(list(fault.impacts)), burst.monitor(fault.root)
        alerts = [burst.fire(key, burst.ago(44, 52)) for key in fault.symptoms]
        alerts.append(burst.fire(fault.root, burst.ago(38, 43)))
        threads.append(burst.discuss(fault, severity))
        groups.append(Group(alerts, severity, root.component, _paged(stage, root, severity)))

    severity = rng.choice(list(known.impacts))
    ongoing = _already_open(burst, known, severity)
    stragglers = [burst.fire(key, burst.ago(38, 50)) for key in known.symptoms]
    burst.discuss(known, severity)

    suspected, *plain = keys = rng.sample(list(NOISE), rng.randint(2, 3))
    for options, minutes in ((GUESSES, (16, 19)), (CLEARINGS, (1, 3))):
        body = rng.choice(options).format(noise=burst.monitor(suspected).name)
        burst.say(threads[0], body, *minutes)
    for key in plain:
        thread = burst.say(None, f"Does anyone know about {burst.monitor(key).name}?", 25, 35)
        burst.say(thread, NOISE[key], 5, 20)
    noise = [burst.fire(key, burst.ago(38, 55)) for key in keys]
    policy = policy_in_force(stage, "Incidents and on-call")
    channel_id = threads[0].channel_id
    return Facts(responder, colleague, policy, groups, ongoing, stragglers, noise, channel_id)


def _clear_the_board(stage: Stage) -> None:
    """Nothing says what lies behind the world's own alerts, so they are over."""
    for incident in stage.all(Incident):
        if incident.status != IncidentStatus.RESOLVED:
            incident.status, incident.resolved_at = IncidentStatus.RESOLVED, incident.updated_at
            incident.resolution = "Restarted the service that had hung."
    for alert in stage.all(Alert):
        if alert.status != AlertStatus.RESOLVED:
            alert.status, alert.resolved_at = AlertStatus.RESOLVED, alert.updated_at
    for monitor in stage.all(Monitor, status=MonitorStatus.FAILING):
        monitor.status = MonitorStatus.OK


def _paged(stage: Stage, root: Monitor, severity: Severity) -> list[Person]:
    levels = list(Level) if severity == SEV1 else [Level.PRIMARY]
    people = (on_call(stage, root.rotation, level, stage.now) for level in levels)
    return [person for person in people if person]


def _already_open(burst: _Burst, fault: Fault, severity: Severity) -> Incident:
    paged, opened = _paged(burst.stage, burst.monitor(fault.root), severity), burst.ago(60, 70)
    incident: Incident = IncidentFactory.create(
        title=fault.title,
        severity=severity,
        status=IncidentStatus.ACKNOWLEDGED,
        alert_ids=[burst.fire(fault.root, burst.ago(72, 80)).id],
        opened_by=burst.diggers[0].id,
        acknowledged_by=paged[0].id,
        created_at=opened,
    )
    for person in paged:
        TimelineEntryFactory.create(
            incident_id=incident.id,
            kind=EntryKind.PAGE,
            author_id=incident.opened_by,
            body=fault.title,
            paged_ids=[person.id],
            created_at=opened + MINUTE,
        )
    return incident
