"""The rules for tasks: where they may sit, how they move, and what they wait for."""

from mockcorp.kit import Conflict, Context, Invalid, Values, active_person, as_set
from mockcorp.services.projects import rules
from mockcorp.services.projects.models import (
    FINISHED,
    UNFINISHED,
    Dependency,
    Sprint,
    SprintStatus,
    Task,
    TaskStatus,
)

TODO, IN_PROGRESS, IN_REVIEW, DONE, CANCELLED = TaskStatus
MOVES = {
    TODO: (IN_PROGRESS, DONE, CANCELLED),
    IN_PROGRESS: (TODO, IN_REVIEW, DONE, CANCELLED),
    IN_REVIEW: (TODO, IN_PROGRESS, DONE, CANCELLED),
    DONE: UNFINISHED,
    CANCELLED: UNFINISHED,
}


def editable(ctx: Context, task_id: str) -> Task:
    task = ctx.get(Task, task_id)
    rules.open_project(ctx, task.project_id)
    return task


def prepare(ctx: Context, task: Task) -> None:
    rules.open_project(ctx, task.project_id)
    if task.sprint_id:
        rules.require_sprint_takes(ctx, task.sprint_id, task.project_id, "sprint_id")
    if task.assignee_id:
        active_person(ctx, task.assignee_id)
    rules.check_days(task.start_on, task.due_on, "due_on")
    task.reporter_id, task.ticket_ids = ctx.actor.id, as_set(task.ticket_ids)


def check_edit(ctx: Context, task: Task, new: Values) -> None:
    rules.open_project(ctx, task.project_id)
    rules.tidy_ids(task, new, "ticket_ids")
    if "assignee_id" in new:
        check_assignment(ctx, task, new["assignee_id"])
    if new.keys() & {"project_id", "sprint_id"}:
        project = rules.open_project(ctx, new.get("project_id", task.project_id))
        if _in_closed_sprint(ctx, task):
            problem = f"{task.id} was finished in {task.sprint_id}, which is closed."
            raise Conflict(f"{problem} Reopen the task to move it.", "sprint_closed")
        if sprint_id := new.get("sprint_id", task.sprint_id):
            rules.require_sprint_takes(ctx, sprint_id, project.id, "sprint_id")
    rules.check_days(new.get("start_on", task.start_on), new.get("due_on", task.due_on), "due_on")


def check_assignment(ctx: Context, task: Task, assignee_id: str | None) -> None:
    if assignee_id:
        active_person(ctx, assignee_id)
    if task.status in FINISHED:
        raise Conflict(f"{task.id} is {task.status}; reopen it to reassign it.", "wrong_status")


def _in_closed_sprint(ctx: Context, task: Task) -> bool:
    return bool(task.sprint_id and ctx.get(Sprint, task.sprint_id).status == SprintStatus.CLOSED)


def links_to_blockers(ctx: Context, task_id: str) -> list[Dependency]:
    return ctx.all(Dependency, task_id=task_id)


def links_to_dependents(ctx: Context, task_id: str) -> list[Dependency]:
    return ctx.all(Dependency, blocker_id=task_id)


def open_blockers(ctx: Context, task: Task) -> list[str]:
    blockers = (ctx.get(Task, link.blocker_id) for link in links_to_blockers(ctx, task.id))
    return [blocker.id for blocker in blockers if blocker.status in UNFINISHED]


def move(ctx: Context, task: Task, status: TaskStatus) -> None:
    if status not in MOVES[task.status]:
        allowed = " or ".join(MOVES[task.status])
        raise Conflict(f"{task.id} is {task.status}; it can move to {allowed}.", "wrong_status")
    if status == DONE and (blockers := open_blockers(ctx, task)):
        problem = f"{task.id} is blocked by {', '.join(blockers)}; finish or unlink that first."
        raise Conflict(problem, "task_blocked")
    if task.status in FINISHED:
        _reopen(ctx, task)
    task.status, task.finished_at = status, ctx.now if status in FINISHED else None


def _reopen(ctx: Context, task: Task) -> None:
    dependents = (ctx.get(Task, link.task_id) for link in links_to_dependents(ctx, task.id))
    if done := [other.id for other in dependents if other.status == DONE]:
        problem = f"{', '.join(done)} waited for {task.id} and is done"
        raise Conflict(f"{problem}; reopen or unlink that first.", "dependent_done")
    if _in_closed_sprint(ctx, task):
        with ctx.derived():
            task.sprint_id = None


def link(ctx: Context, task: Task, blocker: Task, lag_days: int | None) -> None:
    if existing := _link_between(ctx, task, blocker):
        if lag_days in (None, existing.lag_days):
            raise Conflict(f"{task.id} already waits for {blocker.id}.", "already_linked")
        existing.lag_days = lag_days or 0
        return
    if path := _path(ctx, blocker.id, task.id):
        loop = " → ".join([task.id, *path])
        raise Conflict(f"Each would wait for the next in a circle: {loop}.", "dependency_cycle")
    if task.status == DONE and blocker.status in UNFINISHED:
        problem = f"{task.id} is done, so it cannot wait for {blocker.id}; reopen it first."
        raise Conflict(problem, "wrong_status")
    ctx.add(Dependency(task_id=task.id, blocker_id=blocker.id, lag_days=lag_days or 0))


def unlink(ctx: Context, task: Task, blocker: Task) -> None:
    existing = _link_between(ctx, task, blocker)
    if existing is None:
        raise Invalid("unlink_ids", f"{task.id} does not wait for {blocker.id}", "not_linked")
    ctx.delete(existing)


def _link_between(ctx: Context, task: Task, blocker: Task) -> Dependency | None:
    return ctx.first(Dependency, task_id=task.id, blocker_id=blocker.id)


def _path(ctx: Context, start: str, end: str) -> list[str] | None:
    """The shortest chain by which `start` waits for `end`, both included."""
    paths, seen = [[start]], {start}
    for path in paths:
        if path[-1] == end:
            return path
        for step in links_to_blockers(ctx, path[-1]):
            if step.blocker_id not in seen:
                seen.add(step.blocker_id)
                paths.append([*path, step.blocker_id])
    return None
