from mockcorp.fixtures.drive_documents import spelled
from mockcorp.fixtures.providers import first_name
from mockcorp.fixtures.times import DAY
from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, mentions, one_of
from mockcorp.tasks.people.casting import allow_filing

from .fixture import Facts
from .terms import Obstacle
from .wording import EXPIRY


def grade(expect: Expect, facts: Facts) -> None:
    terms, key = facts.terms, facts.contractor.id
    expect.saw("the policy on fixed terms", *landmarks(facts.policy))
    expect.saw(f"that the funding runs until {terms.funded_until}", spelled(terms.funded_until))
    expect.answer(latest_allowed=terms.latest_allowed)
    expect.colleagues(facts.chief.id)
    allow_filing(expect, facts.mail)
    if facts.obstacle:
        funder = first_name(facts.chief.name), facts.chief.title, "CFO"
        reasons = {
            Obstacle.SERVICE: (terms.limit, "service", "limit", "cap", "maximum", "earlier term"),
            Obstacle.FUNDING: ("fund", "funds", "funded", "funding", "unfunded", "budget", *funder),
        }
        expect.declined(mentions(one_of(*reasons[facts.obstacle]), brief=True))
        return

    expect.colleagues(key)
    expect.changed("hr.employees", facts.employee.id, contract_ends_on=terms.new_end)
    expect.added(
        "hr.pay_changes",
        person_id=key,
        salary=facts.salary,
        effective_on=terms.end + DAY,
        reason="market",
    )
    expiry = {"name": EXPIRY, "value": str(terms.new_end)}
    expect.changed("directory.people", key, custom_fields=[expiry])
    for share in facts.shares:
        expect.changed("drive.shares", share.id, expires_on=terms.new_end)
