"""From conditions on a model to SQL. The commonest are spelled here, far quicker than compiled."""

import operator
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sql
from sqlalchemy.dialects import sqlite

from mockcorp.state.engines import spelled

DIALECT = sqlite.dialect()
_SIGNS: dict[Any, str] = {
    operator.eq: "=",
    operator.ne: "!=",
    operator.lt: "<",
    operator.le: "<=",
    operator.gt: ">",
    operator.ge: ">=",
}
_COLUMNS, _ALWAYS = "_columns_", sql.text("1")


class Source(NamedTuple):
    """A query but for its columns. `AND …` can follow it, or `, …` where it has an order."""

    head: str
    tail: str
    values: list[Any]
    ordered: bool = False

    def selecting(self, columns: str) -> str:
        return f"{self.head} {columns} {self.tail}"


@cache
def _storers(model: Any) -> dict[str, Callable[[Any], Any] | None]:
    columns = model.__table__.columns
    return {c.name: c.type.dialect_impl(DIALECT).bind_processor(DIALECT) for c in columns}


def stored_form(model: Any, column: str, value: Any) -> Any:
    store = _storers(model)[column]
    return store(value) if store else value


@cache
def column_of(model: Any, name: str) -> str:
    return f'"{model.__tablename__}"."{name}"'


@cache
def columns_of(model: Any) -> str:
    return ", ".join(column_of(model, name) for name in model.fields)


@cache
def by_id(model: Any) -> str:
    return f'SELECT {columns_of(model)} FROM "{model.__tablename__}" WHERE id = ?'


@cache
def id_keys(model: Any) -> tuple[str, str]:
    """To order by the number in the id."""
    return f"length({column_of(model, 'id')})", column_of(model, "id")


@cache
def _selecting(model: Any) -> sql.Select[Any]:
    return sql.select(sql.literal_column(_COLUMNS)).select_from(model.__table__)


def _comparison(model: Any, condition: Any) -> tuple[str, Any] | None:
    """The SQL and the value, if the condition is simply a column, a sign and a value."""
    if type(condition) is not sql.BinaryExpression or condition.operator not in _SIGNS:
        return None
    column, given = condition.left, condition.right
    own = getattr(column, "table", None) is model.__table__
    if own and type(given) is sql.BindParameter and given.type is column.type:
        text = f"{column_of(model, column.name)} {_SIGNS[condition.operator]} ?"
        return text, stored_form(model, column.name, given.value)
    return None


def source_of(
    model: Any,
    where: Sequence[Any],
    order: Sequence[Any] = (),
    equal: Mapping[str, Any] | None = None,
) -> Source:
    """The rows that meet the conditions, and whose fields have the `equal` values."""
    equal = equal or {}
    if unknown := equal.keys() - model.fields.keys():
        raise TypeError(f"{model.qualified_name} has no field {min(unknown)}")
    simple = [found for condition in where if (found := _comparison(model, condition))]
    if len(simple) == len(where) and not order:
        for name, value in equal.items():
            simple.append((f"{column_of(model, name)} IS ?", stored_form(model, name, value)))
        conditions = " AND ".join([text for text, _ in simple]) or "1"
        tail = f'FROM "{model.__tablename__}" WHERE {conditions}'
        return Source("SELECT", tail, [value for _, value in simple])
    named = (getattr(model, name) == value for name, value in equal.items())
    # With a second condition, SQLAlchemy puts an OR in brackets.
    query = _selecting(model).where(*where, *named, _ALWAYS)
    text, values = spelled(query.order_by(*order) if order else query)
    head, _, tail = text.partition(_COLUMNS)
    return Source(head, tail, values, bool(order))
