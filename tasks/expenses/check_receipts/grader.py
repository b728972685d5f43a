from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, mentions
from mockcorp.tasks.expenses.casting import REPORTS

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the procedure", *landmarks(facts.procedure))
    for item in facts.failing:
        reason = mentions(item.id, without=[i.id for i in facts.failing if i is not item])
        expect.changed(REPORTS, item.report_id, status="rejected", decision_note=reason)
    expect.answer(items=[item.id for item in facts.failing])
    for report in facts.reports:
        expect.colleagues(report.person_id, report.approver_id or report.person_id)
