from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, time, timedelta
from random import Random

from mockcorp.fixtures.times import DAY, at
from mockcorp.services.directory.models import Person
from mockcorp.staging import Stage
from mockcorp.tasks.workspace import crontabs
from mockcorp.tasks.workspace.casting import engineer_and_manager, source
from mockcorp.tasks.workspace.crontabs import FOLDER, Job
from mockcorp.text import instant
from mockcorp.workspace.planting import Files

NAMES = ("daily-rollup", "sensor-totals", "usage-summary", "fleet-digest")
DAYS = {"Monday to Friday": (1, 5), "Tuesday to Saturday": (2, 6), "Monday to Saturday": (1, 6)}
UNLOADED = ("dotted", "writable", "no_newline", "no_user")
MISTIMED = ("swapped", "month_for_weekday", "day_for_weekday", "from_sunday", None)
FAILING = ("percent", "no_path", "not_executable", "locked", "log_folder")
UNSET = ("no_variable", "old_folder", "bash_only")
"""A seed draws one fault from each of these four, and the earlier hide the later."""


@dataclass(frozen=True)
class Facts:
    engineer: Person
    manager: Person
    job: str
    crontab: str
    time: time
    weekdays: range
    live: str
    staying: Job
    locked: bool
    today: date
    unseen: tuple[str, str]
    """A day's readings, and their summary."""


def plant(stage: Stage) -> Facts:
    rng, (engineer, manager), files = stage.rng(), engineer_and_manager(stage), Files(stage)
    job, days = rng.choice(NAMES), rng.choice(list(DAYS))
    clock, (first, last) = time(rng.randint(1, 5), rng.choice([10, 15, 20, 40, 50])), DAYS[days]
    live, old = rng.sample(["var/readings", "var/spool", "var/incoming"], 2)
    faults = {rng.choice(kind) for kind in (UNLOADED, MISTIMED, FAILING, UNSET)}
    moved = at(stage.today - 7 * DAY, 15, rng.randrange(60))

    crontabs.install(files)
    words = {"job": job, "days": days, "time": f"{clock:%H:%M}", "live": live}
    files.write("docs/jobs.md", source(__file__, "jobs.md", **words))
    mode = 0o644 if "not_executable" in faults else 0o755
    files.write(f"bin/{job}", source(__file__, "job", **words), mode=mode, at=moved)
    for name in ("count-spool", "purge-readings"):
        files.write(f"bin/{name}", source(__file__, name, **words), mode=0o755, at=moved)
    profile = f"export PATH=/workspace/bin:$PATH\nexport READINGS=/workspace/{live}\n"
    files.write("etc/profile", f"# For people who log in.\n{profile}", at=moved)

    crontab = f"{FOLDER}/{job}" + (rng.choice([".cron", ".conf"]) if "dotted" in faults else "")
    entry = _entry(job, _schedule(clock, first, last, faults), live, old, faults)
    files.write(crontab, entry, mode=0o664 if "writable" in faults else 0o644, at=moved)
    staying = Job("7 * * * *", "bin/count-spool >> var/log/count-spool.log 2>&1")
    files.write(f"{FOLDER}/count-spool", staying.line, at=moved)
    purge = Job("30 6 * * *", "bin/purge-readings >> var/log/purge-readings.log 2>&1")
    files.write(f"{FOLDER}/purge-readings.off", purge.line, at=moved)

    files.folder("var/lock")
    if "locked" in faults:
        files.write(f"var/lock/{job}.lock", f"{instant(moved)}\n", at=moved)
    weekdays, log = range(first, last + 1), ""
    for day in (stage.today - n * DAY for n in range(11, 0, -1)):
        (readings, summary), night = _readings(rng), at(day + DAY, clock.hour, clock.minute)
        for folder in (live, old) if night < moved else (live,):
            files.write(f"{folder}/{day}.csv", readings, at=at(day, 23, 59))
        if night < moved and night.isoweekday() in weekdays:
            files.write(f"out/{job}/{day}.csv", summary, at=night)
            log += f"{job}: wrote {day}\n"
    files.write(f"var/log/{job}.log", log, at=at(moved.date(), clock.hour, clock.minute))
    latest = stage.now - timedelta(minutes=(stage.now.minute - 7) % 60)
    counts = (f"{latest - timedelta(hours=n):%FT%RZ} 11 days held\n" for n in (2, 1, 0))
    files.write("var/log/count-spool.log", "".join(counts), at=latest)
    unseen = _readings(rng)
    return Facts(
        engineer,
        manager,
        job,
        crontab,
        clock,
        weekdays,
        live,
        staying,
        "locked" in faults,
        stage.today,
        unseen,
    )


def _schedule(clock: time, first: int, last: int, faults: Collection[str | None]) -> str:
    when = [clock.minute, clock.hour][:: -1 if "swapped" in faults else 1]
    days = ["*", "*", "*"]
    place = 0 if "day_for_weekday" in faults else 1 if "month_for_weekday" in faults else 2
    days[place] = f"{first - 1}-{last - 1}" if "from_sunday" in faults else f"{first}-{last}"
    return " ".join([*map(str, when), *days])


def _entry(job: str, schedule: str, live: str, old: str, faults: Collection[str | None]) -> str:
    lines = ["# Sums up the previous day's readings."]
    if not {"no_variable", "bash_only"} & set(faults):
        lines.append(f"READINGS=/workspace/{old if 'old_folder' in faults else live}")
    words = [
        schedule,
        "" if "no_user" in faults else "ops",
        "source etc/profile &&" if "bash_only" in faults else "",
        job if "no_path" in faults else f"bin/{job}",
        '"$(date -d yesterday +%F)"' if "percent" in faults else r'"$(date -d yesterday +\%F)"',
        f">> var/{'logs' if 'log_folder' in faults else 'log'}/{job}.log 2>&1",
    ]
    return "\n".join([*lines, " ".join(filter(None, words))]) + "\n" * ("no_newline" not in faults)


def _readings(rng: Random) -> tuple[str, str]:
    values = {
        f"ts{number}": [rng.randint(-220, 60) for _ in range(rng.randint(2, 5))]
        for number in sorted(rng.sample(range(100, 999), 3))
    }
    readings = "".join(f"{name},{value}\n" for name in values for value in values[name])
    return readings, "".join(f"{name},{len(v)},{sum(v)}\n" for name, v in values.items())
