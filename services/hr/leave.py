"""The rules of leave, and the balances that follow from it."""

from datetime import date

from mockcorp.kit import Conflict, Context, Invalid, Values
from mockcorp.services.hr import access
from mockcorp.services.hr.models import (
    PEOPLE,
    Employee,
    Holiday,
    LeaveBalance,
    LeaveKind,
    LeaveRequest,
    LeaveStatus,
    Position,
)
from mockcorp.services.hr.workdays import allowance, working_days

LIVE = (LeaveStatus.PENDING, LeaveStatus.APPROVED)


def count_days(ctx: Context, employee: Employee, first: date, last: date) -> int:
    holidays = ctx.all(Holiday, Holiday.office == employee.office, Holiday.day.between(first, last))
    return len(working_days(employee, {holiday.day for holiday in holidays}, first, last))


def live_requests(ctx: Context, person_id: str, first: date, last: date) -> list[LeaveRequest]:
    """The pending and approved requests that include any day from `first` to `last`."""
    return ctx.all(
        LeaveRequest,
        LeaveRequest.person_id == person_id,
        LeaveRequest.status.in_(LIVE),
        LeaveRequest.end_date >= first,
        LeaveRequest.start_date <= last,
    )


def is_holiday(request: LeaveRequest) -> bool:
    return (request.kind, request.status) == (LeaveKind.ANNUAL, LeaveStatus.APPROVED)


def describe(request: LeaveRequest) -> str:
    return f"{request.kind} leave from {request.start_date} to {request.end_date}"


def prepare_request(ctx: Context, employee: Employee, request: LeaveRequest) -> None:
    first, last = request.start_date, request.end_date
    _check_dates(ctx, employee, request)
    for other in live_requests(ctx, employee.person_id, first, last):
        if not (request.kind == LeaveKind.SICK and is_holiday(other)):
            overlap = f"That overlaps {other.id}, {other.status} {describe(other)}."
            raise Conflict(overlap, "overlapping_leave")
    request.days = count_days(ctx, employee, first, last)
    if not request.days:
        raise Invalid("start_date", f"{employee.name} works on none of those days")
    if request.kind == LeaveKind.ANNUAL:
        with ctx.derived():
            _require_days(employee, balance_of(ctx, employee, first.year), request.days)


def _check_dates(ctx: Context, employee: Employee, request: LeaveRequest) -> None:
    first, last, year = request.start_date, request.end_date, ctx.today.year
    if last < first:
        raise Invalid("end_date", "must not be before start_date")
    for name, day in (("start_date", first), ("end_date", last)):
        if abs(day.year - year) > 1:
            raise Invalid(name, f"leave can be booked from {year - 1} to {year + 1}")
    if request.kind == LeaveKind.ANNUAL and first.year != last.year:
        raise Invalid("end_date", "each year has its own balance; make one request for each")
    if first < employee.started_on:
        raise Invalid("start_date", f"{employee.name}'s first day is {employee.started_on}")
    if employee.left_on and last > employee.left_on:
        raise Invalid("end_date", f"{employee.name}'s last day is {employee.left_on}")


def require_status(request: LeaveRequest, *allowed: LeaveStatus) -> None:
    if request.status not in allowed:
        raise Conflict(f"{request.id} is already {request.status}.", f"already_{request.status}")


def tell_manager(ctx: Context, employee: Employee, request: LeaveRequest) -> None:
    """Only for one's own request: whoever records it for another can also decide it."""
    if employee.person_id == ctx.actor.id and employee.manager_id:
        ctx.notify(
            [ctx.lookup(PEOPLE, employee.manager_id)["email"]],
            f"Leave request {request.id} from {employee.name}",
            f"{employee.name} asks for {describe(request)}. Working days: {request.days}.",
        )


def decide(
    ctx: Context, request: LeaveRequest, status: LeaveStatus, note: str | None
) -> LeaveRequest:
    access.require_someone_else(ctx, request.person_id, "decide their own leave")
    require_status(request, LeaveStatus.PENDING)
    settle(ctx, request, status, note)
    return request


def settle(ctx: Context, request: LeaveRequest, status: LeaveStatus, note: str | None) -> None:
    """Move a request to its new status, with all that follows from that."""
    employee = access.employee_of(ctx, request.person_id)
    was_approved = request.status == LeaveStatus.APPROVED
    request.status, request.decision_note = status, note
    request.decided_by, request.decided_at = ctx.actor.id, ctx.now
    if was_approved or status == LeaveStatus.APPROVED:
        with ctx.derived():
            _apply(ctx, employee, request, -1 if was_approved else 1)
    if status != LeaveStatus.REJECTED:
        ctx.announce(f"hr.leave_{status}", request)
    if request.person_id != ctx.actor.id:
        outcome = f"Your {describe(request)} ({request.id}) was {status} by {ctx.actor.name}."
        ctx.notify(
            [ctx.lookup(PEOPLE, request.person_id)["email"]],
            f"Leave request {request.id} {status}",
            f"{outcome}\n\n{note}" if note else outcome,
        )


def _apply(ctx: Context, employee: Employee, request: LeaveRequest, sign: int) -> None:
    """Charge a request to the balance, or undo that if `sign` is -1."""
    first, last = request.start_date, request.end_date
    if request.kind == LeaveKind.ANNUAL:
        _charge(ctx, employee, first.year, sign * request.days)
    elif request.kind == LeaveKind.SICK:
        for holiday in filter(is_holiday, live_requests(ctx, employee.person_id, first, last)):
            shared = max(first, holiday.start_date), min(last, holiday.end_date)
            returned = min(sign * count_days(ctx, employee, *shared), holiday.days)
            holiday.days -= returned
            _charge(ctx, employee, holiday.start_date.year, -returned)


def _charge(ctx: Context, employee: Employee, year: int, days: int) -> None:
    balance = balance_of(ctx, employee, year)
    _require_days(employee, balance, days)
    balance.used += days
    total(balance)


def _require_days(employee: Employee, balance: LeaveBalance, days: int) -> None:
    if days > max(balance.remaining, 0):
        left = f"{employee.name} has {balance.remaining} left for {balance.year}"
        raise Conflict(f"That takes {days} days of annual leave, and {left}.", "overdrawn")


def total(balance: LeaveBalance) -> None:
    balance.remaining = balance.accrued + balance.carried_over + balance.adjustment - balance.used


def balance_of(ctx: Context, employee: Employee, year: int) -> LeaveBalance:
    """The year's balance, which is opened when it is first needed."""
    person_id = employee.person_id
    found = ctx.first(LeaveBalance, person_id=person_id, year=year)
    if found:
        return found
    days = allowance(employee, ctx.get(Position, employee.position_id).leave_days, year)
    return ctx.add(LeaveBalance(person_id=person_id, year=year, accrued=days, remaining=days))


def check_balance_edit(ctx: Context, balance: LeaveBalance, new: Values) -> None:
    access.require_someone_else(ctx, balance.person_id, "change their own balance")
    added = sum(new[name] - getattr(balance, name) for name in new if name != "note")
    if added < 0 and balance.remaining + added < 0:
        raise Conflict(f"Only {balance.remaining} days remain to take away.", "overdrawn")


def follow_terms(ctx: Context, employee: Employee, former: Employee, since: date) -> None:
    """Bring allowances and coming leave into line with new terms that apply from `since`.

    A balance may end up below zero here, since the leave was granted in good faith.
    """
    with ctx.derived():
        balances = ctx.all(LeaveBalance, person_id=employee.person_id)
        by_year = {balance.year: balance for balance in balances}
        for terms, sign in ((former, -1), (employee, 1)):
            full_time = ctx.get(Position, terms.position_id).leave_days
            for balance in balances:
                balance.accrued += sign * allowance(terms, full_time, balance.year, since)
        for request in live_requests(ctx, employee.person_id, ctx.today, date.max):
            coming = max(request.start_date, ctx.today), request.end_date
            more = _charged_days(ctx, employee, request, *coming)
            more -= _charged_days(ctx, former, request, *coming)
            request.days += more
            if is_holiday(request):
                by_year[request.start_date.year].used += more
        for balance in balances:
            total(balance)


def _charged_days(
    ctx: Context, terms: Employee, request: LeaveRequest, first: date, last: date
) -> int:
    days = count_days(ctx, terms, first, last)
    for other in live_requests(ctx, request.person_id, first, last) if is_holiday(request) else ():
        if (other.kind, other.status) == (LeaveKind.SICK, LeaveStatus.APPROVED):
            days -= count_days(ctx, terms, max(first, other.start_date), min(last, other.end_date))
    return days


def end_with_employment(ctx: Context, employee: Employee, last_day: date) -> None:
    """Cancel the leave that starts after the last day, and cut short any that runs past it."""
    with ctx.derived():
        requests = live_requests(ctx, employee.person_id, last_day, date.max)
        # Annual leave goes first, so that cancelling sickness inside it charges nothing back.
        for request in sorted(requests, key=lambda request: request.kind != LeaveKind.ANNUAL):
            if request.start_date > last_day:
                settle(ctx, request, LeaveStatus.CANCELLED, f"After the last day, {last_day}.")
            elif request.end_date > last_day:
                _cut_short(ctx, employee, request, last_day)


def _cut_short(ctx: Context, employee: Employee, request: LeaveRequest, last_day: date) -> None:
    dropped = request.days - _charged_days(ctx, employee, request, request.start_date, last_day)
    request.end_date, request.days = last_day, request.days - dropped
    if is_holiday(request):
        _charge(ctx, employee, request.start_date.year, -dropped)
    if request.status == LeaveStatus.APPROVED:
        # Subscribers know only these two events, so the old dates go and the new ones come.
        ctx.announce("hr.leave_cancelled", request)
        ctx.announce("hr.leave_approved", request)
