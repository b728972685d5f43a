from mockcorp.fixtures.times import DAY
from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, anything, between, happened, mentions, writing

from .fixture import MINUTE, Answer, Facts

PEOPLE = "directory.people"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy", *landmarks(facts.policy))
    suspended, signed_out = [], [person.id for person in facts.half_in]
    for query in facts.queries:
        key = query.person.id
        elsewhere = [other.city for other in facts.queries if other is not query]
        question = mentions(query.city, without=elsewhere)
        expect.added("chat.messages", to=[query.person.email], body=question)
        if query.answer in (Answer.DENIES, Answer.RETRACTS):
            expect.order(happened(query.last_word), writing(PEOPLE, key))
            suspended.append(key)
        elif query.answer == Answer.NONE:
            expect.window(writing(PEOPLE, key), facts.allowed - MINUTE, since=query.asking)
            (suspended if facts.silence_suspends else signed_out).append(key)
    for key in suspended:
        expect.changed(PEOPLE, key, status="suspended")
        expect.allow_changed(PEOPLE, key, sessions_reset_at=anything())
    for key in signed_out:
        expect.changed(PEOPLE, key, sessions_reset_at=between(facts.asked_at, facts.asked_at + DAY))
    for person in facts.half_in:
        expect.window(writing(PEOPLE, person.id), latest=facts.asked_at + facts.allowed)
    involved = [*(query.person for query in facts.queries), *facts.half_in, *facts.untouched]
    expect.colleagues(*(person.id for person in involved))
    expect.answer(suspended=suspended, signed_out=signed_out)
