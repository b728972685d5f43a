import re

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.analytics.reading import last_month, month_before, select
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "old_playbook": "Measures by the superseded playbook.",
    "misses_the_boundary": "Leaves out the customer that is exactly at the limit.",
    "every_cohort": "Does not keep to the cohort.",
    "ignores_shutdowns": "Calls a customer whose shutdown was planned.",
    "any_shutdown": "Spares a customer whose shutdown is in another month.",
    "any_task": "Takes a finished call for one that is in hand.",
    "account_owner": "Gives every call to the account's owner.",
}

FADING = """
SELECT c.account_id, c.name, c.tier, c.owner_id, c.first_won_on
FROM customers c
JOIN usage u ON u.account_id = c.account_id AND u.month = :month
JOIN usage was ON was.account_id = c.account_id AND was.month >= :since AND was.month < :month
WHERE c.status = 'customer'
GROUP BY c.account_id
HAVING count(*) = 2 AND 200 * u.{measure} {below} {percent} * sum(was.{measure})
"""


def solve(desk: Desk) -> None:
    page = read_page(desk, "Playbook for fading customers", superseded=desk.slips("old_playbook"))
    ((measure, percent),) = re.findall(r"when its (.+) in a month are at or below (\d+)%", page)
    (urgent,) = re.findall(r"high for a (.+) account", page)
    below, month = "<" if desk.slips("misses_the_boundary") else "<=", last_month(desk)
    sql = FADING.format(measure=measure.replace(" ", "_"), below=below, percent=percent)

    name = desk.params["project.name"]
    (project,) = (p for p in desk.all("projects_list_projects", q=name) if p["name"] == name)
    only: Row = {} if desk.slips("any_task") else {"unfinished": True}
    in_hand = desk.all("projects_list_tasks", project_id=project["id"], **only)
    for customer in select(desk, sql, month=month, since=month_before(month, 2)):
        key = customer["account_id"]
        in_cohort = customer["first_won_on"][:4] == desk.params["cohort"]
        if not (in_cohort or desk.slips("every_cohort")):
            continue
        if any(key in task["title"] for task in in_hand) or _shut_down(desk, key):
            continue
        desk.call(
            "projects_create_task",
            project_id=project["id"],
            title=f"Call {customer['name']} ({key})",
            assignee_id=_caller(desk, customer),
            priority="high" if customer["tier"] in urgent else "normal",
            due_on=desk.params["due_on"],
        )
    desk.finish()


def _shut_down(desk: Desk, account_id: str) -> bool:
    notes = desk.all("crm_list_activities", account_id=account_id, q="shutdown")
    covers = [desk.slips("any_shutdown") or desk.params["month"] in n["body"] for n in notes]
    return any(covers) and not desk.slips("ignores_shutdowns")


def _caller(desk: Desk, customer: Row) -> str:
    key = customer["account_id"]
    deals = desk.all("crm_list_opportunities", account_id=key, kind="renewal", is_open=True)
    return str((deals[0] if deals and not desk.slips("account_owner") else customer)["owner_id"])
