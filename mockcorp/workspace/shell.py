"""One command in a sandbox of its own: files go in as rows, and come out as rows.

They exist as files only in the sandbox's memory, so nothing outside ever opens a path that a
command chose.
"""

import marshal
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, Literal

from mockcorp.registry import WORKSPACE
from mockcorp.state.tables import Row
from mockcorp.workspace import files, sandbox
from mockcorp.workspace.files import DISK, ROOT, SCRATCH, Tree

SECONDS, MAX_SECONDS = 20, 60
MEMORY = 512 * 2**20
PROCESSES = 64
OUTPUT = 4 * 2**20
"""A command that prints more bytes than this is stopped."""
SHOWN = 20_000
"""Of each stream, only this many characters are kept: its start and its end."""

Limit = Literal["time", "memory", "processes", "output"]
_BOOT = "import marshal,sys;code,job=marshal.loads(sys.stdin.buffer.read());exec(code)"
_LATEST = 2**32
_UNKEPT = {
    "files": f"more than {files.MAX_FILES:,} files, or a path over {files.MAX_PATH:,} characters",
    "disk": "more than the disk holds, once holes and hard links are written out",
    "name": "a name that is not UTF-8",
}


@dataclass(frozen=True)
class Ran:
    exit_code: int
    stdout: str
    stderr: str
    stopped_by: Limit | None
    tree: Tree
    unkept: str | None
    """What the command left that cannot be stored. `tree` is then as it was before."""


def run(
    tree: Mapping[str, Row], command: str, now: datetime, disk: int = DISK, seconds: float = SECONDS
) -> Ran:
    disks = {ROOT: disk, SCRATCH: DISK}
    job = {
        "command": command.encode(),
        "files": [_packed(tree[key]) for key in sorted(tree)],
        "environment": _environment(now),
        "now": int(now.timestamp()),
        "disks": disks,
        "seconds": seconds,
        "memory": MEMORY,
        "processes": PROCESSES,
        "output": OUTPUT,
        "most_files": files.MAX_FILES,
        "longest_path": files.MAX_PATH,
        "rlimits": {
            "RLIMIT_AS": 2 * MEMORY,
            "RLIMIT_NPROC": 2 * PROCESSES,
            "RLIMIT_FSIZE": 2 * max(disks.values()),
            "RLIMIT_NOFILE": 256,
            "RLIMIT_CORE": 0,
        },
    }
    # Version 2 of the format is one that every Python 3 reads.
    given = marshal.dumps((_guest(), job), 2)
    report = sandbox.launch(
        ["/usr/bin/python3", "-IS", "-Xutf8", "-c", _BOOT], given, disks, seconds
    )
    head, *lines = report.decode().split("\n")
    status, stopped, unkept, out, err = head.split(" ")
    try:
        left = {row["id"]: row for row in (_unpacked(line, tree) for line in lines)}
    except UnicodeDecodeError:
        left, unkept = {}, "name"
    if files.used(left) > disk or files.used(left, scratch=True) > DISK:
        unkept = "disk"
    limit: Any = stopped or None
    kept = dict(tree) if unkept else left
    return Ran(int(status), _shown(out), _shown(err), limit, kept, _UNKEPT.get(unkept))


def unavailable_for(services: Collection[str]) -> str | None:
    """Why this machine cannot offer these, and what to do about it."""
    return _unavailable() if WORKSPACE in services else None


@cache
def _unavailable() -> str | None:
    moment = datetime(2001, 2, 3, tzinfo=UTC)
    try:
        ran = run({}, "date +%F", moment)
    except sandbox.NoSandbox as error:
        return str(error)
    if ran.stdout != f"{moment:%Y-%m-%d}\n":
        return str(sandbox.NoSandbox(f"its clock cannot be set ({ran.stderr.strip()[:200]})"))
    return None


@cache
def _guest() -> str:
    return Path(__file__).with_name("guest.py").read_text(encoding="utf-8")


def _environment(now: datetime) -> dict[str, str]:
    return {
        "PATH": sandbox.PATH,
        "HOME": SCRATCH,
        "USER": sandbox.USER,
        "LANG": "C.UTF-8",
        "TZ": "UTC",
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONHASHSEED": "0",
        "LD_PRELOAD": sandbox.clock_library(),
        # A date would be read as local time, and so be another instant under each TZ.
        "FAKETIME": str(int(now.timestamp())),
        "FAKETIME_FMT": "%s",
        "NO_FAKE_STAT": "1",
    }


def _packed(row: Row) -> tuple[str, str, int, int, bytes]:
    modified = int(datetime.fromisoformat(row["updated_at"]).timestamp())
    return (
        files.path_of(row["id"]),
        row["type"],
        files.mode_of(row),
        modified,
        files.content_of(row),
    )


def _unpacked(line: str, before: Mapping[str, Row]) -> Row:
    kind: Any
    path, kind, mode, modified, content = line.split(" ")
    key = files.key_of(bytes.fromhex(path).decode())
    at = datetime.fromtimestamp(min(max(int(modified), 0), _LATEST), UTC)
    row = files.file_row(key, kind, int(mode), bytes.fromhex(content.strip("=")), at)
    if content == "=":
        row |= {name: before[key][name] for name in ("content", "encoding")}
    # A folder's time moves with every file in it, and would only crowd the diff.
    if kind == "folder" == before.get(key, {}).get("type"):
        row["updated_at"] = before[key]["updated_at"]
    return row


def _shown(printed: str) -> str:
    text = bytes.fromhex(printed)[:OUTPUT].decode(errors="replace").replace("\0", "\ufffd")
    if len(text) <= SHOWN:
        return text
    half = SHOWN // 2
    return f"{text[:half]}\n[{len(text) - SHOWN:,} characters left out]\n{text[-half:]}"
