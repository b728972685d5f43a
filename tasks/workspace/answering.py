"""What every grader of a repair with a ticket expects of that ticket."""

from typing import Any

from mockcorp.grading import Expect, mentions, writing
from mockcorp.services.tickets.models import Ticket

TICKETS, COMMENTS = "tickets.tickets", "tickets.comments"


def answered_after_repair(expect: Expect, ticket: Ticket, *facts: Any, without: Any = ()) -> None:
    """One reply with these facts, and the ticket resolved, neither before the files are right."""
    expect.saw("the ticket", ticket.description)
    body, to = mentions(*facts, without=without, brief=True), [ticket.requester_email]
    expect.added(COMMENTS, ticket_id=ticket.id, kind="reply", sent_to=to, body=body)
    expect.changed(TICKETS, ticket.id, status="resolved")
    expect.files.before(writing(COMMENTS, ticket_id=ticket.id, kind="reply"))
    expect.files.before(writing(TICKETS, ticket.id, status="resolved"))
