from mockcorp.grading import Expect, mentions

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy", "valued at list price with no discount")
    for gap in facts.shortfalls:
        finding = mentions(gap.sku, gap.value, brief=True, also_in=["subject"])
        expect.added(
            "crm.activities", opportunity_id=gap.pursuit.deal.id, kind="note", body=finding
        )
    expect.answer(
        deals=[gap.pursuit.deal.id for gap in facts.shortfalls],
        exposure=sum(gap.value for gap in facts.shortfalls),
    )
