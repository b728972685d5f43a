import csv
import re
import shlex
from posixpath import normpath

from mockcorp.taskkit import Desk

MISTAKES = {
    "newest_manifest": "Takes the newest manifest, which is not of the installed release.",
    "follows_the_link": "Gives a link the mode in the manifest, which changes what it points to.",
    "keys_by_name": "Tells private keys by their names.",
    "every_exception": "Also honours the exceptions that have lapsed, or were never approved.",
    "only_the_manifest": "Leaves what was made on the machine as the accident left it.",
    "tidies_the_other": "Also corrects a mode in the application that was not hit.",
}
ALTERNATIVES = {"locks_down_first": "Closes everything to others, then sets modes from Python."}
ROWS = ("key", "hook", "upload_folder", "upload", "folder", "file")


def solve(desk: Desk) -> None:
    stated = re.findall(r"\| (\d{4}) \|", desk.read("docs/permissions.md"))
    table, log = dict(zip(ROWS, stated, strict=True)), desk.read("var/log/sudo.log")
    ((folder, target),) = re.findall(r": PWD=/workspace/(\S+) ; COMMAND=chmod -R \S+ (\S+)", log)
    root = normpath(f"{folder}/{target}")
    locked = desk.takes("locks_down_first")
    # The accident may have left the folders impossible to enter.
    desk.shell(f"chmod -R {'700' if locked else 'u+rX'} {root}")

    by_table = _by_table(desk, root, table)
    listed = _by_manifest(desk, root) | _by_exception(desk, root)
    modes = ({} if desk.slips("only_the_manifest") else by_table) | listed
    modes = {path: mode for path, mode in modes.items() if path in by_table}
    if locked:
        script = f"import os\nfor p, m in {modes!r}.items(): os.chmod(p, int(m, 8))\n"
        desk.write("/tmp/restore.py", script)
        desk.shell(f"cd {root} && python3 /tmp/restore.py")
    else:
        # Only a fifth digit makes chmod clear a folder's setgid bit.
        steps = (f"chmod 0{mode} {shlex.quote(path)}" for path, mode in modes.items())
        desk.shell(" && ".join([f"cd {root}", *steps]))
    if desk.slips("tidies_the_other"):
        desk.shell("chmod 644 srv/*/bin/env.sh")
    desk.finish()


def _by_table(desk: Desk, root: str, table: dict[str, str]) -> dict[str, str]:
    """What the policy's table would give every path."""
    by_name = desk.slips("keys_by_name")
    keys = "-name '*.key'" if by_name else "| xargs -d '\\n' grep -l 'PRIVATE KEY'"
    rows = {
        "file": ". ! -type d" if desk.slips("follows_the_link") else ". -type f",
        "folder": ". -type d",
        "upload": "var/uploads -type f",
        "upload_folder": "var/uploads -type d",
        "hook": "hooks -type f | xargs grep -l '^#!'",
        "key": f". -type f {keys}",
    }
    searches = "; echo; ".join(f"find {tests}" for tests in rows.values())
    found = desk.shell(f"cd {root}; {searches}").split("\n\n")
    return {
        normpath(path): table[row]
        for row, paths in zip(rows, found, strict=True)
        for path in paths.splitlines()
    }


def _by_manifest(desk: Desk, root: str) -> dict[str, str]:
    stem = f"var/lib/manifests/{root.removeprefix('srv/')}-"
    path = f"{stem}{desk.read(f'{root}/VERSION').strip()}.txt"
    if desk.slips("newest_manifest"):
        path = desk.shell(f"ls -v {stem}*").split()[-1]
    return {name: mode for mode, name in re.findall(r"(?m)^\w (\d+) (.+)", desk.read(path))}


def _by_exception(desk: Desk, root: str) -> dict[str, str]:
    today = desk.now.date().isoformat()
    return {
        row["path"].removeprefix(f"{root}/"): row["mode"]
        for row in csv.DictReader(desk.read("etc/mode-exceptions.csv").splitlines())
        if desk.slips("every_exception") or (row["approved_by"] and row["until"] >= today)
    }
