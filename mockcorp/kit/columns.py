"""Declaring a column: how it is stored, what it accepts, and what it means to a grader."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from typing import Any

import sqlalchemy as sql
from sqlalchemy.orm import MappedColumn, mapped_column

from mockcorp.errors import MockcorpError
from mockcorp.kit import values
from mockcorp.state.tables import Storage, decode, encode
from mockcorp.text import instant, plain


class _Converted(sql.TypeDecorator[Any]):
    """A value that SQLite keeps in a simpler form."""

    impl: Any = sql.Text
    store: Callable[[Any], Any]
    load: Callable[[Any], Any]

    def process_bind_param(self, value: Any, dialect: Any) -> Any:
        return None if value is None else type(self).store(value)

    def process_result_value(self, value: Any, dialect: Any) -> Any:
        return None if value is None else type(self).load(value)


class MoneyColumn(_Converted):
    impl, cache_ok = sql.Integer, True
    store = staticmethod(lambda amount: encode("money", amount))
    load = staticmethod(lambda cents: Decimal(cents).scaleb(-2))


class RateColumn(_Converted):
    cache_ok = True
    store, load = staticmethod(plain), Decimal


class InstantColumn(_Converted):
    cache_ok = True
    store, load = staticmethod(instant), datetime.fromisoformat


class DayColumn(_Converted):
    cache_ok = True
    store, load = staticmethod(date.isoformat), date.fromisoformat


class ListColumn(_Converted):
    """Assign a new list to change it: edits in place are not noticed."""

    cache_ok = True
    store = staticmethod(lambda items: encode("json", plain(items)))
    load = staticmethod(lambda text: decode("json", text))


ANNOTATION_TYPES: dict[Any, Any] = {
    str: sql.Text,
    Decimal: MoneyColumn,
    datetime: InstantColumn,
    date: DayColumn,
    list[str]: ListColumn,
    StrEnum: sql.Enum(
        StrEnum, native_enum=False, values_callable=lambda kind: [member.value for member in kind]
    ),
}

# Per SQL type: its storage, the Python type it yields, and what it accepts by default.
_KINDS: list[tuple[type, Storage, Any, Any]] = [
    (MoneyColumn, "money", Decimal, values.Money),
    (RateColumn, "plain", Decimal, values.Rate),
    (InstantColumn, "plain", datetime, values.Instant),
    (DayColumn, "plain", date, values.Day),
    (ListColumn, "json", list[str], list[values.Line]),
    (sql.Boolean, "boolean", bool, bool),
    (sql.Integer, "plain", int, values.Count),
    (sql.Float, "plain", float, float),
    (sql.Text, "plain", str, values.Line),
]

REQUIRED: Any = object()


def unstorable(name: str) -> MockcorpError:
    return MockcorpError(
        f"the column {name} must be Mapped[...] of str, int, float, bool, Decimal, date, "
        "datetime, list[str] or a StrEnum"
    )


def column(
    doc: str = "",
    *,
    default: Any = REQUIRED,
    accepts: Any = None,
    ref: str | None = None,
    index: bool = False,
    detail: bool = False,
    internal: bool = False,
    derived: bool = False,
    remark: bool = False,
    recipients: bool = False,
) -> MappedColumn[Any]:
    """Describe a column. A bare `Mapped[...]` annotation does for one with nothing to add.

    Args:
        doc: What the agent reads about the field.
        default: Its value when none is given. Nullable columns default to None, lists to empty.
        accepts: The argument type, where the plain one is too loose: `Text`, `Email`, `Zone`.
        ref: The table whose ids it holds, such as `crm.accounts`. Checked on every write.
        index: Index it. References always are.
        detail: Leave it out of lists, as for a page's body.
        internal: Leave it out of every reply, as for a file's bytes. A grader still sees it.
        derived: The service computes it, so a change to it stands or falls with its cause.
        remark: Free text that accompanies a change, such as the reason for a rejection.
        recipients: It holds the addresses or people that the row is sent to.
    """
    notes = {
        "default": default,
        "accepts": accepts,
        "ref": ref,
        "indexed": index or ref is not None,
        "detail": detail,
        "internal": internal,
        "derived": derived,
        "remark": remark,
        "recipients": recipients,
    }
    stored_as = RateColumn() if accepts is values.Rate else None
    return mapped_column(type_=stored_as, doc=doc, info=notes)


@dataclass(frozen=True)
class Field:
    """A column, as the rest of the kit sees it."""

    name: str
    doc: str
    storage: Storage
    python_type: Any
    accepts: Any
    nullable: bool
    default: Any
    ref: str | None = None
    detail: bool = False
    internal: bool = False
    derived: bool = False
    remark: bool = False
    recipients: bool = False
    indexed: bool = False

    @property
    def description(self) -> str:
        return f"{self.doc} Refers to {self.ref}.".strip() if self.ref else self.doc

    @classmethod
    def of(cls, declared: sql.Column[Any]) -> "Field":
        notes = dict(declared.info)
        storage: Storage
        if isinstance(declared.type, sql.Enum):
            storage, python_type = "plain", declared.type.enum_class
            accepts: Any = python_type
        else:
            kind = next((kind for kind in _KINDS if isinstance(declared.type, kind[0])), None)
            if kind is None:
                raise unstorable(declared.name)
            _, storage, python_type, accepts = kind
        default = notes.pop("default", REQUIRED)
        if default is REQUIRED and (declared.nullable or storage == "json"):
            default = None if declared.nullable else ()
        return cls(
            name=declared.name,
            doc=declared.doc or "",
            storage=storage,
            python_type=notes.pop("python_type", python_type),
            accepts=notes.pop("accepts", None) or accepts,
            nullable=bool(declared.nullable),
            default=default,
            **notes,
        )
