"""The workers' jobs. Every worker is in the middle of one throughout each outage."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from random import Random

from mockcorp.tasks.workspace.rotation import Entry

from .outages import HOUR, Host, Outage, minutes

NAMES = (
    "rollup-hourly", "rebuild-index", "export-audit", "backfill-sites", "prune-readings",
    "usage-report", "sync-assets", "score-anomalies",
)  # fmt: skip


@dataclass(frozen=True)
class Job:
    id: str
    name: str
    host: Host
    started: datetime
    finished: datetime


def schedule(
    rng: Random, start: datetime, now: datetime, workers: list[Host], outages: list[Outage]
) -> list[Job]:
    spans = []
    for host in workers:
        free = start
        for outage in sorted(outages, key=lambda outage: outage.began):
            started = outage.began - minutes(rng, 35, 55)
            spans += [(*span, host) for span in _routine(rng, free, started)]
            free = outage.ended + minutes(rng, 5, 15)
            spans.append((started, free, host))
        spans += [(*span, host) for span in _routine(rng, free, now)]
    spans.sort(key=lambda span: span[0])
    return [
        Job(f"JOB-{number}", rng.choice(NAMES), host, started, finished)
        for number, (started, finished, host) in enumerate(spans, rng.randint(20_000, 90_000))
    ]


def _routine(rng: Random, free: datetime, until: datetime) -> Iterator[tuple[datetime, datetime]]:
    while (started := free + minutes(rng, 2, 30)) < until - HOUR / 2:
        free = min(started + minutes(rng, 20, 110), until - minutes(rng, 2, 10))
        yield started, free


def job_entries(jobs: list[Job], host: Host) -> Iterator[Entry]:
    for job in jobs:
        if job.host == host:
            yield job.started, f"{job.id} {job.name} started"
            yield job.finished, f"{job.id} {job.name} finished"
