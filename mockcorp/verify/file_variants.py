"""Variants of the files that the solution leaves: its log, with further changes at the end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import TypeVar

from mockcorp.grading.file_checks import edits_in
from mockcorp.grading.rubric import FileExpectation
from mockcorp.state.tables import Row
from mockcorp.verify.script import Script
from mockcorp.workspace import files
from mockcorp.workspace.probes import Edits

T = TypeVar("T")
MOST = 4
"""How many files, and passages of each, are tried. Seeds rotate which ones."""


@dataclass(frozen=True)
class FileVariant:
    kind: str
    label: str
    edits: Sequence[Edits]
    """One further call each."""
    excuse: list[str] | None = None
    """If it may pass: what it changes and no check grades."""


class FileVariants:
    def __init__(self, script: Script) -> None:
        self._rubric, self._seed, self._now = script.rubric, script.start.seed, script.start.now
        self._start = files.tree_of(script.start.baseline.overlay)
        edits = edits_in([step.origin for step in script.steps if step.origin])
        self._end = {path: row for path, row in (self._start | edits).items() if row}
        self._moved = [p for p in sorted(edits) if _gist(self._start.get(p)) != _gist(edits[p])]
        kept = (row for path, row in sorted(self._start.items()) if path not in edits)
        self._others = [
            row for row in kept if row["type"] == "file" and not self._rubric.names_file(row["id"])
        ]

    def right(self) -> Iterator[FileVariant]:
        def harmless(label: str, *edits: Edits) -> FileVariant:
            return FileVariant("harmless file", f"with {label}", edits)

        yield harmless("a file in /tmp", self._new("/tmp/notes"))
        yield harmless("a file made and removed", self._new("notes.tmp"), {"notes.tmp": None})
        for path in self._some([p for p in self._moved if self._is_edited(p)], 1):
            backup = f"{path}.bak"
            yield harmless(f"a backup of {path}", {backup: self._start[path] | {"id": backup}})
            yield harmless(f"{path} removed and made again", {path: None}, {path: self._end[path]})

    def wrong(self) -> Iterator[FileVariant]:
        above = {up for path in self._moved for up in files.folders_above(path)}
        leaves = [path for path in self._moved if path not in above]
        named = {e.path for e in self._rubric.expectations if isinstance(e, FileExpectation)}
        for kind in ("added", "changed", "removed"):
            for path in self._some([path for path in leaves if self._kind(path) == kind]):
                yield from self._undone(path, required=path in named)
        for path in self._some(
            [p for p in self._moved if self._end.get(p, {}).get("type") == "file"], 1
        ):
            opened = self._end[path] | {"mode": "0777"}
            yield FileVariant("file changed", f"{path} open to everyone", [{path: opened}])
        yield from self._strays()

    def _undone(self, path: str, *, required: bool) -> Iterator[FileVariant]:
        before = self._start.get(path)
        # What a program leaves behind when the solution tries it out is not part of the repair.
        rules = self._rubric.rules_for(path, "added", "appended", "removed")
        excuse = [f"file {rules[0].path}"] if rules and not required else None
        gone = {
            up: self._start[up]
            for up in files.folders_above(path)
            if before and up not in self._end
        }
        yield FileVariant("file left out", f"{path} as it was", [gone | {path: before}], excuse)
        if self._is_edited(path) and not excuse:
            yield from self._passages(path)

    def _passages(self, path: str) -> Iterator[FileVariant]:
        before, after = self._start[path], self._end[path]
        if "base64" in (before["encoding"], after["encoding"]):
            return
        old, new = (row["content"].splitlines(keepends=True) for row in (before, after))
        blocks = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()

        def spliced(start: int, end: int, lines: list[str]) -> list[Edits]:
            return [{path: after | {"content": "".join([*new[:start], *lines, *new[end:]])}}]

        hunks = [block for block in blocks if block[0] != "equal"]
        for _, first, last, start, end in self._some(hunks) if len(hunks) > 1 else ():
            label = f"{path} without the edit at line {start + 1}"
            yield FileVariant("edit left out", label, spliced(start, end, old[first:last]))
        same = (n for tag, _, _, start, end in blocks if tag == "equal" for n in range(start, end))
        telling = [
            n for n in same if new[n].strip() and not new[n].lstrip().startswith(("#", ";", "--"))
        ]
        for n in self._some(telling, 2):
            excuse = [f"{path}: {new[n].strip()[:60]}"]
            yield FileVariant(
                "line lost", f"{path} without line {n + 1}", spliced(n, n + 1, []), excuse
            )

    def _strays(self) -> Iterator[FileVariant]:
        def stray(label: str, *edits: Edits) -> FileVariant:
            return FileVariant("stray file", label, edits)

        yield stray("an unrelated new file", self._new("unrelated.txt"))
        for row in self._some(self._others, 1):
            path = row["id"]
            edited = row | {"content": "Something else\n", "encoding": "text"}
            yield stray(f"an unrelated edit to {path}, undone", {path: edited}, {path: row})
            yield stray(f"{path} removed", {path: None})
            yield stray(f"another mode for {path}", {path: row | {"mode": "0667"}})

    def _some(self, items: Sequence[T], most: int = MOST) -> list[T]:
        turn = self._seed * most % max(len(items), 1)
        return [*items[turn:], *items[:turn]][:most]

    def _new(self, path: str) -> Edits:
        return {path: files.file_row(path, "file", 0o644, b"Notes\n", self._now)}

    def _kind(self, path: str) -> str:
        return "removed" if path not in self._end else "changed" if path in self._start else "added"

    def _is_edited(self, path: str) -> bool:
        before, after = self._start.get(path), self._end.get(path)
        if not (before and after and before["type"] == after["type"] == "file"):
            return False
        return bool(before["content"] != after["content"])


def _gist(row: Row | None) -> Row | None:
    return row and row | {"updated_at": None}
