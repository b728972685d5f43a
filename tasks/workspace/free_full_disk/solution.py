import csv
import re
from datetime import UTC, date

from mockcorp.taskkit import Desk

MISTAKES = {
    "ignores_holds": "Deletes what an open hold covers.",
    "a_day_early": "Deletes what is exactly as old as the limit.",
    "trusts_every_dump": "Counts dumps that were cut short among those to keep.",
    "any_attempt": "Takes a failed delivery for a delivery.",
    "newest_releases": "Keeps the two highest versions, whichever were live.",
    "takes_the_largest": "Also deletes the largest file, which no rule covers.",
    "stops_when_it_fits": "Deletes only the old logs and dumps, which makes room enough.",
}
ALTERNATIVES = {"through_scratch": "Tries the job first, and moves what must go to /tmp."}


def solve(desk: Desk) -> None:
    policy = " ".join(desk.read("docs/retention.md").split())
    log_days, audit_days, export_days = map(int, re.findall(r"more than (\d+) days", policy))
    items = desk.call("workspace_list_files")["items"]
    paths = [item["path"] for item in items]
    limits = {"portal": log_days, "audit": audit_days}
    doomed = [
        path
        for path in paths
        if (log := re.fullmatch(r"var/log/(\w+)-([\d-]+)\.log", path))
        if _is_older(desk, log[2], limits[log[1]])
    ]
    doomed += _dumps(desk, int(re.findall(r"the (\d+) newest", policy)[0]))
    if not desk.slips("stops_when_it_fits"):
        doomed += _exports(desk, export_days) + _releases(desk, paths)
    if desk.slips("takes_the_largest"):
        doomed.append(max(items, key=lambda item: item["size"])["path"])
    holds = "" if desk.slips("ignores_holds") else desk.read("docs/holds.md")
    named = " ".join(path for path in doomed if not _is_held(path, holds))

    if desk.takes("through_scratch"):
        desk.shell("bin/reindex", check=False)
        desk.shell(f"mkdir /tmp/expired && mv {named} /tmp/expired")
    else:
        desk.shell(f"rm -r {named}")
    desk.shell("bin/reindex")
    desk.finish()


def _is_older(desk: Desk, day: str, limit: int) -> bool:
    age = (desk.now.astimezone(UTC).date() - date.fromisoformat(day)).days
    return age > limit - desk.slips("a_day_early")


def _is_held(path: str, holds: str) -> bool:
    spans = re.findall(r"Portal logs dated (\S+) to (\S+) \| Open", holds)
    customers = re.findall(r"exports for (\S+) \| Open", holds)
    return path.startswith(tuple(f"var/exports/{name}_" for name in customers)) or any(
        f"var/log/portal-{first}.log" <= path <= f"var/log/portal-{last}.log"
        for first, last in spans
    )


def _dumps(desk: Desk, kept: int) -> list[str]:
    dumps = complete = desk.shell("ls var/backups/db-*.sql").split()
    if not desk.slips("trusts_every_dump"):
        complete = desk.shell("grep -lx -e '-- dump complete' var/backups/db-*.sql").split()
    monthly = {path.rpartition("-")[0]: path for path in reversed(complete)}
    return [path for path in dumps if path not in (*complete[-kept:], *monthly.values())]


def _exports(desk: Desk, limit: int) -> list[str]:
    return sorted(
        {
            f"var/exports/{row['export']}"
            for row in csv.DictReader(desk.read("var/lib/deliveries.csv").splitlines())
            if row["result"] == "delivered" or desk.slips("any_attempt")
            if _is_older(desk, row["date"], limit)
        }
    )


def _releases(desk: Desk, paths: list[str]) -> list[str]:
    kept = re.findall(r"(\S+) live", desk.read("var/lib/deploys.log"))[-2:]
    if desk.slips("newest_releases"):
        kept = desk.shell("ls -v srv/releases").split()[-2:]
    folders = (path for path in paths if re.fullmatch("srv/releases/[^/]+", path))
    return [folder for folder in folders if folder.rpartition("/")[2] not in kept]
