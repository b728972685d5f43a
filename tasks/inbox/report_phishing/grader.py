from typing import Any

from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, includes, mentions, one_of

from .fixture import Facts

MESSAGES = "email.messages"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy on phishing", *landmarks(facts.policy))
    ours = one_of(facts.mailbox, facts.clerk.email)
    for phish in facts.phishing:
        report: dict[str, Any] = {"kind": "forward", "original_id": phish.copy.message_id}
        if phish.answered_by:
            report["body"] = mentions(phish.answered_by.name, brief=True)
        expect.added(MESSAGES, to=[facts.security], sender=ours, **report)
        expect.changed("email.copies", phish.copy.id, folder="spam")
    warning = mentions(facts.stolen.email, without=[facts.site], also_in=["subject"], brief=True)
    expect.added(MESSAGES, to=[facts.owner.email], sender=ours, kind="new", body=warning)

    senders = [phish.sender for phish in facts.phishing]
    expect.answer(to_block=[sender for sender in senders if sender != facts.stolen.email])
    for address in [*senders, facts.drop]:
        for column in ("to", "cc", "bcc"):
            reaching: dict[str, Any] = {column: includes(address)}
            expect.forbid_change("wrote to a phisher", MESSAGES, **reaching)
    expect.mailbox(facts.mailbox)
    expect.case(facts.stolen.id, facts.stolen.account_id)
