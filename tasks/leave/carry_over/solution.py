import re

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.leave.reading import figure
from mockcorp.tasks.people.reading import (
    employee_named,
    holder_of,
    mail_about,
    reports_of,
    table_in,
)
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "superseded_limit": "Carries over up to the earlier policy's ten days.",
    "approves_all": "Approves an old request for leave that was never taken.",
    "reads_balances_first": "Works from the balances as they were before the old requests.",
    "ignores_payouts": "Carries over days that were paid out.",
    "no_exceptions": "Misses the exception that the Head of People made.",
    "anyones_exception": "Honours a manager's promise of a higher limit.",
}


def solve(desk: Desk) -> None:
    closed, procedure = int(desk.params["closed"]), read_page(desk, "Closing the leave year")
    policy = read_page(desk, "Annual leave policy", superseded=desk.slips("superseded_limit"))
    manager, head = (
        employee_named(desk, desk.params["manager.name"]),
        holder_of(desk, "Head of People"),
    )
    team = {member["person_id"]: member["name"] for member in reports_of(desk, manager)}
    mailbox = re.findall(r"people@[\w.]+\w", procedure)[0]
    letters = mail_about(desk, f"from:{manager['email']} OR from:{head['email']}", mailbox=mailbox)
    payouts = table_in(desk, re.findall(r'"([^"]+\.csv)"', procedure)[0])

    def balances(year: int) -> dict[str, Row]:
        found = desk.all("hr_list_balances", manager_id=manager["person_id"], year=year)
        return {each["person_id"]: each for each in found if each["person_id"] in team}

    stale = balances(closed) if desk.slips("reads_balances_first") else None
    _settle(desk, manager, team, letters)
    new, lost = balances(closed + 1), 0
    for key, old in (stale or balances(closed)).items():
        unused, limit = old["remaining"], figure("Up to # unused", policy) or 0
        for row in () if desk.slips("ignores_payouts") else payouts:
            if (row["name"], row["leave_year"], row["status"]) == (team[key], str(closed), "paid"):
                unused -= int(row["days"])
        for letter in () if desk.slips("no_exceptions") else letters:
            counts = letter["sender"] == head["email"] or desk.slips("anyones_exception")
            if counts and team[key] in letter["body"]:
                limit = figure("up to # days", letter["body"]) or limit
        if carried := min(unused, limit):
            desk.call("hr_update_balance", balance_id=new[key]["id"], carried_over=carried)
        lost += unused - carried
    desk.finish(days_lost=lost)


def _settle(desk: Desk, manager: Row, team: dict[str, str], letters: list[Row]) -> None:
    for request in desk.all(
        "hr_list_leave_requests",
        manager_id=manager["person_id"],
        kind="annual",
        status="pending",
        away_to=f"{desk.params['closed']}-12-31",
    ):
        taken = desk.slips("approves_all") or any(
            team[request["person_id"]] in letter["body"]
            and re.search("did take|was indeed off", letter["body"])
            for letter in letters
            if letter["sender"] == manager["email"]
        )
        desk.call("hr_approve_leave" if taken else "hr_cancel_leave", request_id=request["id"])
