from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, anything
from mockcorp.services.finance.postings import EXCHANGE, flipped
from mockcorp.tasks.close.entries import ENTRIES, two_lines

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    last = facts.month.last
    expect.saw("the policy", *landmarks(facts.policy))
    expect.saw("the bank's correction", facts.correction.id)
    if facts.hasty:
        # The opposite entry, keyed by hand, reverses it just as well.
        lines = flipped(facts.hasty.lines)
        expect.added(ENTRIES, total=facts.hasty.total, posted_on=last, lines=lines, memo=anything())
    for code, gain in facts.gains.items():
        expect.added(
            ENTRIES,
            total=abs(gain),
            posted_on=last,
            lines=two_lines(gain, (code, None), (EXCHANGE, None)),
            memo=anything(),
        )
    expect.answer(gain=facts.standing + sum(facts.gains.values()))
