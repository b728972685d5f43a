import re

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.projects.reading import figure
from mockcorp.tasks.reading import letters, read_page

MISTAKES = {
    "trusts_the_tracker": "Rates the figures that owners typed in.",
    "all_time": "Counts work from before the quarter.",
    "any_plea": "Lowers a target because its owner asked.",
    "first_report": "Takes an owner's first figure, and misses their correction.",
    "no_roll_up": "Leaves the top goal as it was.",
}


def solve(desk: Desk) -> None:
    policy = read_page(desk, "Reviewing goals")
    bands = [(100, "achieved"), *re.findall(r"From (\d+)% \| (\w+)", policy)]
    me = desk.call("directory_get_person", person_id=desk.me["id"])
    head = desk.call("directory_get_person", person_id=me["manager_id"])
    (top,) = desk.all("projects_list_goals", q=desk.params["top.title"], owner_id=me["id"])
    statuses: dict[str, str] = {}

    def report(goal: Row, **new: float) -> None:
        start, now = goal["start_value"], goal | new
        progress = 100 * (now["current_value"] - start) / (now["target_value"] - start)
        status = next((name for floor, name in bands if progress >= int(floor)), "off_track")
        statuses[goal["id"]] = status
        desk.call("projects_update_goal", goal_id=goal["id"], status=status, **new)

    for goal in desk.all("projects_list_goals", parent_id=top["id"]):
        mail = letters(desk, f'subject:"{goal["title"]}"')
        ruling = " ".join(letter["body"] for letter in mail if letter["sender"] == head["email"])
        if "drop this goal" in ruling:
            desk.call("projects_update_goal", goal_id=goal["id"], status="dropped")
            continue
        new = {"current_value": _count(desk, goal, mail)}
        if desk.slips("any_plea") and mail and "target" in mail[0]["body"]:
            new["target_value"] = figure(r"\d+", mail[0]["body"])
        elif "Agreed" in ruling:
            new["target_value"] = figure(r"\d+", ruling)
        report(goal, **new)
    if not desk.slips("no_roll_up"):
        report(top, current_value=sum(s in ("on_track", "achieved") for s in statuses.values()))
    desk.finish(off_track=[key for key, status in statuses.items() if status == "off_track"])


def _count(desk: Desk, goal: Row, mail: list[Row]) -> float:
    metric, project = goal["metric"], {"project_id": goal["project_id"]}
    year, quarter = map(int, goal["quarter"].split("-Q"))
    since = f"{year - desk.slips('all_time')}-{3 * quarter - 2:02}-01"
    if desk.slips("trusts_the_tracker"):
        return float(goal["current_value"])
    if "reported by its owner" in metric:
        return figure(r"\d+", mail[0 if desk.slips("first_report") else -1]["body"])
    if "bugs" in metric:
        return len(desk.all("projects_list_tasks", kind="bug", unfinished=True, **project))
    (mark,) = re.findall(r"(?:labelled|tagged) ([\w-]+)", metric)
    if metric.startswith("tickets"):
        return len(
            desk.all("tickets_list_tickets", tags=mark, unresolved=False, created_from=since)
        )
    if metric.startswith("tasks"):
        done = {"status": "done", "finished_from": since}
        return len(desk.all("projects_list_tasks", labels=mark, **done, **project))
    keys = {task["id"] for task in desk.all("projects_list_tasks", labels=mark, **project)}
    entries = desk.all("projects_list_time_entries", worked_from=since, **project)
    return float(sum(entry["hours"] for entry in entries if entry["task_id"] in keys))
