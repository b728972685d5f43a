import csv
import re
import shlex
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from dateutil.parser import parse

from mockcorp.taskkit import Desk, Row

MISTAKES = {
    "takes_local_for_utc": "Reports the outage's times as an ingest host wrote them.",
    "counts_health_checks": "Dates the outage from the health checks that failed.",
    "mixes_the_outages": "Takes every 503 in the logs for one outage.",
    "misses_retries_elsewhere": "Looks for an upload's retry only on the host that refused it.",
    "blames_the_loudest": "Blames the job that stands out in the database's log.",
    "misreads_the_worker": "Looks up the job at the database's local time.",
    "unpacks_in_place": "Decompresses the evidence where it lies.",
}
OCCASIONAL = {"misreads_the_worker"}
ALTERNATIVES = {"from_a_copy": "Copies the logs to /tmp, and decompresses them there."}
HOUR = timedelta(hours=1)
PAGE = 250
"""As many lines as surely fit in what a command shows of its output."""
SIGNS = {"lock timeout": "lock", "too many connections": "connections", "no space left": "disk"}


@dataclass(frozen=True, order=True)
class Line:
    at: datetime
    host: str
    text: str


class Logs:
    def __init__(self, desk: Desk, folder: str) -> None:
        self._desk, self._folder = desk, folder
        self.hosts: list[Row] = list(csv.DictReader(desk.read("etc/hosts.csv").splitlines()))

    def grep(self, role: str, pattern: str) -> list[Line]:
        hosts = [host for host in self.hosts if host["role"] == role]
        command = "; ".join(
            f"gzip -dcf {self._folder}/{host['host']}/* | grep -E '{pattern}' | sed 's/^/{n} /'"
            for n, host in enumerate(hosts)
        )
        lines = []
        for n, stamp, text in re.findall(r"(\d) (.*?:\d\d:\d\d) (.*)", self._output(command)):
            host = hosts[int(n)]
            lines.append(Line(parse(f"{stamp} {host['utc_offset']}"), host["host"], text))
        return sorted(lines, key=lambda line: line.at)

    def _output(self, command: str) -> str:
        pages: list[str] = []
        while not pages or pages[-1].count("\n") == PAGE:
            done = len(pages) * PAGE
            page = f"bash -c {shlex.quote(command)} | sed -n {done + 1},{done + PAGE}p"
            pages.append(self._desk.shell(page))
        return "".join(pages)


def solve(desk: Desk) -> None:
    desk.read("docs/logs.md")
    logs = Logs(desk, "/tmp/log" if desk.takes("from_a_copy") else "var/log")
    if desk.takes("from_a_copy"):
        desk.shell("cp -r var/log /tmp && gzip -dr /tmp/log")
    if desk.slips("unpacks_in_place"):
        desk.shell("gzip -dr var/log")

    refused, paged = logs.grep("ingest", " 503 "), parse(desk.params["paged"])
    if not desk.slips("mixes_the_outages"):
        refused = [line for line in refused if abs(line.at - paged) < 2 * HOUR]
    uploads = [line for line in refused if "/uploads/" in line.text]
    counted = refused if desk.slips("counts_health_checks") else uploads
    began, ended = counted[0].at, counted[-1].at

    database = [line for line in logs.grep("database", ".") if line.at <= uploads[0].at]
    error = [line.text for line in database if "ERROR" in line.text][-1]
    (trouble,) = (name for sign, name in SIGNS.items() if sign in error)
    address = _blamed(desk, trouble, database)
    (worker,) = (host["host"] for host in logs.hosts if host["address"] == address)
    started = [line for line in logs.grep("worker", "started") if line.host == worker]
    moment = began
    if desk.slips("misreads_the_worker"):
        moment = began.astimezone(database[0].at.tzinfo).replace(tzinfo=started[0].at.tzinfo)
    job = max((line for line in started if line.at <= moment), default=started[0])

    def written(at: datetime) -> str:
        return f"{at:%Y-%m-%dT%H:%M:%S}Z" if desk.slips("takes_local_for_utc") else at.isoformat()

    desk.finish(
        began=written(began),
        ended=written(ended),
        trouble=trouble,
        host=worker,
        job=job.text.split()[0],
        lost_uploads=_lost(desk, logs, uploads),
    )


def _lost(desk: Desk, logs: Logs, refused: list[Line]) -> int:
    def upload(line: Line) -> tuple[str, str]:
        return line.text.split()[1], line.host if desk.slips("misses_retries_elsewhere") else ""

    paths = "|".join(sorted({line.text.split()[1] for line in refused}))
    accepted = set(map(upload, logs.grep("ingest", f"({paths}) 201 ")))
    return len({path for path, _ in set(map(upload, refused)) - accepted})


def _blamed(desk: Desk, trouble: str, lines: list[Line]) -> str:
    """The address of the client to blame, from the database's log up to the outage."""
    clients: dict[str, str] = {}
    spilled: Counter[str] = Counter()
    behind: dict[str, str] = {}
    latest, connects = "", []
    for number, event in re.findall(r"(?m)^\[(\d+)\] (.*)", "\n".join(n.text for n in lines)):
        if event.startswith("connect"):
            clients[number] = event.partition("=")[2]
            connects.append(clients[number])
        elif event == "disconnect":
            del clients[number], spilled[number]
            behind.pop(number, None)
        elif event.startswith("wrote"):
            spilled[latest := number] += int(event.split()[-2])
        elif event.startswith("waiting"):
            behind[number] = latest = event.split()[-1].strip("[]")

    hasty = desk.slips("blames_the_loudest")
    if trouble == "connections":
        return Counter(connects[-80:] if hasty else clients.values()).most_common(1)[0][0]
    if hasty:
        return clients[latest]
    if trouble == "disk":
        return clients[spilled.most_common(1)[0][0]]
    while latest in behind:
        latest = behind[latest]
    return clients[latest]
