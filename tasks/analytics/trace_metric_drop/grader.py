from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, mentions, one_of

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy", *landmarks(facts.policy))
    expect.saw("how complete the month is", facts.last_run.id, facts.last_run.output)
    expect.case(*facts.involved)
    if facts.gaps:
        expect.declined(mentions(one_of(*facts.gaps), without=[facts.earlier_run.id], brief=True))
    else:
        expect.answer(
            account_id=facts.culprit.account_id, sessions_lost=facts.lost, cause=facts.cause
        )
