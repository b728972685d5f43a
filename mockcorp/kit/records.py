"""The base of every service's models."""

import inspect
import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any, ClassVar, TypeVar

import sqlalchemy as sql
from pydantic_core import core_schema
from sqlalchemy.exc import ArgumentError
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, registry

from mockcorp.errors import MockcorpError, suggest
from mockcorp.kit.arguments import CustomField
from mockcorp.kit.columns import ANNOTATION_TYPES, REQUIRED, Field, ListColumn, unstorable
from mockcorp.state.changes import STAMPS
from mockcorp.state.loading import load_lazily
from mockcorp.state.orm import WATCHER
from mockcorp.state.tables import Row, service_of
from mockcorp.text import plain

T = TypeVar("T")
MODELS: dict[str, type["Record"]] = {}
"""Every imported model, by its table's qualified name."""
_SCHEMAS: defaultdict[str, sql.MetaData] = defaultdict(sql.MetaData)


class Record(DeclarativeBase):
    """A row with a readable id, a version and time stamps, all kept by the kit.

    Declare a table as `class Account(Record, table="crm.accounts", prefix="ACC")`. Add
    `outward=True` where adding a row reaches someone and cannot be taken back, as mail does, and
    `private=True` where a row reaches nobody, as a draft does, so that it can leak no secret.
    """

    registry = registry(type_annotation_map=ANNOTATION_TYPES)

    qualified_name: ClassVar[str]
    prefix: ClassVar[str]
    noun: ClassVar[str]
    outward: ClassVar[bool]
    reaches_nobody: ClassVar[bool]
    fields: ClassVar[dict[str, Field]]
    _required: ClassVar[list[str]]
    _listed_by: ClassVar[list[str]]

    id: Mapped[str] = mapped_column(primary_key=True, sort_order=-1)
    created_at: Mapped[datetime] = mapped_column(sort_order=2)
    updated_at: Mapped[datetime] = mapped_column(sort_order=2)
    version: Mapped[int] = mapped_column(sort_order=2, info={"default": 1})

    def __init_subclass__(
        cls, *, table: str, prefix: str, outward: bool = False, private: bool = False
    ) -> None:
        _check_names(table, prefix)
        annotated = inspect.get_annotations(cls)
        if taken := annotated.keys() & {*vars(Record), *Record.__annotations__}:
            raise TypeError(f"{table} cannot have a column named {min(taken)}: the kit uses it")
        service, _, cls.__tablename__ = table.partition(".")
        cls.qualified_name, cls.prefix = table, prefix
        cls.outward, cls.reaches_nobody = outward, private
        cls.noun = re.sub("(?<!^)(?=[A-Z])", " ", cls.__name__).lower()
        cls.metadata = _SCHEMAS[service]
        # Without a rowid, storage order is id order, whatever order the rows were written in.
        cls.__table_args__ = {"info": {"service": service}, "sqlite_with_rowid": False}
        try:
            super().__init_subclass__()
        except ArgumentError as error:
            # SQLAlchemy's own advice is for models that the kit could not serve.
            if named := [
                name for name in annotated if re.search(f"'{name}'|\\.{name}\"", str(error))
            ]:
                raise unstorable(named[0]) from error
            raise
        declared = cls.metadata.tables[cls.__tablename__]
        cls.fields = {column.name: Field.of(column) for column in declared.columns}
        chosen = (field for name, field in cls.fields.items() if name not in {"id", *STAMPS})
        cls._required = [field.name for field in chosen if not field.nullable]
        cls._listed_by = []
        load_lazily(cls)
        MODELS[table] = cls

    def __init__(self, **given: Any) -> None:
        if unknown := given.keys() - self.fields.keys():
            raise TypeError(f"{self.qualified_name} has no field {', '.join(sorted(unknown))}")
        values = vars(self)
        for name, field in self.fields.items():
            value = given.get(name, field.default)
            if value is not REQUIRED:
                values[name] = list(value) if isinstance(value, tuple) else value

    def __setattr__(self, name: str, value: Any) -> None:
        if watcher := vars(self).get(WATCHER):
            watcher(self, name, value)
        else:
            super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"<{self.qualified_name} {self.id}>"

    def as_row(self) -> Row:
        """The stored values, spelled as on the wire."""
        return {name: plain(getattr(self, name)) for name in self.fields}

    def missing(self) -> list[str]:
        """The required fields that have no value."""
        return [name for name in self._required if getattr(self, name) is None]

    @classmethod
    def id_order(cls) -> tuple[Any, Any]:
        """For `order_by`: ids by their number."""
        return sql.func.length(cls.id), cls.id

    @classmethod
    def index_order(cls, name: str) -> None:
        """Let a list in this order read only its page, unless the column is text or nullable."""
        cls._listed_by.append(name)

    @classmethod
    def service_name(cls) -> str:
        return service_of(cls.qualified_name)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.is_instance_schema(cls)


R = TypeVar("R", bound=Record)


def _check_names(table: str, prefix: str) -> None:
    if not re.fullmatch(r"\w+\.\w+", table):
        raise MockcorpError(f"table: write <service>.<plural>, as in crm.accounts, not {table!r}")
    if table in MODELS:
        raise MockcorpError(f"table: {MODELS[table].__module__} has {table} already")
    if not re.fullmatch(r"\w+", prefix):
        raise MockcorpError(f"prefix: write letters, as in ACC, not {prefix!r}")


def require_columns(model: type[Record], **options: Iterable[str]) -> None:
    """Refuse a definition whose options name columns that the model lacks."""
    for option, names in options.items():
        for name in several(option, names):
            if name not in model.fields:
                hint = suggest(str(name), model.fields)
                raise MockcorpError(
                    f"{option}: {model.qualified_name} has no column {name!r}; {hint}"
                )


def several(option: str, names: Iterable[T]) -> Iterable[T]:
    """A lone string would be taken for its letters."""
    if isinstance(names, str) and names:
        raise MockcorpError(f"{option}: write a list, as in [{names!r}]")
    return names


class WithCustomFields:
    """Mix into a main record to let it carry `custom_fields`."""

    custom_fields: Mapped[list[dict[str, str]]] = mapped_column(
        ListColumn,
        sort_order=1,
        doc="Extra named values. Those not mentioned are kept.",
        info={"accepts": list[CustomField], "python_type": list[CustomField]},
    )


def merge_custom_fields(
    current: list[dict[str, str]], edits: list[CustomField] | None
) -> list[dict[str, str]]:
    merged = {field["name"]: field["value"] for field in current}
    merged.update({edit.name: edit.value for edit in edits or ()})
    return [{"name": name, "value": value} for name, value in sorted(merged.items()) if value]
