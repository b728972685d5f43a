import re
from decimal import ROUND_HALF_UP, Decimal

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "believes_the_owner": "Takes the share that the owner remembers, without asking.",
    "whole_deal": "Pays commission on hardware and services too.",
    "list_price": "Leaves the discount out.",
    "ignores_credit": "Misses the credit note.",
    "todays_plan": "Uses the plan in force now, though the deal closed under the earlier one.",
}
OCCASIONAL = {"todays_plan"}

TITLE = "Sales commission plan"


def solve(desk: Desk) -> None:
    (found,) = desk.all("email_list_messages", q=f'commission "{desk.params["account.name"]}"')
    forward = desk.call("email_get_message", message_id=found["id"])
    name = forward["subject"].partition("Commission on ")[2]
    (deal,) = desk.all("crm_list_opportunities", q=f'"{name}"')
    plan = _plan_of(desk, deal)
    (rate,) = re.findall(rf"\| {deal['kind']} \| (\d+)%", plan)
    commission = _base(desk, deal, plan) * int(rate) / 100

    if desk.slips("believes_the_owner"):
        said = forward["quoted"].partition("fairly sure")[2]
    else:
        said = desk.ask("What share of the commission did you give the colleague?")
    share = int(re.findall(r"(\d+)%", said)[0])
    owner, colleague = (
        (commission * percent / 100).quantize(Decimal("0.01"), ROUND_HALF_UP)
        for percent in (100 - share, share)
    )
    addresses = re.findall(r"[\w.-]+@[\w.-]+\w", forward["quoted"])
    desk.call(
        "email_send_message",
        to=sorted(set(addresses) - {forward["sender"]}),
        subject=f"Commission on {name}",
        body=f"{deal['owner_name']} is due {deal['currency']} {owner}, and the share of {share}% "
        f"for helping comes to {deal['currency']} {colleague}.",
    )
    desk.finish(owner_commission=str(owner), colleague_commission=str(colleague))


def _plan_of(desk: Desk, deal: Row) -> str:
    (latest,) = (p for p in desk.all("wiki_list_pages", q=TITLE) if _is_current_plan(p))
    earlier = deal["close_on"] < latest["effective_on"] and not desk.slips("todays_plan")
    return read_page(desk, TITLE, superseded=earlier)


def _is_current_plan(page: Row) -> bool:
    return (page["title"], page["standing"]) == (TITLE, "in_force")


def _base(desk: Desk, deal: Row, plan: str) -> Decimal:
    (quote,) = desk.all("crm_list_quotes", opportunity_id=deal["id"], status="accepted")
    lines = [line for line in quote["lines"] if line["sku"] in plan or desk.slips("whole_deal")]
    percent = 0 if desk.slips("list_price") else int(quote["discount_percent"])
    base = sum((Decimal(line["amount"]) for line in lines), Decimal(0)) * (100 - percent) / 100
    (invoice,) = desk.all("finance_list_invoices", opportunity_id=deal["id"])
    for note in desk.all(
        "finance_list_payments", account_id=deal["account_id"], kind="credit_note"
    ):
        if note["invoice_id"] == invoice["id"] and not desk.slips("ignores_credit"):
            base -= Decimal(note["amount"])
    return base
