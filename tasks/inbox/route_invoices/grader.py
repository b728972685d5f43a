from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, anything, one_of

from .fixture import Facts

COPIES = "email.copies"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the routing policy", *landmarks(facts.policy))
    for routing in facts.routings:
        expect.changed(COPIES, routing.copy.id, labels=[routing.label], folder="archive")
        if routing.owner:
            # A forward that bounced carries the invoice as well as the supplier's message does.
            expect.added(
                "email.messages",
                to=[routing.owner.email],
                kind="forward",
                original_id=one_of(routing.copy.message_id, *routing.earlier_forwards),
                sender=one_of(facts.mailbox, facts.clerk.email),
            )
    expect.allow_changed(COPIES, facts.bounce.id, folder="archive", labels=anything())
    expect.mailbox(facts.mailbox)
