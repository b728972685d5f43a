"""A record's fields are converted from their stored form one by one, when each is first read."""

from collections.abc import Callable
from typing import Any

from mockcorp.state.queries import DIALECT

AS_STORED = "_as_stored"
"""Where a record holds the values that it was loaded from, until something is assigned to it."""


class _Column:
    """In place of SQLAlchemy's attribute, which the class still yields for building conditions.

    It has no `__set__`, so Python finds a value in the record without coming here again.
    """

    def __init__(self, attribute: Any, place: int, load: Callable[[Any], Any] | None) -> None:
        self._attribute, self._name, self._place, self._load = attribute, attribute.key, place, load

    def __get__(self, record: Any, model: Any = None) -> Any:
        if record is None:
            return self._attribute
        held = record.__dict__
        if AS_STORED not in held:
            return None
        value = held[AS_STORED][self._place]
        if self._load and value is not None:
            value = self._load(value)
        held[self._name] = value
        return value


def load_lazily(model: Any) -> None:
    for place, column in enumerate(model.__table__.columns):
        kind = column.type
        load = getattr(kind, "load", None) or kind.result_processor(DIALECT, None)
        # The model's own `__setattr__` would take this for a new column.
        type.__setattr__(model, column.name, _Column(getattr(model, column.name), place, load))


def detach(record: Any) -> None:
    """Load what is left, since the record is about to differ from its stored form."""
    if AS_STORED in vars(record):
        for name in record.fields:
            getattr(record, name)
        del vars(record)[AS_STORED]
