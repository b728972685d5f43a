"""A list of tasks."""

from datetime import datetime

from mockcorp.claw.fixtures import Fixtures
from mockcorp.claw.records import edit, filled, in_status, listing, matching
from mockcorp.claw.service import Register, Service
from mockcorp.claw.times import stamp
from mockcorp.hosting import Json, Visit

TASKS = Register("tasks", "task_id", "Task")


def load(fixtures: Fixtures, now: datetime) -> dict[str, list[Json]]:
    tasks = fixtures.records("TODO_FIXTURES")
    for task in tasks:
        naming = {"task_id": task.get("id", ""), "title": "", "description": ""}
        standing = {"status": "pending", "priority": "medium", "due_date": "", "tags": []}
        filled(task, {**naming, **standing, "assignee": "", "created_at": stamp(now)})
    return {"tasks": tasks}


service = Service("todo", "A list of tasks.", {"tasks": "task_id"}, load)


@service.read("/tasks", without_body={})
def list_tasks(visit: Visit, status: str = "all", assignee: str | None = None) -> Json:
    """List tasks."""
    return listing("tasks", matching(in_status(visit.records("tasks"), status), assignee=assignee))


@service.read("/tasks/get")
def get_task(visit: Visit, task_id: str) -> Json:
    """Get a task."""
    return TASKS.get(visit, task_id)


@service.write("/tasks/delete", "deleted")
def delete_task(visit: Visit, task_id: str) -> Json:
    """Delete a task."""
    task = TASKS.take(visit, task_id)
    return {"status": "deleted", "task": task} if task else TASKS.not_found(task_id)


@service.write("/tasks/update", "updated_tasks")
def update_task(
    visit: Visit,
    task_id: str,
    title: str | None = None,
    priority: str | None = None,
    status: str | None = None,
    tags: list[str] | None = None,
) -> Json:
    """Change the fields that are given."""
    if not (task := TASKS.find(visit, task_id)):
        return TASKS.not_found(task_id)
    edit(task, title=title, priority=priority, status=status, tags=tags)
    return {"status": "updated", "task": task}


@service.write("/tasks/create", live=True)
def create_task(
    visit: Visit,
    title: str,
    description: str | None = None,
    priority: str = "medium",
    due_date: str | None = None,
) -> Json:
    """Add a task."""
    task: Json = {
        "task_id": TASKS.next_id(visit, "todo_"),
        "title": title,
        "description": description or "",
        "status": "pending",
        "priority": priority,
        "due_date": due_date,
        "tags": [],
        "created_at": stamp(visit.now),
    }
    visit.records("tasks").append(task)
    return {"status": "created", "task": task}
