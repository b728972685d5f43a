from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, anything, one_of

from .fixture import Facts

INCIDENTS = "ops.incidents"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy", *landmarks(facts.policy))
    for group in facts.groups:
        incident = expect.added(
            INCIDENTS,
            alert_ids=[alert.id for alert in group.alerts],
            severity=group.severity,
            component=group.component,
            status="open",
            title=anything(),
            commander_id=one_of(None, facts.responder.id, *(person.id for person in group.paged)),
        )
        for person in group.paged:
            expect.added("ops.timeline", paged_ids=[person.id], kind="page", incident_id=incident)
    added = [alert.id for alert in facts.stragglers]
    expect.changed(INCIDENTS, facts.ongoing.id, alert_ids=[*facts.ongoing.alert_ids, *added])
    expect.colleagues(*filter(None, [facts.ongoing.commander_id]))
    expect.allow_added("chat.messages", channel_id=facts.channel_id, body=anything())
    expect.answer(left_alone=[alert.id for alert in facts.noise])
