import re
from datetime import date
from decimal import Decimal

from dateutil.parser import parse

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.close.reading import cents, figure
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "ledger_budget": "Misses the increase that was granted in chat.",
    "moved_again": "Takes out a miscoded bill that an entry has already moved.",
    "whole_retainer": "Counts all of a retainer as timing, the quarter's own months included.",
}


def solve(desk: Desk) -> None:
    (channel,) = re.findall(r"#(\w+)", read_page(desk, "Budget variance policy"))
    scope = {name: desk.params[f"budget.{name}"] for name in ("department", "ledger_code")}
    first = desk.params["budget.starts_on"]
    (budget,) = desk.all("finance_list_budgets", **scope, starts_from=first, starts_to=first)
    last = budget["ends_on"]
    entries = desk.all(
        "finance_list_journal_entries",
        ledger_code=scope["ledger_code"],
        manual=True,
        posted_from=first,
    )
    moved = "" if desk.slips("moved_again") else " ".join(entry["memo"] for entry in entries)
    miscoded, timing = {}, Decimal(0)
    for bill in desk.all("finance_list_bills", **scope, issued_from=first, issued_to=last):
        if bill["status"] not in ("approved", "paid") or bill["id"] in moved:
            continue
        worth = cents(Decimal(bill["total"]) * Decimal(bill["rate"]))
        name = bill["description"].partition("ordered by ")[2]
        orderer = next(p for p in desk.all("directory_list_people", q=name) if p["name"] == name)
        if orderer["department"] != scope["department"]:
            miscoded[bill["id"]] = worth
        elif run := re.search(r"(\d+) months from (\d+ \w+ \d+)", bill["description"]):
            begins, ends = parse(run[2]), date.fromisoformat(last)
            used = 0 if desk.slips("whole_retainer") else ends.month - begins.month + 1
            timing += cents(worth * (int(run[1]) - used) / int(run[1]))
    allowed = Decimal(budget["amount"])
    if not desk.slips("ledger_budget"):
        allowed += _increases(desk, channel, budget)
    underlying = Decimal(budget["actual"]) - sum(miscoded.values()) - timing - allowed
    body = f"The underlying variance on professional fees for that quarter is {underlying}."
    desk.call("chat_send_message", to=[budget["owner_id"]], body=body)
    desk.finish(miscoded=list(miscoded), timing=str(timing), underlying=str(underlying))


def _increases(desk: Desk, channel: str, budget: Row) -> Decimal:
    (chief,) = desk.all("directory_list_people", q="Chief Financial Officer", status="active")
    query = f'in:#{channel} {budget["department"]} "professional fees" "this quarter"'
    total = Decimal(0)
    for asked in desk.all(
        "chat_list_messages",
        q=query,
        created_from=budget["starts_on"],
        created_to=budget["ends_on"],
    ):
        for reply in desk.call("chat_get_thread", message_id=asked["id"])["replies"]:
            if reply["author_id"] == chief["id"]:
                total += sum(map(figure, re.findall(r"grant ([\d,]+)", reply["body"])))
    return total
