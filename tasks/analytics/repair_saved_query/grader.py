from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, anything, end_of_part

from .fixture import Facts

QUERIES = "warehouse.saved_queries"


def grade(expect: Expect, facts: Facts) -> None:
    key = facts.query.id
    expect.saw("the definition in force", *landmarks(facts.definition))
    with expect.part(1):
        expect.allow_changed(QUERIES, key, sql=anything())
    expect.allow_changed(QUERIES, key, description=anything())
    expect.needs(end_of_part(1), QUERIES, key, checksum=facts.repaired)
    with expect.part(2):
        moved = [{"name": "month", "value": facts.month, "type": "text"}]
        expect.changed(QUERIES, key, parameters=moved, checksum=facts.moved_on)
    expect.colleagues(facts.query.owner_id)
