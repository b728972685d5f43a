"""Files as rows. A row's id is its path: relative within the workspace, absolute in scratch."""

import base64
import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Literal

from mockcorp.errors import MockcorpError
from mockcorp.state.store import Overlay, Store
from mockcorp.state.tables import DISKS, FILES, Row
from mockcorp.text import instant

ROOT = "/workspace"
SCRATCH = "/tmp"
BLOCK = 4096
DISK = 4 * 2**20
"""The size of scratch, and of the workspace unless the task sets another."""
MAX_DISK = 64 * 2**20
MAX_FILES = 2000
MAX_PATH = 1000
_SHORT_LINK = 127

FileType = Literal["file", "folder", "link"]
Tree = dict[str, Row]
"""Every file, folder and link, by id."""


def spelled(content: bytes) -> tuple[str, str]:
    """The content as a row holds it, and the name of its encoding."""
    with suppress(UnicodeDecodeError):
        if b"\0" not in content:
            return content.decode(), "text"
    return base64.b64encode(content).decode(), "base64"


def file_row(key: str, kind: FileType, mode: int, content: bytes, at: datetime) -> Row:
    """A link's content is its target."""
    text, encoding = spelled(content)
    return {
        "id": key,
        "type": kind,
        "mode": f"{mode:04o}",
        "content": text,
        "encoding": encoding,
        "updated_at": instant(at),
    }


def content_of(row: Row) -> bytes:
    text: str = row["content"]
    return text.encode() if row["encoding"] == "text" else base64.b64decode(text)


def mode_of(row: Row) -> int:
    return int(row["mode"], 8)


def fingerprint(row: Row) -> str:
    return hashlib.sha256(content_of(row)).hexdigest()[:24]


def is_scratch(key: str) -> bool:
    return key.startswith(f"{SCRATCH}/")


def path_of(key: str) -> str:
    return key if is_scratch(key) else f"{ROOT}/{key}"


def key_of(path: str) -> str:
    return path.removeprefix(f"{ROOT}/")


def is_key(key: str) -> bool:
    """Whether it is a plain path below the workspace or scratch, with no `.` or `..` in it."""
    names = key.removeprefix(f"{SCRATCH}/").split("/")
    return len(key) <= MAX_PATH and "\0" not in key and {"", ".", ".."}.isdisjoint(names)


def folders_above(key: str) -> list[str]:
    """Outermost first."""
    return [key[:n] for n, mark in enumerate(key) if mark == "/" and key[:n] not in ("", SCRATCH)]


def used(tree: Mapping[str, Row], *, scratch: bool = False) -> int:
    """The bytes that the files take on their disk, in whole blocks."""
    rows = (row for key, row in tree.items() if is_scratch(key) == scratch)
    sizes = ((row["type"], len(content_of(row))) for row in rows)
    return BLOCK * sum(
        -(-size // BLOCK) for kind, size in sizes if kind == "file" or size > _SHORT_LINK
    )


def tree_of(overlay: Overlay) -> Tree:
    return {key: row for (table, key), row in overlay.items() if table == FILES and row}


def disk_of(overlay: Overlay) -> int:
    disk = overlay.get((DISKS, ROOT))
    return int(disk["bytes"]) if disk else DISK


def current_tree(store: Store) -> Tree:
    """With what the open transaction has changed."""
    return {row["id"]: row for row in store.rows(FILES)}


def check_mode(path: str, mode: int) -> None:
    if not isinstance(mode, int) or not 0 <= mode <= 0o7777:
        raise MockcorpError(f"{path}: a mode is a number from 0 to 0o7777, such as 0o640")
    # Read as decimals, 600 to 777 are sticky modes that nobody means.
    if re.fullmatch("[67][0-7][0-7]", str(mode)):
        raise MockcorpError(f"{path}: a mode is octal, so write 0o{mode} and not {mode}")
