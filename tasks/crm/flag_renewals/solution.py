import re
from datetime import datetime, timedelta

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import colleague, read_page

MISTAKES = {
    "ignores_tier": "Wants two signs of the top accounts too.",
    "ignores_horizon": "Also flags a renewal that closes later.",
    "one_month": "Judges usage by the last month alone.",
    "counts_pending": "Counts a ticket that waits for the customer.",
    "any_leaver": "Takes any contact who has left for the sponsor.",
}
OCCASIONAL = {"one_month", "counts_pending", "any_leaver"}

USAGE = """SELECT active_units, licensed_units FROM usage
WHERE account_id = '{}' ORDER BY month DESC LIMIT {}"""


def solve(desk: Desk) -> None:
    policy, rep = read_page(desk, "Renewals at risk"), colleague(desk, desk.params["rep.name"])
    (floor,) = map(int, re.findall(r"under (\d+)%", policy))
    (days,) = map(int, re.findall(r"more than (\d+) days", policy))
    (strict,) = re.findall(r"if the account is (.+?)\.", policy)

    flagged = []
    for deal in desk.all(
        "crm_list_opportunities", owner_id=rep["id"], kind="renewal", is_open=True
    ):
        if deal["close_on"] > desk.params["due_by"] and not desk.slips("ignores_horizon"):
            continue
        account = desk.call("crm_get_account", account_id=deal["account_id"])
        shown = {
            "usage": _is_idle(desk, account, floor),
            "support": _is_stuck(desk, account, days),
            "sponsor": _lost_sponsor(desk, account),
        }
        signs = [sign for sign, applies in shown.items() if applies]
        if len(signs) >= (1 if account["tier"] in strict and not desk.slips("ignores_tier") else 2):
            step = f"At risk: {', '.join(signs)}"
            desk.call("crm_update_opportunity", opportunity_id=deal["id"], next_step=step)
            flagged.append(deal["id"])
    desk.finish(at_risk=flagged)


def _is_idle(desk: Desk, account: Row, floor: int) -> bool:
    sql = USAGE.format(account["id"], 1 if desk.slips("one_month") else 2)
    months = desk.call("warehouse_run_query", sql=sql)["rows"]
    return all(100 * int(active) < floor * int(licensed) for active, licensed in months)


def _is_stuck(desk: Desk, account: Row, days: int) -> bool:
    ours = ("new", "open", "pending") if desk.slips("counts_pending") else ("new", "open")
    return any(
        ticket["status"] in ours
        and ticket["priority"] in ("high", "urgent")
        and desk.now - datetime.fromisoformat(ticket["created_at"]) > timedelta(days=days)
        for ticket in desk.all("tickets_list_tickets", account_id=account["id"])
    )


def _lost_sponsor(desk: Desk, account: Row) -> bool:
    gone = [contact["name"] for contact in account["contacts"] if not contact["active"]]
    if not gone or desk.slips("any_leaver"):
        return bool(gone)
    notes = desk.all("crm_list_activities", account_id=account["id"], q="signed")
    return any(f"Signed by {name}." in notes[0]["body"] for name in gone)
