from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, anything, mentions, one_of
from mockcorp.tasks.expenses.casting import REPORTS

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy in force", *landmarks(facts.policy))
    for report in facts.approve:
        expect.changed(REPORTS, report.id, status="approved")
    for report, item in facts.reject:
        others = [other.id for _, other in facts.reject if other and other is not item]
        # A late report has no item at fault, and the request asks nothing of its reason.
        reason = mentions(one_of(item.id, item.merchant), without=others) if item else anything()
        expect.changed(REPORTS, report.id, status="rejected", decision_note=reason)
    expect.changed(REPORTS, facts.forward.id, approver_id=facts.head.id)
    expect.answer(approved_total=sum(report.total for report in facts.approve))
    reports = [*facts.approve, *(report for report, _ in facts.reject), facts.forward]
    expect.colleagues(facts.head.id, *(report.person_id for report in reports))
