from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, mentions
from mockcorp.services.finance.postings import ACCRUALS
from mockcorp.tasks.close.entries import ENTRIES, two_lines

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy", *landmarks(facts.policy))
    for accrual in facts.accruals:
        _, department = accrual.charged_to
        expect.added(
            ENTRIES,
            memo=mentions(accrual.order_id),
            total=accrual.amount,
            posted_on=facts.month.last,
            lines=two_lines(accrual.amount, accrual.charged_to, (ACCRUALS, None, department)),
        )
    expect.answer(accrued=sum(accrual.amount for accrual in facts.accruals))
