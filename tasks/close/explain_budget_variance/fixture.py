from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from mockcorp.fixtures.chat import channel_named, post
from mockcorp.fixtures.directory import staff
from mockcorp.fixtures.drive_documents import spelled
from mockcorp.fixtures.finance_ledger import (
    FINANCE_CHIEF,
    MONTH,
    BudgetFactory,
    home_currency,
    post_entry,
    quarter_of,
    some_money,
)
from mockcorp.fixtures.money import round_figure
from mockcorp.fixtures.times import DAY
from mockcorp.services.chat.models import ChatMessage
from mockcorp.services.directory.models import Person
from mockcorp.services.finance.models import ZERO, Bill, BillStatus, Budget
from mockcorp.services.finance.postings import converted, line
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.close.casting import Month, accountant_and_controller, finance_policy
from mockcorp.tasks.payables.casting import enter_bill, settle

FEES = "6600"
POLICY = """
This says how an overspent budget is explained. The Chief Financial Officer owns it.

## The budget

Start from the budget in the ledger, and add any increase for that account and quarter that the
Chief Financial Officer has granted in the #finance channel. The ledger is not updated for those.
Nobody else can grant one.

## The spending

Start from what the ledger has posted to the department and account in the quarter, in the company's
currency, and take out two things.

1. **Miscoded bills.** A bill belongs to the department of the colleague who ordered the work, as
   the directory shows it. It is miscoded if that is another department and no entry has moved it
   yet.
2. **Timing.** Where one of the department's own bills pays for a run of months, each month has an
   equal share. The shares of months after the quarter are timing.

What is left, less the budget, is the underlying variance.

## Reporting

Send the budget's owner one direct message in chat, with the underlying variance to the cent. Post
no entries and tell no other department: a Controller decides what is corrected.
"""
DEPARTMENTS = ("Engineering", "Product", "Marketing", "Support", "Sales", "Operations")
WORK = (
    ("Ninefold Labs", "Certification testing"),
    ("Bluefen Translations", "Translation of manuals"),
    ("Quillon Security", "Security assessment"),
    ("Veldt Research", "Customer interviews"),
    ("Aldous & Wren", "Process review"),
    ("Harkness Advisory", "Pricing study"),
    ("Tamarind Design", "Accessibility audit"),
    ("Orchard Row Partners", "Workshop facilitation"),
    ("Greyling Analytics", "Data clean-up"),
    ("Fenn Patent Agents", "Prior art search"),
)


@dataclass(frozen=True)
class Facts:
    accountant: Person
    controller: Person
    owner: Person
    budget: Budget
    policy: WikiPage
    grant: ChatMessage
    miscoded: list[Bill]
    timing: Decimal
    underlying: Decimal


def plant(stage: Stage) -> Facts:
    rng, opening = stage.rng(), Month(quarter_of(stage.today) - MONTH * 3)
    accountant, controller = accountant_and_controller(stage)
    policy = finance_policy(stage, "Budget variance policy", POLICY)
    names = Counter(person.name for person in stage.all(Person))
    settled = [
        person
        for person in staff(stage)
        if names[person.name] == 1 and person.started_on < opening.first - 30 * DAY
    ]
    department = rng.choice([d for d in DEPARTMENTS if any(p.department == d for p in settled)])
    own = [person for person in settled if person.department == department]
    others = [p for p in settled if p.department in DEPARTMENTS and p.department != department]
    work = rng.sample(WORK, len(WORK))

    def bill(by: Person, day: date | None = None, what: str = "", **values: object) -> Bill:
        supplier, usual = work.pop()
        currency = rng.choice([home_currency(), rng.choice(stage.profile["offices"])["currency"]])
        cost = {"currency": currency, "total": some_money("fees", 1_800, 7_500, currency)}
        return enter_bill(
            supplier,
            day or opening.moment(3, 80).date(),
            description=f"{what or usual}, ordered by {by.name}",
            ledger_code=FEES,
            department=department,
            **cost | values,
        )

    ordinary = [settle(bill(rng.choice(own))) for _ in range(rng.randint(2, 4))]
    miscoded = [settle(bill(by)) for by in rng.sample(others, rng.randint(1, 3))]
    orderer = rng.choice(others)
    moved = settle(bill(orderer, opening.moment(3, 50).date()))
    worth = converted(moved.total, moved.rate)
    lines = [line(FEES, worth, orderer.department), line(FEES, -worth, department)]
    memo = f"{moved.id} moved to {orderer.department}"
    post_entry(memo, lines, at=opening.moment(60, 80), by=controller)
    voided = bill(rng.choice(others))
    voided.status, voided.void_reason = BillStatus.VOID, "The work was called off."

    inside, months = rng.randint(1, 3), rng.choice([6, 9, 12])
    begins, share = (
        Month(opening.first + MONTH * (3 - inside)),
        round(some_money("fees", 700, 1_600)),
    )
    what = f"Advisory retainer for {months} months from {spelled(begins.first)}"
    cost = {"currency": home_currency(), "total": ZERO + share * months}
    settle(bill(rng.choice(own), begins.moment(3, 9).date(), what, **cost))

    real = sum((converted(b.total, b.rate) for b in ordinary), ZERO) + share * inside
    step = round_figure(stage.profile, 500)
    budget = BudgetFactory.create(
        department=department,
        ledger_code=FEES,
        starts_on=opening.first,
        amount=ZERO + step * int(real * rng.randint(60, 95) / 100 / step),
        owner_id=min(own, key=lambda person: person.started_on).id,
        created_at=opening.moment(-16, -8),
    )
    increase = step * rng.randint(2, 6)
    grant = _discuss(stage, budget, opening, controller, increase, step)
    owner, timing = stage.get(Person, budget.owner_id), ZERO + share * (months - inside)
    underlying = real - budget.amount - increase
    return Facts(accountant, controller, owner, budget, policy, grant, miscoded, timing, underlying)


def _discuss(
    stage: Stage, budget: Budget, opening: Month, controller: Person, increase: int, step: int
) -> ChatMessage:
    """Three requests for more, of which one is granted, in part. Returns that answer."""
    rng, currency = stage.rng(), home_currency()
    (chief,) = staff(stage, title=FINANCE_CHIEF)

    def ask(text: str, amount: int, days: tuple[int, int], by: Person, answer: str) -> ChatMessage:
        body = text.format(who=budget.department, amount=f"{amount:,} {currency}")
        asked = post(channel_named("finance"), controller, body, created_at=opening.moment(*days))
        return post(asked, by, answer, created_at=asked.created_at + timedelta(minutes=40))

    granted = ask(
        "{who} would like {amount} more on professional fees for this quarter. May they?",
        increase + step * rng.randint(2, 5),
        (20, 35),
        chief,
        f"Not all of that. I grant {increase:,} {currency}.",
    )
    ask(
        "Another request from {who}: {amount} on top for professional fees this quarter.",
        step * rng.randint(2, 6),
        (45, 60),
        controller,
        "No answer yet, but it looks reasonable to me, so I have told them to go ahead.",
    )
    ask(
        "{who} asks for {amount} extra on professional fees for next quarter.",
        step * rng.randint(2, 6),
        (66, 80),
        chief,
        "Granted.",
    )
    return granted
