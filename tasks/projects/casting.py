"""Teams, projects and remarks, for the fixtures of tasks about planned work."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from mockcorp.fixtures.attendance import Attendance
from mockcorp.fixtures.chat import open_channel
from mockcorp.fixtures.directory import holders
from mockcorp.fixtures.projects import (
    DependencyFactory,
    ProjectFactory,
    TaskCommentFactory,
    TaskFactory,
)
from mockcorp.fixtures.times import DAY, add_weekdays, at
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.chat.models import Channel
from mockcorp.services.directory.models import Person
from mockcorp.services.projects.models import Project, Task
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import Lacking
from mockcorp.tasks.casting import days_ago
from mockcorp.tasks.scheduling.openings import known_by_name

PRODUCTS = (
    "Installer app", "Partner portal", "Billing console", "Audit trail", "Site maps",
    "Energy insights", "Fleet tracking", "Calibration desk", "Customer onboarding",
)  # fmt: skip
FEATURES = (
    "saved filters", "offline mode", "bulk import", "the activity feed", "dark mode",
    "barcode scanning", "session timeouts", "the welcome tour", "photo uploads", "shared links",
    "the search index", "role templates", "the print view", "usage limits", "weekly digests",
    "keyboard shortcuts", "the trash folder", "custom logos", "address lookup", "draft autosave",
    "the status banner", "table pinning", "invite expiry", "the help sidebar", "unit switching",
    "quick replies", "colour themes", "the undo bar", "map clustering", "file previews",
    "tag suggestions", "the setup wizard", "inline editing", "guest seats", "the changelog page",
    "retry queues", "contact sync", "the feedback form", "label printing", "sticky headers",
)  # fmt: skip


@dataclass(frozen=True)
class Team:
    lead: Person
    members: list[Person]


def regulars(stage: Stage) -> list[Person]:
    """In no set order, those who have a name of their own, are staying, and are in these days."""
    attendance, since = Attendance(stage), stage.now - 9 * DAY
    people = [
        person
        for person in known_by_name(stage)
        if person.started_on < stage.today - 130 * DAY
        and not person.left_on
        and attendance.reachable(person, since, stage.now + DAY)
        and attendance.works(person, stage.today)
    ]
    return stage.rng("regulars").sample(people, len(people))


def cast_team(stage: Stage, size: int, department: str = "Engineering") -> Team:
    """A manager with colleagues, by preference their own reports in that department."""
    people, managers = regulars(stage), holders(stage, "manager")
    leads = [person for person in people if person in managers and person.manager_id]
    if not leads or len(people) <= size:
        raise Lacking(f"a manager and {size} colleagues at work")
    lead = min(leads, key=lambda person: person.department != department)
    others = sorted(
        (person for person in people if person is not lead),
        key=lambda p: (p in managers, p.manager_id != lead.id, p.department != lead.department),
    )
    return Team(lead, others[:size])


def cast_reports(stage: Stage, size: int, department: str = "Engineering") -> Team:
    """A manager with direct reports, whose leave they may therefore see."""
    people = regulars(stage)
    for lead in sorted(people, key=lambda person: person.department != department):
        reports = [person for person in people if person.manager_id == lead.id]
        if len(reports) >= size and lead.manager_id:
            return Team(lead, reports[:size])
    raise Lacking(f"a manager with {size} reports at work")


def in_turn(stage: Stage, weekdays: int) -> datetime:
    """Around noon in UTC, so that things said on different days keep their order in any zone."""
    rng = stage.rng("in_turn")
    return at(add_weekdays(stage.today, -weekdays), rng.randint(13, 15), rng.randrange(60))


def start_project(stage: Stage, team: Team, name: str, **fields: Any) -> Project:
    opened = days_ago(stage, stage.rng("projects").randint(62, 80), team.lead)
    usual = {"member_ids": sorted(p.id for p in team.members), "created_at": opened}
    project: Project = ProjectFactory.create(name=name, lead_id=team.lead.id, **usual | fields)
    return project


def add_task(
    stage: Stage, project: Project, title: str, assignee: Person | None, **fields: Any
) -> Task:
    lead = stage.get(Person, project.lead_id)
    fields.setdefault("created_at", days_ago(stage, stage.rng("tasks").randint(14, 30), lead))
    task: Task = TaskFactory.create(
        project_id=project.id, title=title, assignee_id=assignee and assignee.id, **fields
    )
    return task


def link(task: Task, blocker: Task, lag_days: int = 0) -> None:
    DependencyFactory.create(task_id=task.id, blocker_id=blocker.id, lag_days=lag_days)


def comment(task: Task, author: Person, body: str, when: datetime) -> None:
    TaskCommentFactory.create(task_id=task.id, author_id=author.id, body=body, created_at=when)


def project_channel(project: Project, lead: Person, others: Sequence[Person]) -> Channel:
    name = project.name.lower().replace(" ", "-")
    purpose = f"Day-to-day talk on {project.name}."
    return open_channel(name, lead, others, purpose=purpose, created_at=project.created_at)


def publish(stage: Stage, title: str, body: str, earlier: str | None = None) -> WikiPage:
    """A company policy in force, with the text of the version that it replaced, if any."""
    rng = stage.rng("publish")
    long_ago = stage.today - rng.randint(240, 300) * DAY
    old = write_policy(stage, "Company", title, earlier, long_ago) if earlier else None
    since = stage.today - rng.randint(85, 140) * DAY
    return write_policy(stage, "Company", title, body, since, old)


def this_monday(stage: Stage) -> date:
    return stage.today - stage.today.weekday() * DAY
