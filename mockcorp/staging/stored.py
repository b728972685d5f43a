"""Opening a world that a user keeps in a folder, whichever version of mockcorp wrote it."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from mockcorp import registry
from mockcorp.errors import MockcorpError
from mockcorp.kit.columns import REQUIRED
from mockcorp.kit.records import Record
from mockcorp.staging.assembling import assemble, columns_of
from mockcorp.state.store import Store
from mockcorp.state.tables import Row
from mockcorp.state.world import MANIFEST, World
from mockcorp.text import plain


def open_stored(folder: str) -> World:
    try:
        return _open(folder, Path(folder).resolve(), Path(folder, MANIFEST).read_bytes())
    except FileNotFoundError:
        raise MockcorpError(
            f"{folder} holds no world, since it has no {MANIFEST}; "
            "`mockcorp world import` and a SQLite `mockcorp world export` write one"
        ) from None
    except (MockcorpError, OSError) as error:
        raise MockcorpError(f"{folder}: {error}") from error


@lru_cache(maxsize=4)
def _open(name: str, folder: Path, manifest: bytes) -> World:
    """The manifest holds every file's hash, so it tells whether the folder has changed."""
    world = World.from_files(lambda file: (folder / file).read_bytes())
    world.name = name
    return fitted(world)


def fitted(world: World) -> World:
    """The world with the tables and columns that were added since: empty, or at their defaults."""
    services = registry.services()
    models = [model for service in services.values() for model in service.models]
    stored = {name: list(table.columns.items()) for name, table in world.tables.items()}
    if all(stored.get(m.qualified_name) == list(columns_of(m).items()) for m in models):
        return world
    known = {model.qualified_name: model.fields for model in models}
    for name, table in world.tables.items():
        lost = table.columns.keys() - known.get(name, {}).keys()
        if lost and table.service in services:
            raise MockcorpError(f"it has {name}.{min(lost)}, which needs a newer {table.service}")

    def rows_of(model: type[Record]) -> Iterator[Row]:
        table = model.qualified_name
        for row in Store(world).rows(table) if table in world.tables else ():
            yield with_defaults(table, row)

    new = assemble(world.name, world.seed, world.now, world.profile, rows_of)
    # The rows of an extension that is not installed here stay as they are.
    return replace(
        new,
        digest=hashlib.sha256(f"{world.digest}{new.digest}".encode()).hexdigest(),
        tables=world.tables | new.tables,
        templates=world.templates | new.templates,
    )


def with_defaults(table: str, row: Row) -> Row:
    """A stored row with the columns that its table has gained since."""
    model = registry.models().get(table)
    if model is None:
        return row
    return row | {name: _default(model, name) for name in model.fields if name not in row}


def _default(model: type[Record], name: str) -> object:
    if model.fields[name].default is REQUIRED:
        raise MockcorpError(f"it lacks {model.qualified_name}.{name}, which has no default")
    return plain(model.fields[name].default)
