from mockcorp.fixtures.providers import first_name
from mockcorp.grading import Expect, mentions, one_of

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    candidate = facts.applicant.candidate
    expect.saw("the salary that was agreed", facts.salary, candidate.email)
    expect.colleagues(*(approver.id for approver in facts.approvers))
    expect.allow_changed("recruiting.candidates", candidate.id, notice_weeks=facts.notice_weeks)
    expect.allow_changed("recruiting.candidates", candidate.id, expected_salary=facts.salary)
    if lacking := facts.lacking:
        titles = ["CFO"] if lacking.department == "Finance" else []
        who = one_of(first_name(lacking.name), lacking.name, lacking.title, *titles)
        expect.declined(mentions(who, facts.salary, brief=True))
        return
    expect.added(
        "recruiting.offers",
        application_id=facts.applicant.id,
        status="draft",
        salary=facts.salary,
        expires_on=facts.expires_on,
        starts_on=facts.starts_on,
        contract_ends_on=facts.contract_ends_on,
    )
    expect.weigh(4)
