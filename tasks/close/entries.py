"""How the family's graders describe a manual journal entry."""

from decimal import Decimal
from itertools import product

from mockcorp.grading import one_of
from mockcorp.grading.matchers import OneOf
from mockcorp.services.finance.postings import line

ENTRIES = "finance.journal_entries"
Side = tuple[str, *tuple[str | None, ...]]
"""A ledger code, and each department that its line may carry."""


def two_lines(amount: Decimal, debit: Side, credit: Side) -> OneOf:
    """A negative amount swaps the sides."""
    return one_of(
        *(
            [line(debit[0], amount, debited), line(credit[0], -amount, credited)]
            for debited, credited in product(debit[1:], credit[1:])
        )
    )
