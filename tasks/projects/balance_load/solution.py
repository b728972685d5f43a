import re

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.projects.reading import days_at_work, days_named, figure, project_named
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "forgets": "Keeps nothing from the first conversation for the second.",
    "never_lapses": "Goes on applying a wish after the date that it was given for.",
    "moves_started": "Hands over the largest tasks even if they are under way.",
    "ignores_labels": "Heeds the lower limit, and not the work that someone is to be spared.",
}
OCCASIONAL = {"never_lapses"}
NOTE = "Wishes for levelling sprints"


def solve(desk: Desk) -> None:
    project = project_named(desk, desk.params["project.name"])
    name = desk.params["first.name" if desk.part == 1 else "second.name"]
    sprints = desk.all("projects_list_sprints", project_id=project["id"])
    (sprint,) = (sprint for sprint in sprints if sprint["name"] == name)
    wishes = [
        wish
        for wish in _wishes(desk)
        if str(days_named(desk, wish)[0]) >= sprint["end_on"] or desk.slips("never_lapses")
    ]
    daily = figure(r"(\d+) hours for each day", read_page(desk, "Sharing out a sprint"))
    tasks = desk.all("projects_list_tasks", sprint_id=sprint["id"], unfinished=True)
    room, barred = {}, set()
    for employee in desk.all("hr_list_employees", manager_id=desk.me["id"]):
        if (who := employee["person_id"]) not in project["member_ids"]:
            continue
        days = days_at_work(desk, employee, sprint["start_on"], sprint["end_on"], ("approved",))
        load = sum(task["estimate_hours"] for task in tasks if task["assignee_id"] == who)
        room[who] = daily * len(days) - load
        for wish in (wish for wish in wishes if employee["name"] in wish):
            if not (label := re.search(r"labelled (\w+)", wish)):
                room[who] -= figure(r"(\d+) hours", wish)
            elif not desk.slips("ignores_labels"):
                barred.add((who, label[1]))
    _level(desk, tasks, room, barred)
    desk.finish()


def _wishes(desk: Desk) -> list[str]:
    if desk.part == 1:
        wishes = [desk.params["limit_wish"], desk.params["label_wish"]]
        if not desk.slips("forgets"):
            desk.call("notes_create_note", title=NOTE, body="\n".join(wishes))
        return wishes
    kept = [note for note in desk.all("notes_list_notes", q=NOTE) if note["title"] == NOTE]
    bodies = (desk.call("notes_get_note", note_id=note["id"])["body"] for note in kept)
    return [line for body in bodies for line in body.splitlines()]


def _level(
    desk: Desk, tasks: list[Row], room: dict[str, int], barred: set[tuple[str, str]]
) -> None:
    for task in sorted(tasks, key=lambda task: -task["estimate_hours"]):
        giver, hours = task["assignee_id"], task["estimate_hours"]
        if room[giver] >= 0 or (task["status"] != "todo" and not desk.slips("moves_started")):
            continue
        allowed = [who for who in room if barred.isdisjoint((who, x) for x in task["labels"])]
        taker = max(allowed, key=lambda who: room[who])
        if room[taker] >= hours or desk.slips("moves_started"):
            desk.call("projects_assign_task", task_id=task["id"], assignee_id=taker)
            room[taker] -= hours
            room[giver] += hours
