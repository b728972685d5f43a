from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from random import Random

from mockcorp.fixtures.tickets import quiet_customers
from mockcorp.fixtures.times import DAY, add_weekdays, at
from mockcorp.services.directory.models import Person
from mockcorp.services.tickets.models import Ticket
from mockcorp.staging import Stage
from mockcorp.tasks.workspace import casting
from mockcorp.tasks.workspace.databases import dump, image, inserts
from mockcorp.text import instant
from mockcorp.workspace.planting import Files

from .faults import FAULTS, Fault
from .portal import Portal

DATABASE = "var/portal.db"
SECONDS = (
    "-- Gateways now take an alarm's delay in seconds.\nUPDATE sensors SET delay = delay * 60;\n"
)
INDEX = "CREATE INDEX sensors_by_customer ON sensors (customer_id);\n"
Write = Callable[[datetime], object]


@dataclass(frozen=True)
class Facts:
    agent: Person
    manager: Person
    ticket: Ticket
    repaired: str
    """A script that makes the database as it should be."""
    corrected: int
    others: list[str]


def plant(stage: Stage) -> Facts:
    rng, (agent, manager) = stage.rng(), casting.support_agent_and_manager(stage)
    files, accounts, faults = Files(stage), quiet_customers(stage, 3), rng.sample(FAULTS, 2)
    day = add_weekdays(stage.today, -2)
    released, first = at(day, 16, rng.randrange(60)), at(day - DAY, 2)
    customers = dict(zip(rng.sample(range(10, 99), 3), accounts, strict=True))
    customer, portal = next(iter(customers)), Portal(rng)

    schema = casting.source(__file__, "schema.sql")
    files.write("migrations/0001_schema.sql", schema, at=first - 400 * DAY)
    before = schema + inserts("schema_migrations", [(1, instant(first - 400 * DAY))])
    before += inserts("customers", ((key, a.name, a.domain) for key, a in customers.items()))
    after = before + INDEX
    release = [("tidy_settings", _bad(faults)), ("alarm_delay", SECONDS), ("lookups", INDEX)]
    for version, (name, text) in enumerate(rng.sample(release, 3), 2):
        files.write(f"migrations/{version:04}_{name}.sql", text, at=released)
        after += inserts("schema_migrations", [(version, instant(released))])

    def back_up(when: datetime, *, torn: bool) -> None:
        rows = inserts("sensors", (row.values() for row in portal.stored.values()))
        text = dump((after if when > released else before) + rows)
        kept = text[: len(text) // 3] if torn else text
        files.write(f"backups/portal-{when.date()}.sql", kept, at=when)

    early, late = _writes(rng, portal, list(customers), faults, first)
    nights = (first + n * DAY for n in range((stage.now - first).days + 1))
    torn = rng.choice([None, day])
    timeline: list[tuple[datetime, Write]] = [
        *((night, partial(back_up, torn=night.date() == torn)) for night in nights),
        *_spread(rng, early[:3], first, first + DAY),
        *_spread(rng, early[3:], first + DAY, released),
        (released, lambda _: portal.release(faults)),
        *_spread(rng, late, released, stage.now),
    ]
    for when, happen in sorted(timeline, key=lambda event: event[0]):
        happen(when)
    for logged in sorted({when.date() for when, _ in portal.log if when > first}):
        lines = [(when, line) for when, line in portal.log if when.date() == logged]
        text = "".join(line for _, line in lines)
        files.write(f"var/log/writes-{logged}.jsonl", text, at=lines[-1][0])
    stored, meant = (
        after + inserts("sensors", (row.values() for row in rows.values()))
        for rows in (portal.stored, portal.meant)
    )
    files.write(DATABASE, image(stored), at=portal.log[-1][0])
    files.write("docs/portal.md", casting.source(__file__, "portal.md"))

    text = (
        f"Since your update on {day:%A}, {faults[0].complaint}. We have begun to retype them, but "
        "there are too many. Can you put our settings back, without undoing what we have changed?"
    )
    ticket = casting.report(stage, accounts[0], agent, "Our sensor settings are wrong", text)
    own = (row for row in portal.stored.values() if row["customer_id"] == customer)
    corrected = sum(row != portal.meant[row["id"]] for row in own)
    return Facts(agent, manager, ticket, meant, corrected, [a.name for a in accounts[1:]])


def _bad(faults: Sequence[Fault]) -> str:
    return "\n".join(
        f"-- {fault.excuse}\nUPDATE sensors SET {fault.column} = {fault.expression};\n"
        for fault in sorted(faults, key=lambda fault: fault.column)
    )


def _writes(
    rng: Random, portal: Portal, customers: list[int], faults: Sequence[Fault], first: datetime
) -> tuple[list[Write], list[Write]]:
    """Fills the portal. Returns what customers do before the release, and what they do after."""
    owners = [(customer, n < 3) for customer in customers for n in range(rng.randint(14, 21))]
    rng.shuffle(owners)
    exposed: dict[int, list[int]] = {customer: [] for customer in customers}
    for n, (customer, plain) in enumerate(owners):
        when = first - (300 - 4 * n) * DAY + timedelta(seconds=rng.randint(25_000, 55_000))
        key = portal.add(when, customer, plain=plain)
        exposed[customer] += [] if plain else [key]

    early: list[Write] = []
    late: list[Write] = []
    seen, unseen = (fault.column for fault in faults)
    for customer in customers[:2]:
        a, b, c, d, e, f, g, h, gone = rng.sample(exposed[customer], 9)
        early += [
            partial(portal.change, key=a, column=seen),
            partial(portal.change, key=b, column=unseen),
            partial(portal.change, key=c, column="delay"),
            partial(portal.refuse, key=d, column=seen),
            partial(portal.add, customer=customer),
        ]
        late += [
            partial(portal.change, key=b, column=seen),
            partial(portal.refuse, key=c, column=unseen),
            partial(portal.change, key=e, column="delay"),
            partial(portal.change, key=f, column=seen),
            partial(portal.change, key=f, column=unseen),
            # What is entered here looks just like the damage.
            partial(portal.change, key=g, column=seen, plain=True),
            partial(portal.change, key=h, column=unseen),
            partial(portal.delete, key=gone),
            partial(portal.add, customer=customer, plain=rng.random() < 1 / 2),
        ]
    return early, late


def _spread(
    rng: Random, writes: list[Write], start: datetime, end: datetime
) -> Iterator[tuple[datetime, Write]]:
    for write in writes:
        yield (
            start + timedelta(seconds=rng.randrange(60, int((end - start).total_seconds()))),
            write,
        )
