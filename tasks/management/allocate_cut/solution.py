import re
from decimal import Decimal

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.projects.reading import figure
from mockcorp.tasks.reading import letters, read_page

MISTAKES = {
    "does_not_ask": "Cuts the figure that was floated by email.",
    "approved_only": "Leaves pending bills out of a project's floor.",
    "old_rate": "Values time at the superseded policy's rate.",
    "anyone_protects": "Spares a project because its own lead calls it protected.",
    "first_ranking": "Misses the later change to the ranking.",
}
OCCASIONAL = {"first_ranking"}
AMOUNT = r"([\d,]{4,}) [A-Z]{3}"


def solve(desk: Desk) -> None:
    programme = desk.params["programme"]
    mail = letters(desk, f"subject:{programme}")
    if desk.slips("does_not_ask"):
        cut = figure(AMOUNT, " ".join(letter["body"] for letter in mail))
    else:
        cut = figure(AMOUNT, desk.ask("How large is the cut that the board settled on?"))
    policy = read_page(desk, "Cutting project budgets", superseded=desk.slips("old_rate"))
    rate = figure(r"at ([\d,]+) \w+ an hour", policy)
    projects = {p["name"]: p for p in desk.all("projects_list_projects", q=programme)}
    open_to_cuts = [projects[name] for name in _cutting_order(desk, mail)]
    rooms = [(p, _room(desk, p, rate)) for p in open_to_cuts if p["status"] != "completed"]
    available = sum(room for _, room in rooms)
    if cut > available:
        reason = f"The programme is {cut - available} short of the cut, so I changed nothing."
        desk.decline(reason, most_available=available)
        return
    left = Decimal(cut)
    for project, room in rooms:
        if share := min(left, room):
            budget = Decimal(project["budget"]) - share
            desk.call("projects_update_project", project_id=project["id"], budget=budget)
            left -= share
    desk.finish(most_available=available)


def _cutting_order(desk: Desk, mail: list[Row]) -> list[str]:
    """The projects that are not protected, lowest rank first."""
    chief = mail[0]["sender"]
    bodies = [m["body"] for m in mail if m["sender"] == chief or desk.slips("anyone_protects")]
    order, protected = re.findall(r"^\d\. (.+)$", bodies[0], re.MULTILINE), set()
    for body in bodies[1:]:
        named = [name for name in order if name in body]
        if "trade places" in body:
            if not desk.slips("first_ranking"):
                first, second = map(order.index, named)
                order[first], order[second] = order[second], order[first]
        elif "protected" in body:
            protected.update(named)
        else:
            protected.difference_update(named)
    return [name for name in reversed(order) if name not in protected]


def _room(desk: Desk, project: Row, rate: int) -> Decimal:
    left_out = ("void", "pending") if desk.slips("approved_only") else ("void",)
    bills = desk.all("finance_list_bills", q=project["name"])
    named = (bill for bill in bills if project["name"] in bill["description"])
    billed = sum(Decimal(bill["total"]) for bill in named if bill["status"] not in left_out)
    entries = desk.all("projects_list_time_entries", project_id=project["id"])
    hours = sum(Decimal(entry["hours"]) for entry in entries)
    return max(Decimal(project["budget"]) - billed - hours * rate, Decimal(0))
