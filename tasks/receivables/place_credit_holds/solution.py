import re
from collections import defaultdict
from decimal import Decimal

from dateutil.parser import parse

from mockcorp.taskkit import Desk
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "first_message": "Starts as soon as the clerk writes, although a batch is still to come.",
    "stale_list": "Waits for the clerk, and then uses the invoices that it read before.",
    "no_waivers": "Does not look for the Chief Financial Officer's waiver.",
    "each_invoice": "Compares each invoice with the limit, and not their sum.",
}


def solve(desk: Desk) -> None:
    policy = " ".join(read_page(desk, "Credit holds policy").split())
    ((days, floor),) = re.findall(r"(\d+) days or more .* is over (\d+)", policy)
    invoices = desk.all("finance_list_invoices", overdue=True, disputed=False)
    _wait_for_the_cash(desk)
    if not desk.slips("stale_list"):
        invoices = desk.all("finance_list_invoices", overdue=True, disputed=False)
    owed: defaultdict[str, list[Decimal]] = defaultdict(list)
    for invoice in invoices:
        if invoice["days_overdue"] >= int(days):
            worth = Decimal(invoice["balance"]) * Decimal(invoice["rate"])
            owed[invoice["account_id"]].append(worth)
    (chief,) = desk.all("directory_list_people", q="Chief Financial Officer", status="active")
    held = []
    for key, debts in owed.items():
        if (max(debts) if desk.slips("each_invoice") else sum(debts)) <= int(floor):
            continue
        account = desk.call("crm_get_account", account_id=key)
        hold = {"name": "credit_hold", "value": "yes"}
        if hold in account["custom_fields"] or _is_waived(desk, key, chief["id"]):
            continue
        desk.call("crm_update_account", account_id=key, custom_fields=[hold])
        body = f"{account['name']} is now on credit hold for overdue invoices."
        desk.call("chat_send_message", to=[account["owner_id"]], body=body)
        held.append(key)
    desk.finish(held=held)


def _wait_for_the_cash(desk: Desk) -> None:
    since = desk.now.isoformat()
    for _ in range(12):
        desk.wait(1800)
        said = [m["body"] for m in desk.all("chat_list_messages", q="is:dm", created_from=since)]
        if any("cash is posted" in body or desk.slips("first_message") for body in said):
            return


def _is_waived(desk: Desk, account_id: str, chief_id: str) -> bool:
    notes = desk.all("crm_list_activities", account_id=account_id, author_id=chief_id)
    ends = (end for note in notes for end in re.findall(r"hold until ([\w ]+)", note["body"] or ""))
    return not desk.slips("no_waivers") and any(
        parse(end).date() >= desk.now.date() for end in ends
    )
