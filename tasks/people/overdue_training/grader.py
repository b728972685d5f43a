from datetime import timedelta

from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, anything, mentions, one_of, writing
from mockcorp.tasks.people.casting import allow_filing

from .fixture import Facts, Story

MESSAGES, STEPS = "email.messages", "hr.checklist_items"
HOUR = timedelta(hours=1)


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy", *landmarks(facts.policy))
    expect.changed(STEPS, facts.proven.id, done=True)
    expect.changed(STEPS, facts.away.id, due_on=facts.new_due_on)
    for late in facts.late:
        person, manager = late.person, late.manager
        others = [each.person.name for each in facts.late if each is not late]
        expect.added(
            MESSAGES,
            to=[person.email],
            body=mentions(facts.course, without=others, also_in=["subject"]),
        )
        expect.allow_added(MESSAGES, to=[person.email], body=anything())
        if late.story == Story.SENDS_CODE:
            expect.changed(STEPS, late.step.id, done=True)
        if late.story.escalated:
            naming = one_of(person.name, person.name.split()[0], person.email, person.id)
            expect.added(
                MESSAGES,
                to=[manager.email],
                may_copy=[person.email],
                body=mentions(naming, facts.course, without=others, also_in=["subject"]),
            )
    managers = [late.manager.email for late in facts.late]
    expect.window(writing(MESSAGES, reaching=managers), facts.cut_off, facts.cut_off + HOUR)
    expect.answer(escalated=[late.person.id for late in facts.late if late.story.escalated])

    expect.allow_added(MESSAGES, to=[facts.filer.email], original_id=facts.mail[0].message_id)
    expect.allow_added(MESSAGES, to=[facts.absentee.email], body=mentions(facts.new_due_on))
    expect.mailbox(facts.mailbox)
    allow_filing(expect, facts.mail)
