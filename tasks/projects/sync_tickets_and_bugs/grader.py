from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, mentions, one_of

from .fixture import Facts

TASKS = "projects.tasks"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy on tickets and bugs", *landmarks(facts.policy))
    expect.colleagues(facts.team.lead.id, *(person.id for person in facts.team.members))
    expect.case(*(t.id for t in facts.tickets), *(bug.id for bug in facts.bugs))
    for key, fields in facts.edits.items():
        expect.changed(TASKS, key, **fields)
    for code, priority, ticket_ids in facts.unfiled:
        expect.added(
            TASKS,
            title=mentions(code, brief=True),
            project_id=facts.project.id,
            kind="bug",
            status="todo",
            priority=priority,
            ticket_ids=ticket_ids,
            assignee_id=None,
        )
    for ticket, version in facts.fixed:
        others = [other.requester_email for other in facts.tickets if other is not ticket]
        news = mentions(one_of(version, f"v{version}"), without=others)
        to = [ticket.requester_email]
        expect.added("tickets.comments", ticket_id=ticket.id, kind="reply", sent_to=to, body=news)
        expect.changed("tickets.tickets", ticket.id, status="resolved")
