from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, mentions

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    incident = facts.incident
    expect.saw("the policy in force", *landmarks(facts.policy))
    for notice in facts.notices:
        others = [account.name for account in facts.accounts if account is not notice.account]
        told, untold = (incident.id, notice.minutes), [*others, facts.supplier]
        if notice.ticket:
            body = mentions(*told, without=untold)
            key, to = notice.ticket.id, [notice.ticket.requester_email]
            expect.added("tickets.comments", sent_to=to, ticket_id=key, kind="reply", body=body)
        else:
            body = mentions(*told, without=untold, also_in=["subject"])
            expect.added("email.messages", to=notice.to, sender=facts.mailbox, body=body)
    expect.mailbox(facts.mailbox)
    expect.case(incident.id, *incident.ticket_ids, *(account.id for account in facts.accounts))
    expect.answer(told=[notice.account.id for notice in facts.notices])
