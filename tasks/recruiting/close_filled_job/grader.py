from mockcorp.grading import Expect, anything

from .fixture import Facts, Search

APPLICATIONS, OFFERS = "recruiting.applications", "recruiting.offers"


def grade(expect: Expect, facts: Facts) -> None:
    winner = facts.searches[0].accepting[0].applicant
    expect.saw("the acceptance", winner.candidate.email, "accept")
    for search in facts.searches:
        _decisions(expect, search)
        if search.filled:
            _closing(expect, search)
    expect.answer(closed=[search.job.id for search in facts.searches if search.filled])


def _decisions(expect: Expect, search: Search) -> None:
    for each in search.accepting:
        expect.changed(OFFERS, each.offer.id, status="accepted")
    for each in search.declining:
        expect.changed(APPLICATIONS, each.applicant.id, status="withdrawn", reason="declined_offer")
        expect.allow_changed(OFFERS, each.offer.id, status="declined")
    for applicant in search.withdrawing:
        expect.changed(APPLICATIONS, applicant.id, status="withdrawn", reason="withdrew")
    offered = (*search.accepting, *search.declining, *search.undecided)
    for applicant in (*search.withdrawing, *(each.applicant for each in offered)):
        expect.allow_added("email.messages", to=[applicant.candidate.email], body=anything())


def _closing(expect: Expect, search: Search) -> None:
    for each in (*search.accepted, *search.accepting):
        expect.changed(APPLICATIONS, each.applicant.id, status="hired", work_email=each.address)
    for applicant in search.others:
        expect.changed(
            APPLICATIONS, applicant.id, status="rejected", reason="job_filled", notified=True
        )
    expect.changed("recruiting.jobs", search.job.id, status="closed")
