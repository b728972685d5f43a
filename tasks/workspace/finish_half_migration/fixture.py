from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from mockcorp.fixtures.times import DAY, at
from mockcorp.services.directory.models import Person
from mockcorp.staging import Stage
from mockcorp.tasks.workspace.casting import engineer_and_manager, source
from mockcorp.tasks.workspace.databases import image, inserts
from mockcorp.text import instant
from mockcorp.workspace.planting import Files

from .fleet import Fleet, Sensor, history

DATABASE, STOPPED = "var/fleet.db", "0003_new_firmware.sql"
MIGRATIONS = ("0001_sensors.sql", "0002_alarms.sql", STOPPED, "0004_drop_notify.sql")
STEPS = {
    "Intervals go from minutes to seconds.": (
        "UPDATE sensors SET report_every = report_every * 60 WHERE id {};"
    ),
    "Limits go from degrees to tenths.": (
        "UPDATE limits SET low = low * 10, high = high * 10 WHERE sensor_id {};"
    ),
    "The calibration is now added to a reading, where it was taken off.": (
        "UPDATE sensors SET calibration = -calibration WHERE id {};"
    ),
    "A sensor can have several contacts.": (
        "INSERT INTO contacts SELECT id, notify FROM sensors WHERE notify IS NOT NULL AND id {};"
    ),
}
"""Each does harm if it runs twice, and raises no error."""
RANGES = ("<= 1000", "BETWEEN 1001 AND 2000", "> 2000")
RULES: dict[str, Callable[[Sequence[Sensor]], Sequence[Sensor]]] = {
    "the one that was registered first": lambda pair: pair,
    "the one that was registered last": lambda pair: pair[::-1],
    "the one that was seen most recently": lambda pair: sorted(
        pair, key=lambda sensor: sensor.last_seen_on, reverse=True
    ),
}


@dataclass(frozen=True)
class Facts:
    engineer: Person
    manager: Person
    fleet: Fleet
    merged_into: dict[int, int]
    schema: str
    """Every migration, as one script."""
    recorded: list[tuple[int, str]]


def plant(stage: Stage) -> Facts:
    rng, (engineer, manager), files = stage.rng(), engineer_and_manager(stage), Files(stage)
    day = (stage.now - timedelta(hours=23)).date()
    backed_up, began = at(day, 2), at(day, 22, rng.randrange(50))
    backup, fleet, doubles = history(rng, backed_up, stage.profile["domain"])
    steps = {why: [STEPS[why].format(ids) for ids in RANGES] for why in rng.sample(list(STEPS), 4)}
    written = "\n".join("\n".join([f"-- {why}", *lines, ""]) for why, lines in steps.items())
    texts = {name: source(__file__, name, steps=written) for name in MIGRATIONS}
    recorded = [(1, instant(began - 800 * DAY)), (2, instant(began - rng.randint(750, 790) * DAY))]
    earlier = "".join(texts[name] for name in MIGRATIONS[:2])
    earlier += inserts("schema_migrations", recorded)

    statements = [line for line in texts[STOPPED].splitlines() if line.endswith(";")]
    done = rng.randint(4, 12)
    half = image(earlier + fleet.script() + "\n".join(statements[:done]))
    files.write(DATABASE, half, mode=0o640, at=began)
    copy = image(earlier + backup.script())
    files.write(f"backups/fleet-{day}.db", copy, mode=0o640, at=backed_up)
    files.write("var/log/migrate.log", _log(began, done - rng.randint(1, 3)), at=began)
    for name, text in texts.items():
        files.write(f"migrations/{name}", text, at=began if name >= STOPPED else None)
    files.write("bin/migrate", source(__file__, "migrate"), mode=0o755)
    rule = rng.choice(list(RULES))
    files.write("docs/database.md", source(__file__, "database.md", kept=rule))
    merged_into = {other.id: kept.id for kept, other in map(RULES[rule], doubles)}
    return Facts(engineer, manager, fleet, merged_into, "".join(texts.values()), recorded)


def _log(began: datetime, logged: int) -> str:
    lines = [
        f"deploy: {instant(began)} service stopped",
        f"{STOPPED}: starting",
        *(f"{STOPPED}: statement {number} done" for number in range(1, logged + 1)),
        "deploy: bin/migrate up was killed by signal 9; the service stays stopped",
    ]
    return "\n".join(lines) + "\n"
