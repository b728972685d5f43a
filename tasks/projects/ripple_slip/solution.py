from datetime import date, timedelta

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.projects.reading import days_from, days_named, figure, holidays, project_named
from mockcorp.tasks.reading import letters, read_page

MISTAKES = {
    "first_date": "Uses the supplier's first date, which a later message corrected.",
    "no_lag": "Ignores the days that a link leaves free.",
    "own_project_only": "Stops following the links where they leave the project.",
    "tracker_deadline": "Takes the project's due date for the promise, missing its amendment.",
    "no_holidays": "Counts public holidays as working days.",
}
OCCASIONAL = {"no_holidays"}


def solve(desk: Desk) -> None:
    read_page(desk, "When a task slips")
    project = project_named(desk, desk.params["project.name"])
    tasks = desk.all("projects_list_tasks", project_id=project["id"])
    (handover,) = (task for task in tasks if task["kind"] == "milestone")
    (delivery,) = (task for task in tasks if task["title"].startswith("Take delivery"))
    delivery = desk.call("projects_get_task", task_id=delivery["id"])
    notices = letters(desk, str(figure(r"order (\d+)", delivery["description"])))
    notices = [notice for notice in notices if desk.params["supplier"] in notice["body"]]
    (arrival,) = days_named(desk, notices[0 if desk.slips("first_date") else -1]["body"])

    moves = _ripple(desk, delivery, arrival)
    landing = moves[handover["id"]][1] if handover["id"] in moves else handover["due_on"]
    if str(landing) > str(deadline := _deadline(desk, project)):
        reason = f"Handover would land on {landing}, after the agreed {deadline}."
        desk.decline(reason, handover_on=landing)
        return
    for key, (start_on, due_on) in moves.items():
        desk.call("projects_update_task", task_id=key, start_on=start_on, due_on=due_on)
    desk.finish(handover_on=landing)


def _deadline(desk: Desk, project: Row) -> date:
    if desk.slips("tracker_deadline"):
        return date.fromisoformat(project["due_on"])
    client = project["description"].partition(" is waiting")[0]
    bodies = (letter["body"] for letter in letters(desk, f'"{client}"'))
    return days_named(desk, [body for body in bodies if "agreed" in body][-1])[0]


def _ripple(desk: Desk, delivery: Row, arrival: date) -> dict[str, tuple[date, date]]:
    (lead,) = desk.all("hr_list_employees", person_id=desk.me["id"])
    shut = set() if desk.slips("no_holidays") else holidays(desk, lead["office"])
    ahead = days_from(desk.now.date(), arrival + timedelta(days=120))
    days = [day for day in ahead if day.weekday() < 5 and day not in shut]
    moves, queue = {delivery["id"]: (arrival, arrival)}, [delivery["id"]]
    for key in queue:
        for link in desk.call("projects_get_task", task_id=key)["blocks"]:
            elsewhere = link["project_id"] != delivery["project_id"]
            if link["status"] == "cancelled" or (elsewhere and desk.slips("own_project_only")):
                continue
            planned = [d for d in days_from(link["start_on"], link["due_on"]) if d in days]
            lag = 0 if desk.slips("no_lag") else link["lag_days"]
            first = days.index(moves[key][1]) + 1 + lag
            if days[first] > moves.get(link["task_id"], planned)[0]:
                moves[link["task_id"]] = days[first], days[first + len(planned) - 1]
                queue.append(link["task_id"])
    return moves
