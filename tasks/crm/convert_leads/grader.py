from mockcorp.grading import Expect, anything, happened, mentions, one_of, writing

from .fixture import Facts

LEADS, ACCOUNTS = "crm.leads", "crm.accounts"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy", "however many leads it has")
    for referral in facts.referrals:
        lead = referral.lead
        naming = mentions(one_of(lead.id, lead.name, lead.email), brief=True)
        expect.added("chat.messages", to=[referral.owner.email], body=naming)
        expect.case(lead.id)
        if referral.account:
            expect.changed(LEADS, lead.id, status="converted", account_id=referral.account.id)
            expect.order(happened(referral.answer), writing(LEADS, lead.id, status="converted"))

    for firm in facts.newcomers:
        first = firm.leads[0]
        account = expect.added(
            ACCOUNTS,
            domain=first.email.partition("@")[2],
            name=first.company,
            country=first.country,
            region=first.region,
            status="prospect",
            currency=firm.currency,
            owner_id=firm.owner.id,
        )
        for lead in firm.leads:
            expect.changed(LEADS, lead.id, status="converted", account_id=account)
    expect.allow_added("chat.reactions", emoji=anything())
    expect.colleagues(*(person.id for person in facts.team))
