"""Changing leave that the company already has, so that the balances stay true."""

from datetime import date

from mockcorp.fixtures.hr import LeaveBook
from mockcorp.services.calendar.models import Event
from mockcorp.services.hr.models import Employee, LeaveBalance, LeaveKind, LeaveRequest, LeaveStatus


def shift(balance: LeaveBalance, **days: int) -> None:
    """Add days to these fields, and work out what remains."""
    for name, more in days.items():
        setattr(balance, name, getattr(balance, name) + more)
    balance.remaining = balance.accrued + balance.carried_over + balance.adjustment - balance.used


def live_between(
    book: LeaveBook, employee: Employee, first: date, last: date
) -> list[LeaveRequest]:
    """Their pending and approved requests that include any of these days."""
    return [
        request
        for request in book.stage.all(LeaveRequest, person_id=employee.person_id)
        if request.status in (LeaveStatus.PENDING, LeaveStatus.APPROVED)
        if request.start_date <= last and request.end_date >= first
    ]


def unapprove(book: LeaveBook, employee: Employee, request: LeaveRequest) -> None:
    """Make it as if nobody had ever decided the request."""
    if (request.kind, request.status) == (LeaveKind.ANNUAL, LeaveStatus.APPROVED):
        shift(book.balance(employee, request.start_date.year), used=-request.days)
    for block in book.stage.all(Event, leave_request_id=request.id):
        book.stage.remove(block)
    request.status, request.version = LeaveStatus.PENDING, 1
    request.decided_by = request.decided_at = request.decision_note = None
    request.updated_at = request.created_at


def call_off(book: LeaveBook, employee: Employee, request: LeaveRequest) -> None:
    """Make it a request that the employee cancelled."""
    when = request.updated_at
    unapprove(book, employee, request)
    request.status, request.version = LeaveStatus.CANCELLED, 2
    request.decided_by, request.decision_note = employee.person_id, "Plans changed."
    request.decided_at = request.updated_at = when
