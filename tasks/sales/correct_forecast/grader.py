from mockcorp.grading import Expect, anything, between

from .fixture import Facts

ROUNDING = 5
"""Each deal's share may have been rounded to a whole unit."""


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the forecasting policy", "planning rates", "last word stands")
    for deal_id, day in facts.dates.items():
        expect.changed("crm.opportunities", deal_id, close_on=day)
    expect.answer(forecast=between(facts.forecast - ROUNDING, facts.forecast + ROUNDING))

    expect.allow_added("chat.messages", channel_id=facts.channel.id, body=anything())
    expect.allow_added("chat.reactions", emoji=anything())
    expect.colleagues(*(person.id for person in facts.team))
    expect.case(*(key for p in facts.pursuits for key in (p.account.id, p.deal.id)))
