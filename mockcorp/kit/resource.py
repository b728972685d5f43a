"""Plain list, get, create and update operations, made from a model's columns."""

import inspect
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Generic, Literal, get_args, get_type_hints

from pydantic import Field

from mockcorp.errors import MockcorpError
from mockcorp.kit import values
from mockcorp.kit.columns import REQUIRED
from mockcorp.kit.context import Condition, Context
from mockcorp.kit.errors import Invalid
from mockcorp.kit.indexes import equals_folded
from mockcorp.kit.operation import Fields, Operation, type_of
from mockcorp.kit.paging import Listing, Page, holds, page
from mockcorp.kit.records import R, Record, merge_custom_fields, require_columns, several
from mockcorp.state.changes import STAMPS
from mockcorp.text import plain

if TYPE_CHECKING:
    from mockcorp.kit.service import Service

Roles = Iterable[str] | None
Values = dict[str, Any]
FilterFunction = Callable[[Context, Any], Condition]


@dataclass(frozen=True)
class _Filter:
    name: str
    accepts: Any
    doc: str
    condition: FilterFunction


def _filters(model: type[Record], source: str | FilterFunction) -> Iterator[_Filter]:
    if not isinstance(source, str):
        names = list(inspect.signature(source).parameters)
        if len(names) != 2:
            raise MockcorpError(f"filters: {source.__name__} must take (ctx, value)")
        accepts = type_of(source, get_type_hints(source, include_extras=True), names[1])
        yield _Filter(source.__name__, accepts, inspect.getdoc(source) or "", source)
        return
    require_columns(model, filters=[source])
    field, column = model.fields[source], getattr(model, source)

    def compare(sign: Any) -> FilterFunction:
        return lambda ctx, value: sign(column, value)

    def equals(ctx: Context, value: Any) -> Condition:
        ctx.check_references(model, {source: plain(value)})
        if field.storage == "json":
            return holds(column, value)
        if field.python_type is str and not field.ref:
            return equals_folded(model, source, value)
        return compare(operator.eq)(ctx, value)

    if field.python_type in (date, datetime, Decimal):
        is_instant = field.python_type is datetime
        low, high = (values.Since, values.Until) if is_instant else (field.accepts,) * 2
        form = " An instant, or a date for that whole UTC day." if is_instant else ""
        stem = source.removesuffix("_at").removesuffix("_on")
        yield _Filter(
            f"{stem}_from", low, f"Lowest {source}, inclusive.{form}", compare(operator.ge)
        )
        yield _Filter(
            f"{stem}_to", high, f"Highest {source}, inclusive.{form}", compare(operator.le)
        )
    elif field.storage == "json":
        (item,) = get_args(field.accepts)
        yield _Filter(source, item, f"Only those whose {source} include this one.", equals)
    else:
        yield _Filter(source, field.accepts, field.description, equals)


class Resource(Generic[R]):
    """A model served at a path. Each method adds one operation."""

    def __init__(
        self, service: "Service", model: type[R], path: str, noun: str | None, roles: Roles
    ) -> None:
        if "{" in path:
            raise MockcorpError(f"a resource's path has no arguments, as in /desks, not {path!r}")
        self.service, self.model, self.path, self.roles = service, model, path, roles
        self.noun = noun or model.noun.replace(" ", "_")
        self.id_name = f"{self.noun}_id"
        self.record_path = f"{path}/{{{self.id_name}}}"

    def list(
        self,
        doc: str = "",
        *,
        filters: Sequence[str | FilterFunction] = (),
        search: Sequence[str] = (),
        sort: str = "id",
        roles: Roles = None,
        slow: bool = False,
    ) -> None:
        """Add `list_<plural>`.

        Args:
            filters: Columns, or functions of `(ctx, value)` that return a condition and lend the
                filter their name and docstring. A date, instant or money column `due_on` gives
                the bounds `due_from` and `due_to`.
            search: The columns that `q` looks in, beside the id.
            sort: The default order, as in `-created_at`.
            slow: Whether a server should run it on a thread.
        """
        order = sort.removeprefix("-")
        require_columns(self.model, search=search, sort=[order])
        if self.model.fields[order].storage == "json" or self.model.fields[order].internal:
            raise MockcorpError(f"sort: {order} is a list or is internal, so it gives no order")
        self.model.index_order(order)
        plural = self.path.strip("/").replace("-", "_")
        filters = list(several("filters", filters))
        offered = [made for source in filters for made in _filters(self.model, source)]

        def declare() -> Fields:
            own = {
                f.name: (f.accepts | None, Field(None, description=f.doc or None)) for f in offered
            }
            return own | {n: (field.annotation, field) for n, field in Listing.model_fields.items()}

        def run(ctx: Context, given: Any) -> Page[R]:
            chosen = ((made, getattr(given, made.name)) for made in offered)
            where = [made.condition(ctx, value) for made, value in chosen if value is not None]
            return page(ctx, self.model, given, *where, search=search, sort=sort)

        doc = doc or f"List {plural.replace('_', ' ')}."
        doc += f" `q` searches {', '.join(('id', *search))}. Sorted by `{sort}` by default."
        returns = Page[self.model]  # type: ignore[name-defined]
        self._add(
            f"list_{plural}", "GET", self.path, doc, declare, run, roles, returns=returns, slow=slow
        )

    def get(self, doc: str = "", *, roles: Roles = None) -> None:
        """Add `get_<noun>`."""

        def run(ctx: Context, given: Any) -> R:
            return ctx.get(self.model, getattr(given, self.id_name))

        doc = doc or f"Get one {self.model.noun} in full."
        self._add(f"get_{self.noun}", "GET", self.record_path, doc, self._id_field, run, roles)

    def create(
        self,
        doc: str = "",
        *,
        required: Sequence[str],
        optional: Sequence[str] = (),
        before: Callable[[Context, R], None] | None = None,
        after: Callable[[Context, R], None] | None = None,
        roles: Roles = None,
        slow: bool = False,
    ) -> None:
        """Add `create_<noun>`.

        Args:
            before: Gets the record before it has an id, to refuse it or fill in the rest.
            after: Gets the stored record, for side effects.
            slow: Whether a server should run it on a thread.
        """
        self._require_settable(required=required, optional=optional)
        columns, given = self.model.fields, {"id", *STAMPS, *required}
        lacking = [n for n in columns if columns[n].default is REQUIRED and n not in given]
        if lacking and not before:
            raise MockcorpError(
                f"required: a new {self.model.noun} needs {', '.join(lacking)}; "
                "list that here, give it a default, or fill it in with `before`"
            )
        optional = self._with_custom_fields(optional)

        def declare() -> Fields:
            return self._fields(required, required=True) | self._fields(optional, defaults=True)

        def run(ctx: Context, given: Any) -> R:
            record = self.model(**self._given(ctx, given, [*required, *optional], None))
            if before:
                before(ctx, record)
            ctx.add(record)
            if after:
                after(ctx, record)
            return record

        doc = doc or f"Create a new {self.model.noun}."
        name = f"create_{self.noun}"
        self._add(name, "POST", self.path, doc, declare, run, roles, status=201, slow=slow)

    def update(
        self,
        doc: str = "",
        *,
        fields: Sequence[str],
        before: Callable[[Context, R, Values], None] | None = None,
        after: Callable[[Context, R, Values], None] | None = None,
        roles: Roles = None,
        slow: bool = False,
    ) -> None:
        """Add `update_<noun>`. Nullable and list fields can be emptied through `clear`.

        Args:
            before: Gets the untouched record and the new values that differ, to refuse them.
            after: Gets the changed record and the old values, if anything changed.
            slow: Whether a server should run it on a thread.
        """
        self._require_settable(fields=fields)
        fields = self._with_custom_fields(fields)
        columns = self.model.fields
        clearable = tuple(n for n in fields if columns[n].nullable or columns[n].storage == "json")

        def declare() -> Fields:
            declared = self._id_field() | self._fields(fields)
            if clearable:
                names: Any = list[Literal[clearable]] | None  # type: ignore[valid-type]
                declared["clear"] = (names, Field(None, description="Fields to empty."))
            return declared

        def run(ctx: Context, given: Any) -> R:
            record = ctx.get(self.model, getattr(given, self.id_name))
            new = self._given(ctx, given, fields, record)
            for name in getattr(given, "clear", None) or ():
                if getattr(given, name) is not None:
                    raise Invalid("clear", f"{name} is both set and cleared; do one or the other")
                new[name] = None if columns[name].nullable else []
            if not new:
                raise Invalid("arguments", f"nothing to change; give any of {', '.join(fields)}")
            new = {name: value for name, value in new.items() if value != getattr(record, name)}
            if before:
                before(ctx, record, new)
            old = {name: getattr(record, name) for name in new}
            for name, value in new.items():
                setattr(record, name, value)
            if after and old:
                after(ctx, record, old)
            return record

        doc = doc or f"Change some fields of one {self.model.noun}."
        name = f"update_{self.noun}"
        self._add(
            name, "PATCH", self.record_path, doc, declare, run, roles, edits=self.model, slow=slow
        )

    def _require_settable(self, **options: Sequence[str]) -> None:
        require_columns(self.model, **options)
        for option, names in options.items():
            if kept := {"id", *STAMPS}.intersection(names):
                raise MockcorpError(f"{option}: the kit sets {min(kept)}, so no caller can")

    def _with_custom_fields(self, names: Sequence[str]) -> Sequence[str]:
        return [*names, "custom_fields"] if "custom_fields" in self.model.fields else names

    def _id_field(self) -> Fields:
        return {self.id_name: (str, Field(description=f"Such as {self.model.prefix}-1001."))}

    def _fields(
        self, names: Sequence[str], *, required: bool = False, defaults: bool = False
    ) -> Fields:
        declared: Fields = {}
        for name in names:
            column = self.model.fields[name]
            doc = column.description
            if defaults and column.default not in (REQUIRED, None, (), ""):
                doc = f"{doc} Default: {plain(column.default)}.".strip()
            accepts = column.accepts if required else column.accepts | None
            declared[name] = (accepts, Field(... if required else None, description=doc or None))
        return declared

    def _given(self, ctx: Context, given: Any, names: Sequence[str], record: Any) -> Values:
        found = {name: getattr(given, name) for name in names if getattr(given, name) is not None}
        if "custom_fields" in found:
            current = record.custom_fields if record else []
            found["custom_fields"] = merge_custom_fields(current, found["custom_fields"])
        ctx.check_references(self.model, found)
        return found

    def _add(
        self,
        name: str,
        method: str,
        route: str,
        doc: str,
        declare: Callable[[], Fields],
        run: Callable[[Context, Any], Any],
        roles: Roles,
        **options: Any,
    ) -> None:
        options.setdefault("returns", self.model)
        options["roles"] = frozenset(
            several("roles", (self.roles if roles is None else roles) or ())
        )
        self.service.add(
            Operation(self.service.name, name, method, route, doc, declare, run, **options)
        )
