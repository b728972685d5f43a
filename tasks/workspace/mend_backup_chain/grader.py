from mockcorp.grading import Expect
from mockcorp.tasks.workspace.archives import checksum
from mockcorp.tasks.workspace.casting import source
from mockcorp.text import instant

from .fixture import Facts

CATALOG = (
    "import csv\n"
    "for row in sorted(csv.DictReader(open('backups/catalog.csv')), key=lambda row: row['id']):\n"
    "    print(row['id'], row['taken'], row['kind'], row['base'] or 'none')"
)


def grade(expect: Expect, facts: Facts) -> None:
    files, backups = expect.files, facts.backups
    files.allow_changed("backups/catalog.csv")
    files.allow_added("var/replaced")
    files.allow_added("var/replaced/*")
    for backup in backups:
        if backup.stored is None:
            files.allow_added(f"backups/{backup.id}.tar", type="file")
        elif backup.stored != backup.sound:
            files.allow_changed(f"backups/{backup.id}.tar")
    files.behaves(
        "the catalog has the same backups, each with its right base",
        "python3 -IS /tmp/catalog.py",
        output="\n".join(f"{b.id} {instant(b.taken)} {b.kind} {b.base or 'none'}" for b in backups),
        given={"/tmp/catalog.py": CATALOG},
    )
    restored = (
        f"{backup.id} {checksum(text.encode())[:24]} {path}"
        for backup in backups
        for path, text in sorted(backup.state.items())
    )
    files.behaves(
        "each backup restores to its manifest, from the archives alone",
        f"python3 -IS /tmp/drill.py {' '.join(backup.id for backup in backups)}",
        output="\n".join(restored),
        given={
            "/tmp/drill.py": source(__file__, "drill.py"),
            "bin/backups": source(__file__, "backups"),
            **dict.fromkeys(["data", "manifests", "mirror", "var"]),
        },
    )
    expect.weigh(4)
