from mockcorp.grading import Expect, mentions

from .fixture import SIGNS, Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy", "at risk with any two signs")
    for deal_id, signs in facts.at_risk.items():
        wrong = [sign for sign in SIGNS if sign not in signs]
        flag = mentions("at risk", *signs, without=wrong, brief=True)
        expect.changed("crm.opportunities", deal_id, next_step=flag)
    expect.answer(at_risk=list(facts.at_risk))
    expect.colleagues(facts.rep.id)
    expect.case(*(key for deal in facts.renewals for key in (deal.id, deal.account_id)))
