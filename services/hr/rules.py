"""The rules of employment, pay, reviews and checklists."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from mockcorp.kit import Conflict, Context, Forbidden, Invalid, Values
from mockcorp.services.hr import access
from mockcorp.services.hr.checklists import items_for
from mockcorp.services.hr.models import (
    WEEK,
    Benefit,
    Checklist,
    ChecklistItem,
    Contract,
    Cover,
    Employee,
    PayChange,
    PayReason,
    Plan,
    Position,
    Review,
)


def copy_of(employee: Employee, **changes: object) -> Employee:
    """An unsaved copy, to compare terms before and after a change."""
    return Employee(**{name: getattr(employee, name) for name in Employee.fields} | changes)


def place(employee: Employee, position: Position) -> None:
    employee.position_id, employee.title = position.id, position.title
    employee.department, employee.office = position.department, position.office


def require_manager(ctx: Context, manager_id: str, person_id: str | None = None) -> None:
    manager = access.employee_of(ctx, manager_id)
    if manager.left_on:
        raise Conflict(f"{manager.name}'s last day is {manager.left_on}.", "manager_leaving")
    if person_id and ctx.first(
        Employee, Employee.id == manager.id, access.at_or_below(person_id, Employee.person_id)
    ):
        raise Conflict("That would make them report to themselves.", "reporting_cycle")


def in_week_order(work_days: Sequence[str]) -> list[str]:
    return [day for day in WEEK if day in work_days]


def check_terms(terms: Employee) -> None:
    if not terms.work_days:
        raise Invalid("work_days", f"give at least one of {', '.join(WEEK)}")
    if (terms.contract == Contract.FIXED_TERM) != (terms.contract_ends_on is not None):
        raise Invalid(
            "contract_ends_on", "a fixed term needs one, and a permanent contract has none"
        )
    for name in ("contract_ends_on", "probation_ends_on"):
        require_started(terms, name, getattr(terms, name) or date.max)


def require_started(employee: Employee, field: str, day: date) -> None:
    if day < employee.started_on:
        raise Invalid(field, f"must not be before their first day, {employee.started_on}")


def require_employed(employee: Employee, field: str, day: date) -> None:
    require_started(employee, field, day)
    if employee.left_on and day > employee.left_on:
        raise Invalid(field, f"must not be after their last day, {employee.left_on}")


def open_checklist(ctx: Context, employee: Employee, checklist: Checklist, day: date) -> None:
    with ctx.derived():
        for item in items_for(employee, checklist, day, ctx.actor.id):
            ctx.add(item)


def pay_on(ctx: Context, person_id: str, day: date) -> PayChange | None:
    begun = (PayChange.person_id == person_id, PayChange.effective_on <= day)
    return ctx.first(PayChange, *begun, order=[PayChange.effective_on.desc()])


def set_pay(
    ctx: Context,
    employee: Employee,
    salary: Decimal,
    day: date,
    reason: PayReason,
    note: str | None = None,
) -> PayChange:
    require_employed(employee, "effective_on", day)
    in_force = pay_on(ctx, employee.person_id, day)
    currency = ctx.get(Position, employee.position_id).currency
    if in_force and day < ctx.today:
        currency = in_force.currency
    if in_force and in_force.effective_on == day:
        change = in_force
    else:
        change = ctx.add(PayChange(person_id=employee.person_id, effective_on=day))
    change.salary, change.currency, change.reason = salary, currency, reason
    change.note, change.entered_by = note, ctx.actor.id
    return change


def require_no_reports(ctx: Context, employee: Employee, last_day: date) -> None:
    team = ctx.all(Employee, manager_id=employee.person_id)
    if staying := [member.id for member in team if (member.left_on or date.max) > last_day]:
        raise Conflict(f"First give {', '.join(staying)} another manager.", "has_reports")


def choose_benefit(ctx: Context, person_id: str, plan: Plan, cover: Cover, day: date) -> Benefit:
    if person_id != ctx.actor.id and not ctx.actor.has(*access.HR):
        raise Forbidden("Only HR chooses benefits for someone else.")
    employee = access.employee_of(ctx, person_id)
    require_employed(employee, "effective_on", day)
    if cover in (Cover.PARTNER, Cover.FAMILY) and plan not in (Plan.HEALTH, Plan.DENTAL):
        raise Invalid("cover", f"the {plan} plan takes self or none")
    benefit = ctx.first(Benefit, person_id=person_id, plan=plan)
    if benefit is None:
        if cover == Cover.NONE:
            raise Conflict(f"{employee.name} is not in the {plan} plan.", "not_enrolled")
        benefit = ctx.add(Benefit(person_id=person_id, plan=plan, ends_on=employee.left_on))
    benefit.cover, benefit.effective_on = cover, day
    return benefit


def end_benefits(ctx: Context, employee: Employee) -> None:
    with ctx.derived():
        for benefit in ctx.all(Benefit, person_id=employee.person_id):
            benefit.ends_on = employee.left_on


def prepare_review(ctx: Context, review: Review) -> None:
    employee = access.reachable_employee(ctx, review.person_id)
    access.require_someone_else(ctx, review.person_id, "review themselves")
    access.require_current(ctx, employee)
    if not employee.started_on.year <= review.year <= ctx.today.year:
        raise Invalid("year", f"must be from {employee.started_on.year} to {ctx.today.year}")
    same = (
        getattr(Review, name) == getattr(review, name) for name in ("person_id", "kind", "year")
    )
    if twin := ctx.first(Review, *same):
        raise Conflict(f"{twin.id} is already that review.", "duplicate_review")
    review.reviewer_id = ctx.actor.id


def check_item_edit(ctx: Context, item: ChecklistItem, new: Values) -> None:
    if not ctx.actor.has(*access.HR) and (
        item.assignee_id != ctx.actor.id or new.keys() - {"done"}
    ):
        raise Forbidden("Only HR edits a checklist, apart from ticking off your own items.")
    if "assignee_id" in new:
        access.require_current(ctx, access.employee_of(ctx, new["assignee_id"]))


def stamp_item(ctx: Context, item: ChecklistItem, old: Values) -> None:
    if "done" in old:
        item.done_at = ctx.now if item.done else None
