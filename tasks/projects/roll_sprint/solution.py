from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.projects.reading import PRIORITIES, channel_history, figure, project_named
from mockcorp.tasks.reading import colleague, read_page

MISTAKES = {
    "comments_only": "Reads the tasks' comments, and not the channel.",
    "first_word": "Goes by what was said first, missing a rollback and a reprieve.",
    "anyones_word": "Lets anybody declare a task live or dropped.",
    "old_policy": "Keeps free only the hours that the superseded policy asked for.",
    "sheds_a_blocker": "Moves out a task that another in the sprint waits for.",
    "sheds_started": "Moves out tasks that are already under way.",
}


def solve(desk: Desk) -> None:
    policy = read_page(desk, "Closing a sprint", superseded=desk.slips("old_policy"))
    project = project_named(desk, desk.params["project.name"])
    sprints = desk.all("projects_list_sprints", project_id=project["id"], sort="start_on")
    old, new, *_ = (sprint for sprint in sprints if sprint["status"] != "closed")
    _settle(desk, project, old)
    desk.call("projects_close_sprint", sprint_id=old["id"])

    tasks = desk.all("projects_list_tasks", sprint_id=new["id"], unfinished=True)
    room = new["capacity_hours"] - figure(r"Keep (\d+) hours", policy)
    hours = sum(task["estimate_hours"] for task in tasks)
    needed = {key for task in tasks for key in task["blocked_by"]}
    tasks.sort(key=lambda task: task["due_on"], reverse=True)
    for task in sorted(tasks, key=lambda task: PRIORITIES.index(task["priority"])):
        started = task["status"] != "todo" and not desk.slips("sheds_started")
        waited_for = task["id"] in needed and not desk.slips("sheds_a_blocker")
        if hours > room and not started and not waited_for:
            desk.call("projects_update_task", task_id=task["id"], clear=["sprint_id"])
            hours -= task["estimate_hours"]
    desk.call("projects_start_sprint", sprint_id=new["id"])
    desk.finish(committed_hours=hours)


def _settle(desk: Desk, project: Row, sprint: Row) -> None:
    owner = colleague(desk, project["description"].partition("owner: ")[2].removesuffix("."))
    talk = [] if desk.slips("comments_only") else channel_history(desk, project)
    for row in desk.all("projects_list_tasks", sprint_id=sprint["id"], unfinished=True):
        task = desk.call("projects_get_task", task_id=row["id"])
        subject = task["title"].partition(" ")[2]
        said = task["comments"] + [message for message in talk if subject in message["body"]]
        said.sort(key=lambda remark: remark["created_at"])
        if "is live" in _word(desk, said, task["assignee_id"]):
            desk.call("projects_transition_task", task_id=task["id"], status="done")
        elif "dropping" in (reason := _word(desk, said, owner["id"])):
            desk.call(
                "projects_transition_task", task_id=task["id"], status="cancelled", note=reason
            )


def _word(desk: Desk, said: list[Row], person_id: str) -> str:
    own = [r["body"] for r in said if r["author_id"] == person_id or desk.slips("anyones_word")]
    return str(own[0 if desk.slips("first_word") else -1]) if own else ""
