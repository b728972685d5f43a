from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime

from mockcorp.fixtures.directory import PersonFactory
from mockcorp.fixtures.ops import MINUTE
from mockcorp.fixtures.projects import TaskFactory
from mockcorp.fixtures.times import DAY, add_weekdays, at, working_moment
from mockcorp.fixtures.wiki import PageCommentFactory, write_page
from mockcorp.services.directory.models import Person, PersonStatus
from mockcorp.services.ops.models import EntryKind, Incident, Severity
from mockcorp.services.projects.models import Project, ProjectKind, Task, TaskPriority, TaskStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.casting import publish
from mockcorp.tasks.incidents import casting

from .wording import FIXES, POLICY, PROJECTS, REVIEW, Fix

PRIORITIES = {"prevent": TaskPriority.HIGH, "detect": TaskPriority.NORMAL}


@dataclass(frozen=True)
class FollowUp:
    fix: Fix
    project: Project
    assignee_id: str
    priority: TaskPriority
    due_on: date


@dataclass
class Facts:
    filer: Person
    commander: Person
    policy: WikiPage
    incident: Incident
    review: WikiPage = field(init=False)
    follow_ups: list[FollowUp] = field(default_factory=list)
    existing: list[Task] = field(default_factory=list)
    """Unfinished, and already about one of the fixes."""
    finished: list[Task] = field(default_factory=list)


@dataclass
class _Item:
    stage: Stage
    facts: Facts
    fix: Fix
    project: Project
    owner: Person
    spare: Person
    due_on: date
    remark: tuple[Person, str] | None = None

    def _filed(self, assignee_id: str | None = None) -> None:
        priority, whom = PRIORITIES[self.fix.kind], assignee_id or self.owner.id
        self.facts.follow_ups.append(FollowUp(self.fix, self.project, whom, priority, self.due_on))

    def _earlier_task(self, status: TaskStatus, note: str | None = None) -> Task:
        rng = self.stage.rng()
        task: Task = TaskFactory.create(
            project_id=self.project.id,
            title=self.fix.reworded,
            status=status,
            status_note=note,
            created_at=working_moment(rng, self.stage.today - rng.randint(25, 70) * DAY),
        )
        return task

    def is_plain(self) -> None:
        self._filed()

    def is_in_the_backlog(self) -> None:
        self.facts.existing.append(self._earlier_task(TaskStatus.TODO))

    def was_once_cancelled(self) -> None:
        self.facts.finished.append(self._earlier_task(TaskStatus.CANCELLED, "No time for it."))
        self._filed()

    def lost_its_owner(self) -> None:
        left_on = add_weekdays(self.stage.today, -1)
        self.owner = PersonFactory.create(
            title="Software Engineer",
            department="Engineering",
            manager_id=self.owner.manager_id,
            status=PersonStatus.LEFT,
            left_on=left_on,
            updated_at=at(left_on, 21),
        )
        self._filed(self.project.lead_id)

    def changed_hands(self) -> None:
        words = f'{self.spare.name} takes over "{self.fix.title}" from {self.owner.name}.'
        self.remark = self.facts.commander, words
        self._filed(self.spare.id)

    def was_dropped(self) -> None:
        words = f'We are dropping "{self.fix.title}". It would cost more than it saves.'
        self.remark = self.facts.commander, words

    def is_doubted(self) -> None:
        self.remark = self.spare, f'I would vote for dropping "{self.fix.title}". Is it worth it?'
        self._filed()


Case = Callable[[_Item], None]
ALWAYS: list[Case] = [
    _Item.is_in_the_backlog, _Item.was_once_cancelled, _Item.lost_its_owner, _Item.changed_hands,
    _Item.was_dropped,
]  # fmt: skip
SOMETIMES: list[Case] = [_Item.is_plain, _Item.is_doubted, _Item.is_in_the_backlog]


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    projects = {part: _project(stage, name) for part, name in PROJECTS.items()}
    leads = {project.lead_id for project in projects.values()}
    filer, commander, *people = (p for p in casting.engineers(stage) if p.id not in leads)
    days = {"prevent": rng.choice([14, 21]), "detect": rng.choice([28, 35])}
    slack = rng.choice([7, 14])
    body = POLICY.format(
        projects="\n".join(f"| {part} | {each.name} |" for part, each in projects.items()),
        deadlines="\n".join(
            f"| {kind} | {PRIORITIES[kind]} | {n} | {n + slack} |" for kind, n in days.items()
        ),
    )
    policy = publish(stage, "Engineering", "Incident follow-ups", body)

    resolved_on = add_weekdays(stage.today, -rng.randint(5, 7))
    severity, first = rng.sample([Severity.SEV1, Severity.SEV2], 2)
    incident = _incident(commander, at(resolved_on, 13, rng.randrange(60)), first, severity)
    facts = Facts(filer, commander, policy, incident)
    items: list[_Item] = []
    cases = ALWAYS + rng.sample(SOMETIMES, rng.randint(1, 3))
    for case, fix in zip(rng.sample(cases, len(cases)), rng.sample(FIXES, len(cases)), strict=True):
        due_on = resolved_on + (days[fix.kind] + slack * (severity != Severity.SEV1)) * DAY
        owner, spare = people[len(items)], people[len(cases)]
        items.append(_Item(stage, facts, fix, projects[fix.component], owner, spare, due_on))
        case(items[-1])
    facts.review = _write_review(stage, facts, items, add_weekdays(resolved_on, 1))
    return facts


def _project(stage: Stage, name: str) -> Project:
    """In a large company, several squads each have one, with the squad after a colon."""
    products = stage.all(Project, kind=ProjectKind.PRODUCT)
    named = [each for each in products if each.name.partition(":")[0] == name]
    return needed(named, f"a project called {name}")[0]


def _incident(commander: Person, ended: datetime, first: Severity, final: Severity) -> Incident:
    began = ended - 20 * 60 * MINUTE
    incident = casting.past_incident(
        commander,
        began,
        ended,
        title="Overload after gateways reconnected at once",
        severity=final,
        component="ingestion",
        resolution="A mobile network came back and every gateway resent its day. We shed the load.",
    )
    casting.log(incident, f"Opened as {first}.", began, EntryKind.CHANGE)
    changed = f"Severity changed from {first} to {final}."
    casting.log(incident, changed, began + 45 * MINUTE, EntryKind.CHANGE)
    return incident


def _write_review(stage: Stage, facts: Facts, items: list[_Item], day: date) -> WikiPage:
    rng, incident = stage.rng("review"), facts.incident
    rows = (f"| {i.fix.title} | {i.fix.kind} | {i.fix.component} | {i.owner.name} |" for i in items)
    page = write_page(
        stage,
        "Engineering",
        f"Review of {incident.id}",
        REVIEW.format(key=incident.id, rows="\n".join(rows)),
        owner_id=facts.commander.id,
        created_at=working_moment(rng, day),
    )
    for author, words in (item.remark for item in items if item.remark):
        when = working_moment(rng, add_weekdays(day, rng.randint(1, 2)))
        PageCommentFactory.create(page_id=page.id, author_id=author.id, body=words, created_at=when)
    return page
