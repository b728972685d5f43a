from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, mentions, one_of

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy in force", *landmarks(facts.policy))
    name = facts.month.split()[0]
    for account_id, total in facts.totals.items():
        others = [key for key in facts.records if key.startswith("ACC-") and key != account_id]
        expect.added(
            "finance.invoices",
            account_id=account_id,
            total=total,
            status="draft",
            opportunity_id=None,
            description=mentions(
                "overage", one_of(name, name[:3], facts.month_key), without=others
            ),
        )
    expect.case(*facts.records)
