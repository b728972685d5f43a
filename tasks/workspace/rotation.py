"""Logs as logrotate leaves them: a file a day, and all but today's compressed."""

import struct
import zlib
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, date, datetime, tzinfo

from mockcorp.workspace.planting import Files

Entry = tuple[datetime, str]
_GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03"
_LONGEST_BLOCK = 0xFFFF


def write_rotated(
    files: Files,
    path: str,
    entries: Iterable[Entry],
    now: datetime,
    *,
    zone: tzinfo = UTC,
    stamp: str = "%Y-%m-%dT%H:%M:%SZ",
) -> None:
    """The entries up to now, stamped with the time in `zone` and rotated at its midnight."""
    days: dict[date, list[Entry]] = defaultdict(list)
    for moment, text in sorted(entries, key=lambda entry: entry[0]):
        if moment <= now:
            days[moment.astimezone(zone).date()].append((moment, text))
    files.write(path, "", at=now)
    for day, logged in days.items():
        log = "".join(f"{moment.astimezone(zone):{stamp}} {text}\n" for moment, text in logged)
        if age := (now.astimezone(zone).date() - day).days:
            files.write(f"{path}.{age}.gz", _gzipped(log.encode()), at=logged[-1][0])
        else:
            files.write(path, log, at=logged[-1][0])


def _gzipped(data: bytes) -> bytes:
    """In stored blocks, cut here because builds of zlib differ on where to cut them."""
    blocks = []
    for start in range(0, len(data), _LONGEST_BLOCK):
        block = data[start : start + _LONGEST_BLOCK]
        is_last = start + len(block) == len(data)
        blocks.append(struct.pack("<BHH", is_last, len(block), len(block) ^ 0xFFFF) + block)
    return _GZIP_HEADER + b"".join(blocks) + struct.pack("<II", zlib.crc32(data), len(data))
