"""Time logged on tasks: one entry for each person, task and day."""

from datetime import date
from zoneinfo import ZoneInfo

from sqlalchemy import select

from mockcorp.kit import Condition, Conflict, Context, Day, Forbidden, Invalid, Row, Text
from mockcorp.services.projects import workflow
from mockcorp.services.projects.api import service
from mockcorp.services.projects.models import PEOPLE, Project, ProjectKind, Task, TimeEntry
from mockcorp.services.projects.values import DayHours

HOURS_IN_A_DAY = 24


def project_id(ctx: Context, value: str) -> Condition:
    """Only the time on this project's tasks."""
    key = ctx.get(Project, value).id
    return TimeEntry.task_id.in_(select(Task.id).where(Task.project_id == key))


service.resource(TimeEntry, "/time-entries").list(
    "List the time logged on tasks.",
    filters=["task_id", project_id, "person_id", "billable", "worked_on"],
    search=["note"],
    sort="-worked_on",
)


@service.post("/tasks/{task_id}/time-entries", creates=True)
def log_time(
    ctx: Context,
    task_id: str,
    hours: DayHours,
    worked_on: Day | None = None,
    person_id: str | None = None,
    billable: bool | None = None,
    note: Text | None = None,
    replace: bool = False,
) -> TimeEntry:
    """Log a day's time on a task. A person has one entry for each task and day, and none in the
    future or during approved leave.

    Args:
        hours: In steps of 0.25. With `replace`, 0 removes the entry.
        worked_on: Default: today, where the person is.
        person_id: Default: you. The project's lead and the person's manager may log for them.
        billable: Only on a delivery project, where it is the default.
        replace: Correct the entry that is already there for that day.
    """
    task = workflow.editable(ctx, task_id)
    project, person = (
        ctx.get(Project, task.project_id),
        ctx.lookup(PEOPLE, person_id or ctx.actor.id),
    )
    entitled = ctx.actor.id in (person["id"], person["manager_id"], project.lead_id)
    if not entitled and not ctx.actor.has("admin"):
        raise Forbidden(f"Only {person['name']}, their manager or the project's lead may log this.")
    for_customer = project.kind == ProjectKind.DELIVERY
    if billable and not for_customer:
        raise Invalid("billable", f"{project.id} is not a delivery project, so nobody pays for it")
    today = ctx.now.astimezone(ZoneInfo(person["timezone"])).date()
    day = worked_on or today
    that_day = ctx.all(TimeEntry, person_id=person["id"], worked_on=day)
    entry = next((other for other in that_day if other.task_id == task.id), None)
    if entry and not replace:
        problem = f"{entry.id} has {entry.hours:g} hours for that task and day."
        raise Conflict(f"{problem} To change it, give the total and `replace`.", "already_logged")
    if not hours:
        if entry is None:
            raise Invalid("hours", f"must be more than 0, since nothing is logged for {day}")
        entry.hours = 0.0
        ctx.delete(entry)
        return entry

    _require_at_work(ctx, person, day, today)
    elsewhere = sum(other.hours for other in that_day if other is not entry)
    if elsewhere + hours > HOURS_IN_A_DAY:
        room = HOURS_IN_A_DAY - elsewhere
        raise Invalid("hours", f"{elsewhere:g} are logged for {day}, which leaves at most {room:g}")
    entry = entry or ctx.add(
        TimeEntry(
            task_id=task.id,
            person_id=person["id"],
            worked_on=day,
            hours=hours,
            billable=for_customer,
        )
    )
    entry.hours, entry.note = hours, note or entry.note
    entry.billable = entry.billable if billable is None else billable
    return entry


def _require_at_work(ctx: Context, person: Row, day: date, today: date) -> None:
    name, spelled = person["name"], day.isoformat()
    if day > today:
        raise Invalid("worked_on", f"is in the future; it is {today} where {name} is")
    if not person["started_on"] <= spelled <= (person["left_on"] or spelled):
        raise Invalid("worked_on", f"{name} did not work here on {day}")
    for leave in ctx.find("hr.leave_requests", person_id=person["id"], status="approved"):
        if leave["start_date"] <= spelled <= leave["end_date"]:
            raise Conflict(f"{name} has approved leave on {day}.", "on_leave")
