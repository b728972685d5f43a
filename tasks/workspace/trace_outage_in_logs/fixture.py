from dataclasses import dataclass
from datetime import UTC, datetime

from mockcorp.fixtures.times import DAY
from mockcorp.services.directory.models import Person
from mockcorp.staging import Stage
from mockcorp.tasks.workspace.casting import engineer_and_manager, source
from mockcorp.tasks.workspace.rotation import Entry, write_rotated
from mockcorp.workspace.planting import Files

from . import traffic
from .database import database_entries
from .jobs import job_entries, schedule
from .outages import Host, Outage, fleet, minutes, outages

LOGS = {
    "ingest": ("access.log", "%Y/%m/%d %H:%M:%S"),
    "database": ("db.log", "%Y-%m-%d %H:%M:%S"),
    "worker": ("jobs.log", "%d %b %Y %H:%M:%S"),
}


@dataclass(frozen=True)
class Facts:
    engineer: Person
    manager: Person
    paged: str
    outage: Outage
    job: str
    lost: int


def plant(stage: Stage) -> Facts:
    rng, (engineer, manager), files = stage.rng(), engineer_and_manager(stage), Files(stage)
    now, hosts = stage.now.replace(microsecond=0), fleet(rng)
    start, database, ingest, workers = now - 3 * DAY, hosts[0], hosts[1:3], hosts[3:]
    both = outages(rng, now, ingest[0], workers)
    jobs, sent = (
        schedule(rng, start, now, workers, both),
        traffic.uploads(rng, start, now, ingest, both),
    )

    logs: dict[Host, list[Entry]] = {database: list(database_entries(rng, jobs, ingest, both))}
    logs |= {host: list(job_entries(jobs, host)) for host in workers}
    logs |= {host: list(traffic.health_checks(rng, start, now, both)) for host in ingest}
    for host, entry in traffic.upload_entries(rng, sent):
        logs[host].append(entry)
    for host, entries in logs.items():
        name, stamp = LOGS[host.role]
        write_rotated(
            files, f"var/log/{host.name}/{name}", entries, now, zone=host.zone, stamp=stamp
        )
    files.write("etc/hosts.csv", _inventory(hosts, now))
    files.write("docs/logs.md", source(__file__, "logs.md"))

    outage = both[0]
    (job,) = (j for j in jobs if j.host == outage.culprit and j.started < outage.began < j.finished)
    paged = f"{(outage.began + minutes(rng, 3, 8)).astimezone(UTC):%Y-%m-%d %H:%M} UTC"
    return Facts(engineer, manager, paged, outage, job.id, traffic.lost_to(outage, sent))


def _inventory(hosts: list[Host], now: datetime) -> str:
    rows = (
        f"{h.name},{h.role},{h.address},{now.astimezone(h.zone).isoformat()[-6:]}\n" for h in hosts
    )
    return "host,role,address,utc_offset\n" + "".join(sorted(rows))
