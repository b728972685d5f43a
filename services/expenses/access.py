"""Who may see and prepare whose reports."""

from sqlalchemy import select

from mockcorp.kit import Condition, Conflict, Context, Forbidden, Row
from mockcorp.services.expenses.models import (
    PEOPLE,
    Approval,
    CardCharge,
    Delegation,
    Item,
    Report,
    ReportStatus,
)

FINANCE = {"finance", "finance_manager"}


def name_of(ctx: Context, person_id: str) -> str:
    return str(ctx.name_of(PEOPLE, person_id))


def active_person(ctx: Context, person_id: str) -> Row:
    person = ctx.lookup(PEOPLE, person_id)
    if person["status"] != "active":
        problem = f"{person['name']} is not active ({person['status']}); choose someone else."
        raise Conflict(problem, "person_inactive")
    return person


def managers_above(ctx: Context, person_id: str) -> list[Row]:
    """The nearest first."""
    above: dict[str, Row] = {}
    key = ctx.lookup(PEOPLE, person_id)["manager_id"]
    while key and key != person_id and key not in above:
        above[key] = ctx.lookup(PEOPLE, key)
        key = above[key]["manager_id"]
    return list(above.values())


def manages(ctx: Context, person_id: str) -> bool:
    return any(manager["id"] == ctx.actor.id for manager in managers_above(ctx, person_id))


def _team(ctx: Context) -> list[str]:
    """The actor and everyone who reports to them, at any remove."""
    team = [ctx.actor.id]
    for key in team:
        team += [row["id"] for row in ctx.find(PEOPLE, manager_id=key) if row["id"] != team[0]]
    return team


def in_force(ctx: Context) -> Condition:
    """The delegations that hold today."""
    running = (Delegation.starts_on <= ctx.today) & (Delegation.ends_on >= ctx.today)
    return running & Delegation.revoked.is_(False)


def sent_to_actor(ctx: Context) -> Condition:
    """The reports that went to the actor, or to someone whom they stand in for today."""
    covered = select(Delegation.person_id).where(
        Delegation.delegate_id == ctx.actor.id, in_force(ctx)
    )
    return (Report.approver_id == ctx.actor.id) | Report.approver_id.in_(covered)


def visible_reports(ctx: Context) -> Condition | None:
    """Finance sees all. Managers and approvers see no drafts."""
    if ctx.actor.has(*FINANCE):
        return None
    handled = select(Approval.report_id).where(Approval.actor_id == ctx.actor.id)
    concerned = sent_to_actor(ctx) | Report.id.in_(handled) | Report.person_id.in_(_team(ctx))
    return (Report.person_id == ctx.actor.id) | (concerned & (Report.status != ReportStatus.DRAFT))


def visible_items(ctx: Context) -> Condition | None:
    reports = visible_reports(ctx)
    return None if reports is None else Item.report_id.in_(select(Report.id).where(reports))


def visible_charges(ctx: Context) -> Condition | None:
    if (items := visible_items(ctx)) is None:
        return None
    claimed = select(Item.charge_id).where(items, Item.charge_id.is_not(None))
    return CardCharge.person_id.in_(_team(ctx)) | CardCharge.id.in_(claimed)


def require_preparer(ctx: Context, person_id: str) -> None:
    if person_id != ctx.actor.id and not ctx.actor.has(*FINANCE):
        problem = f"Only {name_of(ctx, person_id)} or Finance may prepare their expenses."
        raise Forbidden(problem, "not_claimant")
