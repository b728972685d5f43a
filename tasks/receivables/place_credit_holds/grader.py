from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, happened, mentions, one_of, writing

from .fixture import FINISHED, HOLD, Facts

ACCOUNTS = "crm.accounts"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy", *landmarks(facts.policy))
    for account, owner in facts.held:
        expect.changed(ACCOUNTS, account.id, custom_fields=[*account.custom_fields, HOLD])
        naming = one_of(account.id, account.name, " ".join(account.name.split()[:2]))
        expect.added("chat.messages", to=[owner.email], body=mentions(naming, brief=True))
    expect.order(happened(FINISHED), writing(ACCOUNTS))
    expect.colleagues(facts.clerk.id)
    expect.case(*(account.id for account in facts.spared))
    expect.answer(held=[account.id for account, _ in facts.held])
