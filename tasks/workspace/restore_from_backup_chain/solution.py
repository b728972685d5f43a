import csv
import re
import shlex
from datetime import UTC, datetime, timedelta

from dateutil.parser import parse

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.workspace.reading import answer_ticket, read_ticket

MISTAKES = {
    "reads_it_as_utc": "Takes the customer's time for UTC.",
    "trusts_the_primary": "Unpacks the primary copies without checking them.",
    "uses_the_failed_run": "Unpacks every archive in turn, the failed run's too.",
    "ignores_deletions": "Brings back files that the customer had removed.",
    "deletes_at_the_end": "Applies all the deletions last, and loses a file that was made again.",
    "copies_over": "Copies the files in, and leaves what the sync tool added.",
    "drops_the_upload": "Does not keep the file that was uploaded since.",
    "restores_everyone": "Rolls back all of srv.",
}
OCCASIONAL = {"reads_it_as_utc"}
ALTERNATIVES = {"moves_it_aside": "Moves the wrecked folder to var/replaced, and makes a new one."}
STAGE = "/tmp/stage"


def solve(desk: Desk) -> None:
    text = read_ticket(desk)["description"]
    desk.read("docs/restoring.md")
    upload = re.findall(r'uploaded "(.+?)"', text)[0]
    found = desk.shell(f"dirname srv/*/*/{shlex.quote(upload)} && sha256sum backups/*/*.tar")
    folder, *sums = found.splitlines()
    chain = _chain(desk, _moment(desk, text))
    steps, staged = [_unpacking(desk, chain, dict(map(str.split, sums)))], f"{STAGE}/{folder}"

    if not desk.slips("drops_the_upload"):
        steps.append(f"cp -p {folder}/{shlex.quote(upload)} {staged}")
    if desk.takes("moves_it_aside"):
        desk.shell(" && ".join([*steps, f"mkdir -p var/replaced && mv {folder} var/replaced"]))
        steps = [f"mkdir {folder}"]
    elif not desk.slips("copies_over"):
        steps.append(f"rm {folder}/*")
    steps.append(f"cp {staged}/* {folder}")
    if desk.slips("restores_everyone"):
        steps.append(f"cp -r {STAGE}/srv .")
    count = int(desk.shell(" && ".join([*steps, f"rm -r {STAGE}", f"ls {folder} | wc -l"])))
    answer_ticket(desk, f"The folder is restored from {chain[-1]['id']}, and holds {count} files.")
    desk.finish()


def _moment(desk: Desk, text: str) -> datetime:
    day, clock, offset = re.findall(r"(\d+ \w+) at (\S+) our time \(UTC(\S+)\)", text)[0]
    local = parse(f"{day} {clock}", default=desk.now).replace(tzinfo=UTC)
    local = local.replace(year=local.year - (local > desk.now))
    return local - timedelta(hours=0 if desk.slips("reads_it_as_utc") else int(offset))


def _chain(desk: Desk, moment: datetime) -> list[Row]:
    catalog = csv.DictReader(desk.read("backups/catalog.csv").splitlines())
    earlier = {run["id"]: run for run in catalog if parse(run["taken"]) < moment}
    if desk.slips("uses_the_failed_run"):
        return list(earlier.values())
    chain = [run for run in earlier.values() if run["status"] == "complete"][-1:]
    while chain[0]["base"]:
        chain.insert(0, earlier[chain[0]["base"]])
    return chain


def _unpacking(desk: Desk, chain: list[Row], copies: dict[str, str]) -> str:
    steps, delete = [f"mkdir {STAGE} && cd {STAGE}"], r"xargs -d '\n' rm -f <"
    for run in chain:
        copy = copies[run["sha256"]]
        if desk.slips("trusts_the_primary"):
            copy = f"backups/primary/{run['id']}.tar"
        steps.append(f"tar xf /workspace/{copy}")
        if run["base"] and desk.slips("deletes_at_the_end"):
            steps.append("cat DELETED >> ALL")
        elif run["base"] and not desk.slips("ignores_deletions"):
            steps.append(f"{delete} DELETED")
    if desk.slips("deletes_at_the_end"):
        steps.append(f"{delete} ALL")
    return f"({'; '.join(steps)})"
