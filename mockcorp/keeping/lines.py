"""Lines of JSON that each carry their checksum, so that damage is never taken for data."""

import json
import os
import zlib
from pathlib import Path
from typing import Any

_HEAD, _TAIL = len(b'["00000000",'), len(b"]")


def sealed(document: Any) -> bytes:
    body = json.dumps(document, separators=(",", ":")).encode()
    return b'["%08x",%b]\n' % (zlib.crc32(body), body)


def read_lines(path: Path) -> tuple[list[Any], bool]:
    """The documents, and whether a write was cut off after the last of them."""
    *lines, unfinished = path.read_bytes().split(b"\n")
    documents = []
    for number, line in enumerate(lines, 1):
        body = line[_HEAD:-_TAIL]
        if line != b'["%08x",%b]' % (zlib.crc32(body), body):
            raise ValueError(f"line {number} does not match its checksum")
        documents.append(json.loads(body))
    if not documents:
        raise ValueError("it has no whole line")
    return documents, bool(unfinished)


def append(path: Path, line: bytes) -> None:
    """Once this returns the line is the system's to keep, whatever becomes of the process."""
    file = os.open(path, os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0))
    try:
        while line:
            line = line[os.write(file, line) :]
    finally:
        os.close(file)
