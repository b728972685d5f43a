"""The libraries that only some uses need."""

from importlib import import_module
from types import ModuleType

from mockcorp.errors import MockcorpError


def import_extra(name: str, extra: str | None = None) -> ModuleType:
    """A library of an extra, which by default has the same name."""
    try:
        return import_module(name)
    except ImportError as error:
        remedy = f"pip install 'mockcorp[{extra or name}]'"
        raise MockcorpError(f"this needs the {name} package ({error}); run: {remedy}") from error
