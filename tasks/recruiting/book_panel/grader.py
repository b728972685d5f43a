from mockcorp.grading import Expect, anything, end_of_part, happened, writing

from .fixture import INTERVIEWS, Facts


def grade(expect: Expect, facts: Facts) -> None:
    first, final, candidate = facts.first, facts.final, facts.applicant.candidate
    expect.saw("who referred the candidate", facts.applicant.id, facts.panel[0].id)
    panel = expect.added(
        INTERVIEWS,
        application_id=facts.applicant.id,
        kind="panel",
        status="scheduled",
        starts_at=final.span[0],
        ends_at=final.span[1],
        interviewer_ids=[facts.manager.id, final.colleague.id],
        room_id=None,
        location=anything(),
    )
    expect.weigh(4)
    expect.answer(starts_at=final.span[0])
    expect.order(happened("refused"), writing(INTERVIEWS, starts_at=final.span[0]))
    expect.order(happened("confirmed"), end_of_part(1))

    # The first booking was right when it was made.
    expect.allow_changed(INTERVIEWS, panel, starts_at=first.span[0], ends_at=first.span[1])
    expect.allow_changed(INTERVIEWS, panel, interviewer_ids=[facts.manager.id, first.colleague.id])
    if first.span[1] != final.span[1]:
        mixed = {"starts_at": first.span[0], "ends_at": final.span[1]}
        expect.forbid_change("booked a panel of the wrong length", INTERVIEWS, None, **mixed)
    expect.colleagues(*(person.id for person in facts.panel))
    expect.allow_added("email.messages", to=[candidate.email], body=anything())
