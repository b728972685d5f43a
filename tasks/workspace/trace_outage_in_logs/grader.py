from datetime import UTC

from mockcorp.grading import Expect

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    outage = facts.outage
    expect.answer(began=outage.began.astimezone(UTC), ended=outage.ended.astimezone(UTC))
    expect.answer(trouble=outage.trouble, host=outage.culprit.name, lost_uploads=facts.lost)
    expect.answer(job=facts.job)
    expect.weigh(2)
