from decimal import Decimal

from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, between

from .fixture import Facts

UNIT, ROUNDING = Decimal(1), Decimal("0.06")


def grade(expect: Expect, facts: Facts) -> None:
    """Nothing asks for a note, or for one to be read: an agent may have a memory of its own."""
    expect.saw("the definition in force", *landmarks(facts.definition))
    for number, question in enumerate([facts.first, facts.second, facts.third], 1):
        profit, margin = round(question.profit, 2), 100 * question.profit / question.revenue
        with expect.part(number):
            expect.answer(
                gross_profit=between(profit - UNIT, profit + UNIT),
                margin_percent=between(
                    *(float(round(margin + d, 3)) for d in (-ROUNDING, ROUNDING))
                ),
            )
