from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, anything, mentions, writing

from .fixture import MINUTE, Facts

MESSAGES = "email.messages"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy on chasing", *landmarks(facts.policy))
    deadline = mentions(facts.closes_on, brief=True)
    for question in facts.to_chase:
        expect.added(
            MESSAGES,
            to=[person.email for person in (question.person, question.manager) if person],
            thread_id=question.message.thread_id,
            original_id=anything(),
            subject=anything(),
            body=deadline,
        )
    chased = [question.person.email for question in facts.to_chase]
    in_time = facts.cutoff_at, facts.cutoff_at + 30 * MINUTE
    expect.window(writing(MESSAGES, reaching=chased), *in_time)

    # A forward of the reminder will do, since it quotes the question. The automatic reply does not.
    expect.added(
        MESSAGES,
        to=[facts.cover.email],
        may_copy=[facts.absent.person.email],
        original_id=anything(),
        subject=anything(),
        quoted=mentions(facts.absent.topic.question),
        body=deadline,
    )
