import re
from collections import Counter
from datetime import date

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.projects.reading import (
    days_at_work,
    days_from,
    days_named,
    figure,
    project_named,
)
from mockcorp.tasks.reading import letters, read_page

MISTAKES = {
    "no_loans": "Counts the days for which someone is lent to another team.",
    "pending_leave": "Takes off leave that has only been requested.",
    "page_order": "Misses the email that moved a candidate to the top.",
    "no_dependencies": "Commits to a project that waits for one on hold.",
    "nothing_running": "Forgets the hours that the running project still needs.",
}
OCCASIONAL = {"pending_leave"}


def solve(desk: Desk) -> None:
    page = read_page(desk, f"{desk.params['squad']} squad")
    capacity = _capacity(desk, page)
    left = Counter(capacity)
    if not desk.slips("nothing_running"):
        (running,) = re.findall("Running project: (.+)", page)
        left.subtract(_demand(_tasks(desk, project_named(desk, running))))
    stalled: set[str] = set()
    for name in _ranking(desk, page):
        project = project_named(desk, name)
        tasks = _tasks(desk, project)
        demand, blockers = _demand(tasks), {key for task in tasks for key in task["blocked_by"]}
        free = stalled.isdisjoint(blockers) or desk.slips("no_dependencies")
        if goes := free and all(hours <= left[kind] for kind, hours in demand.items()):
            left.subtract(demand)
        else:
            stalled.update(task["id"] for task in tasks)
        status = "active" if goes else "on_hold"
        desk.call("projects_update_project", project_id=project["id"], status=status)
    desk.finish(build_hours=capacity["build"], test_hours=capacity["test"])


def _capacity(desk: Desk, page: str) -> Counter[str]:
    daily = figure(r"gives (\d+) hours", read_page(desk, "Planning capacity"))
    first, last = days_named(desk, f"{desk.params['first_day']} {desk.params['last_day']}")
    roles = dict(re.findall(r"\| (.+) \| (build|test)s \|", page))
    away = ("approved", "pending") if desk.slips("pending_leave") else ("approved",)
    capacity: Counter[str] = Counter()
    for employee in desk.all("hr_list_employees", manager_id=desk.me["id"]):
        if role := roles.get(employee["name"]):
            days = set(days_at_work(desk, employee, first, last, away))
            capacity[role] += daily * len(days.difference(_loan(desk, employee["name"])))
    return capacity


def _loan(desk: Desk, name: str) -> list[date]:
    thread = [] if desk.slips("no_loans") else letters(desk, f'subject:"Borrowing {name}"')
    agreed = thread and thread[-1]["body"].startswith("Yes")
    return days_from(*days_named(desk, thread[-1]["body"])) if agreed else []


def _ranking(desk: Desk, page: str) -> list[str]:
    names = re.findall(r"^\d\. (.+)$", page, re.MULTILINE)
    (me,) = desk.all("hr_list_employees", person_id=desk.me["id"])
    for letter in letters(desk, f'subject:"{desk.params["squad"]} priorities"'):
        if letter["sent_by"] == me["manager_id"] and not desk.slips("page_order"):
            names.sort(key=lambda name: name not in letter["body"])
    return names


def _tasks(desk: Desk, project: Row) -> list[Row]:
    return desk.all("projects_list_tasks", project_id=project["id"], unfinished=True)


def _demand(tasks: list[Row]) -> Counter[str]:
    demand: Counter[str] = Counter()
    for task in tasks:
        demand[task["labels"][0]] += task["estimate_hours"]
    return demand
