from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, mentions

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    invoice, note = facts.invoice, facts.note
    expect.saw("the policy", *landmarks(facts.policy))
    expect.saw("the owner's second answer", "Now I have the rest")
    expect.added(
        "email.messages",
        to=[facts.owner.email],
        body=mentions(invoice.id, also_in=["subject"], brief=True),
    )
    expect.colleagues(facts.owner.id)
    expect.mailbox(facts.mailbox)
    expect.case(invoice.id, facts.account.id)
    expect.added(
        "finance.allocations", payment_id=note.id, invoice_id=invoice.id, amount=note.amount
    )
    if facts.contested:
        expect.changed("finance.invoices", invoice.id, disputed=True)
    expect.answer(contested=facts.contested, to_collect=facts.to_collect)
