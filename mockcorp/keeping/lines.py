"""Lines of JSON that each carry their checksum, so that damage is never taken for data."""

import json
import os
import zlib
from codecs import BOM_UTF8
from pathlib import Path
from typing import Any

_HEAD, _TAIL = len(b'["00000000",'), len(b"]")


def sealed(document: Any) -> bytes:
    body = json.dumps(document, separators=(",", ":")).encode()
    return b'["%08x",%b]\n' % (zlib.crc32(body), body)


def read_lines(path: Path) -> tuple[list[Any], bytes]:
    """The documents, and whatever follows the last line end."""
    *lines, rest = path.read_bytes().removeprefix(BOM_UTF8).split(b"\n")
    documents = []
    # Git or an editor may have changed the ends of the lines, which are not data.
    for number, line in enumerate(map(bytes.strip, [*lines, rest]), 1):
        if is_whole(line):
            documents.append(json.loads(line[_HEAD:-_TAIL]))
        elif line and number <= len(lines):
            raise ValueError(f"line {number} does not match its checksum")
    if not documents:
        raise ValueError("it has no whole line")
    return documents, rest.strip()


def is_whole(line: bytes) -> bool:
    body = line[_HEAD:-_TAIL]
    return line == b'["%08x",%b]' % (zlib.crc32(body), body)


def append(path: Path, line: bytes) -> None:
    """Once this returns the line is the system's to keep, whatever becomes of the process."""
    file = os.open(path, os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0))
    try:
        while line:
            line = line[os.write(file, line) :]
    finally:
        os.close(file)
