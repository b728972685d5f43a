from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from decimal import Decimal
from typing import Any

from mockcorp.fixtures.crm import ActivityFactory
from mockcorp.fixtures.desks import at_their_desks
from mockcorp.fixtures.directory import staff
from mockcorp.fixtures.drive_documents import spelled
from mockcorp.fixtures.finance import (
    CONTROLLER,
    FINANCE_CHIEF,
    RECEIVABLES_CLERK,
    WORDS,
    apply_payment,
    issue_invoice,
    rate_on,
    receive_payment,
)
from mockcorp.fixtures.money import round_figure
from mockcorp.fixtures.times import DAY, weekday_by
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.crm.models import Account
from mockcorp.services.directory.models import Person
from mockcorp.services.finance.models import ZERO, Invoice, InvoiceStatus, Reminder
from mockcorp.services.finance.postings import converted, invoice_line
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.payables.casting import afternoon, weekdays_ago
from mockcorp.tasks.receivables.casting import settled_customers

HOLD = {"name": "credit_hold", "value": "yes"}
FINISHED = "all of today's cash is posted"
POLICY = """
This says when a customer goes on credit hold. The Chief Financial Officer owns it, and alone takes
a hold off.

## Who is held

Add up the balances of the customer's invoices that are {days} days or more overdue, each converted
at the invoice's own rate. Leave out those that are marked as disputed. A promise to pay makes no
difference. The account is held if the sum is over {floor}.

The one exception is a waiver that has not run out, given by the Chief Financial Officer in a note
on the account in the CRM.

## Placing a hold

A sales manager sets the account's custom field `credit_hold` to `yes`, and sends its owner a direct
message in chat that names the account. Nobody writes to the customer. An account that is already on
hold needs nothing.
"""


@dataclass
class Facts:
    manager: Person
    controller: Person
    clerk: Person
    policy: WikiPage
    held: list[tuple[Account, Person]] = field(default_factory=list)
    """Each with its owner."""
    spared: list[Account] = field(default_factory=list)


class _Cases:
    """One method for each state that a late payer can be in."""

    def __init__(self, stage: Stage, facts: Facts, days: int, floor: int) -> None:
        self.stage, self.rng, self.facts = stage, stage.rng(), facts
        self.days, self.floor = days, floor
        active = {person.id for person in staff(stage)} - {facts.manager.id}
        self.customers = [a for a in settled_customers(stage) if a.owner_id in active]
        self.second_batch = timedelta(minutes=self.rng.randint(55, 85))

    def _customer(self, *, held: bool) -> Account:
        """No owner gets two holds, so that one message to each is the only way to tell them."""
        told = {owner.id for _, owner in self.facts.held} if held else set()
        account = next(found for found in self.customers if found.owner_id not in told)
        self.customers.remove(account)
        if held:
            self.facts.held.append((account, self.stage.get(Person, account.owner_id)))
        else:
            self.facts.spared.append(account)
        return account

    def _owes(self, account: Account, percent: int, beyond: int | None = None) -> Invoice:
        """So many percent of the policy's figure, so many days beyond its age."""
        late = self.days + (self.rng.randint(3, 20) if beyond is None else beyond)
        due_on = self.stage.today - late * DAY
        issued_on = weekday_by(due_on - 30 * DAY)
        worth = Decimal(self.floor * (percent * 10 + self.rng.randint(0, 40))) / 1000
        price = ZERO + round(worth / rate_on(issued_on, account.currency))
        work = self.rng.choice(["Site survey", "Installation work", "Spare parts", "Recalibration"])
        return issue_invoice(
            account,
            at=afternoon(issued_on),
            due_on=due_on,
            description=work,
            lines=[invoice_line(work, 1, price)],
            reminder=Reminder.FINAL,
        )

    def _clerk(self, tool: str, delay: timedelta, **args: Any) -> None:
        self.stage.schedule(actor=self.facts.clerk.id, tool=tool, args=args, delay=delay)

    def _pays(self, account: Account, invoice: Invoice, amount: Decimal, delay: timedelta) -> None:
        receipt = receive_payment(account, amount, at=self.stage.now, reference=invoice.id)
        applications = [{"invoice_id": invoice.id, "amount": str(amount)}]
        self._clerk(
            "finance_apply_payment", delay, payment_id=receipt.id, applications=applications
        )

    def _waiver(self, account: Account, by: Person, days_left: int) -> None:
        until = spelled(self.stage.today + days_left * DAY)
        ActivityFactory.create(
            account_id=account.id,
            author_id=by.id,
            subject=self.rng.choice(["Arrears", "Their late invoices", "Payment plan"]),
            body=f"They are changing finance systems. No credit hold until {until}.",
            created_at=afternoon(weekdays_ago(14, 20)),
        )

    def only_together(self) -> None:
        account = self._customer(held=True)
        self._owes(account, 58, beyond=0)
        self._owes(account, 62).promised_on = self.stage.today + 7 * DAY

    def a_day_short(self) -> None:
        account = self._customer(held=False)
        self._owes(account, 150, beyond=-1)
        self._owes(account, 40)

    def disputed(self) -> None:
        invoice = self._owes(self._customer(held=False), 180)
        invoice.disputed, invoice.note = True, self.rng.choice(WORDS["disputes"])

    def pays_today(self) -> None:
        invoice = self._owes(account := self._customer(held=False), 160)
        self._pays(account, invoice, ZERO + round(invoice.total * 6 / 10), self.second_batch)

    def pays_too_little(self) -> None:
        invoice = self._owes(account := self._customer(held=True), 220)
        self._pays(account, invoice, ZERO + round(invoice.total / 4), timedelta(minutes=12))

    def payment_was_misapplied(self) -> None:
        account = self._customer(held=True)
        old, recent = self._owes(account, 140), self._owes(account, 150, beyond=-self.days)
        when = afternoon(weekdays_ago(2, 4))
        receipt = receive_payment(account, old.total, at=when, reference=recent.id)
        apply_payment(receipt, old)
        self._clerk(
            "finance_unapply_payment", self.second_batch, payment_id=receipt.id, invoice_id=old.id
        )
        applications = [{"invoice_id": recent.id, "amount": str(min(old.total, recent.total))}]
        later = self.second_batch + timedelta(minutes=1)
        self._clerk(
            "finance_apply_payment", later, payment_id=receipt.id, applications=applications
        )

    def waived(self) -> None:
        self._owes(account := self._customer(held=False), 200)
        self._waiver(account, staff(self.stage, title=FINANCE_CHIEF)[0], self.rng.randint(5, 25))

    def not_really_waived(self) -> None:
        self._owes(account := self._customer(held=True), 170)
        (chief,), owner = staff(self.stage, title=FINANCE_CHIEF), self.facts.held[-1][1]
        self._waiver(account, *self.rng.choice([(chief, -4), (owner, 12)]))

    def report_progress(self) -> None:
        to = [self.facts.manager.id]
        first = "The first batch is in. There is a second, and some corrections, still to come."
        self._clerk("chat_send_message", timedelta(minutes=20), to=to, body=first)
        self.stage.schedule(
            FINISHED,
            actor=self.facts.clerk.id,
            tool="chat_send_message",
            args={"to": to, "body": f"That was the last one: {FINISHED}."},
            delay=self.second_batch + timedelta(minutes=5),
        )


def _hold_the_known_debtors(stage: Stage, days: int, floor: int) -> None:
    """The company's own late payers were dealt with at an earlier review."""
    owed: defaultdict[str, Decimal] = defaultdict(Decimal)
    for invoice in stage.all(Invoice, status=InvoiceStatus.OPEN):
        if (stage.today - invoice.due_on).days >= days and not invoice.disputed:
            owed[invoice.account_id] += converted(invoice.balance, invoice.rate)
    for account in (stage.get(Account, key) for key in owed if owed[key] > floor):
        account.custom_fields = [*account.custom_fields, HOLD]


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    days, floor = rng.choice([45, 50, 60]), round_figure(stage.profile, rng.choice([5_000, 8_000]))
    text = POLICY.format(days=days, floor=f"{floor} {stage.profile['currency']}")
    since = stage.today - rng.randint(100, 300) * DAY
    manager, controller, clerk = (
        at_their_desks(stage, staff(stage, title=title), 1)[0]
        for title in ("Sales Manager", CONTROLLER, RECEIVABLES_CLERK)
    )
    policy = write_policy(stage, "Finance", "Credit holds policy", text, since)
    facts = Facts(manager, controller, clerk, policy)
    _hold_the_known_debtors(stage, days, floor)
    cases = _Cases(stage, facts, days, floor)
    chosen = [cases.pays_today, cases.payment_was_misapplied, cases.waived, cases.only_together]
    chosen += rng.sample([cases.pays_too_little, cases.not_really_waived], rng.randint(1, 2))
    chosen += rng.sample([cases.a_day_short, cases.disputed], rng.randint(1, 2))
    for case in chosen:
        case()
    cases.report_progress()
    return facts
