"""The operations on approvers: their limits, and who stands in for them."""

from sqlalchemy import select

from mockcorp.kit import Condition, Conflict, Context, Day, Forbidden, Invalid, Money, Text
from mockcorp.services.expenses import access, routing
from mockcorp.services.expenses.api import service
from mockcorp.services.expenses.models import PEOPLE, Delegation, Limit, Report, ReportStatus


def delegate_id(ctx: Context, value: str) -> Condition:
    """Only those for whom this person stands in today."""
    ctx.lookup(PEOPLE, value)
    covered = (Delegation.delegate_id == value, access.in_force(ctx))
    return Limit.person_id.in_(select(Delegation.person_id).where(*covered))


service.resource(Limit, "/approvers").list(
    "List who may approve reports, each with their limit and their delegations.",
    filters=["person_id", delegate_id, "amount"],
)


@service.shows(Limit)
def delegations(ctx: Context, limit: Limit) -> list[Delegation]:
    """Who has stood, stands or will stand in for them."""
    return ctx.all(Delegation, person_id=limit.person_id)


@service.post("/approvers", roles={"finance_manager"})
def set_approval_limit(ctx: Context, person_id: str, amount: Money) -> Limit:
    """Set the largest report that someone else may approve. Reports that wait for them stay put.

    Args:
        amount: In the company's currency. Zero takes their authority away.
    """
    limit = ctx.first(Limit, person_id=person_id)
    if person_id == ctx.actor.id:
        raise Forbidden("Nobody sets their own limit; ask another finance manager.", "own_limit")
    if amount < 0:
        raise Invalid("amount", "must be zero or more")
    if amount:
        access.active_person(ctx, person_id)
    elif limit is None:
        raise Conflict(f"{access.name_of(ctx, person_id)} has no limit.", "not_an_approver")
    if limit is None:
        return ctx.add(Limit(person_id=person_id, amount=amount))
    limit.amount = amount
    return limit


@service.post("/delegations", creates=True)
def delegate_approvals(
    ctx: Context,
    delegate_id: str,
    ends_on: Day,
    starts_on: Day | None = None,
    person_id: str | None = None,
    reason: Text | None = None,
) -> Delegation:
    """Let another approver decide an approver's reports for a time, those now waiting included.

    A delegate cannot pass this on, and never decides their own report.

    Args:
        delegate_id: A person, such as P-1001, who has an approval limit.
        ends_on: The last day.
        starts_on: Defaults to today.
        person_id: The approver, by default you. A manager above them or a finance manager may
            delegate for them.
    """
    person_id, starts_on = person_id or ctx.actor.id, starts_on or ctx.today
    routing.require_may_delegate(ctx, person_id)
    routing.check_delegation(ctx, person_id, delegate_id, starts_on, ends_on)
    span = {"starts_on": starts_on, "ends_on": ends_on}
    cover = ctx.add(Delegation(person_id=person_id, delegate_id=delegate_id, reason=reason, **span))
    waiting = (Report.approver_id == person_id, Report.status == ReportStatus.SUBMITTED)
    for report in ctx.all(Report, *waiting):
        routing.announce_readers(ctx, report)
    return cover


@service.post("/delegations/{delegation_id}/revoke")
def revoke_delegation(ctx: Context, delegation_id: str) -> Delegation:
    """End a delegation now. The delegate may too. What they have decided stands."""
    delegation = ctx.get(Delegation, delegation_id)
    if delegation.delegate_id != ctx.actor.id:
        routing.require_may_delegate(ctx, delegation.person_id)
    if delegation.revoked or delegation.ends_on < ctx.today:
        raise Conflict(f"{delegation.id} has already ended.", "already_ended")
    delegation.revoked, delegation.revoked_at = True, ctx.now
    return delegation
