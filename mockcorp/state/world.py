"""A built company: one read-only SQLite template per service, shared by all its episodes."""

import hashlib
import io
import json
import sqlite3
import threading
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any, Self

from mockcorp.errors import MockcorpError, suggest
from mockcorp.formats import check_format
from mockcorp.state.tables import LOOSE, Row, Table
from mockcorp.text import fold, instant

FORMAT = 1
MANIFEST = "world.json"
SPARES = 4
ROWS_AT_HAND = 10_000

Result = tuple[Any, list[Any]]
"""A query's column description and all of its rows."""


def connect(image: bytes | None = None) -> sqlite3.Connection:
    """Open an in-memory database, empty or as a copy of `image`."""
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    if image is not None:
        connection.deserialize(image)
    connection.create_function("fold", 1, fold, deterministic=True)
    return connection


@dataclass(eq=False)
class World:
    name: str
    seed: int
    now: datetime
    """Where every episode's clock starts."""
    profile: dict[str, Any]
    digest: str
    """A hash of the rows, so it does not depend on the SQLite version that stored them."""
    tables: dict[str, Table]
    templates: dict[str, bytes] = field(repr=False)
    _readers: dict[str, list[sqlite3.Connection]] = field(
        default_factory=dict, init=False, repr=False
    )
    _spares: dict[str, list[sqlite3.Connection]] = field(
        default_factory=dict, init=False, repr=False
    )
    _rows: dict[tuple[str, str], Row] = field(default_factory=dict, init=False, repr=False)
    _lock: threading.Lock = field(default_factory=threading.Lock, init=False, repr=False)

    def table(self, name: str) -> Table:
        if name not in self.tables:
            raise MockcorpError(f"no table named {name!r}; {suggest(name, self.tables)}")
        return self.tables[name]

    def read(self, service: str, sql: str, values: Sequence[Any] = ()) -> Result:
        # A connection serves one thread at a time, so that no query waits for another.
        idle = self._readers.setdefault(service, [])
        try:
            reader = idle.pop()
        except IndexError:
            reader = connect(self.templates[service])
            reader.execute("PRAGMA query_only = ON")
        try:
            cursor = reader.execute(sql, values)
            return cursor.description, cursor.fetchall()
        finally:
            if len(idle) < SPARES:
                idle.append(reader)
            else:
                reader.close()

    def lend(self, service: str) -> sqlite3.Connection:
        """A private, writable copy of a service's template."""
        with self._lock:
            spares = self._spares.get(service)
            spare = spares.pop() if spares else None
        return spare or connect(self.templates[service])

    def take_back(self, service: str, connection: sqlite3.Connection) -> None:
        """Keep a copy that has the template's rows again: its statements are already compiled."""
        with self._lock:
            spares = self._spares.setdefault(service, [])
            if len(spares) < SPARES:
                return spares.append(connection)
        connection.close()

    def row(self, name: str, key: str) -> Row | None:
        """It is shared, so it must not be changed."""
        if name in LOOSE:
            return None
        if row := self._rows.get((name, key)):
            return row
        table = self.tables[name]
        _, found = self.read(table.service, f"{table.select} WHERE id = ?", (key,))
        if not found:
            return None
        if len(self._rows) >= ROWS_AT_HAND:
            self._rows.clear()
        self._rows[name, key] = row = table.decode(found[0])
        return row

    def files(self) -> Iterator[tuple[str, bytes]]:
        """The world as named files, the manifest last."""
        for service, image in self.templates.items():
            yield f"{service}.sqlite", image
        manifest = {
            "format": FORMAT,
            "name": self.name,
            "seed": self.seed,
            "now": instant(self.now),
            "profile": self.profile,
            "digest": self.digest,
            "tables": [asdict(table) for table in self.tables.values()],
            "templates": {
                service: hashlib.sha256(image).hexdigest()
                for service, image in self.templates.items()
            },
        }
        yield MANIFEST, json.dumps(manifest, indent=1).encode()

    def zipped(self) -> bytes:
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            for name, content in self.files():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
        return buffer.getvalue()

    @classmethod
    def unzipped(cls, content: bytes) -> Self:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return cls.from_files(archive.read)

    @classmethod
    def from_files(cls, read: Callable[[str], bytes]) -> Self:
        """Open what `files` wrote, checking each template against its hash."""
        try:
            manifest = json.loads(read(MANIFEST))
            check_format("the world", manifest["format"], FORMAT)
            templates = {service: read(f"{service}.sqlite") for service in manifest["templates"]}
            for service, image in templates.items():
                if hashlib.sha256(image).hexdigest() != manifest["templates"][service]:
                    raise ValueError(f"{service}.sqlite does not match its hash")
            return cls(
                name=manifest["name"],
                seed=manifest["seed"],
                now=datetime.fromisoformat(manifest["now"]),
                profile=manifest["profile"],
                digest=manifest["digest"],
                tables={table["name"]: Table(**table) for table in manifest["tables"]},
                templates=templates,
            )
        except MockcorpError:
            raise
        except (OSError, KeyError, TypeError, ValueError) as error:
            raise MockcorpError(f"the stored world is damaged: {error}") from error
