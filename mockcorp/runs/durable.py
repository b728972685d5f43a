"""Writing files that a crash or a full disk leaves whole, or not at all."""

import json
import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

UNFINISHED = ".part"


def write_whole(path: Path, content: bytes, mode: int = 0o666) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(path.name + UNFINISHED)
    try:
        with open(part, "wb", opener=partial(os.open, mode=mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


def as_document(document: Any) -> bytes:
    return json.dumps(document, indent=1).encode() + b"\n"


def write_json(path: Path, document: Any) -> None:
    write_whole(path, as_document(document))


def as_lines(documents: Iterable[Any]) -> bytes:
    return "".join(json.dumps(document) + "\n" for document in documents).encode()


def append_line(path: Path, document: Any) -> None:
    """Half a line is taken back."""
    with path.open("ab", buffering=0) as file:
        size, rest = file.tell(), as_lines([document])
        try:
            while rest:
                rest = rest[file.write(rest) :]
        except BaseException:
            file.truncate(size)
            raise
