"""The files that a service's `env` names."""

import json
import logging
import os
from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path

from mockcorp import MockcorpError
from mockcorp.claw.strict_json import read_json
from mockcorp.hosting import Json, read_text

log = logging.getLogger(__name__)


class Fixtures:
    def __init__(self, env: Mapping[str, str], root: Path) -> None:
        self.env, self._root = env, Path(os.path.realpath(root))
        self.notes: list[str] = []
        """What is odd in the files, though no reason to refuse them."""
        self._last_good: dict[str, list[Json]] = {}

    def is_on(self, variable: str) -> bool:
        return self.env.get(variable, "").strip().lower() in ("1", "true", "yes")

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def is_missing(self, variable: str) -> bool:
        return variable not in self._last_good and not os.path.exists(self.path(variable))

    def path(self, variable: str) -> Path:
        """With every link followed, so that none leads out of the root."""
        if not (given := self.env.get(variable)):
            raise MockcorpError(f"env has no {variable}, and there is no default fixture")
        try:
            path = Path(os.path.realpath(self._root / given))
        except ValueError:
            raise MockcorpError(f"{variable}: {given!r} is not a path") from None
        if not path.is_relative_to(self._root):
            raise MockcorpError(f"{variable}: {given} leads outside the root, {self._root}")
        return path

    def records(self, variable: str) -> list[Json]:
        """Read afresh. A file that has gone bad since it was served must not stop a reset."""
        try:
            self._last_good[variable] = self._read(variable)
        except MockcorpError as error:
            if variable not in self._last_good:
                raise
            log.warning("Resetting to the fixture as it was last read: %s", error)
        return deepcopy(self._last_good[variable])

    def _read(self, variable: str) -> list[Json]:
        path, given = self.path(variable), self.env[variable]
        if not os.path.isfile(path):
            raise MockcorpError(f"{variable}: there is no file {given} under {self._root}")
        text = read_text(path)
        try:
            records = read_json(text)
        except json.JSONDecodeError as error:
            raise MockcorpError(f"{given}, line {error.lineno}: not JSON: {error.msg}") from None
        except ValueError as error:
            raise MockcorpError(f"{given}: {error}") from None
        if not isinstance(records, list):
            raise MockcorpError(f"{given}: expected a JSON array of objects")
        for number, record in enumerate(records, 1):
            if not isinstance(record, dict):
                raise MockcorpError(f"{given}: item {number} is not an object")
        return records
