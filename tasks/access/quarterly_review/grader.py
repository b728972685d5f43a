from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, anything, mentions

from .fixture import Facts

GRANTS = "directory.grants"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy in force", *landmarks(facts.policy))
    for review in facts.reviews:
        changed = review.revoked + review.lowered
        for grant, _ in changed:
            expect.changed(GRANTS, grant.id, revoked=True)
        for _, person in review.lowered:
            expect.added(
                GRANTS, person_id=person.id, app_id=review.app.id, level="member", reason=anything()
            )
        others = [
            p.name for other in facts.reviews if other is not review for _, p in other.revoked
        ]
        names = mentions(*(p.name for _, p in changed), without=others, also_in=["subject"])
        expect.added("email.messages", to=[review.owner.email], body=names)
        expect.colleagues(*(person.id for _, person in changed))
    expect.answer(lost_access=[p.id for review in facts.reviews for _, p in review.revoked])
