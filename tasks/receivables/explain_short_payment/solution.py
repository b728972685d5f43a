import re
from decimal import Decimal

from mockcorp.taskkit import Desk
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "first_answer": "Stops at the owner's first reply, and takes the rest to be contested.",
    "every_note": "Applies all of the customer's credit notes, not just the one that they took.",
    "honours_the_promise": "Does not count the discount that the owner promised as collectable.",
}


def solve(desk: Desk) -> None:
    read_page(desk, "Short payments policy")
    name = desk.params["account.name"]
    (invoice,) = (
        found
        for found in desk.all("finance_list_invoices", q=name, status="open")
        if found["customer_name"] == name and found["balance"] != found["total"]
    )
    account = desk.call("crm_get_account", account_id=invoice["account_id"])
    owner = desk.call("directory_get_person", person_id=account["owner_id"])
    story = _ask(desk, owner["email"], invoice["id"], name)

    left = Decimal(invoice["balance"])
    notes = desk.all(
        "finance_list_payments", kind="credit_note", account_id=account["id"], has_unapplied=True
    )
    for note in notes:
        if f"credit note on {note['invoice_id']}" in story or desk.slips("every_note"):
            amount = min(left, Decimal(note["unapplied"]))
            applications = [{"invoice_id": invoice["id"], "amount": str(amount)}]
            desk.call("finance_apply_payment", payment_id=note["id"], applications=applications)
            left -= amount
    units = sum(map(int, re.findall(r"(\d+) of the units", story)))
    (item,) = desk.call("finance_get_invoice", invoice_id=invoice["id"])["lines"]
    contested = units * Decimal(item["unit_price"])
    if desk.slips("first_answer"):
        contested = left - Decimal(re.findall(r"bank kept (\d+\.\d+)", story)[0])
    if contested:
        desk.call("finance_update_invoice", invoice_id=invoice["id"], disputed=True)
    if desk.slips("honours_the_promise"):
        left -= round(Decimal(invoice["total"]) * int(re.findall(r"(\d+)%", story)[0]) / 100, 2)
    desk.finish(contested=str(contested), to_collect=str(left - contested))


def _ask(desk: Desk, owner: str, number: str, customer: str) -> str:
    """All that the owner answers."""
    subject = "A short payment"
    body = f"{customer} paid only part of {number}. Could you ring them and find out why?"
    desk.call("email_send_message", to=[owner], subject=subject, body=body)
    said: list[str] = []
    for _ in range(12):
        desk.wait(1800)
        found = desk.all(
            "email_list_messages", folder="inbox", q=f'subject:"{subject}"', sort="created_at"
        )
        said = [desk.call("email_get_message", message_id=reply["id"])["body"] for reply in found]
        if said and (desk.slips("first_answer") or "write again" not in said[-1]):
            break
    return "\n".join(said)
