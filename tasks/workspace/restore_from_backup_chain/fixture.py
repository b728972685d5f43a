from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from mockcorp.fixtures.tickets import quiet_customers
from mockcorp.fixtures.times import DAY, add_weekdays, at
from mockcorp.services.directory.models import Person
from mockcorp.services.tickets.models import Ticket
from mockcorp.staging import Stage
from mockcorp.tasks.workspace import archives, casting
from mockcorp.tasks.workspace.archives import Contents
from mockcorp.text import instant
from mockcorp.workspace.planting import Files

from .history import FOLDERS, History, live_through

HOUR, INTERVAL = timedelta(hours=1), timedelta(hours=12)


@dataclass(frozen=True)
class Run:
    id: str
    taken: datetime
    base: int | None
    complete: bool


@dataclass(frozen=True)
class Facts:
    agent: Person
    manager: Person
    ticket: Ticket
    folder: str
    found: Contents
    wanted: Contents
    backup: str
    others: list[str]


def plant(stage: Stage) -> Facts:
    rng, (agent, manager) = stage.rng(), casting.support_agent_and_manager(stage)
    accounts, files = quiet_customers(stage, 2), Files(stage)
    customers, subjects = [casting.slug(a.name) for a in accounts], rng.sample(FOLDERS, 2)
    folders = [f"srv/{customer}/{subject}" for customer in customers for subject in subjects]
    mishap = rng.randint(6, 8)
    failed = rng.choice([mishap - 1, rng.randint(2, mishap - 2)])
    happened_before = at(add_weekdays(stage.today, -1) - 2 * DAY, rng.randint(0, 5))
    runs = _runs(rng, happened_before - mishap * INTERVAL, stage.now, mishap, failed)
    history = live_through(rng, folders, len(runs), mishap, failed)
    chain = [number for number in range(mishap) if number != failed]
    _write_backups(rng, files, runs, history, chain)
    files.write("docs/restoring.md", casting.source(__file__, "restoring.md"))

    # Read as UTC, the customer's time falls on the other side of a run.
    offset = rng.choice([-8, -7, -6, 7, 8, 9])
    moment = happened_before - (2 if offset > 0 else 10) * HOUR + rng.randint(0, 5) * HOUR / 6
    now, folder, upload = history.states[-1], folders[0], history.upload
    for path, text in now.items():
        written = moment if path.startswith(f"{folder}/") else runs[-1].taken
        files.write(path, text, at=happened_before + DAY - HOUR if path == upload else written)
    local = moment + offset * HOUR
    text = (
        f"On {local:%A} {local.day} {local:%B} at {local:%H:%M} our time (UTC{offset:+}), a sync "
        f"tool of ours went wrong and emptied or deleted everything in our {subjects[0]} folder. "
        f'Can you put the folder back as it was? We have since uploaded "{upload.split("/")[-1]}" '
        "there by hand, so please keep that one."
    )
    ticket = casting.report(stage, accounts[0], agent, "Please restore a folder", text)
    wanted = _within(history.states[chain[-1]], folder) | {upload: now[upload]}
    backup, others = runs[chain[-1]].id, [accounts[1].name, customers[1]]
    return Facts(agent, manager, ticket, folder, _within(now, folder), wanted, backup, others)


def _within(state: Contents, folder: str) -> Contents:
    return {path: text for path, text in state.items() if path.startswith(f"{folder}/")}


def _runs(rng: Random, first: datetime, now: datetime, mishap: int, failed: int) -> list[Run]:
    number, runs = rng.randint(1000, 8000), []
    for n in range((now - first) // INTERVAL + 1):
        base = None if n in (0, mishap + 1) else n - 1 - (n - 1 == failed)
        runs.append(Run(f"BK-{number + n}", first + n * INTERVAL, base, n != failed))
    return runs


def _write_backups(
    rng: Random, files: Files, runs: list[Run], history: History, chain: list[int]
) -> None:
    """Neither place has a sound copy of every archive in the chain."""
    first, second, third = rng.sample(chain, 3)
    harms = {("primary", first): "rot", ("mirror", second): rng.choice(["rot", "cut", "lost"])}
    harms["primary", third] = rng.choice(["cut", "lost", "none"])
    catalog = "id,taken,kind,base,status,sha256\n"
    for n, run in enumerate(runs):
        members, kind, base = history.states[n], "full", ""
        if run.base is not None:
            members = archives.increment(history.states[run.base], members)
            kind, base = "incremental", runs[run.base].id
        archive, status = archives.pack(members, run.taken), "complete"
        if not run.complete:
            torn = {path: text[:40] if ".csv" in path else text for path, text in members.items()}
            archive, status = archives.pack(torn, run.taken), "failed"
        row = [run.id, instant(run.taken), kind, base, status, archives.checksum(archive)]
        catalog += ",".join(row) + "\n"
        for place in ("primary", "mirror"):
            copy, harm = archive, harms.get((place, n))
            if harm in ("rot", "cut"):
                spoil = archives.damage if harm == "rot" else archives.cut_short
                copy = spoil(archive, members[history.lasting[n]])
            if harm != "lost":
                files.write(f"backups/{place}/{run.id}.tar", copy, at=run.taken)
    files.write("backups/catalog.csv", catalog, at=runs[-1].taken)
