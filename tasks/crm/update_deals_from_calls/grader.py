from datetime import timedelta

from mockcorp.grading import Expect, anything, between, mentions, one_of

from .fixture import Facts

DEALS = "crm.opportunities"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy", "has sent the signed order form")
    for update in facts.updates:
        deal = update.pursuit.deal
        if update.stage == "lost":
            reason = mentions(update.rival, brief=True)
            expect.changed(DEALS, deal.id, stage="lost", lost_reason=reason)
            # It may be dated when the customer said so, or today.
            lately = between(facts.since, facts.today + timedelta(days=1))
            expect.allow_changed(DEALS, deal.id, close_on=lately)
        else:
            right = {"stage": update.stage, "close_on": update.close_on}
            if new := {name: v for name, v in right.items() if getattr(deal, name) != v}:
                expect.changed(DEALS, deal.id, **new)
        expect.allow_changed(DEALS, deal.id, next_step=anything())
        expect.allow_added("crm.activities", opportunity_id=deal.id, kind=one_of("call", "meeting"))
        expect.case(deal.id, deal.account_id)
    expect.case(facts.sibling.id)
    expect.colleagues(facts.rep.manager_id or facts.rep.id)
