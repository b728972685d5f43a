"""A table's indexes. Each ends in the order of a list, so that a page reads only its own rows."""

import sqlalchemy as sql

from mockcorp.kit.records import Record
from mockcorp.state.queries import column_of
from mockcorp.text import fold

_BY_NUMBER = "length(id), id"
_NOT_ASCII = "é"


def _lowered(column: str) -> str:
    """Plain ASCII in lower case, and one key for all other text.

    An index cannot hold `fold`, whose result changes with Python's version of Unicode.
    """
    is_ascii = f"length({column}) = length(CAST({column} AS BLOB))"
    other = f"WHEN {column} IS NOT NULL THEN '{_NOT_ASCII}'"
    return f"CASE WHEN {is_ascii} THEN lower({column}) {other} END"


def equals_folded(model: type[Record], name: str, text: str) -> sql.ColumnElement[bool]:
    """Whether a column is this text, whatever its case and accents."""
    key = sql.literal_column(_lowered(column_of(model, name)), sql.Text)
    return key.in_([fold(text), _NOT_ASCII]) & (sql.func.fold(getattr(model, name)) == fold(text))


def index_ddl(model: type[Record]) -> list[str]:
    # Text sorts by `fold`, and a nullable column by an expression, so no index serves those.
    listed = [model.fields[name] for name in model._listed_by]
    orders = [field.name for field in listed if field.python_type is not str and not field.nullable]
    keys = {"order": _BY_NUMBER}
    keys |= {f"by_{name}": f'"{name}", {_BY_NUMBER}' for name in ("created_at", *orders)}
    usual = keys[f"by_{orders[0]}"] if orders else _BY_NUMBER
    for name, field in model.fields.items():
        if field.indexed:
            keys[f"with_{name}"] = f'"{name}", {usual}'
            if field.python_type is str and not field.ref:
                keys[f"like_{name}"] = _lowered(f'"{name}"')
    table = model.__tablename__
    return [f'CREATE INDEX "{table}_{label}" ON "{table}" ({key})' for label, key in keys.items()]
