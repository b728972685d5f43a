from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, happened, writing
from mockcorp.tasks.expenses.casting import REPORTS

from .fixture import DEPARTURE, Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy in force", *landmarks(facts.policy))
    for report, approver in facts.moves:
        expect.changed(REPORTS, report.id, approver_id=approver.id)
    for report in facts.moved_twice:
        expect.allow_changed(REPORTS, report.id, approver_id=facts.leaver.id)
        expect.changed(REPORTS, report.id, approver_id=facts.chief.id)
        escalating = writing(REPORTS, report.id, approver_id=facts.chief.id)
        expect.order(writing(REPORTS, report.id, approver_id=facts.leaver.id), escalating)
        expect.order(happened(DEPARTURE), escalating)
    moved = [*(report for report, _ in facts.moves), *facts.moved_twice]
    expect.answer(forwarded=[report.id for report in moved])
    expect.colleagues(*(person.id for person in facts.people))
