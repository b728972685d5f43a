"""The packages that hold content: mockcorp itself, and each extension.

An extension is laid out as mockcorp is, with any of `services`, `fixtures`, `seeds` and `tasks`.
"""

import os
import pkgutil
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from mockcorp.errors import MockcorpError

GROUP = "mockcorp.extensions"
VARIABLE = "MOCKCORP_EXTENSIONS"
_CONTENT = ("services", "fixtures", "seeds")
_failed: dict[str, MockcorpError] = {}
"""By module. A second import would only trip over the tables that the first one defined."""


@dataclass(frozen=True)
class Package:
    name: str

    def folder(self, part: str) -> Path | None:
        """Where a part such as `seeds/worlds` is, if the package has it."""
        head, _, rest = part.partition("/")
        with self.blamed(f"cannot load the extension {self.name}"):
            spec = find_spec(f"{self.name}.{head}")
        places = spec and spec.submodule_search_locations
        found = Path(next(iter(places)), rest) if places else None
        return found if found and found.is_dir() else None

    def modules(self, part: str) -> list[str]:
        """The names of the public modules and packages in a part."""
        folder = self.folder(part)
        found = pkgutil.iter_modules([str(folder)]) if folder else ()
        return sorted(module.name for module in found if not module.name.startswith("_"))

    def load(self, module: str) -> ModuleType:
        name = f"{self.name}.{module}"
        if name not in _failed:
            try:
                with self.blamed(f"cannot load {name}"):
                    return import_module(name)
            except MockcorpError as error:
                _failed[name] = error
        raise _failed[name]

    @contextmanager
    def blamed(self, failure: str) -> Iterator[None]:
        """Turn an error into one line, at the innermost place in the package that it passed."""
        try:
            yield
        except Exception as error:
            kind = "" if isinstance(error, MockcorpError) else f"{type(error).__name__}: "
            place, cause = self._origin(error), kind + " ".join(str(error).split())
            if isinstance(error, SyntaxError) and error.filename:
                place, cause = f"{error.filename}, line {error.lineno}: ", error.msg
            raise MockcorpError(f"{failure}: {place}{cause}") from error

    def _origin(self, error: Exception) -> str:
        own = [f"mockcorp.{part}." for part in _CONTENT] if self == BUILT_IN else [f"{self.name}."]
        for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
            if f"{frame.f_globals.get('__name__')}.".startswith(tuple(own)):
                return f"{frame.f_code.co_filename}, line {line}: "
        return ""

    def place_of(self, text: str, part: str) -> str:
        """The file and line where a part's code first quotes a text, or else the part's name."""
        folder, quoted = self.folder(part), re.compile(f"[\"']{re.escape(text)}[\"']")
        for file in sorted(folder.rglob("*.py")) if folder else ():
            for number, line in enumerate(file.read_text("utf-8", "replace").split("\n"), 1):
                if quoted.search(line):
                    return f"{file}, line {number}"
        return f"{self.name}.{part.replace('/', '.')}"


BUILT_IN = Package("mockcorp")


@cache
def packages() -> tuple[Package, ...]:
    """mockcorp first, then the extensions by name, however they were installed or listed."""
    folders = filter(None, os.environ.get(VARIABLE, "").split(os.pathsep))
    names = {*map(_mount, folders), *(entry.module for entry in entry_points(group=GROUP))}
    return BUILT_IN, *map(Package, sorted(names))


def _mount(given: str) -> str:
    """Import a package from its folder, without putting its neighbours on the import path."""
    folder = Path(given).expanduser().resolve()
    start, name = folder / "__init__.py", folder.name
    if not start.is_file() or not name.isidentifier():
        raise MockcorpError(f"{VARIABLE}: {given} is not a package's folder, with an __init__.py")
    if known := find_spec(name):
        if not known.origin or Path(known.origin).resolve() != start:
            raise MockcorpError(f"{VARIABLE}: another package is already named {name}")
        return name
    spec = spec_from_file_location(name, start)
    assert spec and spec.loader
    sys.modules[name] = module = module_from_spec(spec)
    try:
        with Package(name).blamed(f"cannot load the extension {name}"):
            spec.loader.exec_module(module)
    except MockcorpError:
        del sys.modules[name]
        raise
    return name
