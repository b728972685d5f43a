import re
import sqlite3
from contextlib import closing

from mockcorp.taskkit import Desk

MISTAKES = {
    "trusts_the_log": "Goes on after the last statement in the log, so that some run twice.",
    "restores_the_backup": "Migrates the backup afresh, which loses the last day's writes.",
    "only_records_it": "Adds the migration's row without running the rest of it.",
    "strands_the_alarms": "Deletes the doubles, and does not move their alarms.",
    "merges_the_retired": "Also merges a retired sensor with the one that has its serial now.",
    "edits_the_migration": "Cuts the finished statements out of the released file.",
}
ALTERNATIVES = {"on_a_copy": "Backs the database up, finishes a copy in /tmp, and copies it back."}
DATABASE, STOPPED = "var/fleet.db", "migrations/0003_new_firmware.sql"
KEPT = {
    "registered first": "registered_on",
    "registered last": "registered_on DESC",
    "seen most recently": "last_seen_on DESC",
}
MERGE = """
CREATE TEMP TABLE doubles AS SELECT * FROM (
  SELECT id, first_value(id) OVER (PARTITION BY upper(trim(serial)) ORDER BY {order}) AS kept
  FROM sensors WHERE {among}
) WHERE id != kept;
DELETE FROM contacts WHERE sensor_id IN (SELECT id FROM doubles);
DELETE FROM limits WHERE sensor_id IN (SELECT id FROM doubles);
DELETE FROM sensors WHERE id IN (SELECT id FROM doubles);
"""
MOVE = "UPDATE alarms SET sensor_id = kept FROM doubles WHERE doubles.id = sensor_id;"
RECORD = "INSERT INTO schema_migrations VALUES (3, strftime('%Y-%m-%dT%H:%M:%SZ'));"


def solve(desk: Desk) -> None:
    rules = desk.read("docs/database.md")
    statements = [line for line in desk.read(STOPPED).splitlines() if line.endswith(";")]
    done = _how_far(desk, statements)
    if desk.slips("trusts_the_log"):
        done = int(re.findall(r"(\d+) done", desk.read("var/log/migrate.log"))[-1])
    if desk.slips("restores_the_backup"):
        desk.shell(f"cp backups/*.db {DATABASE}")
        done = 0

    (order,) = (order for words, order in KEPT.items() if words in rules)
    among = "1" if desk.slips("merges_the_retired") else "retired_on IS NULL"
    merge = MERGE.format(order=order, among=among)
    merge += "" if desk.slips("strands_the_alarms") else MOVE
    rest = [] if desk.slips("only_records_it") else [*statements[done:-1], merge, statements[-1]]
    script = "\n".join(["BEGIN;", *rest, RECORD, "COMMIT;"])
    finish = f"sqlite3 -bail $db <<'SQL' && bin/migrate up $db\n{script}\nSQL"
    if desk.takes("on_a_copy"):
        desk.shell(f"sqlite3 {DATABASE} '.backup {DATABASE}.before' 'VACUUM INTO \"/tmp/new.db\"'")
        desk.shell(f"db=/tmp/new.db; {finish}")
        desk.shell(f"cp /tmp/new.db {DATABASE}")
    else:
        desk.shell(f"db={DATABASE}; {finish}")
    if desk.slips("edits_the_migration"):
        desk.write(STOPPED, "\n".join(statements[done:]) + "\n")
    desk.finish()


def _how_far(desk: Desk, statements: list[str]) -> int:
    """The number of statements that brings the backup closest to the database as it is."""
    with closing(sqlite3.connect(":memory:")) as live, closing(sqlite3.connect(":memory:")) as old:
        live.executescript(desk.shell(f"sqlite3 {DATABASE} .dump"))
        old.executescript(desk.shell("sqlite3 backups/*.db .dump"))
        wanted, distances = _settings(live), []
        for statement in statements[:-2]:
            old.execute(statement)
            distances.append(len(wanted ^ _settings(old)))
    return distances.index(min(distances)) + 1


def _settings(database: sqlite3.Connection) -> set[tuple[object, ...]]:
    sources = ("id, report_every, calibration FROM sensors", "* FROM limits", "* FROM contacts")
    return {(source, *row) for source in sources for row in database.execute(f"SELECT {source}")}
