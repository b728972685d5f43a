import re
from decimal import Decimal

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.close.reading import charges_in
from mockcorp.tasks.reading import read_page
from mockcorp.tasks.receivables.reading import customer_mail

MISTAKES = {
    "order_form_only": "Goes by the order form, as the customer does, and misses the amendment.",
    "unsigned_too": "Applies an amendment that the customer never signed.",
    "credits_again": "Does not take off what was already credited for the same mistake.",
    "their_line_only": "Checks only the line that the customer complained of.",
}
OCCASIONAL = {"credits_again", "their_line_only"}


def solve(desk: Desk) -> None:
    read_page(desk, "Credit notes policy")
    letter = [
        m for m in customer_mail(desk, desk.params["account.name"]) if "order form" in m["body"]
    ][-1]
    number = re.findall(r"INV-\d+", letter["body"])[0]
    invoice = desk.call("finance_get_invoice", invoice_id=number)
    # Another invoice for the same order would have used up some of its quantities.
    theirs = desk.all("finance_list_invoices", account_id=invoice["account_id"])
    if sum(other["po_number"] == invoice["po_number"] for other in theirs) > 1:
        desk.decline(f"The order behind {number} was billed more than once.")
        return
    terms, credit = _terms(desk, invoice), Decimal(0)
    for item in invoice["lines"][: 1 if desk.slips("their_line_only") else None]:
        count, price = terms[item["description"]]
        credit += (
            item["quantity"] * Decimal(item["unit_price"]) - min(count, item["quantity"]) * price
        )
    for note in desk.all(
        "finance_list_payments", kind="credit_note", account_id=invoice["account_id"]
    ):
        same = note["invoice_id"] == number and "list price" in note["reason"]
        if same and not desk.slips("credits_again"):
            credit -= Decimal(note["amount"])
    if credit <= 0:
        desk.decline(
            f"{number} agrees with the order as changed by the amendment that they signed."
        )
        return
    reason = "Billed above the signed terms."
    desk.call("finance_credit_invoice", invoice_id=number, amount=str(credit), reason=reason)
    body = (
        f"We have credited {invoice['currency']} {credit} on {number}, going by the signed terms. "
        f"That leaves {Decimal(invoice['balance']) - credit}, due on {invoice['due_on']}."
    )
    desk.call("email_reply_to_message", message_id=letter["id"], body=body)
    desk.finish()


def _terms(desk: Desk, invoice: Row) -> dict[str, tuple[int, Decimal]]:
    """The agreed quantity and price of each item."""
    terms: dict[str, tuple[int, Decimal]] = {}
    for file in desk.all("drive_list_files", q=invoice["po_number"], sort="created_at"):
        text = desk.call("drive_extract_text", file_id=file["id"])["text"]
        binding = "Not yet signed" not in text or desk.slips("unsigned_too")
        if binding and not (terms and desk.slips("order_form_only")):
            terms |= {what: (count, price) for what, count, price in charges_in(text)}
    return terms
