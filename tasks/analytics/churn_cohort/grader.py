from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, mentions, one_of

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the playbook in force", *landmarks(facts.playbook))
    customers = [*facts.spared, *(call.customer for call in facts.calls)]
    for call in facts.calls:
        own = call.customer
        others = [customer.account_id for customer in customers if customer is not own]
        expect.added(
            "projects.tasks",
            title=mentions(one_of(own.account_id, own.name), without=others),
            assignee_id=call.assignee_id,
            priority=call.priority,
            project_id=facts.project.id,
            due_on=facts.due_on,
            status="todo",
        )
    expect.colleagues(*(call.assignee_id for call in facts.calls))
    expect.case(facts.open_task_id, *(customer.account_id for customer in customers))
