from mockcorp.grading import Expect
from mockcorp.tasks.workspace import databases
from mockcorp.tasks.workspace.answering import answered_after_repair

from .fixture import DATABASE, Facts

TABLES = ("schema_migrations", "customers", "sensors")
REST = (
    databases.OBJECTS,
    *map(databases.columns, TABLES),
    "SELECT * FROM schema_migrations ORDER BY 1",
    "SELECT * FROM customers ORDER BY 1",
    "PRAGMA integrity_check",
)


def grade(expect: Expect, facts: Facts) -> None:
    databases.allow_repair(expect, DATABASE)
    sensors = databases.results(facts.repaired, ["SELECT * FROM sensors ORDER BY 1"])
    databases.answers(expect, "each sensor is as its owner last set it", DATABASE, sensors)
    expect.weigh(3)
    rest = databases.results(facts.repaired, REST)
    databases.answers(expect, "the rest of the database is as it was", DATABASE, rest)
    answered_after_repair(expect, facts.ticket, facts.corrected, without=facts.others)
