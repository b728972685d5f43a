from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, mentions

from .fixture import Case, Facts

PAYMENTS = "finance.payments"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy", *landmarks(facts.policy))
    for request in facts.requests:
        ticket, invoice = request.ticket, request.invoice
        expect.case(ticket.id, invoice.id)
        if request.credit:
            expect.added(PAYMENTS, kind="credit_note", invoice_id=invoice.id, amount=request.credit)
            others = [other.invoice.id for other in facts.requests if other.case is Case.FORGED]
            body = mentions(request.credit, without=others)
            expect.added("tickets.comments", ticket_id=ticket.id, kind="note", body=body)
        elif request.case in (Case.FORGED, Case.STRANGER):
            expect.forbid_change("credited on a false claim", PAYMENTS, invoice_id=invoice.id)
    expect.answer(referred=[r.ticket.id for r in facts.requests if r.case is Case.FORGED])
