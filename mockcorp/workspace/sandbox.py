"""The bubblewrap sandbox: what is visible in it, and whether this machine can make one."""

import mmap
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from mockcorp.errors import MockcorpError
from mockcorp.extensions import packages
from mockcorp.workspace.files import BLOCK, ROOT

PATH = "/usr/bin:/bin"
USER, UID, HOST = "ops", 1000, "workspace"
PROGRAMS = (
    "awk", "bash", "diff", "find", "grep", "gzip", "jq", "openssl", "python3", "sed", "sqlite3",
    "tar",
)  # fmt: skip
"""What a task may count on, beside coreutils."""
HOW = (
    "on Debian or Ubuntu, run `apt-get install bubblewrap libfaketime jq openssl python3 sqlite3`; "
    "for a container, see docs/workspace.md"
)
_SYSTEM = (
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/bin",
    "/lib",
    "/lib64",
)
_SETTINGS = ("/etc/alternatives", "/etc/ld.so.cache", "/etc/ssl/openssl.cnf")
_ACCOUNTS = {
    "/etc/passwd": f"{USER}:x:{UID}:{UID}::/tmp:/bin/bash\n",
    "/etc/group": f"{USER}:x:{UID}:\n",
}
_NOBODY = 65534
_INSTALLED = 1_577_836_800
_START_UP = 30
"""Seconds allowed beyond the command's own, for a machine under load."""


class NoSandbox(MockcorpError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"workspace tasks need a sandbox, and {reason}; {HOW}")


@cache
def clock_library() -> str:
    """libfaketime, which shows programs the company's time."""
    lib = Path("/usr/lib")
    places = (lib, *sorted(lib.glob(f"{os.uname().machine}-*")), Path("/usr/lib64"))
    for place in places:
        if (found := place / "faketime" / "libfaketime.so.1").is_file():
            return str(found)
    raise NoSandbox("libfaketime is not installed")


def _bubblewrap() -> list[str]:
    if sys.platform != "linux":
        raise NoSandbox("that takes Linux")
    if not (program := shutil.which("bwrap")):
        raise NoSandbox("bubblewrap (bwrap) is not installed")
    if lacking := [name for name in PROGRAMS if not shutil.which(name, path=PATH)]:
        raise NoSandbox(f"/usr/bin lacks {', '.join(lacking)}")
    if _runs_as_nobody():
        drop = [f"--reuid={_NOBODY}", f"--regid={_NOBODY}", "--clear-groups"]
        return [shutil.which("setpriv", path=PATH) or "setpriv", *drop, program]
    return [program]


@cache
def _runs_as_nobody() -> bool:
    """The kernel exempts root from the limit on processes, even inside a user namespace."""
    return os.geteuid() == 0 and _is_mapped(_NOBODY)


def _is_mapped(user: int) -> bool:
    ranges = (
        map(int, line.split()) for line in Path("/proc/self/uid_map").read_text().splitlines()
    )
    return any(first <= user < first + count for first, _, count in ranges)


def _system() -> Iterator[str]:
    for path in _SYSTEM:
        if os.path.isdir(path) and not os.path.islink(path):
            yield from ("--ro-bind", path, path)
    for path in _SETTINGS:
        yield from ("--ro-bind-try", path, path)
    for path in map(str, _covered()):
        yield from ("--tmpfs", path, "--remount-ro", path)


def _covered() -> list[Path]:
    """Folders among the system's that may hold mockcorp, a grader or a run."""
    lib = Path("/usr/lib")
    suspects = [*lib.glob("python3*/*-packages"), *Path("/usr/lib64").glob("python3*/*-packages")]
    suspects += [Path(__file__).parents[1], Path(os.environ.get("MOCKCORP_CACHE") or "/")]
    suspects += [found.parent for package in packages() if (found := package.folder("tasks"))]
    real = {path.resolve() for path in suspects if path.is_dir()}
    shown = {path for path in real if any(str(top) in _SYSTEM for top in path.parents)}
    return sorted(path for path in shown if shown.isdisjoint(path.parents))


@contextmanager
def _root(disks: Iterable[str]) -> Iterator[str]:
    """A folder of mount points. In the one that bubblewrap makes, `ls -la` shows the real time."""
    in_memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else "/tmp"
    with tempfile.TemporaryDirectory(prefix="mockcorp-", dir=in_memory) as root:
        for path in (*_SYSTEM, *_SETTINGS, *_ACCOUNTS, "/proc", "/dev", *disks):
            (place := Path(root + path)).parent.mkdir(parents=True, exist_ok=True)
            if path in _SYSTEM and os.path.islink(path):
                place.symlink_to(os.readlink(path))
            elif path in _ACCOUNTS or os.path.isfile(path):
                place.write_text(_ACCOUNTS.get(path, ""))
            elif os.path.isdir(path) or path in disks:
                place.mkdir()
        for place in _within(root):
            if _runs_as_nobody():
                os.lchown(place, _NOBODY, _NOBODY)
            if not place.is_symlink():
                place.chmod(0o755 if place.is_dir() else 0o644)
            os.utime(place, (_INSTALLED, _INSTALLED), follow_symlinks=False)
        yield root


def _within(root: str) -> Iterator[Path]:
    """It follows no link. The root comes last, so nobody else can enter until all is done."""
    for folder, folders, files in os.walk(root):
        yield from (Path(folder, name) for name in (*folders, *files))
    yield Path(root)


@cache
def _isolation() -> list[str]:
    return [
        *_bubblewrap(),
        *("--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"),
        *("--uid", str(UID), "--gid", str(UID), "--hostname", HOST),
        *("--as-pid-1", "--die-with-parent", "--new-session", "--clearenv"),
    ]


@cache
def _mounts() -> list[str]:
    devices = ("--dev", "/dev", "--size", str(2**20), "--tmpfs", "/dev/shm", "--remount-ro", "/dev")
    return [*_system(), "--proc", "/proc", *devices]


def launch(program: list[str], given: bytes, disks: Mapping[str, int], seconds: float) -> bytes:
    """Run a program as the first process of a new sandbox. Returns what it printed."""
    words = list(_isolation())
    try:
        with _root(disks) as root:
            words += ["--ro-bind", root, "/", *_mounts()]
            for path, size in disks.items():
                # Each file takes a whole page, and on some machines a page is larger than a block.
                words += ["--size", str(size // BLOCK * mmap.PAGESIZE), "--tmpfs", path]
            done = subprocess.run(
                [*words, "--chdir", ROOT, "--", *program],
                input=given,
                capture_output=True,
                env={},
                cwd="/",
                timeout=seconds + _START_UP,
                start_new_session=True,
            )
    except subprocess.TimeoutExpired:
        raise NoSandbox("one did not end in time") from None
    except OSError as error:
        raise NoSandbox(f"{words[0]} does not start ({error.strerror})") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines()
        raise NoSandbox(f"making one failed ({said[-1] if said else f'status {done.returncode}'})")
    return done.stdout
