"""The people, tickets and program texts that the workspace tasks start from."""

import re
from pathlib import Path

from mockcorp.errors import MockcorpError
from mockcorp.fixtures.desks import at_their_desks
from mockcorp.fixtures.directory import holders, person_of, staff
from mockcorp.fixtures.tickets import (
    TicketFactory,
    change,
    letter,
    queue_named,
    site_contact,
)
from mockcorp.services.crm.models import Account
from mockcorp.services.directory.models import Person
from mockcorp.services.tickets.models import Ticket, TicketStatus
from mockcorp.staging import Stage
from mockcorp.tasks.casting import days_ago


def source(fixture: str, name: str, /, **values: object) -> str:
    """The text of `files/<name>.tmpl` beside a fixture, with each `@NAME@` filled in."""
    text = (Path(fixture).with_name("files") / f"{name}.tmpl").read_text(encoding="utf-8")

    def fill(found: re.Match[str]) -> str:
        if found[1].lower() not in values:
            raise MockcorpError(f"{name}.tmpl needs a value for {found[0]}")
        return str(values[found[1].lower()])

    return re.sub("@([A-Z][A-Z_]*)@", fill, text)


def engineer_and_manager(stage: Stage) -> tuple[Person, Person]:
    return _with_manager(stage, staff(stage, department="Engineering"))


def support_agent_and_manager(stage: Stage) -> tuple[Person, Person]:
    """Only Support may answer a ticket."""
    return _with_manager(stage, holders(stage, "support"))


def _with_manager(stage: Stage, team: list[Person]) -> tuple[Person, Person]:
    leaders = {person.manager_id for person in team}
    (person,) = at_their_desks(stage, [p for p in team if p.id not in leaders] or team, 1)
    return person, person_of(person.manager_id or person.id)


def slug(name: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", name.lower())[:2])


def report(stage: Stage, account: Account, agent: Person, subject: str, text: str) -> Ticket:
    """A customer's ticket from the last working day, which the agent has taken."""
    contact, opened = site_contact(stage, account), days_ago(stage, 1, agent)
    ticket = TicketFactory.create(
        subject=subject,
        description=letter(contact, text),
        contact_id=contact.id,
        queue_id=queue_named("Software").id,
        created_at=opened,
    )
    change(ticket, opened, agent, assignee_id=agent.id, status=TicketStatus.OPEN)
    return ticket
