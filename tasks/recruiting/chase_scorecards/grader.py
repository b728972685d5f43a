from mockcorp.fixtures.providers import first_name
from mockcorp.grading import Expect, happened, mentions, one_of, writing

from .fixture import Facts, arrival

APPLICATIONS = "recruiting.applications"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the interviews", facts.first.id, facts.first.application_id)
    for person, applicants in facts.late:
        names = (one_of(each.name, first_name(each.name)) for each in applicants)
        expect.added(
            "chat.messages",
            to=[person.email],
            body=mentions(*names, without=[facts.withdrawn.name], brief=True),
        )
        expect.colleagues(person.id)
    for applicant in facts.ready:
        expect.changed(APPLICATIONS, applicant.id, stage="offer")
        advancing = writing(APPLICATIONS, applicant.id, stage="offer")
        expect.order(happened(arrival(applicant)), advancing)
    expect.answer(
        advanced=[applicant.id for applicant in facts.ready],
        waiting=[applicant.id for applicant in facts.waiting],
    )
