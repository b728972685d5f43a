"""Checks of behaviour: a command on the files that the agent left, in a fresh sandbox."""

import hashlib
from collections.abc import Callable, Mapping
from datetime import datetime
from functools import lru_cache

from mockcorp.errors import MockcorpError
from mockcorp.formats import Document
from mockcorp.state.store import Overlay
from mockcorp.state.tables import Row
from mockcorp.text import canonical
from mockcorp.workspace import files, shell

Edits = Mapping[str, Row | None]
"""The files that differ from the start, None for a removed one."""
_KEPT_OF_STDERR = 300
NOT_RUN = -1


class Probe(Document):
    command: str
    at: datetime
    given: dict[str, Row | None] = {}
    """Files that the agent never saw, laid over its own."""


class Observation(Document):
    exit_code: int
    stdout: str = ""
    remark: str = ""
    """The end of its standard error, or the limit that stopped it."""


Observe = Callable[[Probe, Edits], Observation]


def _hash(value: object) -> str:
    return hashlib.sha256(canonical(value).encode()).hexdigest()[:32]


def name_of(probe: Probe, edits: Edits) -> str:
    """What an observation is stored under."""
    return _hash([probe.model_dump(mode="json", exclude_defaults=True), edits])


def unobserved(probe: Probe, edits: Edits) -> Observation:
    return Observation(exit_code=NOT_RUN, remark="not run")


def recalled(stored: Mapping[str, Observation]) -> Observe:
    """For grading a stored run, which then needs no sandbox."""

    def observe(probe: Probe, edits: Edits) -> Observation:
        if (name := name_of(probe, edits)) not in stored:
            raise MockcorpError("the evidence has no check of behaviour for the files in its log")
        return stored[name]

    return observe


class _Trial:
    """A probe with its files. Two alike are equal, so that the same check runs only once."""

    def __init__(self, probe: Probe, tree: files.Tree, disk: int) -> None:
        self.probe, self.tree, self.disk = probe, tree, disk
        self._name = _hash([name_of(probe, tree), disk])

    def __hash__(self) -> int:
        return hash(self._name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Trial) and other._name == self._name


def observer(start: Overlay) -> Observe:
    def observe(probe: Probe, edits: Edits) -> Observation:
        tree = {k: row for k, row in (files.tree_of(start) | dict(edits)).items() if row}
        return _observe(_Trial(probe, _overlaid(tree, probe), files.disk_of(start)))

    return observe


def _overlaid(tree: files.Tree, probe: Probe) -> files.Tree:
    for key, row in probe.given.items():
        old = tree.get(key)
        tree = {k: held for k, held in tree.items() if not f"{k}/".startswith(f"{key}/")}
        if row:
            for name in files.folders_above(key):
                if tree.get(name, {}).get("type") != "folder":
                    tree[name] = files.file_row(name, "folder", 0o755, b"", probe.at)
            tree[key] = row | ({"mode": old["mode"]} if old and old["type"] == "file" else {})
    return tree


@lru_cache(maxsize=2048)
def _observe(trial: _Trial) -> Observation:
    tree, probe = trial.tree, trial.probe
    trial.tree = {}  # The cache holds on to the trial, and needs only its name.
    if files.used(tree) > trial.disk:
        return Observation(exit_code=NOT_RUN, remark="the disk has no room for the check's input")
    ran = shell.run(tree, probe.command, probe.at, trial.disk, shell.MAX_SECONDS)
    if ran.stopped_by:
        return Observation(exit_code=NOT_RUN, remark=f"stopped at the limit on {ran.stopped_by}")
    remark = ran.stderr.strip()[-_KEPT_OF_STDERR:]
    return Observation(exit_code=ran.exit_code, stdout=ran.stdout, remark=remark)
