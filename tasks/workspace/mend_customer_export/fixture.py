import csv
import io
import json
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from random import Random

from mockcorp.fixtures.tickets import quiet_customers
from mockcorp.fixtures.times import DAY, add_weekdays, at
from mockcorp.services.directory.models import Person
from mockcorp.services.tickets.models import Ticket
from mockcorp.staging import Stage
from mockcorp.tasks.workspace import casting
from mockcorp.text import instant
from mockcorp.workspace.planting import Files

KEY = 'reading["sensor"], reading["at"]'
PASSAGES = {
    "resent": (f"found[{KEY}] = reading", f"found.setdefault(({KEY}), reading)"),
    "degrees": ('f"{tenths / 10:.1f}"', 'f"{tenths // 10}.{tenths % 10}"'),
    "clock": ("local", "taken"),
    "writing": (
        'csv.writer(file, lineterminator="\\n").writerows(table)',
        'file.writelines(",".join(row) + "\\n" for row in table)',
    ),
}
"""Parts of the script, each right and wrong. On every seed it also crashes on a null."""
SENSORS = ("Freezer 1", "Freezer 2", "Chiller", "Cold room", "Van 7", "Ice store", "Lab fridge")
PLACES = ("Dock, east", "Dock, west", "Bay 4, upper")


@dataclass(frozen=True)
class Feed:
    """What a customer's gateways sent, and the rows that are right for each day."""

    offset: int
    sent: str
    days: dict[date, list[list[str]]]


@dataclass(frozen=True)
class Facts:
    agent: Person
    manager: Person
    ticket: Ticket
    customer: str
    day: date
    feed: Feed
    unseen: Feed
    others: list[str]


def plant(stage: Stage) -> Facts:
    rng, (agent, manager), files = (
        stage.rng(),
        casting.support_agent_and_manager(stage),
        Files(stage),
    )
    accounts = quiet_customers(stage, 3)
    day = add_weekdays(stage.today, -1) - rng.randint(2, 3) * DAY
    feeds = {casting.slug(account.name): _feed(rng, day) for account in accounts}
    customer = next(iter(feeds))
    wrong = rng.sample(sorted(PASSAGES), 2)
    passages = {name: ways[name in wrong] for name, ways in PASSAGES.items()}
    script = casting.source(__file__, "export", **passages)
    files.write("bin/export", script, mode=0o755, at=stage.now - 8 * DAY)
    files.write("docs/format.md", casting.source(__file__, "format.md"))
    offsets = {name: {"utc_offset": feeds[name].offset} for name in sorted(feeds)}
    files.write("etc/customers.json", json.dumps(offsets, indent=2) + "\n")
    for name, feed in feeds.items():
        files.write(f"data/{name}.jsonl", feed.sent, at=at(day + 2 * DAY, 0))
        for other, rows in feed.days.items():
            # The other customers lack a day too, and have not asked for it.
            if other != (day if name == customer else day + DAY):
                files.write(f"out/{name}/{other}.csv", _csv(rows), at=at(other + DAY, 12))

    text = (
        f"Our export for {day:%A} {day.day} {day:%B} never came, though we have the days on either "
        "side. Our auditor wants an unbroken record. Could you put it in the usual place?"
    )
    ticket = casting.report(stage, accounts[0], agent, "A daily export is missing", text)
    names = [account.name for account in accounts[1:]]
    return Facts(agent, manager, ticket, customer, day, feeds[customer], _feed(rng, day), names)


def _feed(rng: Random, day: date) -> Feed:
    offset, sensors = (
        rng.choice([-8, -6, -5, 5, 8, 9]),
        [*rng.sample(SENSORS, 3), rng.choice(PLACES)],
    )
    days: dict[date, list[list[str]]] = {day + n * DAY: [] for n in (-1, 0, 1)}
    lines, corrections = [], []

    def line(when: datetime, sensor: str, tenths: int | None) -> str:
        return json.dumps({"at": instant(when), "sensor": sensor, "tenths": tenths}) + "\n"

    for today, rows in days.items():
        slots = [(hour, sensor) for hour in range(0, 24, 2) for sensor in sorted(sensors)]
        odd = rng.sample(slots, rng.randint(5, 16))
        for hour, sensor in slots:
            when, tenths = at(today, hour) - timedelta(hours=offset), rng.randint(-240, 60)
            offline = (hour, sensor) in odd[3:] and today == day
            if (hour, sensor) in odd[:3]:
                lines.append(line(when, sensor, tenths + rng.randint(200, 400)))
                corrections.append(line(when, sensor, tenths))
            else:
                lines.append(line(when, sensor, None if offline else tenths))
            if not offline:
                rows.append([f"{hour:02}:00", sensor, f"{tenths / 10:.1f}"])
        lines, corrections = lines + corrections, []
    return Feed(offset, "".join(lines), days)


def _csv(rows: list[list[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([["time", "sensor", "celsius"], *rows])
    return text.getvalue()
