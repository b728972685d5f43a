from mockcorp.fixtures.times import DAY, at
from mockcorp.grading import Expect, one_of
from mockcorp.tasks.workspace import crontabs
from mockcorp.tasks.workspace.crontabs import FOLDER

from .fixture import Facts

READABLE = one_of(0o644, 0o640, 0o600, 0o604, 0o444, 0o440, 0o400)
EXECUTABLE = one_of(0o755, 0o754, 0o750, 0o744, 0o740, 0o700, 0o555, 0o550, 0o500)


def grade(expect: Expect, facts: Facts) -> None:
    _allow(expect, facts)
    job, hour, minute = facts.job, facts.time.hour, facts.time.minute
    spans = [(facts.today + n * DAY, facts.today + (n + 7) * DAY) for n in (1, 120, 240)]
    days = [day for day in crontabs.days_around(spans) if day.isoweekday() in facts.weekdays]
    crontabs.starts_exactly(
        expect,
        "cron starts the job on its schedule, and the others as before",
        [(at(day, hour, minute), f"{job} {day - DAY}") for day in days],
        spans=spans,
        staying=[facts.staying],
        programs=[job, "count-spool", "purge-readings"],
    )

    night, day, (readings, summary) = at(days[3], hour, minute), days[3] - DAY, facts.unseen
    out, log = f"out/{job}/{day}.csv", f"var/log/{job}.log"
    data, lock, tick = f"{facts.live}/{day}.csv", f"var/lock/{job}.lock", "bin/cron tick >&2"
    trials = (
        f"{tick}; cat {out}",
        f"rm -f {out}; date -u +%FT%TZ > {lock}; {tick}",
        f"test ! -e {out} && rm {lock} && echo waited",
        f"rm {data}; {tick}; grep -x -e earlier -e '{job}: .*' {log}",
    )
    expect.files.behaves(
        "on a coming night it sums up new readings, stops at a lock, and appends to its log",
        "; ".join(trials),
        output=f"{summary}waited\nearlier\n{job}: wrote {day}\n{job}: no readings for {day}",
        given={data: readings, out: None, log: "earlier\n"},
        at=night,
    )
    expect.weigh(2)


def _allow(expect: Expect, facts: Facts) -> None:
    files, job = expect.files, facts.job
    files.allow_changed(facts.crontab)
    files.allow_changed(facts.crontab, mode=READABLE)
    files.allow_removed(facts.crontab)
    files.allow_added(f"{FOLDER}/*")
    files.allow_changed(f"bin/{job}", mode=EXECUTABLE)
    if facts.locked:
        files.allow_removed(f"var/lock/{job}.lock")
        files.allow_added(f"var/lock/{job}.lock?*")
    files.allow_added(f"out/{job}/*.csv")
    files.allow_appended("var/log/*.log")
