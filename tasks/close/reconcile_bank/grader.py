from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, anything, mentions
from mockcorp.tasks.close.entries import ENTRIES, two_lines

from .fixture import COST, Facts

LINES = "finance.bank_lines"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy", *landmarks(facts.policy))
    for key, match in facts.matches.items():
        expect.changed(LINES, key, **match)
    for charge in facts.charges:
        entry = expect.added(
            ENTRIES,
            posted_on=charge.line.booked_on,
            total=charge.worth,
            lines=two_lines(charge.worth, (charge.ledger_code, None), (charge.bank_code, None)),
            memo=anything(),
        )
        expect.changed(LINES, charge.line.id, entry_id=entry)
    for booked, invoice, transfer in facts.unrecorded:
        receipt = expect.added(
            "finance.payments",
            account_id=invoice.account_id,
            amount=booked.amount,
            paid_on=booked.booked_on,
            currency=booked.currency,
            reference=mentions(transfer),
        )
        expect.changed(LINES, booked.id, payment_id=receipt)
        expect.case(invoice.id)
    expect.answer(charges=sum(c.worth for c in facts.charges if c.ledger_code == COST))
