from mockcorp.grading import Expect, mentions

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the plan of the day", facts.plan.id, f"{facts.deal.kind} | {facts.rate}%")
    owed = mentions(facts.owner_due, facts.claimant_due, brief=True)
    expect.added("email.messages", to=[facts.owner.email, facts.claimant.email], body=owed)
    expect.answer(owner_commission=facts.owner_due, colleague_commission=facts.claimant_due)
    expect.case(facts.account.id, facts.deal.id, facts.invoice.id)
