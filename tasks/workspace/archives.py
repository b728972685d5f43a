"""Backup archives whose bytes are the same on every machine, and damage to them."""

import hashlib
import tarfile
from collections.abc import Mapping
from datetime import datetime

Contents = dict[str, str]
"""Texts by path."""
DELETED = "DELETED"


def increment(base: Contents, now: Contents) -> Contents:
    """The members of an incremental archive: what is new or changed, and a list of what is gone."""
    changed = {path: text for path, text in sorted(now.items()) if base.get(path) != text}
    return changed | {DELETED: "".join(f"{path}\n" for path in sorted(base.keys() - now.keys()))}


def pack(members: Mapping[str, str], taken: datetime) -> bytes:
    """A ustar archive, without the padding to 10 KiB that only a tape needs."""
    blocks = []
    for name, text in sorted(members.items()):
        data, header = text.encode(), tarfile.TarInfo(name)
        header.size, header.mtime = len(data), int(taken.timestamp())
        header.uname = header.gname = "backup"
        blocks += [header.tobuf(tarfile.USTAR_FORMAT), data, bytes(-len(data) % tarfile.BLOCKSIZE)]
    return b"".join(blocks) + bytes(2 * tarfile.BLOCKSIZE)


def damage(archive: bytes, text: str) -> bytes:
    """Alters the last digit of the member with this text. Tar cannot tell."""
    data = text.encode()
    place = archive.index(data) + max(n for n, byte in enumerate(data) if chr(byte).isdigit())
    return archive[:place] + bytes([archive[place] ^ 1]) + archive[place + 1 :]


def cut_short(archive: bytes, text: str) -> bytes:
    """Ends the archive in the middle of the member with this text."""
    return archive[: archive.index(text.encode()) + len(text) // 2]


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
