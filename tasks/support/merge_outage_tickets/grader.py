from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, happened, mentions, writing

from .fixture import MITIGATED, Facts

TICKETS, COMMENTS = "tickets.tickets", "tickets.comments"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the procedure", *landmarks(facts.procedure))
    all_clear = mentions(facts.incident.id, facts.hours, without=[facts.cause])
    for group in facts.groups:
        requesters = [ticket.requester_email for ticket in (group.kept, *group.duplicates)]
        expect.added(
            COMMENTS, ticket_id=group.kept.id, kind="reply", sent_to=requesters, body=all_clear
        )
        expect.case(group.kept.id)
        for ticket in group.duplicates:
            expect.changed(TICKETS, ticket.id, status="closed", merged_into_id=group.kept.id)
    expect.order(happened(MITIGATED), writing(COMMENTS, kind="reply"))
    expect.changed(
        "ops.incidents",
        facts.incident.id,
        ticket_ids=[group.kept.id for group in facts.groups],
        account_ids=[group.kept.account_id for group in facts.groups],
    )
    expect.case(*(ticket.id for ticket in facts.others))
    expect.colleagues(facts.incident.commander_id or facts.head.id)
