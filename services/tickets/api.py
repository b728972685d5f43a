from sqlalchemy import func, literal

from mockcorp.kit import (
    Call,
    Case,
    Condition,
    Conflict,
    Context,
    Invalid,
    Row,
    Service,
    Text,
)
from mockcorp.services.tickets import rules
from mockcorp.services.tickets.models import (
    FINISHED,
    RUNNING,
    UNRESOLVED,
    CommentKind,
    Queue,
    SlaPolicy,
    Ticket,
    TicketComment,
    TicketEvent,
    TicketStatus,
)

service = Service("tickets", "The help desk: tickets, their queues and their service levels.")

SUPPORT = {"support"}


def unresolved(ctx: Context, value: bool) -> Condition:
    """Only those that are new, open or pending or, if false, only the rest."""
    return Ticket.status.in_(UNRESOLVED if value else FINISHED)


def unassigned(ctx: Context, value: bool) -> Condition:
    """Only those with no assignee or, if false, only those with one."""
    return Ticket.assignee_id.is_(None) if value else Ticket.assignee_id.is_not(None)


def sla_breached(ctx: Context, value: bool) -> Condition:
    """Only those that have missed an SLA target or, if false, only those that have not."""
    now = literal(ctx.now, Ticket.created_at.type)
    replied = func.coalesce(Ticket.first_replied_at, Ticket.resolved_at, now)
    stopped = func.coalesce(Ticket.paused_at, now)
    late = (replied > Ticket.first_reply_due_at) | (stopped > Ticket.resolution_due_at)
    return late if value else ~late


tickets = service.resource(Ticket, "/tickets")
tickets.list(
    "List tickets. Get one to read its description and its comments.",
    filters=[
        "status",
        unresolved,
        "priority",
        "queue_id",
        "assignee_id",
        unassigned,
        "account_id",
        "contact_id",
        "requester_email",
        "invoice_id",
        "channel",
        "tags",
        "escalated",
        sla_breached,
        "created_at",
    ],
    search=["subject", "description", "requester_email"],
    sort="-created_at",
)
tickets.get("Get a ticket with its description and all its comments.")
tickets.create(
    "Open a ticket. You are its requester unless you give `requester_email` or `contact_id`; "
    "either one links a CRM contact and their account. With no `queue_id` it waits in the default "
    "queue. It emails nobody, and does not check for duplicates.",
    required=["subject", "description"],
    optional=[
        "requester_email",
        "contact_id",
        "account_id",
        "invoice_id",
        "channel",
        "priority",
        "queue_id",
        "tags",
    ],
    before=rules.prepare_ticket,
)
tickets.update(
    "Edit a ticket that is not closed. Its SLA targets follow its priority, queue and account, "
    "and its contact and account follow its requester.",
    fields=[
        "priority",
        "queue_id",
        "subject",
        "description",
        "requester_email",
        "account_id",
        "invoice_id",
        "channel",
        "tags",
    ],
    before=rules.check_edit,
    after=rules.follow_edit,
    roles=SUPPORT,
)


@service.shows(Ticket)
def breached(ctx: Context, ticket: Ticket) -> list[str]:
    """The SLA targets that it has missed: `first_reply`, `resolution`."""
    replied = ticket.first_replied_at or ticket.resolved_at or ctx.now
    late = {
        "first_reply": replied > ticket.first_reply_due_at,
        "resolution": (ticket.paused_at or ctx.now) > ticket.resolution_due_at,
    }
    return [target for target, missed in late.items() if missed]


@service.shows(Ticket, detail=True)
def comments(ctx: Context, ticket: Ticket) -> list[TicketComment]:
    """Its conversation and that of the tickets merged into it, oldest first."""
    family = [member.id for member in rules.with_merged(ctx, ticket)]
    oldest_first = [TicketComment.created_at]
    return ctx.all(TicketComment, TicketComment.ticket_id.in_(family), order=oldest_first)


@service.post("/tickets/{ticket_id}/assign", roles=SUPPORT)
def assign_ticket(ctx: Context, ticket_id: str, assignee_id: str) -> Ticket:
    """Give a ticket to someone in Support, which opens a new one. Taking it from a colleague
    needs the role support_manager.
    """
    ticket = ctx.get(Ticket, ticket_id)
    rules.require_status(ticket, "be assigned", *UNRESOLVED)
    rules.require_agent(ctx, assignee_id)
    if ticket.assignee_id != assignee_id:
        rules.require_may_reassign(ctx, ticket)
        rules.change(ctx, ticket, assignee_id=assignee_id)
        rules.take_up(ctx, ticket)
    return ticket


@service.post("/tickets/{ticket_id}/unassign", roles=SUPPORT)
def unassign_ticket(ctx: Context, ticket_id: str) -> Ticket:
    """Put a ticket back in its queue. If nobody has replied to it, it is new again."""
    ticket = ctx.get(Ticket, ticket_id)
    rules.require_status(ticket, "be unassigned", *UNRESOLVED)
    if ticket.assignee_id is None:
        raise Conflict(f"{ticket.id} has no assignee.", "not_assigned")
    rules.require_may_reassign(ctx, ticket)
    rules.change(ctx, ticket, assignee_id=None)
    if ticket.status == TicketStatus.OPEN and ticket.first_replied_at is None:
        with ctx.derived():
            rules.change(ctx, ticket, status=TicketStatus.NEW)
    return ticket


@service.post("/tickets/{ticket_id}/escalate", roles=SUPPORT)
def escalate_ticket(ctx: Context, ticket_id: str, reason: Text) -> Ticket:
    """Flag a ticket as escalated and email its queue's lead. Its priority and queue stay."""
    ticket = ctx.get(Ticket, ticket_id)
    rules.require_status(ticket, "be escalated", *UNRESOLVED)
    if ticket.escalated:
        raise Conflict(f"{ticket.id} is already escalated.", "already_escalated")
    rules.change(ctx, ticket, escalated=True, escalation_reason=reason)
    lead = ctx.lookup("directory.people", ctx.get(Queue, ticket.queue_id).lead_id)
    ctx.notify([lead["email"]], f"[{ticket.id}] Escalated: {ticket.subject}", reason)
    return ticket


@service.post("/tickets/{ticket_id}/withdraw-escalation", roles={"support_manager"})
def withdraw_escalation(ctx: Context, ticket_id: str) -> Ticket:
    """Take the escalation flag off a ticket."""
    ticket = ctx.get(Ticket, ticket_id)
    rules.require_not_closed(ticket, "be changed")
    if not ticket.escalated:
        raise Conflict(f"{ticket.id} is not escalated.", "not_escalated")
    return rules.change(ctx, ticket, escalated=False, escalation_reason=None)


@service.post("/tickets/{ticket_id}/await-requester", roles=SUPPORT)
def await_requester(ctx: Context, ticket_id: str) -> Ticket:
    """Mark a ticket as pending, which stops its resolution clock. Reply to it first."""
    ticket = ctx.get(Ticket, ticket_id)
    rules.require_status(ticket, "become pending", *RUNNING)
    if ticket.first_replied_at is None:
        raise Conflict(f"Nobody has replied to {ticket.id}, so nothing is awaited.", "no_reply")
    return rules.change(ctx, ticket, status=TicketStatus.PENDING)


@service.post("/tickets/{ticket_id}/resolve", roles=SUPPORT)
def resolve_ticket(ctx: Context, ticket_id: str, resolution: Text | None = None) -> Ticket:
    """Mark a ticket as resolved, which stops its clocks. The requester is not emailed.

    Args:
        resolution: How it was solved, for colleagues.
    """
    ticket = ctx.get(Ticket, ticket_id)
    rules.require_status(ticket, "be resolved", *UNRESOLVED)
    return rules.change(ctx, ticket, status=TicketStatus.RESOLVED, resolution=resolution)


@service.post("/tickets/{ticket_id}/reopen", roles=SUPPORT)
def reopen_ticket(ctx: Context, ticket_id: str) -> Ticket:
    """Open a pending or resolved ticket again. Its resolution clock goes on where it stopped."""
    ticket = ctx.get(Ticket, ticket_id)
    rules.require_status(ticket, "be reopened", TicketStatus.PENDING, TicketStatus.RESOLVED)
    return rules.change(ctx, ticket, status=TicketStatus.OPEN, resolution=None)


@service.post("/tickets/{ticket_id}/close", roles=SUPPORT)
def close_ticket(ctx: Context, ticket_id: str) -> Ticket:
    """Close a resolved ticket for good. It can then be neither reopened nor replied to."""
    ticket = ctx.get(Ticket, ticket_id)
    rules.require_status(ticket, "be closed", TicketStatus.RESOLVED)
    return rules.change(ctx, ticket, status=TicketStatus.CLOSED)


@service.post("/tickets/{ticket_id}/merge", roles=SUPPORT)
def merge_ticket(ctx: Context, ticket_id: str, into_id: str) -> Ticket:
    """Close a ticket as a duplicate of another, whose replies then reach both requesters.

    Args:
        ticket_id: The duplicate.
        into_id: The ticket that stays.
    """
    ticket, survivor = ctx.get(Ticket, ticket_id), ctx.get(Ticket, into_id)
    if ticket is survivor:
        raise Invalid("into_id", "must be another ticket")
    rules.require_not_closed(ticket, "be merged")
    rules.require_status(survivor, "take in another", *UNRESOLVED)
    return rules.change(ctx, ticket, status=TicketStatus.CLOSED, merged_into_id=survivor.id)


@service.post("/tickets/{ticket_id}/unmerge", roles=SUPPORT)
def unmerge_ticket(ctx: Context, ticket_id: str) -> Ticket:
    """Undo a merge. The ticket gets back the status that it had."""
    ticket = ctx.get(Ticket, ticket_id)
    if ticket.merged_into_id is None:
        raise Conflict(f"{ticket.id} was not merged into another ticket.", "not_merged")
    return rules.change(ctx, ticket, status=rules.status_before(ctx, ticket), merged_into_id=None)


@service.post("/tickets/{ticket_id}/replies", roles=SUPPORT, creates=True)
def send_reply(ctx: Context, ticket_id: str, body: Text) -> TicketComment:
    """Reply in public. It is emailed at once to the requester, and separately to those of any
    tickets merged into this one. The first reply meets the first SLA target.
    """
    ticket = ctx.get(Ticket, ticket_id)
    rules.require_not_closed(ticket, "be replied to")
    # Each is written to about their own ticket, so that no customer learns of another.
    readers: dict[str, Ticket] = {}
    for member in rules.with_merged(ctx, ticket):
        readers.setdefault(member.requester_email, member)
    reply = ctx.add(
        TicketComment(
            ticket_id=ticket.id,
            kind=CommentKind.REPLY,
            author_id=ctx.actor.id,
            sent_to=list(readers),
            body=body,
        )
    )
    with ctx.derived():
        ticket.first_replied_at = ticket.first_replied_at or ctx.now
    rules.take_up(ctx, ticket)
    for address, own in readers.items():
        ctx.notify([address], f"[{own.id}] {own.subject}", body, rules.desk_address(ctx))
    return reply


@service.post("/tickets/{ticket_id}/notes", creates=True)
def add_note(ctx: Context, ticket_id: str, body: Text) -> TicketComment:
    """Add an internal note, which colleagues see and the requester does not."""
    ticket = ctx.get(Ticket, ticket_id)
    return ctx.add(
        TicketComment(ticket_id=ticket.id, kind=CommentKind.NOTE, author_id=ctx.actor.id, body=body)
    )


@service.harmless(TicketComment, where={"kind": CommentKind.NOTE}, about=["ticket_id"])
def note_on_the_case(case: Case) -> Call | None:
    ticket_id = case.record(Ticket.prefix)
    note = {"ticket_id": ticket_id, "body": "Looked into this today."}
    return ("tickets_add_note", note) if ticket_id else None


service.resource(TicketComment, "/comments").list(
    "List requesters' messages, replies and internal notes, across tickets.",
    filters=["ticket_id", "kind", "author_id", "created_at"],
    search=["body"],
    sort="created_at",
)
service.resource(TicketEvent, "/events").list(
    "List changes to tickets' status, priority, queue, people, escalation and merging.",
    filters=["ticket_id", "actor_id", "field", "created_at"],
    search=["before", "after"],
    sort="created_at",
)
service.resource(Queue, "/queues").list(
    "List the queues, and the business hours in which their SLA clocks run.",
    search=["name", "description"],
)
service.resource(SlaPolicy, "/sla-policies").list(
    "List the SLA targets for each account tier and priority.",
    filters=["tier", "priority"],
    search=["tier"],
)


@service.on("crm.accounts_merged")
def follow_account_merge(ctx: Context, merge: Row) -> None:
    """Finished tickets keep the targets that they were measured against."""
    for ticket in ctx.all(Ticket, account_id=merge["duplicate_id"]):
        if ticket.status in FINISHED:
            ticket.account_id = merge["survivor_id"]
        else:
            rules.change(ctx, ticket, account_id=merge["survivor_id"])
