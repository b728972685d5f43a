"""What replies show, and to whom."""

from functools import partial
from typing import Any

from sqlalchemy import or_

from mockcorp.kit import Condition, Context, Service
from mockcorp.services.hr import access, rules
from mockcorp.services.hr.models import (
    PEOPLE,
    Benefit,
    ChecklistItem,
    Employee,
    LeaveBalance,
    LeaveRequest,
    PayChange,
    Position,
    Review,
)


def person_name(ctx: Context, record: Any) -> str:
    """The name that goes with `person_id`. Two people may share one."""
    return str(ctx.name_of(PEOPLE, record.person_id))


def pay(ctx: Context, employee: Employee) -> PayChange | None:
    """The pay in force today, or on the first day for someone who has yet to start."""
    return rules.pay_on(ctx, employee.person_id, max(ctx.today, employee.started_on))


def _own_benefits(ctx: Context) -> Condition | None:
    return None if ctx.actor.has(*access.HR) else Benefit.person_id == ctx.actor.id


def _own_or_assigned(ctx: Context) -> Condition | None:
    within = access.reach(ctx, ChecklistItem.person_id)
    return None if within is None else or_(within, ChecklistItem.assignee_id == ctx.actor.id)


def _bands_are_private(ctx: Context, position: Position) -> bool:
    return not ctx.actor.has("hr", "manager")


def declare(service: Service) -> None:
    for model in (Employee, PayChange, LeaveRequest, LeaveBalance, Review):
        service.visible(model)(partial(access.reach, column=model.person_id))
    service.visible(Benefit)(_own_benefits)
    service.visible(ChecklistItem)(_own_or_assigned)
    service.hides(Position, "salary_min", "salary_max")(_bands_are_private)
    service.shows(Employee, detail=True)(pay)
    for named in (PayChange, LeaveRequest, LeaveBalance, Review, Benefit, ChecklistItem):
        service.shows(named)(person_name)
