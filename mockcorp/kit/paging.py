"""Pages of results: search, sorting and cursors."""

import base64
import hashlib
import json
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import sqlalchemy as sql
from pydantic import Field
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from mockcorp.errors import suggest
from mockcorp.kit.arguments import Input, as_json
from mockcorp.kit.context import Condition, Context
from mockcorp.kit.errors import ApiError, Invalid
from mockcorp.kit.output import Output
from mockcorp.kit.records import R, Record
from mockcorp.state.queries import column_of, columns_of, id_keys, source_of
from mockcorp.text import canonical, fold, plain

T = TypeVar("T")
_MAX_WORDS = 30


class Paging(Input):
    limit: int = Field(default=25, ge=1, le=100, description="How many to return.")
    cursor: str | None = Field(
        default=None, description="The previous page's `next_cursor`; repeat the other arguments."
    )


class Listing(Paging):
    q: str | None = Field(default=None, max_length=500, description="Words that must all appear.")
    sort: str | None = Field(
        default=None, description="A field to sort by, with `-` in front for descending."
    )


class Page(Output, Generic[T]):
    items: list[T]
    next_cursor: str | None
    total: int


class _Contains(FunctionElement[bool]):
    """Of a folded phrase and the columns. One element is far quicker to build than its parts."""

    inherit_cache, type = True, sql.Boolean()


@compiles(_Contains)
def _spell_contains(search: _Contains, compiler: SQLCompiler, **options: Any) -> str:
    """SQLite lowers plain ASCII itself, which spares most rows a call into Python."""
    phrase, *columns = search.clauses
    tests = []
    for column in columns:
        a, b, c, d = (compiler.process(column, **options) for _ in range(4))
        text = f"CASE length({a}) WHEN length(CAST({b} AS BLOB)) THEN lower({c}) ELSE fold({d}) END"
        tests.append(f"instr({text}, {compiler.process(phrase, **options)}) > 0")
    return f"({' OR '.join(tests)})"


def contains(columns: Sequence[Any], phrase: str) -> Condition:
    """Whether any of the columns has the phrase, whatever its case and accents."""
    return _Contains(fold(phrase), *columns)


def holds(column: Any, item: str) -> Condition:
    """Whether a list column has exactly this item."""
    return sql.func.instr(sql.type_coerce(column, sql.Text), canonical(plain(item))) > 0


def page(
    ctx: Context,
    model: type[R],
    listing: Listing,
    *where: Condition,
    search: Sequence[str] = (),
    sort: str = "id",
) -> Page[R]:
    """One page of the records that match and that the actor may see.

    The cursor holds the last row's place in the order, so rows that the agent changes or adds
    between two pages make it neither skip nor repeat the others.
    """
    words = (listing.q or "").replace('"', " ").split()
    if len(words) > _MAX_WORDS:
        raise Invalid("q", f"search for at most {_MAX_WORDS} words")
    texts = [getattr(model, name) for name in ("id", *search)] if words else []
    conditions = [*where, *ctx.scope(model), *(contains(texts, word) for word in words)]
    source = source_of(model, conditions)

    order = (listing.sort or sort).strip().lower()
    keys = [*_sort_keys(ctx, model, order.removeprefix("-")), *id_keys(model)]
    sign, direction = ("<", " DESC") if order.startswith("-") else (">", "")
    query, last = source.selecting(", ".join([columns_of(model), *keys])), []
    if listing.cursor:
        last = _read_cursor(ctx, listing.cursor, len(keys))
        query += f" AND ({', '.join(keys)}) {sign} ({', '.join('?' * len(keys))})"
    query += f" ORDER BY {', '.join(key + direction for key in keys)} LIMIT ?"
    found = ctx.session.read(model, query, [*source.values, *last, listing.limit + 1])
    shown, cursor = found[: listing.limit], None
    if len(found) > len(shown):
        cursor = _write_cursor(ctx, list(shown[-1][-len(keys) :]))
    total = ctx.session.count(model, source) if cursor or listing.cursor else len(shown)
    items = ctx.session.records(model, shown)
    return Page.model_construct(items=items, next_cursor=cursor, total=total)


def page_of(ctx: Context, items: Sequence[T], paging: Paging) -> Page[T]:
    """One page of a list that the handler computed, such as ranked search results."""
    start = _read_cursor(ctx, paging.cursor, 1)[0] if paging.cursor else 0
    if not isinstance(start, int) or start < 0:
        raise _bad_cursor()
    end = start + paging.limit
    cursor = _write_cursor(ctx, [end]) if end < len(items) else None
    return Page.model_construct(items=list(items[start:end]), next_cursor=cursor, total=len(items))


def _sort_keys(ctx: Context, model: type[Record], name: str) -> list[str]:
    if name == "id":
        return []
    # The order of a masked field would give its values away.
    masked = ctx.services[model.service_name()].masked_fields(model)
    sortable = [
        n
        for n, field in model.fields.items()
        if field.storage != "json" and not field.internal and n not in masked
    ]
    if name not in sortable:
        raise Invalid("sort", f"cannot sort by {name[:50]!r}; {suggest(name, sortable)}")
    field, column = model.fields[name], column_of(model, name)
    key = f"fold({column})" if field.python_type is str else column
    return [f"{column} IS NULL", f"ifnull({key}, 0)"] if field.nullable else [key]


def _query_mark(ctx: Context) -> str:
    query = {
        name: value
        for name, value in ctx.arguments.items()
        if name not in Paging.model_fields and value not in (None, "")
    }
    return hashlib.sha256(canonical([ctx.tool, query]).encode()).hexdigest()[:6]


def _write_cursor(ctx: Context, position: list[Any]) -> str:
    text = canonical([_query_mark(ctx), *position])
    return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")


def _read_cursor(ctx: Context, cursor: str, length: int) -> list[Any]:
    try:
        mark, *position = as_json(json.loads(base64.urlsafe_b64decode(cursor + "===")))
    except (ValueError, TypeError, RecursionError, ApiError):
        raise _bad_cursor() from None
    if mark != _query_mark(ctx):
        raise Invalid("cursor", "belongs to another query; repeat that query's other arguments")
    if len(position) != length or not all(isinstance(p, str | int | float) for p in position):
        raise _bad_cursor()
    return list(position)


def _bad_cursor() -> Invalid:
    return Invalid("cursor", "is not a cursor; pass a page's `next_cursor` unchanged")
