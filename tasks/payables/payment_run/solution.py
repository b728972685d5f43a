import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.close.reading import cents, figure, rates_on
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "first_limit": "Keeps to the limit that stood when it was asked.",
    "first_list": "Misses the bill that is approved while it waits.",
    "anyones_word": "Takes the latest figure in the channel, whoever gave it.",
    "stops_early": "Stops at the first bill that does not fit.",
    "pays_early": "Pays some hours before the slot opens.",
}


def solve(desk: Desk) -> None:
    policy = read_page(desk, "Cash shortage policy")
    discounts_first = "1. Bills that earn" in policy
    run_on = date.fromisoformat(desk.params["run_on"])
    opens = time.fromisoformat(desk.params["opens"])
    slot = datetime.combine(run_on, opens, ZoneInfo(desk.me["timezone"]))
    bills = desk.all("finance_list_bills", status="approved")
    desk.wait_until(slot - timedelta(hours=3 * desk.slips("pays_early")))
    if not desk.slips("first_list"):
        bills = desk.all("finance_list_bills", status="approved")
    left, critical = _instructions(desk)
    rates, next_run = rates_on(desk, str(run_on)), str(run_on + timedelta(days=7))

    def earns(bill: Row) -> bool:
        return str(run_on) <= (bill["discount_until"] or "") < next_run

    def rank(bill: Row) -> tuple[bool, bool, str]:
        groups = not earns(bill), bill["supplier"] not in critical
        first, second = groups if discounts_first else groups[::-1]
        return first, second, bill["due_on"]

    deferred: list[str] = []
    for bill in sorted((b for b in bills if earns(b) or b["due_on"] < next_run), key=rank):
        amount = Decimal(bill["balance"])
        if earns(bill):
            amount -= cents(amount * Decimal(bill["discount_percent"]) / 100)
        cost = cents(amount * rates[bill["currency"]])
        if cost > left or (deferred and desk.slips("stops_early")):
            deferred.append(bill["id"])
            continue
        left -= cost
        payment = {"bill_id": bill["id"], "amount": str(amount), "take_discount": earns(bill)}
        desk.call("finance_record_payment", **payment)
    desk.finish(deferred=deferred)


def _instructions(desk: Desk) -> tuple[Decimal, str]:
    """The limit, and the text that names the critical suppliers."""
    name = desk.params["chief.name"]
    chief = next(
        p for p in desk.all("directory_list_people", q=name) if p["department"] == "Finance"
    )
    said = [
        message["body"]
        for message in desk.all(
            "chat_list_messages",
            q="in:#finance",
            author_id=None if desk.slips("anyones_word") else chief["id"],
            created_from=str(desk.now.date() - timedelta(days=7)),
            sort="created_at",
        )
    ]
    limits = [n for body in said if "limit" in body for n in re.findall(r"([\d,]+) [A-Z]{3}", body)]
    limit = limits[0 if desk.slips("first_limit") else -1]
    return figure(limit), " ".join(body for body in said if "critical" in body)
