"""Turning what a handler returns into the body of a reply."""

import base64
from functools import cache
from operator import itemgetter
from typing import Any, Self

from pydantic import BaseModel, ConfigDict

from mockcorp.kit.context import Context
from mockcorp.kit.records import Record
from mockcorp.state.loading import AS_STORED
from mockcorp.state.tables import decode
from mockcorp.text import plain


class Output(BaseModel):
    """A reply that is not simply a record, such as a report. Its fields may hold records."""

    model_config = ConfigDict(extra="forbid", defer_build=True)


class FileContent(Output):
    """A file's bytes. Clients that can show an image or a PDF know it by this shape."""

    name: str
    media_type: str
    size: int
    content_base64: str

    @classmethod
    def of(cls, name: str, media_type: str, content: bytes) -> Self:
        encoded = base64.b64encode(content).decode()
        return cls(name=name, media_type=media_type, size=len(content), content_base64=encoded)


def render(ctx: Context, value: Any, *, brief: bool = False) -> Any:
    """The JSON for a value. Records in the `items` of a page leave out their detail fields."""
    if value is None or type(value) is str:
        return value
    if isinstance(value, Record):
        return _render_record(ctx, value, brief)
    if isinstance(value, BaseModel):
        is_page = "next_cursor" in type(value).model_fields
        return {name: render(ctx, item, brief=brief or is_page) for name, item in value}
    if isinstance(value, list):
        return [render(ctx, item, brief=brief) for item in value]
    return plain(value)


class _Layout:
    """The fields of a model's replies, and how to take them from a stored row."""

    def __init__(self, model: type[Record], brief: bool) -> None:
        shown = {
            place: field
            for place, field in enumerate(model.fields.values())
            if not field.internal and not (brief and field.detail)
        }
        self.service, self.pick = model.service_name(), itemgetter(*shown)
        self.names = [field.name for field in shown.values()]
        self.encoded = [(f.name, f.storage) for f in shown.values() if f.storage != "plain"]


_layout = cache(_Layout)


def _render_record(ctx: Context, record: Record, brief: bool) -> dict[str, Any]:
    model = type(record)
    layout = _layout(model, brief)
    if stored := record.__dict__.get(AS_STORED):
        body = dict(zip(layout.names, layout.pick(stored), strict=True))
        for name, storage in layout.encoded:
            body[name] = decode(storage, body[name])
    else:
        body = {name: plain(getattr(record, name)) for name in layout.names}
    service = ctx.services[layout.service]
    for extra in service.extras.get(model, ()):
        if not (brief and extra.detail):
            body[extra.name] = render(ctx, extra.compute(ctx, record), brief=brief)
    for mask in service.masks.get(model, ()):
        if mask.applies(ctx, record):
            body.update({name: None for name in mask.fields if name in body})
    return body
