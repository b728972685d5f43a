from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any

from mockcorp.fixtures.crm import ContactFactory, billing_contact
from mockcorp.fixtures.email import mail, shared
from mockcorp.fixtures.finance import WORDS, apply_payment, issue_invoice, receive_payment
from mockcorp.fixtures.providers import first_name
from mockcorp.fixtures.times import DAY, add_weekdays, working_moment
from mockcorp.fixtures.wiki import policy_in_force, supersede
from mockcorp.seeds.finance.receivables import REMINDER_DAYS, SMALL_BALANCE
from mockcorp.services.crm.models import Account, Tier
from mockcorp.services.directory.models import Person
from mockcorp.services.email.models import Message
from mockcorp.services.finance.models import Invoice, Reminder
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.receivables.casting import clerk_and_controller, settled_customers, topped_up

POLICY = "Collections policy"
STEPS = list(REMINDER_DAYS)
# Never earlier than the seeded policy's, so that the company's other invoices stay up to date.
LATER_DAYS = ((10, 28, 50), (9, 25, 60), (14, 30, 55))
UPCOMING_DAYS = (5, 15, 30)
OBJECTIONS = (
    "The quantity billed does not match what our site signed for. We contest this invoice.",
    "This is not the price that we agreed, so we do not accept the invoice as it stands.",
)
WITHDRAWALS = (
    "I have found our paperwork and your figures are right. We withdraw the objection.",
    "The mistake was on our side after all, so I withdraw what I wrote. The invoice is correct.",
)
PROMISES = (
    "Apologies for the delay. We will pay this by {}.",
    "It has now been approved here, and you will have the money by {}.",
)
QUESTIONS = (
    "I cannot find this one in our system. Could you confirm the order number that it quotes?",
    "Our approver is asking about this invoice. Which purchase order was it raised against?",
)


@dataclass(frozen=True)
class Due:
    invoice: Invoice
    step: Reminder
    recipients: list[str]


@dataclass
class Facts:
    clerk: Person
    controller: Person
    policy: WikiPage
    days: dict[Reminder, int]
    mailbox: str
    due: list[Due] = field(default_factory=list)
    invoices: list[Invoice] = field(default_factory=list)
    """Every planted one, due or not."""
    tidying: list[tuple[Invoice, dict[str, Any]]] = field(default_factory=list)
    """What a careful clerk might also record on an invoice."""
    letters: list[Message] = field(default_factory=list)
    """Customers' emails that exempt an invoice."""


class _Debtor:
    """A customer, and one method for each state that its overdue invoice can be in."""

    def __init__(self, stage: Stage, account: Account, facts: Facts) -> None:
        self.stage, self.rng, self.account, self.facts = stage, stage.rng(), account, facts
        self.contact = billing_contact(stage, account)

    def _weekdays_ago(self, count: int) -> datetime:
        return working_moment(self.rng, add_weekdays(self.stage.today, -count))

    def _invoice(self, step: Reminder | None = None, past: int | None = None) -> Invoice:
        """An invoice that is `past` days beyond a step, and has had the reminder before it."""
        self.step = step or self.rng.choice(STEPS)
        late = self.facts.days[self.step] + (self.rng.randint(1, 9) if past is None else past)
        due_on = self.stage.today - late * DAY
        invoice = issue_invoice(
            self.account,
            at=working_moment(self.rng, due_on - 30 * DAY),
            due_on=due_on,
            reminder=[Reminder.NONE, *STEPS][STEPS.index(self.step)],
        )
        self.facts.invoices.append(invoice)
        return invoice

    def _due(self, invoice: Invoice) -> None:
        recipients = [self.contact.email]
        if self.step == Reminder.FINAL:
            recipients.append(self.stage.get(Person, self.account.owner_id).email)
        self.facts.due.append(Due(invoice, self.step, recipients))

    def _writes(
        self, invoice: Invoice, text: str, answer: str, ago: int, after: Message | None = None
    ) -> Message:
        """Each letter has had its answer, so that nothing but a reminder is owed to the writer."""
        at, clerk, billing = self._weekdays_ago(ago), self.facts.clerk, self.facts.mailbox
        subject = self.rng.choice(["Invoice {}", "Your invoice {}", "Query on {}"])
        letter = mail(
            self.contact,
            billing,
            None if after else subject.format(invoice.id),
            f"Hello,\n\n{text}\n\nRegards,\n{self.contact.name}\n{self.account.name}",
            at=at,
            reply_to=after,
        )
        reply = f"Hello {first_name(self.contact.name)},\n\n{answer}\n\nRegards,\n{clerk.name}"
        mail(billing, body=reply, reply_to=letter, by=clerk, at=at + timedelta(minutes=50))
        return letter

    def _promises(self, invoice: Invoice, day: date, ago: int) -> Message:
        self.facts.tidying.append((invoice, {"promised_on": day}))
        text = self.rng.choice(PROMISES).format(f"{day.day} {day:%B %Y}")
        return self._writes(invoice, text, "Thank you for letting us know.", ago)

    def _objects(self, invoice: Invoice, ago: int) -> Message:
        return self._writes(invoice, self.rng.choice(OBJECTIONS), "We will look into it.", ago)

    def on_the_day(self) -> None:
        """Beside a second invoice, which is a day short of its own next reminder."""
        self._due(self._invoice(past=0))
        self._invoice(past=-1)

    def long_neglected(self) -> None:
        invoice = self._invoice(Reminder.FINAL)
        invoice.reminder = self.rng.choice([Reminder.NONE, Reminder.FIRST])
        self._due(invoice)

    def partly_paid(self) -> None:
        invoice = self._invoice()
        owed = max(SMALL_BALANCE, round(invoice.total * self.rng.randint(25, 45) / 100))
        self._pays_all_but(invoice, owed)
        self._due(invoice)

    def _pays_all_but(self, invoice: Invoice, owed: int) -> None:
        at = self._weekdays_ago(self.rng.randint(5, 12))
        paid = receive_payment(self.account, invoice.total - owed, at=at, reference=invoice.id)
        apply_payment(paid, invoice)

    def has_a_new_contact(self) -> None:
        invoice, former, changed = self._invoice(), self.contact, self._weekdays_ago(1)
        former.billing, former.active, former.updated_at = False, False, changed
        self.contact = ContactFactory.create(
            account_id=self.account.id, job="billing", created_at=changed
        )
        self.facts.tidying.append((invoice, {"billing_email": self.contact.email}))
        self._due(invoice)

    def broke_a_promise(self) -> None:
        invoice = self._invoice(self.rng.choice(STEPS[1:]))
        self._promises(invoice, add_weekdays(self.stage.today, -self.rng.randint(1, 3)), ago=9)
        self._due(invoice)

    def withdrew_an_objection(self) -> None:
        invoice = self._invoice()
        objection = self._objects(invoice, ago=11)
        self._writes(invoice, self.rng.choice(WITHDRAWALS), "Thanks for checking.", 4, objection)
        self._due(invoice)

    def only_asked_a_question(self) -> None:
        invoice = self._invoice()
        answer = f"It quotes your order {invoice.po_number}."
        self._writes(invoice, self.rng.choice(QUESTIONS), answer, self.rng.randint(3, 8))
        self._due(invoice)

    def objects_by_email(self) -> None:
        invoice = self._invoice()
        self.facts.letters.append(self._objects(invoice, self.rng.randint(2, 8)))
        self.facts.tidying.append((invoice, {"disputed": True}))

    def promises_again_by_email(self) -> None:
        invoice, today = self._invoice(), self.stage.today
        invoice.promised_on, invoice.note = add_weekdays(today, -5), WORDS["promises"][0]
        day = add_weekdays(today, self.rng.choice([0, 2, 5, 8]))
        self.facts.letters.append(self._promises(invoice, day, ago=3))

    def has_paid(self) -> None:
        invoice, at = self._invoice(), self._weekdays_ago(self.rng.randint(1, 3))
        receive_payment(self.account, invoice.total, at=at, reference=f"Payment {invoice.id}")

    def owes_little(self) -> None:
        self._pays_all_but(self._invoice(), self.rng.randint(80, SMALL_BALANCE - 1))

    def is_marked_disputed(self) -> None:
        invoice = self._invoice()
        invoice.disputed, invoice.note = True, self.rng.choice(WORDS["disputes"])

    def is_strategic(self) -> None:
        self._invoice()


State = Callable[[_Debtor], None]
ALWAYS: list[State] = [
    _Debtor.on_the_day,
    _Debtor.long_neglected,
    _Debtor.partly_paid,
    _Debtor.has_a_new_contact,
]
SEEMINGLY_EXEMPT: list[State] = [
    _Debtor.broke_a_promise,
    _Debtor.withdrew_an_objection,
    _Debtor.only_asked_a_question,
]
EXEMPT_BY_EMAIL: list[State] = [_Debtor.objects_by_email, _Debtor.promises_again_by_email]
EXEMPT: list[State] = [_Debtor.has_paid, _Debtor.owes_little, _Debtor.is_marked_disputed]


def _revise_policy(stage: Stage) -> dict[Reminder, int]:
    """Leave the policy, replace it, or announce a stricter one. Returns the days that now apply."""
    rng = stage.rng()

    def publish(days: tuple[int, ...], effective_days_ago: int) -> None:
        pairs = zip(REMINDER_DAYS.values(), days, strict=True)
        changes = {f"| {old} days overdue": f"| {new} days overdue" for old, new in pairs}
        supersede(stage, POLICY, changes, effective_days_ago=effective_days_ago)

    branch = rng.choice(["unchanged", "replaced", "upcoming"])
    if branch == "replaced":
        publish(days := rng.choice(LATER_DAYS), 1)
        return dict(zip(STEPS, days, strict=True))
    if branch == "upcoming":
        publish(UPCOMING_DAYS, -rng.randint(6, 20))
    return REMINDER_DAYS


def plant(stage: Stage) -> Facts:
    rng, days = stage.rng(), _revise_policy(stage)
    policy = policy_in_force(stage, POLICY)
    facts = Facts(*clerk_and_controller(stage), policy, days, shared("billing"))
    customers = settled_customers(stage)
    ordinary = [account for account in customers if account.tier != Tier.STRATEGIC]
    states = list(ALWAYS)
    for group in (SEEMINGLY_EXEMPT, EXEMPT_BY_EMAIL, EXEMPT):
        states += rng.sample(group, rng.randint(1, len(group)))
    if not any(state in EXEMPT_BY_EMAIL for state in states[: len(ordinary)]):
        ordinary = topped_up(stage, ordinary, len(states))
    del states[len(ordinary) :]
    for state, account in zip(states, ordinary[: len(states)], strict=True):
        state(_Debtor(stage, account, facts))
    for account in [account for account in customers if account.tier == Tier.STRATEGIC][:1]:
        _Debtor(stage, account, facts).is_strategic()
    # An invoice that was reminded yet never updated would stand out from its neighbours.
    for invoice in facts.invoices:
        if invoice.reminder != Reminder.NONE:
            day = min(invoice.due_on + days[invoice.reminder] * DAY, stage.today - DAY)
            invoice.updated_at = max(invoice.updated_at, working_moment(rng, day))
    return facts
