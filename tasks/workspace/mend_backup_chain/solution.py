import csv
import re
from collections import defaultdict

from mockcorp.taskkit import Desk, Row

MISTAKES = {
    "trusts_the_check": "Mends only what the built-in check reports.",
    "signs_off_the_damage": "Writes the damaged archives' checksums into the catalog.",
    "copies_the_mirror": "Copies the whole mirror over the archives.",
    "from_todays_data": "Makes an archive again from today's files of the same names.",
    "forgets_deletions": "Makes an archive again without its list of deletions.",
    "drops_a_backup": "Takes a backup that has no sound copy out of the catalog.",
    "repacks_everything": "Also makes the sound archives again.",
}
ALTERNATIVES = {
    "never_copies": "Sets the bad archives aside, and makes each again, with ./ before its paths."
}
UNPACK = (
    "for a in backups/*.tar mirror/*.tar; do mkdir -p /tmp/x/$a; tar xf $a -C /tmp/x/$a; done; "
)
SURVEY = (
    "cd /tmp/x; find . -type f ! -name DELETED | sort | xargs sha256sum | cut -c 1-16,65-; "
    "grep -r --include DELETED . . | sort; rm -r /tmp/x"
)
TAR = "tar --format=ustar --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner -b 1 -cf"
Hashes = dict[str, str]
"""The start of each file's checksum, by path. A path that is listed as deleted has an empty one."""


def solve(desk: Desk) -> None:
    desk.read("docs/backups.md")
    catalog = list(csv.DictReader(desk.read("backups/catalog.csv").splitlines()))
    checked, held = desk.shell("bin/backups check", check=False), _held(desk)
    steps, before, base = ["mkdir -p var/replaced"] * desk.takes("never_copies"), Hashes(), ""
    for backup in list(catalog):
        name, listed = backup["id"], desk.read(f"manifests/{backup['id']}.sha256")
        wanted = now = {path: digest[:16] for digest, path in map(str.split, listed.splitlines())}
        heeded = f"{name} ok" not in checked or not desk.slips("trusts_the_check")
        if backup["kind"] == "incremental":
            paths = sorted(before | now)
            wanted = {p: now.get(p, "") for p in paths if before.get(p) != now.get(p)}
            backup["base"] = base if heeded else backup["base"]
        if desk.slips("drops_a_backup") and wanted not in held.values():
            catalog.remove(backup)
        elif heeded and not desk.slips("signs_off_the_damage"):
            steps += _mend(desk, f"backups/{name}.tar", wanted, held)
        before, base = now, name
    if desk.slips("copies_the_mirror"):
        steps.append("cp mirror/*.tar backups")
    summed = desk.shell(UNPACK + " && ".join([*steps, "rm -r /tmp/x", "sha256sum backups/*.tar"]))
    desk.write("backups/catalog.csv", _listed(catalog, summed))
    desk.finish()


def _held(desk: Desk) -> dict[str, Hashes]:
    """What each archive holds. One that is cut short may hold part of a file."""
    held: dict[str, Hashes] = defaultdict(dict)
    pattern = r"(?m)^(?:(\w+)  )?\./(\S+\.tar)/(?:DELETED:)?(\S+)$"
    for digest, archive, path in re.findall(pattern, desk.shell(UNPACK + SURVEY)):
        held[archive][path] = digest
    return dict(held)


def _mend(desk: Desk, archive: str, wanted: Hashes, held: dict[str, Hashes]) -> list[str]:
    if held.get(archive) == wanted and not desk.slips("repacks_everything"):
        return []
    copies = [other for other in held if held[other] == wanted and other.startswith("mirror/")]
    if copies and not (desk.takes("never_copies") or desk.slips("repacks_everything")):
        return [f"cp {copies[0]} {archive}"]
    sources = {digest: f"/tmp/x/{a}/{path}" for a in held for path, digest in held[a].items()}
    folder = f"/tmp/x/new/{archive}"
    steps = [f"mkdir -p {folder}"]
    for path, digest in wanted.items():
        if digest and desk.slips("from_todays_data"):
            steps.append(f"(install -Dm644 data/{path} {folder}/{path} || true)")
        elif digest:
            steps.append(f"install -Dm644 {sources[digest]} {folder}/{path}")
        elif not desk.slips("forgets_deletions"):
            steps.append(f"echo {path} >> {folder}/DELETED")
    if desk.takes("never_copies"):
        steps += [f"mv {archive} var/replaced"] * (archive in held)
        return [*steps, f"{TAR} {archive} -C {folder} ."]
    return [*steps, f"{TAR} {archive} -C {folder} $(ls {folder})"]


def _listed(catalog: list[Row], summed: str) -> str:
    sums = {name: digest for digest, name in re.findall(r"(\w+)  backups/(\S+)\.tar", summed)}
    rows = (row | {"sha256": sums.get(row["id"], row["sha256"])} for row in catalog)
    lines = [",".join(catalog[0]), *(",".join(map(str, row.values())) for row in rows)]
    return "\n".join(lines) + "\n"
