"""The engineers and the past incidents that several tasks start from."""

from collections import Counter
from datetime import datetime
from typing import Any

from mockcorp.fixtures.attendance import Attendance, local_day
from mockcorp.fixtures.directory import staff
from mockcorp.fixtures.ops import WORDS, IncidentFactory, MonitorFactory, TimelineEntryFactory
from mockcorp.fixtures.times import DAY
from mockcorp.services.directory.models import Person
from mockcorp.services.ops.models import EntryKind, Incident, IncidentStatus, Monitor
from mockcorp.staging import Stage


def engineers(stage: Stage) -> list[Person]:
    """In random order, but settled ones who are at work today and have no namesake first."""
    attendance, names = Attendance(stage), Counter(p.name for p in stage.all(Person))
    people = staff(stage, department="Engineering")

    def unfitness(person: Person) -> tuple[bool, bool, bool, bool]:
        return (
            person.started_on > stage.today - 240 * DAY,
            not attendance.works(person, local_day(person, stage.now)),
            names[person.name] > 1,
            person.timezone == "Asia/Singapore",
        )

    return sorted(stage.rng("incidents.engineers").sample(people, len(people)), key=unfitness)


def log(incident: Incident, body: str, when: datetime, kind: EntryKind = EntryKind.NOTE) -> None:
    TimelineEntryFactory.create(incident_id=incident.id, kind=kind, body=body, created_at=when)


def past_incident(commander: Person, began: datetime, ended: datetime, **fields: Any) -> Incident:
    incident: Incident = IncidentFactory.create(
        status=IncidentStatus.RESOLVED,
        opened_by=commander.id,
        created_at=began,
        resolved_at=ended,
        **fields,
    )
    log(incident, f"Resolved. {incident.resolution}", ended, EntryKind.CHANGE)
    return incident


def monitor_for(stage: Stage, key: str) -> Monitor:
    """The one with this key in the word list. A large company has one for each cluster."""
    wording, monitors = WORDS["monitors"][key], stage.all(Monitor)
    named = (each for each in monitors if each.name.partition(" (")[0] == wording["name"])
    fields = {name: wording[name] for name in ("name", "component", "condition", "urgency")}
    return next(named, None) or MonitorFactory.create(**fields)
