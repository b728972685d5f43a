"""The service, and a report's way from draft to payment."""

from typing import Any

from mockcorp.kit import Condition, Conflict, Context, Forbidden, Row, Service, Text, require_status
from mockcorp.services.expenses import access, pricing, routing, rules
from mockcorp.services.expenses.access import FINANCE
from mockcorp.services.expenses.models import (
    EDITABLE,
    Action,
    Approval,
    CardCharge,
    Item,
    Limit,
    Report,
    ReportStatus,
)

service = Service("expenses", "Expense reports, company card charges and their approval.")

service.visible(Report)(access.visible_reports)
service.visible(Item)(access.visible_items)
service.visible(CardCharge)(access.visible_charges)


def person_name(ctx: Context, record: Any) -> str:
    """The name that goes with `person_id`. Two people may share one."""
    return access.name_of(ctx, record.person_id)


for _model in (Report, Item, CardCharge, Limit):
    service.shows(_model)(person_name)


def waiting_for_me(ctx: Context, value: bool) -> Condition:
    """Whether it waits for your decision, as its approver or as that approver's delegate."""
    pending = (Report.status == ReportStatus.SUBMITTED) & Report.approver_id.is_not(None)
    waiting = pending & access.sent_to_actor(ctx) & (Report.person_id != ctx.actor.id)
    return waiting if value else ~waiting


reports = service.resource(Report, "/reports")
reports.list(
    "List expense reports: your own, your team's and those sent to you. Finance sees them all.",
    filters=[
        *("person_id", "status", "approver_id", waiting_for_me, "department", "account_id"),
        *("submitted_at", "reimbursed_on", "total"),
    ],
    search=["title", "purpose"],
)
reports.get("Get an expense report with its items and its history.")
reports.create(
    "Start a draft report for yourself, then add its items. Finance may start one for anyone.",
    required=["title"],
    optional=["purpose", "account_id", "person_id"],
    before=rules.prepare_report,
)
reports.update(
    "Change a report that is a draft or was rejected.",
    fields=["title", "purpose", "account_id"],
    before=rules.check_report_edit,
)


@service.shows(Report, detail=True)
def items(ctx: Context, report: Report) -> list[Item]:
    """By date."""
    return rules.items_of(ctx, report)


@service.shows(Report, detail=True)
def history(ctx: Context, report: Report) -> list[Approval]:
    """Each step since it was first submitted, the oldest first."""
    return ctx.all(Approval, report_id=report.id)


@service.post("/reports/{report_id}/submit")
def submit_report(ctx: Context, report_id: str, note: Text | None = None) -> Report:
    """Send a draft or a rejected report to the claimant's manager, who is told by email.

    It is then locked. Nothing is checked against the expenses policy.

    Args:
        note: For the approver.
    """
    report = ctx.get(Report, report_id)
    access.require_preparer(ctx, report.person_id)
    require_status(report, *EDITABLE)
    if not rules.items_of(ctx, report):
        raise Conflict(f"{report.id} has no items; add one first.", "empty_report")
    if not (approver_id := routing.first_approver(ctx, report.person_id)):
        raise Conflict("Nobody else has an approval limit; ask Finance to set one.", "no_approver")
    report.status, report.submitted_at = ReportStatus.SUBMITTED, ctx.now
    routing.forget_decision(ctx, report)
    routing.log(ctx, report, Action.SUBMITTED, note, to=approver_id)
    with ctx.derived():
        report.approver_id = approver_id
    routing.tell_approver(ctx, report, note)
    return report


@service.post("/reports/{report_id}/recall")
def recall_report(
    ctx: Context, report_id: str, cancel: bool = False, note: Text | None = None
) -> Report:
    """Take an unpaid report back to a draft, or cancel it. Any approval is lost.

    Args:
        cancel: Give it up for good, even if it is only a draft. Its card charges become unmatched.
    """
    report = ctx.get(Report, report_id)
    access.require_preparer(ctx, report.person_id)
    sent = (ReportStatus.SUBMITTED, ReportStatus.APPROVED)
    require_status(report, *sent, *(EDITABLE if cancel else ()))
    report.status = ReportStatus.CANCELLED if cancel else ReportStatus.DRAFT
    routing.forget_decision(ctx, report)
    routing.log(ctx, report, Action.CANCELLED if cancel else Action.RECALLED, note)
    with ctx.derived():
        report.approver_id = report.submitted_at = None
    return report


@service.post("/reports/{report_id}/approve")
def approve_report(ctx: Context, report_id: str, note: Text | None = None) -> Report:
    """Approve a report that waits for you, as a whole and within your limit.

    A delegate has the lower of their own limit and the approver's. The claimant is told by email.
    """
    report = ctx.get(Report, report_id)
    routing.require_may_approve(ctx, report)
    routing.decide(ctx, report, ReportStatus.APPROVED, note)
    return report


@service.post("/reports/{report_id}/reject")
def reject_report(ctx: Context, report_id: str, reason: Text) -> Report:
    """Send a report back to its claimant, who may correct it and submit it again.

    Its approver may do so while it waits, and Finance until it is paid.

    Args:
        reason: Emailed to the claimant.
    """
    report = ctx.get(Report, report_id)
    routing.require_not_own(ctx, report, "reject")
    if ctx.actor.has(*FINANCE):
        require_status(report, ReportStatus.SUBMITTED, ReportStatus.APPROVED)
    else:
        require_status(report, ReportStatus.SUBMITTED)
        routing.require_deciding(ctx, report)
    routing.decide(ctx, report, ReportStatus.REJECTED, reason)
    return report


@service.post("/reports/{report_id}/forward")
def forward_report(
    ctx: Context, report_id: str, approver_id: str, note: Text | None = None
) -> Report:
    """Send a waiting report to another approver, who is told by email.

    Its approver or their delegate may, as may the claimant, a manager above them, and Finance.

    Args:
        approver_id: A person, such as P-1001, who has an approval limit.
    """
    report = ctx.get(Report, report_id)
    require_status(report, ReportStatus.SUBMITTED)
    involved = report.person_id == ctx.actor.id or routing.is_deciding(ctx, report)
    if not (involved or ctx.actor.has(*FINANCE) or access.manages(ctx, report.person_id)):
        routing.require_deciding(ctx, report)
    if approver_id == report.person_id:
        raise Forbidden("Nobody may approve their own report; choose another.", "own_report")
    if approver_id == report.approver_id:
        raise Conflict(f"{report.id} already waits for {approver_id}.", "same_approver")
    routing.require_approver(ctx, approver_id)
    routing.log(ctx, report, Action.FORWARDED, note, to=approver_id)
    report.approver_id = approver_id
    routing.tell_approver(ctx, report, note)
    return report


@service.post("/reports/{report_id}/reimburse", roles=FINANCE)
def reimburse_report(ctx: Context, report_id: str) -> Report:
    """Pay an approved report today and post it to the ledger, for good.

    The claimant gets its `payable`, which leaves out whatever went on the company card.
    """
    report = ctx.get(Report, report_id)
    routing.require_not_own(ctx, report, "reimburse")
    require_status(report, ReportStatus.APPROVED)
    report.status, report.reimbursed_on = ReportStatus.REIMBURSED, ctx.today
    routing.log(ctx, report, Action.REIMBURSED)
    claim = pricing.claim(rules.items_of(ctx, report), person_name(ctx, report))
    ctx.announce("expenses.report_reimbursed", report, **claim)
    paid = f"{report.payable:,} {report.currency} is on its way to your account."
    routing.tell_claimant(ctx, report, paid if report.payable else "It was all paid by card.")
    return report


@service.on("crm.accounts_merged")
def follow_merge(ctx: Context, merge: Row) -> None:
    for report in ctx.all(Report, account_id=merge["duplicate_id"]):
        report.account_id = merge["survivor_id"]
