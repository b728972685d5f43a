import re
from decimal import Decimal

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page
from mockcorp.tasks.sales.reading import day_in, today_at

MISTAKES = {
    "does_not_wait": "Works from what has been posted so far.",
    "stale_amounts": "Reads the channel again at the cut-off, but not the CRM.",
    "believes_rumour": "Moves a deal on the word of someone who does not own it.",
    "list_price": "Counts a deal whose discount is pending at the CRM's amount.",
}


def solve(desk: Desk) -> None:
    policy = read_page(desk, "Forecasting")
    team = desk.all("directory_list_people", manager_id=desk.me["id"], status="active")
    early = _deals(desk, team) if desk.slips("stale_amounts") else None
    if not desk.slips("does_not_wait"):
        desk.wait_until(today_at(desk, desk.params["cutoff"]))

    (channel,) = desk.all("chat_list_channels", name=desk.params["channel.name"])
    posts = desk.all("chat_list_messages", channel_id=channel["id"], sort="created_at")
    deals = early or _deals(desk, team)
    for deal in deals:
        about = [post for post in posts if deal["name"].partition(":")[0] in post["body"]]
        if not desk.slips("believes_rumour"):
            about = [post for post in about if post["author_id"] == deal["owner_id"]]
        if about:
            deal["close_on"] = day_in(about[-1]["body"])
            desk.call(
                "crm_update_opportunity", opportunity_id=deal["id"], close_on=deal["close_on"]
            )
    desk.finish(forecast=f"{_total(desk, policy, deals):.2f}")


def _deals(desk: Desk, team: list[Row]) -> list[Row]:
    books = (desk.all("crm_list_opportunities", owner_id=p["id"], is_open=True) for p in team)
    return [deal for book in books for deal in book]


def _total(desk: Desk, policy: str, deals: list[Row]) -> Decimal:
    table = {name: Decimal(figure) for name, figure in re.findall(r"\| (\w+) \| ([\d.]+)", policy)}
    pending = desk.all("crm_list_quotes", status="pending_approval")
    quoted = {} if desk.slips("list_price") else {q["opportunity_id"]: q["total"] for q in pending}
    month, total = str(day_in(f"1 {desk.params['month']}"))[:7], Decimal(0)
    for deal in (deal for deal in deals if deal["close_on"].startswith(month)):
        worth = Decimal(quoted.get(deal["id"]) or deal["amount"])
        total += worth * table[deal["currency"]] * table[deal["stage"]] / 100
    return total
