from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from decimal import Decimal

from mockcorp.fixtures.crm import billing_contact
from mockcorp.fixtures.email import mail, shared
from mockcorp.fixtures.finance import credit_invoice, issue_invoice, receive_payment, void_invoice
from mockcorp.fixtures.times import DAY, add_weekdays, working_moment
from mockcorp.fixtures.wiki import policy_in_force, supersede
from mockcorp.services.crm.models import Account
from mockcorp.services.directory.models import Person
from mockcorp.services.email.models import Message
from mockcorp.services.finance.models import ZERO, Invoice, Payment
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.receivables.casting import clerk_and_controller, settled_customers, topped_up

POLICY = "Cash application policy"
EARLIEST_FIRST = {
    "leave the whole receipt unapplied, even if its amount matches an invoice": (
        "apply the receipt to that customer's open invoices, the earliest due first, "
        "even if its amount matches a later invoice"
    )
}
SUBJECTS = ("Remittance advice {}", "Payment sent: {}", "Our transfer {}")
OPENINGS = (
    "We have sent {total} with the reference {reference}. It covers the following.",
    "Our transfer {reference}, for {total}, is made up as follows.",
    "This week's payment run included {total} to you, marked {reference}, for these items.",
)
CORRECTIONS = (
    "I picked a wrong line in my earlier advice for {reference}. The total of {total} is right, "
    "but it should be split like this.",
    "Sorry, please ignore the first list for {reference}. The {total} is for the following.",
)

Split = list[tuple[Invoice, Decimal]]
Listed = list[tuple[str, Decimal]]


@dataclass
class Facts:
    clerk: Person
    controller: Person
    since: date
    policy: WikiPage
    mailbox: str
    receipts: list[tuple[Payment, Split]] = field(default_factory=list)
    """Each receipt, with how it is to be applied."""
    correction: tuple[str, ...] = ()
    """What only the corrected advice shows together."""


def _in_full(*invoices: Invoice) -> Split:
    return [(invoice, invoice.total) for invoice in invoices]


def _by_number(split: Split) -> Listed:
    return [(invoice.id, amount) for invoice, amount in split]


def _total(listed: Listed) -> Decimal:
    return sum((amount for _, amount in listed), ZERO)


class _Payer:
    """A customer with three open invoices, and one method for each way of paying them."""

    def __init__(self, stage: Stage, account: Account, facts: Facts) -> None:
        self.stage, self.rng, self.account, self.facts = stage, stage.rng(), account, facts
        self.contact = billing_contact(stage, account)
        self.old = issue_invoice(account, at=self._ago(34, 36))
        self.middle = issue_invoice(account, at=self._ago(27, 31))
        self.new = issue_invoice(account, at=self._ago(21, 24))
        self.paid_at = working_moment(self.rng, add_weekdays(stage.today, -self.rng.randint(2, 7)))
        self.reference = self._transfer_reference()

    def _ago(self, least: int, most: int) -> datetime:
        return working_moment(self.rng, self.stage.today - self.rng.randint(least, most) * DAY)

    def _transfer_reference(self) -> str:
        return f"{self.rng.choice(['TRF', 'RUN', 'EFT', 'AP'])}{self.rng.randint(100_000, 999_999)}"

    def _same_again(self, invoice: Invoice) -> Invoice:
        at = self._ago(17, 18)
        return issue_invoice(
            self.account, at=at, description=invoice.description, lines=invoice.lines
        )

    def _advise(
        self, listed: Listed, at: datetime, reference: str = "", corrects: Message | None = None
    ) -> Message:
        rng, currency, reference = self.rng, self.account.currency, reference or self.reference
        opening = rng.choice(CORRECTIONS if corrects else OPENINGS)
        opening = opening.format(total=f"{currency} {_total(listed):,.2f}", reference=reference)
        files = {}
        if corrects is None and rng.random() < 0.35:
            rows = (f"{reference},{name},{amount}" for name, amount in listed)
            files["remittance.csv"] = "\n".join(["transfer,document,paid", *rows])
            detail = "See the attached file."
        else:
            detail = "\n".join(f"{name}: {currency} {amount:,.2f}" for name, amount in listed)
        return mail(
            self.contact,
            shared("billing"),
            None if corrects else rng.choice(SUBJECTS).format(reference),
            f"Hello,\n\n{opening}\n\n{detail}\n\nRegards,\n{self.contact.name}\n{self.account.name}",
            at=at,
            reply_to=corrects,
            attachments=files,
            labels=["Remittances"],
        )

    def _receive(self, amount: Decimal, split: Split) -> None:
        receipt = receive_payment(self.account, amount, at=self.paid_at, reference=self.reference)
        self.facts.receipts.append((receipt, split))

    def _pay(self, split: Split, listed: Listed | None = None) -> Message:
        listed = listed or _by_number(split)
        self._receive(_total(listed), split)
        return self._advise(listed, self.paid_at - timedelta(minutes=self.rng.randint(20, 300)))

    def skips_the_oldest(self) -> None:
        """Pays the newer of two equal invoices, then advises a transfer that has not arrived."""
        self._pay(_in_full(self.middle, self._same_again(self.old)))
        coming = _by_number(_in_full(self.old, self.new))
        self._advise(coming, self.stage.now - timedelta(hours=3), self._transfer_reference())

    def corrects_the_advice(self) -> None:
        twin = self._same_again(self.old)
        wrong, right = self.rng.sample([self.old, twin], 2)
        split = _in_full(self.new, right)
        first = self._pay(split, _by_number(_in_full(self.new, wrong)))
        next_day = working_moment(self.rng, add_weekdays(self.paid_at.date(), 1))
        self._advise(_by_number(split), next_day, corrects=first)
        self.facts.correction = (self.reference, right.id)

    def overlooks_a_credit(self) -> None:
        credit = ZERO + round(self.middle.total * self.rng.randint(5, 20) / 100)
        credit_invoice(self.middle, credit, at=self._ago(14, 18))
        split = [(self.middle, self.middle.total - credit), (self.new, self.new.total)]
        self._pay(split, _by_number(_in_full(self.middle, self.new)))

    def says_nothing(self) -> None:
        """The amount is exactly that of the newest invoice."""
        split, left = [], self.new.total
        if all(passage in self.facts.policy.body for passage in EARLIEST_FIRST.values()):
            for invoice in (self.old, self.middle, self.new):
                if share := min(left, invoice.total):
                    split.append((invoice, share))
                    left -= share
        self._receive(self.new.total, split)

    def pays_short(self) -> None:
        short = self.middle.total - Decimal(self.rng.randint(1200, 4800)).scaleb(-2)
        self._pay([(self.old, self.old.total), (self.middle, short)])

    def quotes_purchase_orders(self) -> None:
        split = _in_full(self.new, self._same_again(self.middle))
        self._pay(split, [(str(invoice.po_number), amount) for invoice, amount in split])

    def names_a_void_invoice(self) -> None:
        replacement = self._same_again(self.middle)
        reason = f"Addressed to the wrong site. Replaced by {replacement.id}."
        void_invoice(self.middle, reason, at=replacement.created_at)
        self._pay(_in_full(replacement, self.new), _by_number(_in_full(self.middle, self.new)))

    def names_it_in_the_reference(self) -> None:
        twin = self._same_again(self.old)
        self.reference = f"Payment {twin.id}"
        self._receive(twin.total, _in_full(twin))


Habit = Callable[[_Payer], None]
ALWAYS: list[Habit] = [
    _Payer.skips_the_oldest,
    _Payer.corrects_the_advice,
    _Payer.overlooks_a_credit,
    _Payer.says_nothing,
]
SOMETIMES: list[Habit] = [
    _Payer.pays_short,
    _Payer.quotes_purchase_orders,
    _Payer.names_a_void_invoice,
    _Payer.names_it_in_the_reference,
]


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    if rng.random() < 0.5:
        supersede(stage, POLICY, EARLIEST_FIRST, effective_days_ago=rng.randint(16, 40))
    since = add_weekdays(stage.today, -rng.randint(7, 10))
    facts = Facts(
        *clerk_and_controller(stage), since, policy_in_force(stage, POLICY), shared("billing")
    )
    habits = ALWAYS + rng.sample(SOMETIMES, rng.randint(2, 4))
    payers = topped_up(stage, settled_customers(stage), len(habits))
    for habit, account in zip(habits, payers, strict=True):
        habit(_Payer(stage, account, facts))
    return facts
