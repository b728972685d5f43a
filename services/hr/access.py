"""Who may see and act on whose records: HR, the managers above a person, and the person."""

from typing import Any

from sqlalchemy import select

from mockcorp.kit import Condition, Conflict, Context, Forbidden
from mockcorp.services.hr.models import PEOPLE, Employee

HR = {"hr"}


def at_or_below(person_id: str, column: Any) -> Condition:
    """Whether the column names this person or anyone who reports to them, at any remove."""
    team = select(Employee.person_id).where(Employee.person_id == person_id).cte(recursive=True)
    team = team.union(select(Employee.person_id).where(Employee.manager_id == team.c.person_id))
    within: Condition = column.in_(select(team.c.person_id))
    return within


def reach(ctx: Context, column: Any) -> Condition | None:
    """What limits a table, by its column of people, to the rows that the actor may see."""
    return None if ctx.actor.has(*HR) else at_or_below(ctx.actor.id, column)


def employee_of(ctx: Context, person_id: str) -> Employee:
    """A person's record, whoever is asking."""
    person = ctx.lookup(PEOPLE, person_id)
    employee = ctx.first(Employee, person_id=person_id)
    if employee is None:
        raise Conflict(f"{person['name']} has an account but no HR record.", "not_an_employee")
    return employee


def reachable_employee(ctx: Context, person_id: str) -> Employee:
    """A person's record, if the actor is that person, a manager above them, or in HR."""
    return ctx.get(Employee, employee_of(ctx, person_id).id)


def require_someone_else(ctx: Context, person_id: str, action: str) -> None:
    if person_id == ctx.actor.id:
        raise Forbidden(f"Nobody may {action}; ask your manager or HR.", "own_record")


def has_left(ctx: Context, employee: Employee) -> bool:
    return employee.left_on is not None and employee.left_on < ctx.today


def require_current(ctx: Context, employee: Employee) -> None:
    if has_left(ctx, employee):
        raise Conflict(f"{employee.name} left on {employee.left_on}.", "employee_left")
