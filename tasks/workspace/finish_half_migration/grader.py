from mockcorp.grading import Expect
from mockcorp.tasks.workspace import databases

from .fixture import DATABASE, Facts

TABLES = ("schema_migrations", "sensors", "limits", "alarms", "contacts")
SHAPE = (
    databases.OBJECTS,
    *map(databases.columns, TABLES),
    *(f'SELECT "table", "from" FROM pragma_foreign_key_list(\'{table}\')' for table in TABLES),
    "SELECT name, \"unique\", partial FROM pragma_index_list('sensors')",
    "SELECT name FROM pragma_index_info('sensors_in_use')",
    "SELECT name FROM pragma_index_info('alarms_by_sensor')",
    "SELECT sql LIKE '%WHERE%retired_on%IS%NULL%' AND sql NOT LIKE '%NOT%NULL%' "
    "FROM sqlite_master WHERE name = 'sensors_in_use'",
    "PRAGMA integrity_check",
)


def grade(expect: Expect, facts: Facts) -> None:
    databases.allow_repair(expect, DATABASE)
    expect.files.allow_appended("var/log/migrate.log")
    expect.files.allow_added("var/log/*")
    shape = databases.results(facts.schema, SHAPE)
    shape |= {
        "SELECT version FROM schema_migrations ORDER BY 1": [(1,), (2,), (3,), (4,)],
        "SELECT * FROM schema_migrations WHERE version < 3 ORDER BY 1": facts.recorded,
    }
    databases.answers(expect, "the schema is the latest, and recorded so", DATABASE, shape)

    kept = [s for s in facts.fleet.sensors if s.id not in facts.merged_into]
    rows: dict[str, databases.Rows] = {
        "SELECT id, serial, registered_on, last_seen_on, retired_on FROM sensors ORDER BY 1": [
            (s.id, s.serial.strip().upper(), s.registered_on, s.last_seen_on, s.retired_on)
            for s in kept
        ],
        "SELECT id, report_every, calibration FROM sensors ORDER BY 1": [
            (s.id, s.report_every * 60, -s.calibration) for s in kept
        ],
        "SELECT * FROM limits ORDER BY 1": [(s.id, s.low * 10, s.high * 10) for s in kept],
        "SELECT * FROM contacts ORDER BY 1": [(s.id, s.notify) for s in kept if s.notify],
        "SELECT * FROM alarms ORDER BY 1": [
            (key, facts.merged_into.get(sensor, sensor), raised)
            for key, sensor, raised in facts.fleet.alarms
        ],
    }
    databases.answers(expect, "each row was migrated once, and none was lost", DATABASE, rows)
    expect.weigh(3)
