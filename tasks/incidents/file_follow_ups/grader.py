from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, anything, mentions, one_of

from .fixture import Facts
from .wording import FIXES

TASKS = "projects.tasks"


def grade(expect: Expect, facts: Facts) -> None:
    key = facts.incident.id
    expect.saw("the policy", *landmarks(facts.policy))
    for item in facts.follow_ups:
        others = [fix.title for fix in FIXES if fix != item.fix]
        expect.added(
            TASKS,
            title=mentions(item.fix.title, without=others),
            project_id=item.project.id,
            assignee_id=item.assignee_id,
            incident_id=key,
            priority=item.priority,
            due_on=item.due_on,
            sprint_id=None,
            kind=one_of("task", "story", "bug"),
            description=anything(),
        )
        expect.colleagues(item.assignee_id)
    for task in facts.existing:
        expect.changed(TASKS, task.id, incident_id=key)
    expect.case(key, *(task.id for task in facts.finished))
    expect.allow_added("wiki.comments", page_id=facts.review.id, body=anything())
