import re
from collections import defaultdict

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.projects.reading import PRIORITIES, channel_history, project_named
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "first_code": "Goes by the ticket's opening message, and not by what the customer added.",
    "done_is_out": "Tells customers of a fix whose version they cannot get.",
    "replaces_tickets": "Overwrites a bug's tickets with the new one.",
    "any_relapse": "Reopens a bug for a customer who has not yet updated.",
    "uses_cancelled": "Takes a cancelled duplicate for the fault's bug.",
}
CODE, VERSION = r"\bE\d{4}\b", r"\d+\.\d+\.\d+"


def solve(desk: Desk) -> None:
    read_page(desk, "Tickets and bugs")
    project = project_named(desk, desk.params["project.name"])
    out, bugs = _versions_out(desk, project), {}
    rows = desk.all("projects_list_tasks", project_id=project["id"], kind="bug")
    rows.sort(key=lambda row: (row["status"] == "cancelled") == desk.slips("uses_cancelled"))
    for row in rows:
        bug = desk.call("projects_get_task", task_id=row["id"])
        bugs[re.findall(CODE, bug["description"])[0]] = bug
    for code, tickets in _faults(desk).items():
        priority = max((ticket["priority"] for ticket in tickets), key=PRIORITIES.index)
        if code not in bugs:
            desk.call(
                "projects_create_task",
                project_id=project["id"],
                title=f"{code}: {tickets[0]['subject']}",
                kind="bug",
                priority=priority,
                ticket_ids=[ticket["id"] for ticket in tickets],
            )
            continue
        _link(desk, bugs[code], tickets, priority)
        if bugs[code]["status"] == "done":
            _follow_fix(desk, bugs[code], tickets, out)
    desk.finish()


def _versions_out(desk: Desk, project: Row) -> set[str]:
    out: set[str] = set()
    for message in channel_history(desk, project):
        named = re.findall(VERSION, message["body"])[:1]
        if "withdrawn" in message["body"]:
            out.difference_update(named)
        elif "is out" in message["body"]:
            out.update(named)
    return out


def _faults(desk: Desk) -> dict[str, list[Row]]:
    faults = defaultdict(list)
    for row in desk.all("tickets_list_tickets", tags=desk.params["tag"], unresolved=True):
        ticket = desk.call("tickets_get_ticket", ticket_id=row["id"])
        added = " ".join(c["body"] for c in ticket["comments"] if c["kind"] == "customer")
        text = ticket["description"] + ("" if desk.slips("first_code") else f" {added}")
        if codes := re.findall(CODE, text):
            faults[codes[-1]].append(ticket | {"running": re.findall(VERSION, added)})
    return faults


def _link(desk: Desk, bug: Row, tickets: list[Row], priority: str) -> None:
    edits: Row = {}
    if missing := [ticket["id"] for ticket in tickets if ticket["id"] not in bug["ticket_ids"]]:
        edits["ticket_ids"] = missing + (
            [] if desk.slips("replaces_tickets") else bug["ticket_ids"]
        )
    if bug["status"] != "done" and PRIORITIES.index(priority) > PRIORITIES.index(bug["priority"]):
        edits["priority"] = priority
    if edits:
        desk.call("projects_update_task", task_id=bug["id"], **edits)


def _follow_fix(desk: Desk, bug: Row, tickets: list[Row], out: set[str]) -> None:
    (version,) = re.findall(VERSION, bug["status_note"])
    running = [each for ticket in tickets for each in ticket["running"]]
    if version in running or (running and desk.slips("any_relapse")):
        desk.call("projects_transition_task", task_id=bug["id"], status="todo")
    elif version in out or desk.slips("done_is_out"):
        for ticket in tickets:
            body = f"This is fixed in version {version}. Please update, and tell us if it recurs."
            desk.call("tickets_send_reply", ticket_id=ticket["id"], body=body)
            desk.call("tickets_resolve_ticket", ticket_id=ticket["id"])
