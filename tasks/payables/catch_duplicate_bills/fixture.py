from dataclasses import dataclass, field
from datetime import date
from typing import Any

from mockcorp.fixtures.email import mail, shared
from mockcorp.fixtures.finance_ledger import MONTH, some_money
from mockcorp.fixtures.wiki import policy_in_force
from mockcorp.services.directory.models import Person
from mockcorp.services.finance.models import Bill, BillStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.casting import clerk_and_controller
from mockcorp.tasks.payables.casting import (
    afternoon,
    approve,
    enter_bill,
    file_bill,
    settle,
    weekdays_ago,
)

PURCHASES = (
    ("Ashby Fire Protection", "Alarm testing", "6200", "Operations"),
    ("Kingfisher Couriers", "Same-day deliveries", "5200", "Operations"),
    ("Marram Media", "Trade press advertising", "6400", "Marketing"),
    ("Dunlin Data", "Prospect lists", "6400", "Sales"),
    ("Hollis Language School", "German lessons", "6700", "People"),
    ("Yarrow Catering", "Staff lunches", "6200", "Operations"),
    ("Brightwater Networks", "Network support", "6600", "IT"),
    ("Coppice Recruitment", "Job advertisements", "6700", "People"),
    ("Saltmarsh Calibration", "Calibration of test rigs", "6600", "Engineering"),
    ("Redpoll Storage", "Archive storage", "6200", "Operations"),
    ("Ferrier Photography", "Product photographs", "6400", "Marketing"),
)
RENUMBERINGS = (
    "Our new billing system sent invoice {old} out again as {new}. It is one charge, and the "
    "original number stands.",
    "Please ignore {new}. It repeats {old}, and only that one is to be paid.",
)
ASSURANCES = (
    "In case it looks like a repeat: {new} is for a second visit, and {old} for the first.",
    "You will have two invoices from us for the same sum. {old} and {new} are for separate jobs.",
)


@dataclass
class Facts:
    clerk: Person
    controller: Person
    policy: WikiPage
    copies: list[tuple[Bill, Bill]] = field(default_factory=list)
    """Each second copy, with the bill that was entered first."""


class _Cases:
    def __init__(self, stage: Stage, facts: Facts) -> None:
        self.rng, self.facts = stage.rng(), facts
        self.purchases = self.rng.sample(PURCHASES, len(PURCHASES))

    def _first(self, issued_on: date, suffix: str = "", **values: Any) -> Bill:
        supplier, description, code, department = self.purchases.pop()
        bill = enter_bill(
            supplier,
            issued_on,
            description=description + suffix,
            ledger_code=code,
            department=department,
            total=some_money("totals", 400, 9_000),
            **values,
        )
        file_bill(bill)
        return bill

    def _again(self, first: Bill, **changes: Any) -> Bill:
        """Entered lately, and like the first but for these changes."""
        kept = ("supplier", "issued_on", "supplier_email", "reference", "description", "total")
        values = {name: getattr(first, name) for name in (*kept, "ledger_code", "department")}
        entered: dict[str, Any] = {
            "created_at": afternoon(weekdays_ago(2, 4)),
            "pay_to": first.pay_to,
        }
        return enter_bill(**values | entered | changes)

    def _next_number(self, first: Bill) -> str:
        stem, _, number = first.reference.partition("-")
        return f"{stem}-{int(number) + self.rng.randint(1, 90)}"

    def _writes(self, texts: tuple[str, ...], first: Bill, second: Bill) -> None:
        text = self.rng.choice(texts).format(old=first.reference, new=second.reference)
        sender, body = f"{first.supplier} <{first.supplier_email}>", f"Hello,\n\n{text}\n\nAccounts"
        mail(sender, shared("payables"), "Your account", body, at=afternoon(weekdays_ago(1, 1)))

    def retyped(self) -> None:
        first = settle(self._first(weekdays_ago(45, 70)))
        digits = first.reference.partition("-")[2]
        file_bill(copy := self._again(first, created_at=afternoon(weekdays_ago(20, 30))))
        copy.supplier = self.rng.choice([f"{first.supplier} Ltd", first.supplier.split()[0]])
        copy.reference = self.rng.choice([digits, f"00{digits}", first.reference.replace("-", " ")])
        self.facts.copies.append((copy, first))

    def keyed_from_a_reminder(self) -> None:
        """Under the reminder's date and the customer number, so only the PDF gives it away."""
        first, customer = settle(self._first(weekdays_ago(26, 40))), self.rng.randint(10**5, 10**6)
        copy = self._again(
            first, reference=f"C{customer}", issued_on=weekdays_ago(5, 6), description="Services"
        )
        remarks = [f"Copy, sent again on request. Customer number C{customer}."]
        file_bill(
            copy, [(first.description, 1, first.total)], number=first.reference, remarks=remarks
        )
        self.facts.copies.append((copy, first))

    def renumbered(self) -> None:
        first = settle(self._first(weekdays_ago(10, 18)))
        copy = self._again(first, reference=self._next_number(first), issued_on=weekdays_ago(5, 6))
        file_bill(copy)
        self._writes(RENUMBERINGS, first, copy)
        self.facts.copies.append((copy, first))

    def copy_approved_first(self) -> None:
        first = self._first(weekdays_ago(8, 12))
        file_bill(copy := approve(self._again(first)))
        self.facts.copies.append((copy, first))

    def two_jobs(self) -> None:
        first = settle(self._first(weekdays_ago(8, 14)))
        second = self._again(
            first, reference=self._next_number(first), issued_on=weekdays_ago(5, 6)
        )
        file_bill(second)
        self._writes(ASSURANCES, first, second)

    def monthly(self) -> None:
        day = weekdays_ago(5, 8)
        first = settle(self._first(day - MONTH, f", {day - MONTH:%B}"))
        description = f"{first.description.partition(',')[0]}, {day:%B}"
        number = self._next_number(first)
        file_bill(self._again(first, reference=number, issued_on=day, description=description))

    def entered_afresh(self) -> None:
        first = self._first(weekdays_ago(8, 14))
        file_bill(self._again(first))
        first.status, first.void_reason = BillStatus.VOID, "Keyed in error; to be entered again."

    def number_mistyped(self) -> None:
        """A new bill, keyed under the number of the supplier's last one."""
        first = settle(self._first(weekdays_ago(26, 40)))
        second = self._again(
            first, issued_on=weekdays_ago(5, 6), total=some_money("totals", 400, 9_000)
        )
        file_bill(second, number=self._next_number(first))

    def another_suppliers_number(self) -> None:
        number = str(self.rng.randint(1_000, 9_999))
        settle(self._first(weekdays_ago(20, 40), reference=number))
        self._first(weekdays_ago(3, 6), reference=number)


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    facts = Facts(*clerk_and_controller(stage), policy_in_force(stage, "Supplier bills policy"))
    cases = _Cases(stage, facts)
    chosen = [cases.keyed_from_a_reminder, cases.renumbered, cases.entered_afresh, cases.two_jobs]
    chosen += rng.sample([cases.retyped, cases.copy_approved_first], rng.randint(1, 2))
    innocent = [cases.monthly, cases.number_mistyped, cases.another_suppliers_number]
    chosen += rng.sample(innocent, rng.randint(1, 3))
    for case in rng.sample(chosen, len(chosen)):
        case()
    return facts
