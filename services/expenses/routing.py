"""Who a report goes to, who may decide it, and who hears of each step."""

from datetime import date
from decimal import Decimal

from mockcorp.kit import Conflict, Context, Forbidden, Invalid, require_status
from mockcorp.services.expenses import access, rules
from mockcorp.services.expenses.models import (
    PEOPLE,
    ZERO,
    Action,
    Approval,
    Delegation,
    Limit,
    Report,
    ReportStatus,
)


def limit_of(ctx: Context, person_id: str) -> Decimal:
    limit = ctx.first(Limit, person_id=person_id)
    return limit.amount if limit else ZERO


def require_approver(ctx: Context, person_id: str) -> None:
    """Someone active, who has a limit."""
    person = access.active_person(ctx, person_id)
    if not limit_of(ctx, person_id):
        problem = f"{person['name']} has no approval limit; choose one of the listed approvers."
        raise Conflict(problem, "not_an_approver")


def first_approver(ctx: Context, person_id: str, covering: Decimal = ZERO) -> str | None:
    """The nearest manager above them whose limit is enough, or else whoever has the highest."""
    managers = [manager["id"] for manager in access.managers_above(ctx, person_id)]
    limits = {limit.person_id: limit.amount for limit in ctx.all(Limit, Limit.amount > ZERO)}
    for key in [*managers, *sorted(limits, key=limits.__getitem__, reverse=True)]:
        able = key != person_id and key in limits and limits[key] >= covering
        if able and ctx.lookup(PEOPLE, key)["status"] == "active":
            return key
    return None


def delegate_of(ctx: Context, person_id: str | None) -> str | None:
    """Who stands in for them today."""
    delegation = ctx.first(Delegation, Delegation.person_id == person_id, access.in_force(ctx))
    return delegation.delegate_id if delegation else None


def is_deciding(ctx: Context, report: Report) -> bool:
    return ctx.actor.id in (report.approver_id, delegate_of(ctx, report.approver_id))


def require_not_own(ctx: Context, report: Report, action: str) -> None:
    if report.person_id == ctx.actor.id:
        raise Forbidden(f"Nobody may {action} their own report.", "own_report")


def require_deciding(ctx: Context, report: Report) -> None:
    if not is_deciding(ctx, report):
        approver = f"{access.name_of(ctx, report.approver_id or '')} ({report.approver_id})"
        problem = f"{report.id} waits for {approver}. They decide it, or their delegate does"
        raise Forbidden(f"{problem}, unless it is forwarded.", "not_approver")


def require_may_approve(ctx: Context, report: Report) -> None:
    require_not_own(ctx, report, "approve")
    require_status(report, ReportStatus.SUBMITTED)
    require_deciding(ctx, report)
    steps = ctx.all(Approval, report_id=report.id, action=Action.SUBMITTED)
    if steps and steps[-1].actor_id == ctx.actor.id:
        raise Forbidden("You submitted this report, so forward it to someone else.", "own_report")
    limit = min(limit_of(ctx, ctx.actor.id), limit_of(ctx, report.approver_id or ""))
    if report.total > limit:
        home, higher = ctx.company["currency"], first_approver(ctx, report.person_id, report.total)
        way = f"Forward it to {higher}." if higher else "Nobody's limit covers it."
        problem = f"{report.id} is for {report.total} {home}, and you may approve at most {limit}."
        raise Forbidden(f"{problem} {way}", "over_limit")


def log(
    ctx: Context, report: Report, action: Action, note: str | None = None, to: str | None = None
) -> None:
    """Add a step to its history, before the report goes `to` anyone else."""
    deciding = action in (Action.APPROVED, Action.REJECTED, Action.FORWARDED)
    standing_in = deciding and delegate_of(ctx, report.approver_id) == ctx.actor.id
    step = Approval(
        report_id=report.id,
        action=action,
        actor_id=ctx.actor.id,
        on_behalf_of=report.approver_id if standing_in else None,
        approver_id=to,
        total=report.total,
        note=note,
    )
    with ctx.derived():
        ctx.add(step)


def _describe(ctx: Context, report: Report) -> str:
    return f'{report.id}, "{report.title}", for {report.total:,} {ctx.company["currency"]}'


def _write(ctx: Context, people: list[str | None], subject: str, *paragraphs: str | None) -> None:
    others = [ctx.lookup(PEOPLE, key) for key in people if key and key != ctx.actor.id]
    addresses = [person["email"] for person in others if person["status"] == "active"]
    ctx.notify(addresses, subject, "\n\n".join(filter(None, paragraphs)))


def announce_readers(ctx: Context, report: Report) -> None:
    """Say who needs its receipts: the approver, and whoever stands in for them now or later."""
    receipts = [item.receipt_id for item in rules.items_of(ctx, report) if item.receipt_id]
    coming = Delegation.revoked.is_(False) & (Delegation.ends_on >= ctx.today)
    covers = ctx.all(Delegation, Delegation.person_id == report.approver_id, coming)
    delegates: list[str | None] = [cover.delegate_id for cover in covers]
    for delegate in delegates or [None]:
        ctx.announce("expenses.report_routed", report, receipt_ids=receipts, delegate_id=delegate)


def tell_approver(ctx: Context, report: Report, note: str | None) -> None:
    announce_readers(ctx, report)
    delegate = delegate_of(ctx, report.approver_id)
    claimant = access.name_of(ctx, report.person_id)
    text = f"The expense report of {claimant}, {_describe(ctx, report)}, waits for your decision."
    readers = [report.approver_id, None if delegate == report.person_id else delegate]
    _write(ctx, readers, f"Expense report {report.id} to approve", text, note)


def tell_claimant(ctx: Context, report: Report, note: str | None) -> None:
    text = f"Your expense report {_describe(ctx, report)}, was {report.status} by {ctx.actor.name}."
    _write(ctx, [report.person_id], f"Expense report {report.id} {report.status}", text, note)


def decide(ctx: Context, report: Report, status: ReportStatus, note: str | None) -> None:
    report.status, report.decision_note = status, note
    report.decided_by, report.decided_at = ctx.actor.id, ctx.now
    log(ctx, report, Action(status), note)
    ctx.announce(f"expenses.report_{status}", report)
    tell_claimant(ctx, report, note)


def forget_decision(ctx: Context, report: Report) -> None:
    with ctx.derived():
        report.decided_by = report.decided_at = report.decision_note = None


def require_may_delegate(ctx: Context, person_id: str) -> None:
    own = person_id == ctx.actor.id
    if not (own or ctx.actor.has("finance_manager") or access.manages(ctx, person_id)):
        problem = "Only the approver, a manager above them or a finance manager may do this."
        raise Forbidden(problem, "not_approver")


def check_delegation(
    ctx: Context, person_id: str, delegate_id: str, starts_on: date, ends_on: date
) -> None:
    if not limit_of(ctx, person_id):
        problem = f"{access.name_of(ctx, person_id)} has no approval limit, so nothing to delegate."
        raise Conflict(problem, "not_an_approver")
    if delegate_id == person_id:
        raise Invalid("delegate_id", "must be someone other than the approver")
    require_approver(ctx, delegate_id)
    if ends_on < (earliest := max(starts_on, ctx.today)):
        raise Invalid("ends_on", f"must not be before {earliest}")
    overlaps = (Delegation.starts_on <= ends_on) & (Delegation.ends_on >= earliest)
    theirs = (Delegation.person_id == person_id) & Delegation.revoked.is_(False)
    if other := ctx.first(Delegation, theirs, overlaps):
        problem = f"{other.id} already runs from {other.starts_on} to {other.ends_on}."
        raise Conflict(f"{problem} Revoke it, or choose other dates.", "overlap")
