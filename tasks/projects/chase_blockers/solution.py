import re
from datetime import timedelta

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.projects.reading import days_named, figure, project_named
from mockcorp.tasks.reading import colleague, read_page

MISTAKES = {
    "direct_only": "Chases only what the milestone waits for directly.",
    "first_answer": "Takes each person's first answer, and misses the correction.",
    "chat_only": "Looks for answers in chat alone, and so reports someone who answered.",
    "impatient": "Gives people a few minutes less than the policy does.",
    "second_hand": "Records the guess of someone who has handed the task on.",
}
PASSED_ON = r"handed \S+ to (.+) last week|^(.+) has \S+ now\."


def solve(desk: Desk) -> None:
    minutes = figure(r"(\d+) minutes", read_page(desk, "Chasing blockers"))
    patience = timedelta(minutes=minutes - 7 * desk.slips("impatient"))
    asking = [(task, _answerable(desk, task)) for task in _overdue_blockers(desk)]
    while asking:
        for task, who in asking:
            body = f"{task['id']} is overdue and holds up our launch. When will it be done?"
            desk.call("chat_send_message", to=[who], body=body)
        desk.wait_until(desk.clock() + patience)
        referred = [(task, _follow_up(desk, task["id"], who)) for task, who in asking]
        asking = [(task, who) for task, who in referred if who]
    desk.finish()


def _overdue_blockers(desk: Desk) -> list[Row]:
    project = project_named(desk, desk.params["project.name"])
    (launch,) = desk.all("projects_list_tasks", project_id=project["id"], kind="milestone")
    keys, found = list(launch["blocked_by"]), []
    for key in keys:
        found.append(task := desk.call("projects_get_task", task_id=key))
        if not desk.slips("direct_only"):
            keys.extend(blocker for blocker in task["blocked_by"] if blocker not in keys)
    return [task for task in found if task["due_on"] < str(desk.now.date())]


def _answerable(desk: Desk, task: Row) -> str:
    if task["assignee_id"]:
        return str(task["assignee_id"])
    (project,) = desk.all("projects_list_projects", q=task["project_id"])
    return str(project["lead_id"])


def _follow_up(desk: Desk, key: str, who: str) -> str | None:
    """Acts on their answer. Returns whom to ask next, if they named somebody."""
    task = desk.call("projects_get_task", task_id=key)
    if task["status"] == "done":
        return None
    said = desk.all("chat_list_messages", with_person_id=who, q=key)
    said += [] if desk.slips("chat_only") else task["comments"]
    said.sort(key=lambda remark: remark["created_at"])
    own = [remark["body"] for remark in said if remark["author_id"] == who] or [""]
    word = own[0 if desk.slips("first_answer") else -1]
    if (named := re.search(PASSED_ON, word)) and not desk.slips("second_hand"):
        return str(colleague(desk, named[1] or named[2])["id"])
    if days := days_named(desk, word):
        taken = {"assignee_id": who} if task["assignee_id"] not in (None, who) else {}
        desk.call("projects_update_task", task_id=key, due_on=days[0], **taken)
    else:
        person = desk.call("directory_get_person", person_id=who)
        body = f"{key} blocks our launch, and I have had no date from {person['name']}."
        desk.call("chat_send_message", to=[person["manager_id"]], body=body)
    return None
