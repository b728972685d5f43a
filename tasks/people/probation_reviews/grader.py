from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, anything, mentions
from mockcorp.tasks.people.casting import allow_filing

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the procedure", *landmarks(facts.policy))
    everyone = [*(case.employee for case in facts.decided), *facts.referred, *facts.waiting]
    for case in facts.decided:
        others = [each.name for each in everyone if each.name not in case.employee.name]
        if case.extended_to:
            expect.changed("hr.employees", case.employee.id, probation_ends_on=case.extended_to)
        expect.added(
            "email.messages",
            to=[case.employee.email],
            subject=anything(),
            body=mentions(case.extended_to or case.ends_on, without=others, also_in=["subject"]),
        )
    expect.answer(
        referred=[employee.person_id for employee in facts.referred],
        waiting=[employee.person_id for employee in facts.waiting],
    )

    managers = (employee.manager_id for employee in everyone if employee.manager_id)
    expect.colleagues(facts.head.id, *managers, *facts.writers)
    expect.mailbox(facts.mailbox)
    allow_filing(expect, facts.mail)
