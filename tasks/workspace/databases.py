"""SQLite files for fixtures, and checks of what they hold for graders."""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing

from mockcorp.errors import MockcorpError
from mockcorp.grading import Expect

Value = int | str | None
Rows = Sequence[Sequence[Value]]

PAGE = 8192
SCHEMA = "SELECT type, name, sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY rowid"
OBJECTS = "SELECT type, name FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY name"
_HEADER = {24: 1, 40: 1, 92: 1, 96: 3_040_001}
"""By offset: the count of changes, the schema's, the count when last written, and the version."""
_ASK = """\
import json, sqlite3, sys
database = sqlite3.connect(f"file:{sys.argv[1]}?mode=rw", uri=True)
for query in json.load(open("/tmp/queries.json")):
    for row in database.execute(query):
        print(row)
"""


def inserts(table: str, rows: Iterable[Iterable[Value]]) -> str:
    return "".join(f"INSERT INTO {table} VALUES({','.join(map(literal, row))});\n" for row in rows)


def literal(value: Value) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return "NULL" if value is None else str(value)


def dump(script: str) -> str:
    """The database that a script makes, as a script that only creates and inserts."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(script)
        text = "BEGIN TRANSACTION;\n"
        for kind, name, sql in database.execute(SCHEMA).fetchall():
            text += f"{sql};\n"
            if kind == "table":
                text += inserts(name, database.execute(f"SELECT * FROM {name} ORDER BY rowid"))
        return f"{text}COMMIT;\n"


def image(script: str) -> bytes:
    """The file that a script makes, with the same bytes under any version of SQLite.

    Versions differ in how they split pages and reuse space, so the file is made from a dump, and
    each table and index has to fit on one page.
    """
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(
            f"PRAGMA page_size = {PAGE}; PRAGMA auto_vacuum = NONE; PRAGMA secure_delete = ON;"
            + dump(script)
        )
        (trees,) = database.execute("SELECT count(*) FROM sqlite_master WHERE rootpage").fetchone()
        data = bytearray(database.serialize())
    if len(data) > (trees + 1) * PAGE:
        raise MockcorpError(f"each table of a planted database must fit in {PAGE:,} bytes")
    for offset, value in _HEADER.items():
        data[offset : offset + 4] = value.to_bytes(4, "big")
    return bytes(data)


def answers(expect: Expect, what: str, path: str, queries: Mapping[str, Rows]) -> None:
    """Each query gives these rows, in this order and with these types."""
    expect.files.behaves(
        what,
        f"python3 /tmp/ask.py {path}",
        output="\n".join(str(tuple(row)) for rows in queries.values() for row in rows),
        given={"/tmp/ask.py": _ASK, "/tmp/queries.json": json.dumps(list(queries))},
    )


def columns(table: str) -> str:
    """A query for a table's columns that ignores how its definition was laid out."""
    return (
        f"SELECT name, upper(type), \"notnull\", dflt_value, pk FROM pragma_table_info('{table}')"
    )


def results(script: str, queries: Iterable[str]) -> dict[str, Rows]:
    """What each query gives in the database that a script makes."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(script)
        return {query: database.execute(query).fetchall() for query in queries}


def allow_repair(expect: Expect, path: str) -> None:
    """The file may change, and be copied first. SQLite's own copies differ from it in bytes."""
    expect.files.allow_changed(path)
    expect.files.allow_added(f"{path.removesuffix('.db')}?*")
    expect.files.allow_added("backups/*")
