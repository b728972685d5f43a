"""Starting an employment, and changing its terms."""

from datetime import date

from mockcorp.kit import Conflict, Context, Invalid, Values
from mockcorp.services.hr import access, leave, rules
from mockcorp.services.hr.models import (
    PEOPLE,
    PROBATION,
    WEEK,
    Benefit,
    Checklist,
    ChecklistItem,
    Employee,
    PayChange,
    PayReason,
    Position,
)
from mockcorp.services.hr.schemas import Hire


def hire(ctx: Context, hire: Hire) -> Employee:
    employee = Employee(**{name: value for name, value in hire if name != "salary"})
    employee.work_days = rules.in_week_order(WEEK if hire.work_days is None else hire.work_days)
    employee.probation_ends_on = hire.probation_ends_on or hire.started_on + PROBATION
    rules.place(employee, ctx.get(Position, hire.position_id))
    rules.check_terms(employee)
    rules.require_manager(ctx, hire.manager_id)
    employee.person_id = _account_for(ctx, employee)
    ctx.add(employee)
    ctx.announce("hr.transferred", employee)  # An account that IT opened may say otherwise.
    rules.set_pay(ctx, employee, hire.salary, hire.started_on, PayReason.HIRE)
    with ctx.derived():
        leave.balance_of(ctx, employee, max(hire.started_on.year, ctx.today.year))
    rules.open_checklist(ctx, employee, Checklist.ONBOARDING, hire.started_on)
    return employee


def _account_for(ctx: Context, employee: Employee) -> str:
    """The id of a hire's account, which is opened unless IT has done so already."""
    if twin := ctx.first(Employee, email=employee.email):
        raise Conflict(f"{employee.email} already belongs to {twin.id}.", "duplicate_email")
    if not ctx.find(PEOPLE, email=employee.email):
        ctx.announce("hr.hired", employee)
    person = ctx.find(PEOPLE, email=employee.email)[0]
    if (person["name"], person["started_on"]) != (employee.name, str(employee.started_on)):
        holder = f"{person['id']}, {person['name']}, who starts on {person['started_on']}"
        raise Conflict(f"{employee.email} already belongs to {holder}.", "duplicate_email")
    return str(person["id"])


def check_terms_edit(ctx: Context, employee: Employee, new: Values) -> None:
    access.require_someone_else(ctx, employee.person_id, "change their own terms")
    access.require_current(ctx, employee)
    if "work_days" in new:
        new["work_days"] = rules.in_week_order(new["work_days"])
    terms = rules.copy_of(employee, **new)
    if "started_on" in new:
        _check_start(ctx, employee, terms.started_on)
        terms.probation_ends_on = _probation(ctx, terms, employee.started_on)
    rules.check_terms(terms)


def _probation(ctx: Context, terms: Employee, former_start: date) -> date | None:
    """It follows a new first day, unless the same call sets it."""
    if terms.probation_ends_on is None or ctx.arguments.get("probation_ends_on"):
        return terms.probation_ends_on
    if terms.probation_ends_on == former_start + PROBATION:
        return terms.started_on + PROBATION
    return terms.probation_ends_on + (terms.started_on - former_start)


def _check_start(ctx: Context, employee: Employee, day: date) -> None:
    if employee.started_on < ctx.today:
        raise Conflict(f"{employee.name} started on {employee.started_on}.", "already_started")
    if not ctx.today <= day <= (employee.left_on or day):
        raise Invalid("started_on", f"must be from today, {ctx.today}, to any last day they have")
    theirs = PayChange.person_id == employee.person_id, PayChange.effective_on > employee.started_on
    earlier = [
        *leave.live_requests(ctx, employee.person_id, date.min, day - date.resolution),
        *ctx.all(PayChange, *theirs, PayChange.effective_on <= day),
    ]
    if earlier:
        named = ", ".join(record.id for record in earlier)
        raise Conflict(f"{named} would come before their start on {day}.", "before_first_day")


def follow_terms_edit(ctx: Context, employee: Employee, old: Values) -> None:
    former = rules.copy_of(employee, **old)
    if old.keys() & {"work_days", "started_on"}:
        leave.follow_terms(ctx, employee, former, ctx.today)
    if "started_on" in old:
        with ctx.derived():
            _move_start(ctx, employee, former.started_on)
        ctx.announce("hr.start_moved", employee)


def _move_start(ctx: Context, employee: Employee, former: date) -> None:
    key, day = employee.person_id, employee.started_on
    employee.probation_ends_on = _probation(ctx, employee, former)
    leave.balance_of(ctx, employee, day.year)
    for pay in ctx.all(PayChange, person_id=key, effective_on=former):
        pay.effective_on = day
    for benefit in ctx.all(Benefit, Benefit.person_id == key, Benefit.effective_on < day):
        benefit.effective_on = day
    onboarding = ChecklistItem.checklist == Checklist.ONBOARDING
    for item in ctx.all(ChecklistItem, ChecklistItem.person_id == key, onboarding):
        if not item.done:
            item.due_on += day - former
