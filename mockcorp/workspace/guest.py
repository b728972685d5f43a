"""The first process in a sandbox: it lays out the files, watches one command, and reports.

The system's own Python runs this text, with `job` set. It imports as little as it can, since every
command pays for that. As process 1 it cannot be killed from inside, and it outlives the command.
"""

import ctypes
import os
import resource
import select
import signal
import stat
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

job: "dict[str, Any]" = globals().get("job", {})
PR_SET_DUMPABLE = 4
POLL = 0.05


def lay_out() -> None:
    for path, kind, _, _, content in job["files"]:
        if kind == "folder":
            os.mkdir(path)
        elif kind == "link":
            os.symlink(content, path)
        else:
            with open(path, "xb") as file:
                file.write(content)
    for path, kind, mode, modified, _ in reversed(job["files"]):
        os.utime(path, (modified, modified), follow_symlinks=False)
        if kind != "link":
            os.chmod(path, mode)
    for root in job["disks"]:
        os.utime(root, (job["now"], job["now"]))


def start(out: int, err: int) -> int:
    if child := os.fork():
        return child
    try:
        os.setsid()
        for source, target in ((os.open(os.devnull, os.O_RDONLY), 0), (out, 1), (err, 2)):
            os.dup2(source, target)
        for number in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(number, signal.SIG_DFL)
        for name, most in job["rlimits"].items():
            resource.setrlimit(getattr(resource, name), (most, most))
        # The first program to load libfaketime removes its shared memory on exit, as does any fork
        # of it, which can kill a program that is just starting. `env` loads it and never exits.
        os.execve("/usr/bin/env", ["env", "bash", "-c", job["command"]], job["environment"])
    finally:
        os._exit(126)


def overrun() -> str:
    """The limit that the processes exceed together, if any."""
    sizes = []
    for name in os.listdir("/proc"):
        if name.isdigit() and name != "1":
            try:
                with open(f"/proc/{name}/statm") as file:
                    sizes.append(int(file.read().split()[1]) * resource.getpagesize())
            except (OSError, IndexError):
                continue
    if len(sizes) > job["processes"]:
        return "processes"
    return "memory" if sum(sizes) > job["memory"] else ""


def watch() -> "tuple[int, str, list[bytearray]]":
    """The exit status, the limit that stopped the command, and what it printed."""
    pipes = [os.pipe(), os.pipe()]
    child = start(pipes[0][1], pipes[1][1])
    printed = {reader: bytearray() for reader, _ in pipes}
    for _, writer in pipes:
        os.close(writer)
    ended, stopped, began = os.pidfd_open(child), "", time.monotonic()
    waited, looked = [ended, *printed], began
    while not stopped:
        ready = select.select(waited, [], [], POLL)[0]
        if ended in ready:
            break
        for reader in ready:
            printed[reader] += (chunk := os.read(reader, 65536))
            if not chunk:
                waited.remove(reader)
        if sum(map(len, printed.values())) > job["output"]:
            stopped = "output"
        elif (now := time.monotonic()) - began > job["seconds"]:
            stopped = "time"
        elif now - looked > POLL:
            stopped, looked = overrun(), now
    status = end_all(child)
    for reader, text in printed.items():
        while chunk := os.read(reader, 65536):
            text += chunk
    return status, stopped, list(printed.values())


def end_all(child: int) -> int:
    status = 0
    try:
        while True:
            try:  # noqa: SIM105
                os.kill(-1, signal.SIGKILL)
            except ProcessLookupError:
                pass
            process, ending = os.wait()
            if process == child:
                status = os.waitstatus_to_exitcode(ending)
    except ChildProcessError:
        return status if status >= 0 else 128 - status


def walk(root: str) -> "Iterator[tuple[str, os.stat_result]]":
    """Follows no link. No other process is left that could put one in a folder's place."""
    waiting = [root]
    while waiting:
        os.chmod(folder := waiting.pop(), 0o700)
        for name in os.listdir(folder):
            yield (path := f"{folder}/{name}"), (found := os.lstat(path))
            if stat.S_ISDIR(found.st_mode):
                waiting.append(path)


def report(began: float) -> "list[str] | str":
    """A line for each file, or why they cannot be kept."""
    before = {path: (modified, content) for path, _, _, modified, content in job["files"]}
    lines: list[str] = []
    for root, room in job["disks"].items():
        for path, found in walk(root):
            if len(lines) >= job["most_files"] or len(path) > job["longest_path"]:
                return "files"
            if stat.S_ISDIR(found.st_mode):
                kind, content = "folder", b""
            elif stat.S_ISLNK(found.st_mode):
                kind, content = "link", os.fsencode(os.readlink(path))
            elif not stat.S_ISREG(found.st_mode):
                continue
            elif (room := room - found.st_size) < 0:
                return "disk"
            else:
                os.chmod(path, 0o600)
                with open(path, "rb") as file:
                    kind, content = "file", file.read()
            modified, (was, held) = int(found.st_mtime), before.get(path, (None, None))
            # The kernel stamps a write with the real time, which must not reach the state.
            if modified != was and began - 2 <= modified <= time.time() + 2:
                modified = job["now"]
            shown = "=" if content == held else content.hex()
            mode = stat.S_IMODE(found.st_mode)
            lines.append(f"{os.fsencode(path).hex()} {kind} {mode} {modified} {shown}")
    return lines


def main() -> None:
    # Else the command, which has the same user, could open this process's memory and pipes.
    ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.umask(0o022)
    lay_out()
    began = time.time()
    status, stopped, (out, err) = watch()
    found = report(began)
    unkept, lines = (found, []) if isinstance(found, str) else ("", found)
    sys.stdout.write("\n".join([f"{status} {stopped} {unkept} {out.hex()} {err.hex()}", *lines]))


# `end_all` signals every process in sight, so this runs nowhere but first in a sandbox.
if job and os.getpid() == 1:
    main()
