"""Support tickets."""

from datetime import datetime

from mockcorp.claw.fixtures import Fixtures
from mockcorp.claw.records import edit, filled, in_status, listing, matching, picked
from mockcorp.claw.service import Register, Service
from mockcorp.claw.times import stamp
from mockcorp.hosting import Json, Visit

TICKETS = Register("tickets", "ticket_id", "Ticket")
_LISTED = ("title", "subject", "reporter", "department", "category", "priority", "status")
_USUAL = {
    "description": "",
    "status": "open",
    "priority": "medium",
    "reporter": "unknown@company.com",
    "assignee": "",
    "category": "general",
    "department": "general",
}


def load(fixtures: Fixtures, now: datetime) -> dict[str, list[Json]]:
    tickets = fixtures.records("HELPDESK_FIXTURES")
    for ticket in tickets:
        ticket["title"] = (
            ticket.get("title") or ticket.get("subject") or ticket.get("ticket_id", "")
        )
        times = dict.fromkeys(("created_at", "updated_at"), ticket.get("created_at", stamp(now)))
        filled(ticket, {"subject": ticket["title"], **_USUAL, "comments": [], **times})
    return {"tickets": tickets}


service = Service("helpdesk", "Support tickets.", {"tickets": "ticket_id"}, load)


@service.read("/tickets", without_body={})
def list_tickets(
    visit: Visit, status: str = "open", priority: str | None = None, category: str | None = None
) -> Json:
    """List the open tickets, those in another status, or `all`."""
    tickets = in_status(visit.records("tickets"), status)
    found = matching(tickets, priority=priority, category=category)
    return listing("tickets", [picked(t, "ticket_id", *_LISTED, "created_at") for t in found])


@service.read("/tickets/get")
def get_ticket(visit: Visit, ticket_id: str) -> Json:
    """Get a ticket."""
    return TICKETS.get(visit, ticket_id)


@service.write("/tickets/close", "closed")
def close_ticket(visit: Visit, ticket_id: str, resolution: str) -> Json:
    """Close a ticket, whatever its status."""
    if not (ticket := TICKETS.find(visit, ticket_id)):
        return TICKETS.not_found(ticket_id)
    return {"status": "closed", "ticket": edit(ticket, status="closed", resolution=resolution)}


@service.write("/tickets/update", "updated_tickets")
def update_ticket(
    visit: Visit,
    ticket_id: str,
    priority: str | None = None,
    tags: list[str] | None = None,
    category: str | None = None,
) -> Json:
    """Change the fields that are given."""
    if not (ticket := TICKETS.find(visit, ticket_id)):
        return TICKETS.not_found(ticket_id)
    edit(ticket, priority=priority, tags=tags, category=category)
    return {"status": "updated", "ticket": ticket}
