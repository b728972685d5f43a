from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, anything

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy on new starters", *landmarks(facts.policy))
    for starter in facts.starters:
        key = starter.person.id
        for group in starter.groups:
            expect.added("directory.memberships", person_id=key, group_id=group.id)
        for app_id, level in starter.levels.items():
            expect.added(
                "directory.grants",
                person_id=key,
                app_id=app_id,
                level=level,
                revoked=False,
                reason=anything(),
            )
        expect.changed("inventory.assets", starter.spare.id, holder_id=key)
        expect.colleagues(key)
    expect.answer(held_back=[facts.held_back.id])
    expect.colleagues(*(person.id for person in facts.others))
