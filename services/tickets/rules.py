from mockcorp.kit import Conflict, Context, Forbidden, Invalid, Row, Values, active_person
from mockcorp.services.tickets import clock
from mockcorp.services.tickets.models import (
    UNRESOLVED,
    Queue,
    SlaPolicy,
    Ticket,
    TicketEvent,
    TicketStatus,
)
from mockcorp.text import plain

TRACKED = (
    "status",
    "priority",
    "queue_id",
    "assignee_id",
    "account_id",
    "requester_email",
    "escalated",
    "merged_into_id",
)


def require_status(ticket: Ticket, action: str, *allowed: TicketStatus) -> None:
    if ticket.status not in allowed:
        problem = f"{ticket.id} is {ticket.status}; to {action} it must be {' or '.join(allowed)}."
        if ticket.merged_into_id:
            problem += f" It was merged into {ticket.merged_into_id}."
        raise Conflict(problem, "wrong_status")


def require_not_closed(ticket: Ticket, action: str) -> None:
    require_status(ticket, action, *UNRESOLVED, TicketStatus.RESOLVED)


def require_agent(ctx: Context, person_id: str) -> None:
    person = active_person(ctx, person_id)
    teams = ctx.find("directory.groups", role="support")
    if not any(
        ctx.find("directory.memberships", group_id=t["id"], person_id=person_id) for t in teams
    ):
        raise Invalid("assignee_id", f"{person['name']} does not hold the role support")


def require_may_reassign(ctx: Context, ticket: Ticket) -> None:
    if ticket.assignee_id not in (None, ctx.actor.id) and not ctx.actor.has("support_manager"):
        raise Forbidden(f"{ticket.id} is a colleague's. Only they or a support manager move it.")


def contact_at(ctx: Context, address: str) -> Row | None:
    return next(iter(ctx.find("crm.contacts", email=address)), None)


def _check_customer(
    ctx: Context, contact: Row | None, account_id: str | None, invoice_id: str | None
) -> None:
    """The requester, the account and the invoice must all be of one customer."""
    if contact and contact["account_id"] != account_id:
        raise Invalid("account_id", f"{contact['name']} is a contact of {contact['account_id']}")
    if account_id and (survivor := ctx.lookup("crm.accounts", account_id)["merged_into_id"]):
        raise Conflict(f"{account_id} was merged into {survivor}; use that.", "account_merged")
    billed = invoice_id and ctx.lookup("finance.invoices", invoice_id)["account_id"]
    if billed and billed != account_id:
        raise Invalid("invoice_id", f"{invoice_id} is an invoice of the account {billed}")


def prepare_ticket(ctx: Context, ticket: Ticket) -> None:
    contact: Row | None
    if ticket.contact_id:
        contact = ctx.lookup("crm.contacts", ticket.contact_id)
        if ticket.requester_email not in (None, contact["email"]):
            raise Invalid("requester_email", f"{contact['id']} has the address {contact['email']}")
        ticket.requester_email = contact["email"]
    else:
        ticket.requester_email = ticket.requester_email or ctx.actor.email
        contact = contact_at(ctx, ticket.requester_email)
    if contact:
        ticket.contact_id = contact["id"]
        ticket.account_id = ticket.account_id or contact["account_id"]
    if ticket.invoice_id and not ticket.account_id:
        ticket.account_id = ctx.lookup("finance.invoices", ticket.invoice_id)["account_id"]
    _check_customer(ctx, contact, ticket.account_id, ticket.invoice_id)
    ticket.queue_id = ticket.queue_id or ctx.all(Queue, Queue.is_default.is_(True))[0].id
    ticket.created_by, ticket.created_at = ctx.actor.id, ctx.now
    set_targets(ctx, ticket)


def check_edit(ctx: Context, ticket: Ticket, new: Values) -> None:
    require_not_closed(ticket, "be edited")
    if new.keys() & {"requester_email", "account_id", "invoice_id"}:
        account_id = new.get("account_id", ticket.account_id)
        contact = ctx.lookup("crm.contacts", ticket.contact_id) if ticket.contact_id else None
        if "requester_email" in new:
            contact = contact_at(ctx, new["requester_email"])
            if contact and "account_id" not in new:
                account_id = contact["account_id"]
        _check_customer(ctx, contact, account_id, new.get("invoice_id", ticket.invoice_id))


def follow_edit(ctx: Context, ticket: Ticket, old: Values) -> None:
    with ctx.derived():
        if "requester_email" in old:
            contact = contact_at(ctx, ticket.requester_email)
            ticket.contact_id = contact["id"] if contact else None
            if contact and contact["account_id"] != ticket.account_id:
                old = old | {"account_id": ticket.account_id}
                ticket.account_id = contact["account_id"]
        if old.keys() & {"priority", "queue_id", "account_id"}:
            set_targets(ctx, ticket)
        for name in TRACKED:
            if name in old:
                _log(ctx, ticket, name, old[name])
        if "status" in old:
            queue, policy = (
                ctx.get(Queue, ticket.queue_id),
                ctx.get(SlaPolicy, ticket.sla_policy_id),
            )
            clock.follow_status(ticket, queue, policy, ctx.now)


def change(ctx: Context, ticket: Ticket, **new: object) -> Ticket:
    """Set these fields, and keep the ticket's clocks and its history in step."""
    old = {name: getattr(ticket, name) for name in new if getattr(ticket, name) != new[name]}
    for name, value in new.items():
        setattr(ticket, name, value)
    follow_edit(ctx, ticket, old)
    return ticket


def _log(ctx: Context, ticket: Ticket, name: str, before: object) -> None:
    was, now = (event_value(value) for value in (before, getattr(ticket, name)))
    ctx.add(
        TicketEvent(ticket_id=ticket.id, actor_id=ctx.actor.id, field=name, before=was, after=now)
    )


def event_value(value: object) -> str | None:
    spelled: str | None = str(value).lower() if isinstance(value, bool) else plain(value)
    return spelled


def set_targets(ctx: Context, ticket: Ticket) -> None:
    tier = ctx.lookup("crm.accounts", ticket.account_id)["tier"] if ticket.account_id else None
    by_tier = {p.tier: p for p in ctx.all(SlaPolicy, priority=ticket.priority)}
    clock.set_targets(ticket, ctx.get(Queue, ticket.queue_id), by_tier.get(tier) or by_tier[None])


def take_up(ctx: Context, ticket: Ticket) -> None:
    """A new ticket opens once someone is working on it."""
    if ticket.status == TicketStatus.NEW:
        with ctx.derived():
            change(ctx, ticket, status=TicketStatus.OPEN)


def status_before(ctx: Context, ticket: Ticket) -> TicketStatus:
    moves = ctx.all(TicketEvent, ticket_id=ticket.id, field="status")
    return TicketStatus(moves[-1].before or "") if moves else TicketStatus.OPEN


def with_merged(ctx: Context, ticket: Ticket) -> list[Ticket]:
    """The ticket, and all those merged into it, directly or through another."""
    family = [ticket]
    for member in family:
        family.extend(ctx.all(Ticket, merged_into_id=member.id))
    return family


def desk_address(ctx: Context) -> str:
    return f"support@{ctx.company['domain']}"
