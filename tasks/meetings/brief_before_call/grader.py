from mockcorp.grading import Expect, mentions

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    opening = facts.opening
    expect.saw("the customer's latest word on the site", opening.town, opening.day)
    stale = [
        *(contact.name for contact in facts.absent),
        *(ticket.id for ticket in facts.past_tickets),
        *facts.past_amounts,
        *(wrong.day for wrong in facts.wrong_openings),
        *(wrong.town for wrong in facts.wrong_openings if wrong.town != opening.town),
    ]
    brief = mentions(
        *(contact.name for contact in facts.coming),
        *(ticket.id for ticket in facts.tickets),
        *facts.amounts,
        opening.town,
        opening.day,
        without=stale,
        also_in=["subject"],
    )
    expect.added("email.messages", to=[person.email for person in facts.readers], body=brief)
    expect.case(facts.account.id)
    expect.answer(event_id=facts.call.id)
