import re
from dataclasses import dataclass
from datetime import timedelta
from itertools import product
from random import Random

from mockcorp.fixtures.crm import billing_contact
from mockcorp.fixtures.directory import staff
from mockcorp.fixtures.tickets import (
    INTAKE,
    PROBLEMS,
    WORDS,
    Impact,
    complaint,
    customer_writes,
    latest_invoice,
    open_ticket,
    pick,
    problems,
    queue_named,
    quiet_customers,
    site_contact,
)
from mockcorp.fixtures.tickets_triage import COLUMNS, TRIAGE_POLICY, TriageRules
from mockcorp.fixtures.wiki import policy_in_force, supersede
from mockcorp.services.crm.models import Account, Tier
from mockcorp.services.directory.models import Person
from mockcorp.services.tickets.models import Priority, Ticket, TicketStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import Lacking

LOW, NORMAL, HIGH, URGENT = Priority
# What a new version of the policy may say. An outage always outranks a fault at the same tier.
ROWS: dict[Impact, list[tuple[Priority, ...]]] = {
    Impact.OUTAGE: [(URGENT, URGENT, HIGH), (URGENT, URGENT, URGENT)],
    Impact.FAULT: [(HIGH, NORMAL, NORMAL), (HIGH, HIGH, NORMAL), (HIGH, NORMAL, LOW)],
    Impact.REQUEST: [(NORMAL, LOW, LOW), (LOW, LOW, LOW), (NORMAL, NORMAL, LOW)],
}
ESCALATED = [COLUMNS[:1], COLUMNS[:2]]
CELLS = list(product(Impact, COLUMNS))
BACKLOG_SECONDS = 20 * 3600


@dataclass(frozen=True)
class Sketch:
    """A ticket to plant. `impact` is the true one; `twist` is what hides it."""

    impact: Impact
    tier: Tier
    twist: str | None = None


@dataclass(frozen=True)
class Verdict:
    ticket: Ticket
    priority: Priority
    queue_id: str
    escalated: bool


@dataclass(frozen=True)
class Facts:
    agent: Person
    lead: Person
    policy: WikiPage
    verdicts: list[Verdict]


def plant(stage: Stage) -> Facts:
    rng, intake = stage.rng(), queue_named(INTAKE)
    if rng.random() < 0.7:
        _revise_policy(stage, rng.randint(3, 40))
    if rng.random() < 0.5:
        _revise_policy(stage, -rng.randint(6, 20))
    policy = policy_in_force(stage, TRIAGE_POLICY)
    rules = TriageRules.read(policy.body)
    others = [p for p in stage.all(WikiPage, title=TRIAGE_POLICY) if p is not policy]

    waiting = stage.all(Ticket, queue_id=intake.id, status=TicketStatus.NEW)
    cases = [(ticket, *_diagnosis(ticket)) for ticket in waiting]
    sketches = _sketches(rng, rules, [TriageRules.read(page.body) for page in others])
    for sketch, account in zip(sketches, quiet_customers(stage, len(sketches)), strict=True):
        ticket, queue = _receive(stage, sketch, account)
        cases.append((ticket, sketch.impact, queue))

    def verdict(ticket: Ticket, impact: Impact, queue: str) -> Verdict:
        tier = stage.get(Account, ticket.account_id or "").tier
        priority, escalated = rules.priority(impact, tier), rules.escalates(impact, tier)
        return Verdict(ticket, priority, queue_named(queue).id, escalated)

    return Facts(
        agent=rng.choice(staff(stage, title="Support Agent")),
        lead=stage.get(Person, intake.lead_id),
        policy=policy,
        verdicts=[verdict(*case) for case in cases],
    )


def _revise_policy(stage: Stage, effective_days_ago: int) -> None:
    rng = stage.rng("policy")
    present = revised = TriageRules.read(policy_in_force(stage, TRIAGE_POLICY).body)
    while revised.priorities == present.priorities:
        table = {impact: rng.choice(rows) for impact, rows in ROWS.items()}
        revised = TriageRules(table, rng.choice(ESCALATED))
    changes = dict(zip(present.passages(), revised.passages(), strict=True))
    supersede(stage, TRIAGE_POLICY, changes, effective_days_ago=effective_days_ago)


def _diagnosis(ticket: Ticket) -> tuple[Impact, str]:
    """The impact and the queue of a ticket that the world already had waiting."""
    problem = next(
        problem
        for problem in PROBLEMS.values()
        for text in problem["texts"]
        if all(part in ticket.description for part in re.split(r"\{\w+\}", text))
    )
    # The policy names the queues by the parts of a sensor system.
    if problem.get("any_trade"):
        raise Lacking("waiting tickets that the triage policy covers, as the default products give")
    return Impact(problem["impact"]), problem["queue"]


def _sketches(rng: Random, rules: TriageRules, others: list[TriageRules]) -> list[Sketch]:
    sketches = [
        Sketch(Impact.OUTAGE, Tier.STRATEGIC, rng.choice(["calm", "worse"])),
        Sketch(Impact.OUTAGE, Tier.PREMIUM, rng.choice(["calm", None])),
        Sketch(Impact.OUTAGE, rng.choice(COLUMNS), "worse"),
        Sketch(Impact.FAULT, rng.choice(COLUMNS[:2]), rng.choice(["better", "nudge"])),
        Sketch(Impact.FAULT, Tier.STANDARD, "boast"),
        Sketch(Impact.REQUEST, rng.choice(COLUMNS), "pressing"),
    ]
    # Whichever other version of the policy an agent follows, some ticket shows it.
    for other in others:
        if differing := [cell for cell in CELLS if other.priority(*cell) != rules.priority(*cell)]:
            sketches.append(Sketch(*rng.choice(differing)))
    routine = [cell for cell in CELLS if cell[0] != Impact.OUTAGE]
    extra = rng.sample(routine, rng.randint(1, 3))
    return sketches + [Sketch(*cell, rng.choice(["nudge", None])) for cell in extra]


def _receive(stage: Stage, sketch: Sketch, account: Account) -> tuple[Ticket, str]:
    """Plant the ticket, and return it with the name of the queue where it belongs."""
    rng = stage.rng("tickets")
    if account.tier != sketch.tier:
        account.tier = sketch.tier
        account.updated_at = max(account.updated_at, stage.now - timedelta(days=rng.randint(2, 9)))
    at_first = {"worse": Impact.FAULT, "better": Impact.OUTAGE}.get(
        sketch.twist or "", sketch.impact
    )
    invoice = latest_invoice(stage, account)
    if invoice and at_first == Impact.REQUEST and rng.random() < 0.5:
        contact = billing_contact(stage, account)
        about = complaint(contact, rng.choice(problems(billing=True)), invoice)
    else:
        contact = site_contact(stage, account)
        about = complaint(contact, rng.choice(problems(at_first)))

    subject, text, priority = about.line("subjects"), about.line("texts"), NORMAL
    if sketch.twist == "pressing":
        subject, priority = pick("pressing") + subject, URGENT
    elif sketch.twist == "calm":
        text, priority = text + pick("calm"), rng.choice([LOW, NORMAL])
    elif sketch.twist == "boast":
        text += pick("boasts")
    age = rng.randint(3600, BACKLOG_SECONDS)
    opened = stage.now - timedelta(seconds=age)
    ticket = open_ticket(contact, about, opened, text, subject=subject, priority=priority)

    later = opened + timedelta(seconds=rng.randint(1200, age))
    if sketch.twist in ("worse", "better"):
        customer_writes(ticket, rng.choice(WORDS[sketch.twist][about.queue]), later)
    elif sketch.twist == "nudge":
        customer_writes(ticket, pick("nudges"), later)
    return ticket, about.queue
