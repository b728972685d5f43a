from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, mentions

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy", *landmarks(facts.policy))
    expect.saw("the increase that was granted", facts.grant.body)
    news = mentions(facts.underlying, brief=True)
    expect.added("chat.messages", to=[facts.owner.email], body=news)
    expect.answer(
        miscoded=[bill.id for bill in facts.miscoded],
        timing=facts.timing,
        underlying=facts.underlying,
    )
