"""The engineers and the past incidents that several tasks start from."""

from collections import Counter
from datetime import datetime
from typing import Any

from mockcorp.fixtures.attendance import Attendance, local_day
from mockcorp.fixtures.directory import staff
from mockcorp.fixtures.ops import IncidentFactory, TimelineEntryFactory
from mockcorp.fixtures.times import DAY
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.directory.models import Person
from mockcorp.services.ops.models import EntryKind, Incident, IncidentStatus
from mockcorp.services.wiki.models import WikiPage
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


def publish(stage: Stage, space: str, title: str, body: str) -> WikiPage:
    effective_on = stage.today - stage.rng("incidents.policies").randint(100, 180) * DAY
    return write_policy(stage, space, title, body, effective_on)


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
