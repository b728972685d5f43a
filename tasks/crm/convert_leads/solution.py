import re
from datetime import timedelta

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "does_not_wait": "Tells the owners, and converts without their answers.",
    "ignores_redirection": "Reads 'go ahead', and misses that it is into another account.",
    "by_name": "Looks for the company by name, and so makes a second account for one.",
    "account_each": "Gives two leads of one new company an account each.",
    "every_show": "Also converts a qualified lead from another show.",
}


def solve(desk: Desk) -> None:
    policy = read_page(desk, "Converting leads")
    search = {} if desk.slips("every_show") else {"q": f'"{desk.params["show"]}"'}
    (owner,) = re.findall(r"A request from .+\((P-\d+),", desk.call("task_get")["prompt"])
    leads = desk.all("crm_list_leads", owner_id=owner, status="qualified", **search)
    homes = {lead["id"]: _account_of(desk, lead) for lead in leads}

    opened: dict[str, str] = {}
    for lead in leads:
        if account := homes[lead["id"]]:
            body = f"May I convert {lead['name']} ({lead['id']}) into {account['name']}?"
            desk.call("chat_send_message", to=[account["owner_id"]], body=body)
        elif _domain(lead) in opened and not desk.slips("account_each"):
            desk.call("crm_convert_lead", lead_id=lead["id"], account_id=opened[_domain(lead)])
        else:
            ((currency, taker),) = re.findall(rf"\| {lead['country']} \| (\w+) .+\((.+)\)", policy)
            made = desk.call(
                "crm_convert_lead", lead_id=lead["id"], currency=currency, owner_id=taker
            )
            opened[_domain(lead)] = made["account"]["id"]

    if not desk.slips("does_not_wait"):
        desk.wait_until(desk.clock() + timedelta(hours=1))
    for lead in leads:
        if (account := homes[lead["id"]]) and (target := _verdict(desk, lead, account)):
            desk.call("crm_convert_lead", lead_id=lead["id"], account_id=target)
    desk.finish()


def _domain(lead: Row) -> str:
    return str(lead["email"].partition("@")[2])


def _account_of(desk: Desk, lead: Row) -> Row | None:
    sought = {"q": f'"{lead["company"]}"'} if desk.slips("by_name") else {"domain": _domain(lead)}
    account = next(iter(desk.all("crm_list_accounts", **sought)), None)
    if account and account["merged_into_id"]:
        return desk.call("crm_get_account", account_id=account["merged_into_id"])
    return account


def _verdict(desk: Desk, lead: Row, account: Row) -> str | None:
    """The account that its owner wants the lead in, if any."""
    said = desk.all("chat_list_messages", author_id=account["owner_id"], q=f'"{lead["name"]}"')
    last = said[0]["body"] if said else ""
    if "do not convert" in last.lower():
        return None
    other = None if desk.slips("ignores_redirection") else re.search(r"ACC-\d+", last)
    return other[0] if other else str(account["id"])
