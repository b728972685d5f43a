import re
from datetime import date, timedelta

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "skips_comments": "Files the table as it stands, without the commander's changes.",
    "files_doubles": "Files a fix that the backlog already has in other words.",
    "cancelled_counts": "Takes a cancelled task for the fix's task.",
    "first_severity": "Takes the deadline from the severity that the incident was opened with.",
    "from_today": "Counts the days from today.",
    "leaves_unassigned": "Gives nobody the fix of someone who has left.",
}


def _rows(text: str) -> list[list[str]]:
    return [line.strip("| ").split(" | ") for line in text.splitlines() if line.startswith("| ")]


def _words(title: str) -> set[str]:
    return set(re.findall(r"[a-z]{4}", " ".join(word[:4] for word in title.lower().split())))


def solve(desk: Desk) -> None:
    rules = {row[0]: row[1:] for row in _rows(read_page(desk, "Incident follow-ups"))}
    incident = desk.call("ops_get_incident", incident_id=desk.params["incident.id"])
    (found,) = desk.all("wiki_list_pages", q=f"Review of {incident['id']}")
    review = desk.call("wiki_get_page", page_id=found["id"])
    comments = desk.all("wiki_list_comments", page_id=found["id"])
    if desk.slips("skips_comments"):
        comments = []
    changes = "\n".join(c["body"] for c in comments if c["author_id"] == incident["commander_id"])
    projects = {p["name"]: p for p in desk.all("projects_list_projects", kind="product")}

    for title, kind, component, owner in _rows(review["body"])[1:]:
        if f'dropping "{title}"' in changes:
            continue
        project = projects[rules[component][0]]
        if twin := _twin(desk, project, title):
            if twin["status"] != "cancelled":
                desk.call("projects_update_task", task_id=twin["id"], incident_id=incident["id"])
            continue
        successor = re.search(f'(.+) takes over "{title}"', changes)
        priority, *days = rules[kind]
        desk.call(
            "projects_create_task",
            project_id=project["id"],
            title=title,
            incident_id=incident["id"],
            assignee_id=_assignee(desk, successor[1] if successor else owner, project),
            priority=priority,
            due_on=str(_deadline(desk, incident, *map(int, days))),
        )
    desk.finish()


def _twin(desk: Desk, project: Row, title: str) -> Row | None:
    if desk.slips("files_doubles"):
        return None
    unfinished = None if desk.slips("cancelled_counts") else True
    tasks = desk.all("projects_list_tasks", project_id=project["id"], unfinished=unfinished)
    return next((task for task in tasks if _words(title) - {"give"} <= _words(task["title"])), None)


def _assignee(desk: Desk, name: str, project: Row) -> str | None:
    people = desk.all("directory_list_people", q=name, status="active")
    fallback = None if desk.slips("leaves_unassigned") else project["lead_id"]
    return next((person["id"] for person in people if person["name"] == name), fallback)


def _deadline(desk: Desk, incident: Row, for_sev1: int, for_others: int) -> date:
    opening = incident["timeline"][0]["body"]
    is_sev1 = "sev1" in (opening if desk.slips("first_severity") else incident["severity"])
    resolved_on = date.fromisoformat(incident["resolved_at"][:10])
    start = desk.now.date() if desk.slips("from_today") else resolved_on
    return start + timedelta(days=for_sev1 if is_sev1 else for_others)
