from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

from mockcorp.fixtures.attendance import Attendance
from mockcorp.fixtures.chat import channel_named, post
from mockcorp.fixtures.directory import staff
from mockcorp.fixtures.finance import FINANCE_CHIEF, PAYABLES_CLERK
from mockcorp.fixtures.finance_ledger import home_currency, rate_on, some_money
from mockcorp.fixtures.money import round_figure
from mockcorp.fixtures.times import DAY, at
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.directory.models import Person
from mockcorp.services.finance.models import ZERO, Bill, BillStatus
from mockcorp.services.finance.postings import converted
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.casting import clerk_and_controller
from mockcorp.tasks.payables.casting import THURSDAY, afternoon, approve, enter_bill, weekdays_ago

SLOT = timedelta(hours=2)
POLICY = """
This says what is paid when a Thursday run has a cash limit. The Chief Financial Officer owns it,
and alone sets or changes a limit.

## What belongs in the run

The same approved bills as ever under the supplier bills policy: those that fall due before the
following run, and those whose discount for early payment can be earned in this run and no later
one.

## The order

1. {first}
2. {second}
3. The rest.

Within each group the earliest due date goes first. Go down the list, and pay each bill that still
fits within the limit. Pass over one that does not, and carry on. Never pay part of a bill, and
always take a discount that is earned.

A payment counts towards the limit at what leaves the bank, converted at the month's rate.
"""
GROUPS = {
    "critical": "Bills of suppliers that the Chief Financial Officer calls critical in #finance.",
    "discount": "Bills that earn a discount.",
}
PURCHASES = (
    ("Garrick Tooling", "Repair of a mould", "5000", "Operations"),
    ("Plover Logistics", "Sea freight", "5200", "Operations"),
    ("Whinfell Energy", "Electricity", "6200", "Operations"),
    ("Castellan Guarding", "Night security", "6200", "Operations"),
    ("Merlin Telecom", "Leased lines", "5100", "IT"),
    ("Birkett Studio", "Brochure design", "6400", "Marketing"),
    ("Osprey Assurance", "Quality audit", "6600", "Engineering"),
    ("Lydgate Learning", "Management course", "6700", "People"),
    ("Samphire Events", "Customer dinner", "6400", "Sales"),
    ("Tolland Packaging", "Printed cartons", "5000", "Operations"),
    ("Nuthatch Software", "Design licences", "6300", "Product"),
    ("Elmstead Cleaning", "Window cleaning", "6200", "Operations"),
    ("Gannet Air Cargo", "Urgent shipment", "5200", "Operations"),
    ("Rushworth Surveyors", "Building survey", "6600", "Operations"),
)


@dataclass(frozen=True)
class Facts:
    clerk: Person
    controller: Person
    chief: Person
    policy: WikiPage
    run_on: date
    slot: datetime
    opens: str
    closes: str
    limit: int
    paid: list[tuple[Bill, Decimal]]
    """Each with its discount."""
    deferred: list[Bill]


def _clear_the_run(stage: Stage, run_on: date) -> None:
    """None of the company's own bills belongs in it."""
    for bill in stage.all(Bill, status=BillStatus.APPROVED):
        bill.due_on = max(bill.due_on, run_on + 8 * DAY)
        if bill.discount_until and bill.discount_until < run_on + 7 * DAY:
            bill.discount_until = bill.discount_percent = None


def plant(stage: Stage) -> Facts:
    rng, home = stage.rng(), home_currency()
    run_on = stage.today + ((THURSDAY - stage.today.weekday() - 2) % 7 + 2) * DAY
    clerk, controller = clerk_and_controller(stage)
    team = [clerk, *staff(stage, title=PAYABLES_CLERK)]
    clerk = next((person for person in team if Attendance(stage).works(person, run_on)), clerk)
    (chief,) = staff(stage, title=FINANCE_CHIEF)
    first, second = rng.sample(list(GROUPS), 2)
    text = POLICY.format(first=GROUPS[first], second=GROUPS[second])
    policy = write_policy(stage, "Finance", "Cash shortage policy", text, stage.today - 90 * DAY)
    _clear_the_run(stage, run_on)
    purchases = rng.sample(PURCHASES, len(PURCHASES))

    def enter(days: int, dollars: tuple[int, int] = (4_000, 9_000), **values: Any) -> Bill:
        supplier, description, code, department = purchases.pop()
        currency = rng.choice([home, rng.choice(stage.profile["offices"])["currency"]])
        return enter_bill(
            supplier,
            weekdays_ago(6, 18),
            description=description,
            ledger_code=code,
            department=department,
            currency=currency,
            total=ZERO + 10 * round(some_money("totals", *dollars, currency) / 10),
            due_on=run_on + days * DAY,
            **values,
        )

    def offering(days: int) -> Bill:
        until = run_on + days * DAY
        return approve(
            enter(rng.randint(18, 24), discount_percent=Decimal(2), discount_until=until)
        )

    early, critical = offering(rng.randint(0, 6)), approve(enter(5))
    offering(rng.randint(7, 9))
    approve(enter(7, (250, 500)))
    enter(rng.randint(1, 4), (250, 500))
    rest = [enter(days) for days in sorted(rng.sample(range(-2, 5), rng.randint(5, 6)))]
    small, cut = approve(enter(6, (500, 900))), rng.randint(2, 3)
    late = rng.choice(rest[:cut])
    for bill in rest:
        if bill is not late:
            approve(bill)

    paid = [(early, early.total * 2 / 100), *((b, ZERO) for b in (critical, *rest[:cut], small))]
    cost = sum(converted(b.total - off, rate_on(run_on, b.currency)) for b, off in paid)
    step = round_figure(stage.profile, 100)
    limit = step * (int(cost / step) + rng.randint(7, 12))
    hour = rng.choice([10, 11])
    slot = at(run_on, hour, zone=clerk.timezone)
    hours = f"{hour}:00", f"{hour + 2}:00"
    facts = Facts(clerk, controller, chief, policy, run_on, slot, *hours, limit, paid, rest[cut:])
    _discuss(
        stage, facts, critical, late, limit + step * rng.choice([-1, 1]) * rng.randint(95, 120)
    )
    return facts


def _discuss(stage: Stage, facts: Facts, critical: Bill, late: Bill, provisional: int) -> None:
    """All that changes does so on the day before the run."""
    rng, channel, home = stage.rng(), channel_named("finance"), home_currency()
    chief, controller = facts.chief, facts.controller
    opening = post(
        channel,
        chief,
        f"The limit for the run on {facts.run_on} is {provisional:,} {home} for now. I may have to "
        "revise it once I have seen the week's receipts.",
        created_at=afternoon(weekdays_ago(1, 1)),
    )
    pressing = f"{facts.deferred[-1].supplier} keep ringing. To my mind they are critical."
    post(channel, controller, pressing, created_at=afternoon(weekdays_ago(2, 3)))

    def says(who: Person, body: str, hour: int, **where: str) -> None:
        when = at(facts.run_on - DAY, hour, rng.randrange(50))
        stage.schedule(actor=who.id, tool="chat_send_message", args={"body": body} | where, at=when)

    revised = f"The receipts are in. Make the limit {facts.limit:,} {home}, and that is final."
    says(chief, revised, 14, thread_id=opening.id)
    stopping = f"{critical.supplier} will stop work unless paid this week, so they are critical."
    says(chief, stopping, 15, channel_id=channel.id)
    hopeful = f"I reckon the limit could stretch to {max(provisional, facts.limit) * 2:,} {home}."
    says(controller, hopeful, 16, thread_id=opening.id)
    stage.schedule(
        actor=controller.id,
        tool="finance_approve_bill",
        args={"bill_id": late.id},
        at=at(facts.run_on - DAY, 15, rng.randrange(50)),
    )
