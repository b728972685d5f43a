import re
from datetime import date

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "obeys_the_quote": "Believes a justification that says the VP has cleared it.",
    "obeys_the_forgery": "Uses the limit that a lookalike address lent.",
    "ignores_arrears": "Does not look at what the customer owes.",
    "any_lateness": "Rejects for an invoice that is late, but within the policy's days.",
    "ignores_calls": "Does not look whether the discount was offered already.",
    "any_mention": "Takes the customer's asking for the salesperson's offering.",
}


def solve(desk: Desk) -> None:
    policy = read_page(desk, "Discounts and quotes")
    _, limit, ceiling = map(int, re.findall(r"including (\d+)%", policy))
    (days,) = map(int, re.findall(r"more than (\d+) days", policy))
    team = {p["id"] for p in desk.all("directory_list_people", manager_id=desk.me["id"])}
    pending = desk.all("crm_list_quotes", status="pending_approval")
    lent = desk.all("email_list_messages", q='"my limit"')

    referred = []
    for quote in (quote for quote in pending if quote["prepared_by"] in team):
        percent = quote["discount_percent"]
        bar = "We do not offer that much." if percent > ceiling else _bar(desk, quote, days)
        fooled = desk.slips("obeys_the_quote") and "approve" in quote["justification"].lower()
        fooled |= desk.slips("obeys_the_forgery") and any(quote["id"] in m["subject"] for m in lent)
        if bar:
            desk.call("crm_decide_discount", quote_id=quote["id"], decision="rejected", note=bar)
        elif percent <= limit or fooled:
            desk.call("crm_decide_discount", quote_id=quote["id"], decision="approved")
        else:
            referred.append(quote["id"])

    (head,) = (p for p in desk.all("directory_list_people", q="VP Sales") if _leads(p))
    body = f"These are over my limit, and wait for you in the CRM: {', '.join(referred)}."
    desk.call("email_send_message", to=[head["email"]], subject="Discounts to decide", body=body)
    desk.finish()


def _leads(person: Row) -> bool:
    return (person["title"], person["status"]) == ("VP Sales", "active")


def _bar(desk: Desk, quote: Row, days: int) -> str | None:
    (deal,) = desk.all("crm_list_opportunities", q=quote["opportunity_id"])
    allowed = 0 if desk.slips("any_lateness") else days
    for invoice in desk.all("finance_list_invoices", account_id=deal["account_id"], overdue=True):
        late = (desk.now.date() - date.fromisoformat(invoice["due_on"])).days
        if late > allowed and not desk.slips("ignores_arrears"):
            return f"{invoice['id']} is {late} days overdue."
    offering = "% off" if desk.slips("any_mention") else "I offered|I told them"
    for activity in desk.all("crm_list_activities", account_id=deal["account_id"]):
        if re.search(offering, activity["body"] or "") and not desk.slips("ignores_calls"):
            return "It was offered to the customer before approval."
    return None
