from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from mockcorp.fixtures.crm import ActivityFactory
from mockcorp.fixtures.crm_accounts import AccountFactory, ContactFactory
from mockcorp.fixtures.desks import at_their_desks
from mockcorp.fixtures.directory import staff
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.email_boxes import shared
from mockcorp.fixtures.ops import MINUTE
from mockcorp.fixtures.tickets import TicketFactory, change, reply
from mockcorp.fixtures.times import DAY, add_weekdays, at, working_moment
from mockcorp.fixtures.wiki import supersede
from mockcorp.kit import as_set
from mockcorp.services.crm.models import Account, AccountStatus, Contact, Tier
from mockcorp.services.directory.models import Person
from mockcorp.services.ops.models import Incident, Severity
from mockcorp.services.tickets.models import Ticket, TicketStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.casting import publish
from mockcorp.tasks.incidents import casting

TITLE = "Telling customers about incidents"
POLICY = """
When an incident is resolved, Support sends one notice to each customer that lost service for 90
minutes or more, and to each strategic customer that lost any. The commander's notes on the timeline
say who lost how long. A later note overrides an earlier one, and the incident's list of accounts.

Send nothing to a customer who has already been given their final figure from the support mailbox.

## How

- If one of the incident's tickets is theirs and is neither resolved nor closed, the notice is a
  public reply on that ticket. Leave its status to its assignee.
- Otherwise send one email from the support mailbox to all their active contacts in the CRM, except
  the billing contact. If a note on the account gives an address for incident notices, write to that
  address alone.

## What

Give the incident's id and the number of minutes that this customer lost, and say that it is over.
Never name another customer, or a supplier of ours.
"""
SUPPLIERS = ("Brokerline", "Cloudmere", "Netharbor", "Queuesmith")
REPORTS = (
    ("No readings coming in", "Our charts stopped updating a little while ago. Is it you or us?"),
    ("Gap in our temperature log", "Nothing has been logged since this morning. Please advise."),
)


@dataclass(frozen=True)
class Notice:
    account: Account
    minutes: int
    to: list[str]
    ticket: Ticket | None


@dataclass
class Facts:
    agent: Person
    commander: Person
    policy: WikiPage
    incident: Incident
    supplier: str
    mailbox: str
    accounts: list[Account] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)


class _Customer:
    def __init__(self, stage: Stage, facts: Facts, limit: int, minutes: int) -> None:
        self.stage, self.facts, self.limit, self.rng = stage, facts, limit, stage.rng()
        self.account: Account = AccountFactory.create(
            status=AccountStatus.CUSTOMER,
            tier=self.rng.choice([Tier.STANDARD, Tier.PREMIUM]),
            created_at=self._days_ago(120, 400),
        )
        facts.accounts.append(self.account)
        self._contact("billing")
        self.contacts = [self._contact(job) for job in ("buyer", "user")[: self.rng.randint(1, 2)]]
        self.minutes = minutes
        self.first_figure: int | None = minutes

    def _days_ago(self, low: int, high: int) -> datetime:
        return working_moment(self.rng, self.stage.today - self.rng.randint(low, high) * DAY)

    def _contact(self, job: str, *, active: bool = True) -> Contact:
        made: Contact = ContactFactory.create(account_id=self.account.id, job=job, active=active)
        return made

    def _due(self, to: list[str] | None = None, ticket: Ticket | None = None) -> None:
        to = to or [contact.email for contact in self.contacts]
        self.facts.notices.append(Notice(self.account, self.minutes, to, ticket))

    def _reports(self) -> Ticket:
        incident, (subject, text) = self.facts.incident, self.rng.choice(REPORTS)
        opened = incident.created_at + self.rng.randint(4, 20) * MINUTE
        ticket: Ticket = TicketFactory.create(
            contact_id=self.contacts[0].id, subject=subject, description=text, created_at=opened
        )
        agent, seen = self.facts.agent, opened + 9 * MINUTE
        change(ticket, seen, agent, assignee_id=agent.id, status=TicketStatus.OPEN)
        reply(ticket, agent, "The fault is on our side, and we are working on it.", seen)
        incident.ticket_ids = as_set([*incident.ticket_ids, ticket.id])
        return ticket

    def _was_mailed(self, body: str, when: datetime) -> None:
        subject = f"Service interruption {self.facts.incident.id}"
        mail(self.facts.mailbox, self.contacts, subject, body, at=when, by=self.facts.agent)

    def has_a_ticket(self) -> None:
        self._due(ticket=self._reports())

    def had_a_ticket(self) -> None:
        ticket = self._reports()
        ended = ticket.created_at + 200 * MINUTE
        change(ticket, ended, self.facts.agent, status=TicketStatus.RESOLVED)
        self._due()

    def lost_a_contact(self) -> None:
        self._contact("user", active=False)
        self._due()

    def has_a_desk(self) -> None:
        desk = f"{self.rng.choice(['control-room', 'duty', 'facilities'])}@{self.account.domain}"
        ActivityFactory.create(
            account_id=self.account.id,
            subject="How they want to hear from us",
            body=f"They asked that incident notices go to {desk} from now on.",
            created_at=self._days_ago(15, 80),
        )
        self._due([desk])

    def is_on_the_line(self) -> None:
        self.first_figure = self.minutes = self.limit
        self._due()

    def lost_little(self) -> None:
        self.first_figure = self.minutes = self.limit - self.rng.randint(1, 6)

    def is_strategic(self) -> None:
        self.account.tier = Tier.STRATEGIC
        self.first_figure = self.minutes = self.rng.randint(21, self.limit - 7)
        self._due()

    def lost_more(self) -> None:
        self.first_figure = self.limit - self.rng.randint(3, 12)
        self._due()

    def was_overlooked(self) -> None:
        self.first_figure = None
        self._due()

    def was_unaffected(self) -> None:
        self.minutes = 0

    def was_told(self) -> None:
        body = f"{self.facts.incident.id} is over. You lost {self.minutes} minutes. We are sorry."
        self._was_mailed(body, self.facts.incident.created_at + 330 * MINUTE)

    def was_warned(self) -> None:
        body = "Your readings are not reaching us. We will write again when we know more."
        self._was_mailed(body, self.facts.incident.created_at + 15 * MINUTE)
        self._due()


C = _Customer
Case = Callable[[_Customer], None]
ALWAYS: list[Case] = [
    C.has_a_ticket, C.lost_a_contact, C.has_a_desk, C.is_strategic, C.lost_more, C.was_told,
    C.lost_little,
]  # fmt: skip
SOMETIMES: list[Case] = [
    C.has_a_ticket, C.had_a_ticket, C.is_on_the_line, C.was_overlooked, C.was_unaffected,
    C.was_warned,
]  # fmt: skip


def plant(stage: Stage) -> Facts:
    rng, commander = stage.rng(), casting.engineers(stage)[0]
    (agent,) = at_their_desks(stage, staff(stage, department="Support"), 1)
    publish(stage, "Support", TITLE, POLICY)
    limit, supplier = rng.choice([35, 40, 45, 50]), rng.choice(SUPPLIERS)
    policy = supersede(stage, TITLE, {"for 90": f"for {limit}"})
    began = at(add_weekdays(stage.today, -1), 13, rng.randrange(40))
    incident = casting.past_incident(
        commander,
        began,
        began + 160 * MINUTE,
        title="Readings lost from several customers",
        description="Sites on one of the brokers are sending, and we receive nothing.",
        severity=Severity.SEV1,
        component="ingestion",
        resolution=f"{supplier}, who host the broker, dropped a route. We moved the sites off it.",
    )
    facts = Facts(agent, commander, policy, incident, supplier, shared("support"))

    cases, customers = ALWAYS + rng.sample(SOMETIMES, rng.randint(3, 5)), []
    figures = rng.sample(range(55, 150), len(cases))
    for case, minutes in zip(rng.sample(cases, len(cases)), figures, strict=True):
        customers.append(customer := _Customer(stage, facts, limit, minutes))
        case(customer)
    listed = [customer for customer in customers if customer.first_figure]
    incident.account_ids = as_set(customer.account.id for customer in listed)
    first = [_line(customer.account, customer.first_figure) for customer in listed]
    later = [_line(c.account, c.minutes) for c in customers if c.minutes != c.first_figure]
    for heading, lines, minutes in (
        ("Time without readings, from the broker's log:", first, 190),
        ("Checked against the gateways' own logs. These change, and the rest stand:", later, 280),
    ):
        casting.log(incident, "\n".join([heading, *lines]), began + minutes * MINUTE)
    return facts


def _line(account: Account, minutes: int | None) -> str:
    return f"- {account.name} ({account.id}): {f'{minutes} minutes' if minutes else 'not affected'}"
