from dataclasses import dataclass, field
from typing import Any

from mockcorp.fixtures.chat import post
from mockcorp.fixtures.directory import holders
from mockcorp.fixtures.tickets import (
    TicketFactory,
    change,
    customer_writes,
    letter,
    quiet_customers,
    reply,
    site_contact,
)
from mockcorp.fixtures.times import DAY
from mockcorp.services.directory.models import Person
from mockcorp.services.projects.models import Project, ProjectKind, Task, TaskKind, TaskStatus
from mockcorp.services.tickets.models import Priority, Queue, Ticket, TicketStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.projects import casting as cast

from . import wording


@dataclass(frozen=True)
class Fault:
    code: str
    subject: str
    symptom: str


@dataclass
class Facts:
    agent: Person
    team: cast.Team
    project: Project
    policy: WikiPage
    tag: str
    tickets: list[Ticket] = field(default_factory=list)
    bugs: list[Task] = field(default_factory=list)
    edits: dict[str, dict[str, Any]] = field(default_factory=dict)
    unfiled: list[tuple[str, str, list[str]]] = field(default_factory=list)
    """The code, the priority and the tickets of each bug to file."""
    fixed: list[tuple[Ticket, str]] = field(default_factory=list)


class _Case:
    def __init__(self, stage: Stage, facts: Facts) -> None:
        self.stage, self.facts, self.rng = stage, facts, stage.rng("case")
        self.accounts = quiet_customers(stage, 14)
        codes = self.rng.sample(range(1100, 9900), len(wording.FAULTS))
        kinds = self.rng.sample(wording.FAULTS, len(codes))
        self.faults = [Fault(f"E{code}", *kind) for code, kind in zip(codes, kinds, strict=True)]
        queues = stage.all(Queue)
        self.queue = min(queues, key=lambda q: ("Techn" not in q.name, q.is_default))

    def ticket(self, subject: str, text: str, priority: str = "normal") -> Ticket:
        stage, agent = self.stage, self.facts.agent
        contact = site_contact(stage, self.accounts.pop())
        opened = cast.in_turn(stage, self.rng.randint(10, 13))
        ticket: Ticket = TicketFactory.create(
            contact_id=contact.id,
            subject=subject,
            description=letter(contact, text),
            priority=Priority(priority),
            queue_id=self.queue.id,
            tags=[self.facts.tag],
            created_at=opened,
        )
        change(ticket, opened + DAY / 48, agent, assignee_id=agent.id, status=TicketStatus.OPEN)
        reply(ticket, agent, self.rng.choice(wording.ACKNOWLEDGED), opened + DAY / 40)
        self.facts.tickets.append(ticket)
        return ticket

    def report(self, fault: Fault, priority: str = "normal") -> Ticket:
        text = self.rng.choice(wording.REPORTS).format(code=fault.code, symptom=fault.symptom)
        return self.ticket(fault.subject, text, priority)

    def add(self, ticket: Ticket, lines: tuple[str, ...], fault: Fault, version: str = "") -> None:
        ticket.updated_at = when = cast.in_turn(self.stage, self.rng.randint(1, 2))
        body = self.rng.choice(lines).format(code=fault.code, version=version)
        customer_writes(ticket, body, when)

    def bug(self, fault: Fault, tickets: list[Ticket], fix: str = "", **fields: Any) -> Task:
        if fix:
            fields |= {"status": TaskStatus.DONE, "status_note": f"Fixed in {fix}."}
        if "status_note" in fields:
            fields["finished_at"] = cast.in_turn(self.stage, 8)
        bug = cast.add_task(
            self.stage,
            self.facts.project,
            fault.subject,
            self.rng.choice(self.facts.team.members),
            kind=TaskKind.BUG,
            description=f"Customers see {fault.code}. In their words: {fault.symptom.lower()}.",
            ticket_ids=sorted(ticket.id for ticket in tickets),
            created_at=cast.in_turn(self.stage, 9),
            **fields,
        )
        self.facts.bugs.append(bug)
        return bug

    def joins(self, bug: Task, ticket: Ticket, **more: Any) -> None:
        self.facts.edits[bug.id] = {"ticket_ids": [*bug.ticket_ids, ticket.id], **more}


def plant(stage: Stage) -> Facts:
    rng, team = stage.rng(), cast.cast_team(stage, 3)
    desk = holders(stage, "support")
    agent = next((person for person in cast.regulars(stage) if person in desk), desk[0])
    project = cast.start_project(stage, team, rng.choice(cast.PRODUCTS), kind=ProjectKind.PRODUCT)
    channel = cast.project_channel(project, team.lead, [*team.members, agent])
    policy = cast.publish(stage, "Tickets and bugs", wording.POLICY)
    facts = Facts(agent, team, project, policy, tag=channel.name)
    major, minor = rng.randint(2, 6), rng.randint(2, 7)
    old, stable, latest = (f"{major}.{minor + n}.{rng.randint(1, 4)}" for n in range(3))
    news = [(wording.RELEASED, old, 25), (wording.RELEASED, stable, 6)]
    if rng.random() < 0.7:
        news += [(wording.RELEASED, latest, 4), (wording.WITHDRAWN, latest, 3)]
    else:
        news += [(wording.UPCOMING, latest, 3)]
    for lines, version, ago in news:
        body = rng.choice(lines).format(version=version, stable=stable)
        post(channel, rng.choice(team.members), body, created_at=cast.in_turn(stage, ago))

    case = _Case(stage, facts)
    _plant_fixes(case, old, stable, latest)
    _plant_open_faults(case)
    case.ticket(*wording.QUESTION, "low")
    return facts


def _plant_fixes(case: _Case, old: str, stable: str, latest: str) -> None:
    cured, behind, waiting, relapsed = (case.faults.pop() for _ in range(4))
    listed, unlisted, outdated, unlucky = map(case.report, (cured, cured, behind, relapsed))
    case.joins(case.bug(cured, [listed], stable), unlisted)
    case.bug(behind, [outdated], stable)
    case.add(outdated, wording.STILL, behind, old)
    case.facts.fixed += [(ticket, stable) for ticket in (listed, unlisted, outdated)]
    case.bug(waiting, [case.report(waiting)], latest)
    case.facts.edits[case.bug(relapsed, [unlucky], stable).id] = {"status": "todo"}
    case.add(unlucky, wording.STILL, relapsed, stable)


def _plant_open_faults(case: _Case) -> None:
    known, doubled, shared, single = (case.faults.pop() for _ in range(4))
    rng, pressing = case.rng, case.rng.choice(["high", "urgent"])
    late = case.ticket(known.subject, f"{known.symptom}. An error flashes up.", pressing)
    case.add(late, wording.LATE_CODE, known)
    started = case.bug(known, [case.report(known)], status=TaskStatus.IN_PROGRESS)
    case.joins(started, late, priority=pressing)

    survivor, stranded = case.bug(doubled, [], priority="high"), case.report(doubled)
    why = f"Duplicate of {survivor.id}."
    case.bug(doubled, [stranded], status=TaskStatus.CANCELLED, status_note=why)
    case.joins(survivor, stranded)

    top = rng.choice(["normal", "high"])
    first = case.report(shared, top)
    misread = case.report(Fault(single.code, shared.subject, shared.symptom), "low")
    case.add(misread, wording.MISREAD, shared)
    case.facts.unfiled.append((shared.code, top, [first.id, misread.id]))
    if rng.random() < 0.6:
        priority = rng.choice(["low", "normal", "high"])
        case.facts.unfiled.append((single.code, priority, [case.report(single, priority).id]))
