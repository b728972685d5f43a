"""Finding the results behind the paths that a user gave."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mockcorp.errors import MockcorpError
from mockcorp.formats import check_format, read_document
from mockcorp.runs.trial import FORMAT

RESULTS, SETTINGS = "results.jsonl", "run.json"


@dataclass(frozen=True)
class Source:
    given: Path
    file: Path
    folder: Path | None = None
    """Only a run has one."""
    settings: dict[str, Any] = field(default_factory=dict)

    @property
    def identity(self) -> tuple[int, int]:
        status = self.file.stat()
        return status.st_dev, status.st_ino

    @property
    def release(self) -> str | None:
        if stated := self.settings.get("release"):
            return str(stated)
        if not self.folder:
            return None
        code = str(self.settings.get("code_hash") or "")[:8]
        return f"mockcorp {self.settings['mockcorp']}" + (f" (code {code})" if code else "")

    @property
    def planned(self) -> int:
        """How many trials the run set out to make, or 0 where it does not say."""
        match self.settings:
            case {"tasks": list(a), "seeds": list(b), "faults": list(c), "trials": int(repeats)}:
                return (self.coverage[0] or len(a) * len(b)) * len(c) * repeats
        return 0

    @property
    def coverage(self) -> tuple[int, int]:
        """How many of its release's instances the run took on, and how many there are."""
        match self.settings:
            case {"tasks": list(tasks), "instances": dict(locked)}:
                sizes = {t: len(seeds) for t, seeds in locked.items() if isinstance(seeds, list)}
                return sum(sizes[task] for task in sizes if task in tasks), sum(sizes.values())
        return 0, 0

    @property
    def files(self) -> list[Path]:
        """All that is the source's own, and must not be written over."""
        parts = (SETTINGS, "judgements.jsonl", "trials", "worlds", "retried")
        return [self.file, *(self.folder / part for part in parts if self.folder)]

    def to_dict(self) -> dict[str, str]:
        return {"path": str(self.given), "kind": "run" if self.folder else "file"}


def find_sources(paths: Sequence[Path]) -> list[Source]:
    sources: dict[tuple[int, int], Source] = {}
    for path in map(Path, paths):
        if not path.exists():
            raise MockcorpError(f"cannot read {path}: there is no such file or folder")
        if path.is_dir():
            found = [_source(folder, folder / RESULTS) for folder in _folders(path, set())]
        else:
            found = [_source(path, path)]
        if not found:
            raise MockcorpError(
                f"{path} holds no run: there is no {RESULTS} in it or below; name the files to read"
            )
        for source in found:
            sources.setdefault(source.identity, source)
    return list(sources.values())


def _folders(folder: Path, seen: set[Path]) -> Iterator[Path]:
    if (real := folder.resolve()) in seen:
        return
    seen.add(real)
    if (folder / RESULTS).is_file():
        yield folder
    if not (folder / SETTINGS).is_file():
        for name in sorted(os.listdir(folder)):
            if not name.startswith(".") and (folder / name).is_dir():
                yield from _folders(folder / name, seen)


def _source(given: Path, file: Path) -> Source:
    real = file.resolve() if file.is_symlink() and given == file else file
    if real.name == RESULTS and (path := real.with_name(SETTINGS)).is_file():
        settings = read_document(path)
        if isinstance(settings, dict) and "mockcorp" in settings:
            check_format(str(path), settings.get("format"), FORMAT)
            return Source(given, file, real.parent, settings)
    return Source(given, file)
