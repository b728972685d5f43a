from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, anything, mentions, one_of

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    invoice = facts.invoice
    expect.saw("the signed amendment", "Amendment 1", invoice.po_number, "These lines replace")
    expect.case(invoice.id)
    expect.mailbox(facts.mailbox)
    if not facts.credit:
        reason = one_of("amendment", "amendments", "amended", facts.amendment.id)
        expect.declined(mentions(reason, without=[facts.other.po_number]))
        return
    expect.saw("the policy", *landmarks(facts.policy))
    expect.added(
        "finance.payments",
        invoice_id=invoice.id,
        amount=facts.credit,
        kind="credit_note",
        reason=anything(),
    )
    told = invoice.id, facts.credit, invoice.balance - facts.credit, invoice.due_on
    expect.added(
        "email.messages",
        to=[facts.contact.email],
        body=mentions(*told, without=[facts.other.po_number], also_in=["subject"]),
    )
