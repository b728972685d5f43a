from dataclasses import dataclass
from datetime import timedelta

from mockcorp.fixtures.crm import ContactFactory
from mockcorp.fixtures.desks import at_their_desks
from mockcorp.fixtures.directory import person_of, staff
from mockcorp.fixtures.ops import IncidentFactory, TimelineEntryFactory
from mockcorp.fixtures.tickets import (
    TicketFactory,
    change,
    customer_writes,
    note,
    quiet_customers,
    site_contact,
)
from mockcorp.fixtures.tickets_complaints import letter
from mockcorp.fixtures.times import DAY
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.crm.models import Account, Contact
from mockcorp.services.directory.models import Person
from mockcorp.services.ops.models import Incident, IncidentStatus, Severity
from mockcorp.services.tickets.models import Ticket, TicketStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage

from . import texts

MINUTE = timedelta(minutes=1)
MITIGATED = "mitigated"


@dataclass(frozen=True)
class Group:
    """One customer's tickets about the outage."""

    kept: Ticket
    duplicates: list[Ticket]


@dataclass(frozen=True)
class Facts:
    lead: Person
    head: Person
    procedure: WikiPage
    incident: Incident
    groups: list[Group]
    others: list[Ticket]
    hours: int
    cause: str


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    (lead,) = at_their_desks(stage, staff(stage, title="Support Team Lead"), 1)
    head = person_of(lead.manager_id or "")
    helpers = [p for p in staff(stage, department="Support") if p not in (lead, head)]
    (agent,) = at_their_desks(stage, helpers or [head], 1)
    keep_oldest = rng.random() < 0.5
    body = texts.PROCEDURE.format(kept="oldest" if keep_oldest else "newest")
    procedure = write_policy(
        stage, "Support", "Tickets during an outage", body, stage.today - 160 * DAY
    )
    known, confirmed, cleared = (f"R{number}" for number in rng.sample(range(11, 60), 3))
    incident = IncidentFactory.create(
        title="Gateways cannot reach a relay",
        description=f"Gateways on relay {known} cannot connect, so their sites have no readings.",
        severity=Severity.SEV1,
        status=IncidentStatus.ACKNOWLEDGED,
        component="ingestion",
        created_at=stage.now - 75 * MINUTE,
    )
    suspected = " and ".join(sorted([confirmed, cleared]))
    TimelineEntryFactory.create(
        incident_id=incident.id,
        body=f"{known} is confirmed. We suspect {suspected} too, but cannot say yet.",
        created_at=stage.now - 20 * MINUTE,
    )
    accounts = quiet_customers(stage, 6)

    def write(contact: Contact, words: tuple[str, str], minutes: int, relay: str = "") -> Ticket:
        city = stage.get(Account, contact.account_id).city
        subject, text = (part.format(relay=relay, city=city) for part in words)
        return TicketFactory.create(
            contact_id=contact.id,
            subject=subject,
            description=letter(contact, text),
            created_at=stage.now - minutes * MINUTE - timedelta(seconds=rng.randrange(50)),
        )

    def report(relay: str, count: int, late_detail: bool = False) -> list[Ticket]:
        account = accounts.pop()
        ages = sorted(rng.sample(range(4, 72, 2), count), reverse=True)
        words = rng.choice(texts.VAGUE if late_detail else texts.REPORTS)
        tickets = [write(site_contact(stage, account), words, ages[0], relay)]
        if late_detail:
            customer_writes(tickets[0], texts.DETAIL.format(relay=relay), stage.now - 2 * MINUTE)
        for age, words in zip(ages[1:], rng.sample(texts.ECHOES, count - 1), strict=True):
            joined = stage.now - rng.randint(60, 200) * DAY
            colleague = ContactFactory.create(account_id=account.id, job="user", created_at=joined)
            tickets.append(write(colleague, words, age, relay))
        return tickets

    affected = [
        report(known, 3),
        report(known, 2, late_detail=True),
        report(known, 1),
        report(confirmed, rng.randint(2, 3)),
    ]
    unaffected, powerless = report(cleared, 2), report(confirmed, 2)
    contact = stage.get(Contact, affected[0][0].contact_id or "")
    unrelated = write(contact, rng.choice(texts.UNRELATED), rng.choice([3, 73]))
    contact = stage.get(Contact, affected[2][0].contact_id or "")
    earlier = write(contact, rng.choice(texts.REPORTS), 4 * 24 * 60, known)
    note(
        earlier,
        agent,
        "A loose cable at their end. Working again.",
        earlier.created_at + 90 * MINUTE,
    )
    change(earlier, earlier.created_at + 95 * MINUTE, agent, status=TicketStatus.RESOLVED)

    hours, cause = rng.choice([4, 6, 8, 12, 18]), rng.choice(texts.CAUSES)
    commander, minutes = incident.commander_id or "", rng.randint(12, 25)

    def act(after: int, actor: str, tool: str, name: str | None = None, **args: str) -> None:
        heard = f"{incident.id} has been updated." if tool.startswith("ops") else ""
        stage.schedule(name, actor=actor, tool=tool, args=args, notify=heard, delay=after * MINUTE)

    text = f"{confirmed} is confirmed too. {cleared} is healthy, and no part of this."
    act(minutes, commander, "ops_add_note", incident_id=incident.id, body=text)
    text = rng.choice(texts.OWN_FAULTS)
    act(minutes - 4, agent.id, "tickets_add_note", ticket_id=powerless[-1].id, body=text)
    minutes += rng.randint(25, 50)
    text = texts.ALL_CLEAR.format(hours=hours, cause=cause)
    act(minutes, commander, "ops_add_note", incident_id=incident.id, body=text)
    act(
        minutes,
        commander,
        "ops_update_incident",
        MITIGATED,
        incident_id=incident.id,
        status="mitigated",
    )

    ordered = (tickets if keep_oldest else tickets[::-1] for tickets in affected)
    groups = [Group(kept, duplicates) for kept, *duplicates in ordered]
    others = [*unaffected, *powerless, unrelated, earlier]
    return Facts(lead, head, procedure, incident, groups, others, hours, cause)
