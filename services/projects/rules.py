"""The rules for projects and their sprints."""

from datetime import date

from mockcorp.kit import (
    Condition,
    Conflict,
    Context,
    Forbidden,
    Invalid,
    Values,
    active_person,
    as_set,
)
from mockcorp.services.projects.models import (
    ENDED,
    UNFINISHED,
    Project,
    ProjectKind,
    ProjectStatus,
    Sprint,
    SprintStatus,
    Task,
)


def tidy_ids(record: Project | Task, new: Values, name: str) -> None:
    if name in new:
        new[name] = as_set(new[name])
        if set(new[name]) == set(getattr(record, name)):
            del new[name]


def check_days(first: date | None, last: date | None, field: str) -> None:
    if first and last and last < first:
        raise Invalid(field, f"{last} is before the start, {first}; move both if need be")


def unfinished(ctx: Context, where: Condition) -> list[Task]:
    return [task for task in ctx.all(Task, where) if task.status in UNFINISHED]


def open_project(ctx: Context, project_id: str) -> Project:
    project = ctx.get(Project, project_id)
    if project.status in ENDED:
        problem = f"{project.id} is {project.status}; make it active again to change its work."
        raise Conflict(problem, "project_ended")
    return project


def require_may_plan(ctx: Context, project: Project) -> None:
    if ctx.actor.id != project.lead_id and not ctx.actor.has("manager", "product"):
        raise Forbidden(
            f"Only the lead of {project.id} ({project.lead_id}), a manager or someone in Product "
            "may do this."
        )


def prepare_project(ctx: Context, project: Project) -> None:
    project.lead_id = project.lead_id or ctx.actor.id
    project.member_ids = as_set(project.member_ids)
    for person_id in (project.lead_id, *project.member_ids):
        active_person(ctx, person_id)
    if project.opportunity_id and not ctx.arguments.get("kind"):
        project.kind = ProjectKind.DELIVERY
    project.currency = ctx.company["currency"]
    check_days(project.start_on, project.due_on, "due_on")
    _link_deal(ctx, project)


def _link_deal(ctx: Context, project: Project) -> None:
    if project.kind == ProjectKind.DELIVERY and not project.opportunity_id:
        raise Invalid("opportunity_id", "a delivery project needs the deal that it delivers")
    project.account_id = None
    if project.opportunity_id:
        if project.kind != ProjectKind.DELIVERY:
            raise Invalid("kind", "must be delivery for a project that has a deal")
        deal = ctx.lookup("crm.opportunities", project.opportunity_id)
        if deal["stage"] != "won":
            raise Conflict(f"{deal['id']} is not won; its stage is {deal['stage']}.", "not_won")
        _require_only_delivery(ctx, project)
        project.account_id = deal["account_id"]


def _require_only_delivery(ctx: Context, project: Project) -> None:
    for other in ctx.all(Project, opportunity_id=project.opportunity_id):
        if other is not project and other.status != ProjectStatus.CANCELLED:
            problem = f"{other.id} already delivers {project.opportunity_id}."
            raise Conflict(problem, "already_delivered")


def check_project_edit(ctx: Context, project: Project, new: Values) -> None:
    require_may_plan(ctx, project)
    tidy_ids(project, new, "member_ids")
    joining = [key for key in new.get("member_ids", ()) if key not in project.member_ids]
    for person_id in filter(None, (new.get("lead_id"), *joining)):
        active_person(ctx, person_id)
    if new.get("status") in ENDED:
        if left := unfinished(ctx, Task.project_id == project.id):
            names = ", ".join(task.id for task in left[:10])
            problem = f"{project.id} has {len(left)} unfinished tasks ({names})."
            raise Conflict(f"{problem} Finish, cancel or move them first.", "tasks_unfinished")
        if sprint := sprint_of(ctx, project.id, SprintStatus.ACTIVE):
            raise Conflict(f"{sprint.id} is active; close it first.", "sprint_active")


def follow_project_edit(ctx: Context, project: Project, old: Values) -> None:
    check_days(project.start_on, project.due_on, "due_on")
    if old.keys() & {"kind", "opportunity_id"}:
        _link_deal(ctx, project)
    elif project.opportunity_id and old.get("status") == ProjectStatus.CANCELLED:
        _require_only_delivery(ctx, project)


def sprint_of(ctx: Context, project_id: str, status: SprintStatus) -> Sprint | None:
    """The project's earliest sprint with that status."""
    own = Sprint.project_id == project_id
    return ctx.first(Sprint, own, Sprint.status == status, order=[Sprint.start_on])


def require_sprint_status(sprint: Sprint, action: str, needed: SprintStatus) -> None:
    if sprint.status != needed:
        problem = f"{sprint.id} is {sprint.status}; to {action} it must be {needed}."
        raise Conflict(problem, "wrong_status")


def require_sprint_takes(ctx: Context, sprint_id: str, project_id: str, field: str) -> None:
    sprint = ctx.get(Sprint, sprint_id)
    if sprint.project_id != project_id:
        raise Invalid(field, f"{sprint.id} is a sprint of {sprint.project_id}, not {project_id}")
    if sprint.status == SprintStatus.CLOSED:
        raise Conflict(f"{sprint.id} is closed; choose an active or planned one.", "sprint_closed")


def check_sprint_days(ctx: Context, sprint: Sprint) -> None:
    check_days(sprint.start_on, sprint.end_on, "end_on")
    for other in ctx.all(Sprint, project_id=sprint.project_id):
        overlaps = other.start_on <= sprint.end_on and sprint.start_on <= other.end_on
        if overlaps and other is not sprint and other.status != SprintStatus.CLOSED:
            days = f"{other.start_on} to {other.end_on}"
            raise Conflict(f"That overlaps {other.name} ({other.id}), {days}.", "sprint_overlap")


def prepare_sprint(ctx: Context, sprint: Sprint) -> None:
    require_may_plan(ctx, open_project(ctx, sprint.project_id))
    check_sprint_days(ctx, sprint)
