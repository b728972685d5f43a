from mockcorp.grading import Expect, anything, mentions, one_of

from .fixture import Facts

MESSAGES = "email.messages"
UNSIGNED = ("unsigned", "signed", "sign", "signature")
STALE = ("withdrawn", "superseded", "outdated", "old quote", "earlier quote", "previous quote")


def grade(expect: Expect, facts: Facts) -> None:
    deal = facts.pursuit.deal
    expect.saw("the latest order form", "ORDER FORM", facts.order)
    expect.case(facts.account.id, deal.id)
    expect.colleagues(facts.rep.manager_id or facts.rep.id)
    expect.allow_added(MESSAGES, to=[facts.pursuit.buyer.email], subject=anything())
    if facts.flaw:
        stale = (facts.earlier_quote.id, facts.earlier_quote.total, *STALE)
        reason = one_of(*(UNSIGNED if facts.flaw == "unsigned" else stale))
        expect.declined(mentions(reason, brief=True))
        return

    expect.changed("crm.opportunities", deal.id, stage="won", close_on=facts.signed_on)
    expect.allow_changed("crm.opportunities", deal.id, next_step=anything())
    expect.changed("crm.contacts", facts.payer.id, billing=True)
    expect.allow_changed("crm.contacts", facts.former_payer.id, billing=False)
    expect.added(
        "projects.projects",
        opportunity_id=deal.id,
        lead_id=facts.lead.id,
        due_on=facts.go_live,
        status="planned",
        name=anything(),
    )
    details = deal.id, facts.quote.total, facts.order
    billed = mentions(*details, without=[facts.earlier_order], also_in=["subject"], brief=True)
    expect.added(MESSAGES, to=[facts.billing], body=billed)
    expect.colleagues(facts.lead.id)
