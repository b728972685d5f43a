"""Writes samples of the stored formats, which every later version must open.

    python scripts/samples.py tests/promises/format-N

The folder has a `plan.yaml` and a `tasks/join_club.yaml`. This adds `release.json`, and
`stored.tar.xz` with an imported world, a run, a snapshot and a state folder. Samples are written
once, when a format changes, and never again.
"""

import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from contextlib import chdir
from pathlib import Path

import mockcorp
from mockcorp.keeping.folder import StateFolder
from mockcorp.server.host import Host

ROOT = Path(__file__).parents[1]
TASK = "tasks/join_club.yaml"


def command(line: str) -> None:
    subprocess.run([sys.executable, "-m", "mockcorp", *line.split()], check=True)


def write_stored() -> None:
    shutil.copy(ROOT / "tests" / "worlds" / "profiles" / "tiny.yaml", ".")
    Path("accounts.csv").write_text("Name;Country\nNordkap Foods;Norway\n")
    command("world import accounts.csv --table crm.accounts --world tiny.yaml --out world")
    command(f"run {TASK} --agent reference --world world --faults none,plan.yaml --out run")
    with StateFolder(Path("state")) as folder:
        host = Host(folder.admin_token("sample-admin"), state=folder, world="world")
        solved = host.add(host.open(TASK, faults="plan.yaml"), "sample-task").episode
        mockcorp.play(solved, "reference")
        solved.snapshot().save("snapshot.zip")
        sandbox = host.add(host.open(), "sample-sandbox").episode
        sandbox.call("directory_create_group", {"name": "Choir", "idempotency_key": "once"})


def write_release() -> None:
    Path("signals.csv").write_text("name,count\nreset password,30\nweather,10\n")
    verdicts = [{"agent": name, "score": int(name == "able")} for name in ("able", "weak")]
    lines = (json.dumps({"task": "access/join_club", "seed": 0} | v) + "\n" for v in verdicts)
    Path("pilots.jsonl").write_text("".join(lines))
    command(
        "release build --signals signals.csv --pilot pilots.jsonl --tasks-dir tasks --size 1 "
        "--date 2026-05-04 --name sample --world startup --out release.json"
    )


def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


def main(target: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        shutil.copytree(target, ".", dirs_exist_ok=True)
        write_stored()
        write_release()
        with tarfile.open(target / "stored.tar.xz", "x:xz", preset=9) as archive:
            for name in ("world", "run", "state", "snapshot.zip"):
                archive.add(name, filter=anonymous)
        shutil.copy("release.json", target)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
