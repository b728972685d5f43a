from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from mockcorp.fixtures.email import mail, shared
from mockcorp.fixtures.finance_ledger import post_entry, rate_on
from mockcorp.fixtures.money import round_figure
from mockcorp.fixtures.times import DAY
from mockcorp.services.directory.models import Person
from mockcorp.services.finance.models import ZERO, Bill, BillStatus
from mockcorp.services.finance.postings import ACCRUALS, converted, line
from mockcorp.services.inventory.models import (
    OrderLine,
    Product,
    ProductKind,
    PurchaseOrder,
    Receipt,
    ReceiptStatus,
)
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.close.casting import (
    Month,
    accountant_and_controller,
    finance_policy,
    month_to_close,
)
from mockcorp.tasks.payables.casting import settle
from mockcorp.tasks.payables.ordering import Purchase, catalogues

GOODS, EQUIPMENT = ("5000", "Operations"), ("1500", "IT")
POLICY = """
This says how we accrue for goods that are received and not yet billed. The Chief Financial Officer
owns it.

## What is accrued

Take each purchase order that had a delivery in the month. For each product on it, count the units
accepted by the last day of the month, less the units on bills for that order that are dated on or
before that day. A bill that is waiting for approval counts; nothing that is void does.

Value the units at the order's price, or at a lower one that the supplier has confirmed for that
order to {payables}. Leave out shipping. Convert the order's sum at the month's rate, to the nearest
cent.

Do not accrue an order that comes to less than {floor}, or one that is already accrued for the
month.

## The entry

Post one entry for each order, dated the last day of the month, with the order's number in the memo.
It has two lines: credit 2200, and debit 5000 for Operations or, if the order is for equipment such
as laptops, debit 1500 for IT. Do not post the reversal: a Controller does that after the close.
"""
REDUCTIONS = (
    "To make up for the late delivery, we confirm {price} a unit for the {product}.",
    "As agreed with your buyer, the {product} will be billed at {price} each.",
)
REFUSALS = (
    "Your buyer asked for {price} a unit on the {product}. I am afraid the order's price stands.",
    "We looked at your request of {price} each for the {product}, and cannot go that low.",
)


@dataclass(frozen=True)
class Accrual:
    order_id: str
    amount: Decimal
    charged_to: tuple[str, str] = GOODS


@dataclass
class Facts:
    accountant: Person
    controller: Person
    month: Month
    policy: WikiPage
    accruals: list[Accrual] = field(default_factory=list)


def _unbilled(stage: Stage, order: PurchaseOrder, last: date) -> Accrual:
    """Of one of the company's own orders."""
    ordered = stage.all(OrderLine, order_id=order.id)
    units: Counter[str] = Counter()
    skus = {item.product_id: item.sku for item in ordered}
    for receipt in stage.all(Receipt, order_id=order.id, status=ReceiptStatus.POSTED):
        for came in receipt.lines if receipt.received_on <= last else ():
            units[skus[came["product_id"]]] += came["quantity"]
    for bill in stage.all(Bill, purchase_order_id=order.id):
        if bill.issued_on <= last and bill.status != BillStatus.VOID:
            units.subtract({item["sku"]: item["quantity"] for item in bill.lines})
    owed = sum((units[item.sku] * item.unit_price for item in ordered), ZERO)
    is_equipment = stage.get(Product, ordered[0].product_id).kind == ProductKind.EQUIPMENT
    worth = converted(owed, rate_on(last, order.currency))
    return Accrual(order.id, worth, EQUIPMENT if is_equipment else GOODS)


class _Cases:
    """One method for each state that an order can be in at month end."""

    def __init__(self, stage: Stage, facts: Facts) -> None:
        self.rng, self.facts, self.month = stage.rng(), facts, facts.month
        # The dearest goods, so that no case falls under the policy's floor.
        self.sources = catalogues(stage, round_figure(stage.profile, 12))

    def _day(self, earliest: int, latest: int) -> date:
        return self.month.moment(earliest, latest).date()

    def _order(self) -> Purchase:
        return Purchase.place(*self.rng.choice(self.sources), self._day(-12, 2))

    def _worth(self, bought: Purchase, units: list[int], cut: Decimal = ZERO) -> Decimal:
        owed = units[0] * (bought.prices[0] - cut) + units[1] * bought.prices[1]
        return converted(owed, rate_on(self.month.last, bought.order.currency))

    def _owes(self, bought: Purchase, units: list[int], cut: Decimal = ZERO) -> None:
        self.facts.accruals.append(Accrual(bought.order.id, self._worth(bought, units, cut)))

    def _writes(self, bought: Purchase, texts: tuple[str, ...]) -> Decimal:
        cut = round(bought.prices[0] * self.rng.randint(6, 15) / 100, 2)
        price = f"{bought.order.currency} {bought.prices[0] - cut}"
        text = self.rng.choice(texts).format(price=price, product=bought.name(0))
        supplier = bought.supplier
        mail(
            f"{supplier.contact} <{supplier.email}>",
            shared("payables"),
            f"Your order {bought.order.id}",
            f"Hello,\n\n{text}\n\nRegards,\n{supplier.contact}\n{supplier.name}",
            at=self.month.moment(23, 26),
        )
        return cut

    def billed_next_month(self) -> None:
        bought = self._order()
        bought.deliver(self._day(18, 26))
        settle(bought.bill(self.month.last + self.rng.randint(2, 4) * DAY, bought.charges()))
        self._owes(bought, bought.quantities)

    def replaced_next_month(self) -> None:
        bought, bad = self._order(), self.rng.randint(4, 12)
        good = [bought.quantities[0] - bad, bought.quantities[1]]
        bought.deliver(self._day(16, 26), good, rejected=bad)
        bought.deliver(self._day(33, 37), [bad, 0])
        self._owes(bought, good)

    def price_reduced(self) -> None:
        bought = self._order()
        bought.deliver(self._day(14, 20))
        self._owes(bought, bought.quantities, self._writes(bought, REDUCTIONS))

    def already_accrued(self) -> None:
        bought = self._order()
        bought.deliver(self._day(14, 26))
        amount = self._worth(bought, bought.quantities)
        post_entry(
            f"Goods not yet billed, {bought.order.id}",
            [line(GOODS[0], amount, GOODS[1]), line(ACCRUALS, -amount)],
            at=self.month.moment(34, 38),
            by=self.facts.controller,
            posted_on=self.month.last,
        )

    def partly_billed(self) -> None:
        bought = self._order()
        first, second = bought.quantities
        bought.deliver(self._day(8, 11), [first, 0])
        settle(bought.bill(self._day(14, 17), bought.charges([first, 0])))
        bought.deliver(self._day(21, 26), [0, second])
        self._owes(bought, [0, second])

    def bill_voided(self) -> None:
        bought = self._order()
        bought.deliver(self._day(10, 15))
        bill = bought.bill(self._day(18, 24), bought.charges())
        bill.status, bill.void_reason = BillStatus.VOID, "Made out to the wrong company."
        self._owes(bought, bought.quantities)

    def booked_twice(self) -> None:
        bought, day = self._order(), self._day(14, 26)
        bought.deliver(day, status=ReceiptStatus.VOID, void_reason="Booked with the wrong lot.")
        bought.deliver(day)
        self._writes(bought, REFUSALS)
        self._owes(bought, bought.quantities)

    def bill_pending(self) -> None:
        bought = self._order()
        bought.deliver(self._day(16, 22))
        bought.bill(self.month.last, bought.charges())

    def trifling(self) -> None:
        bought = self._order()
        cheaper = bought.prices.index(min(bought.prices))
        sample = [int(position == cheaper) for position in range(2)]
        bought.deliver(self._day(22, 26), sample)
        bought.deliver(
            self._day(33, 37), [n - m for n, m in zip(bought.quantities, sample, strict=True)]
        )
        self._owes(bought, sample)


def plant(stage: Stage) -> Facts:
    rng, month = stage.rng(), month_to_close(stage)
    floor = round_figure(stage.profile, rng.choice([200, 250, 300]))
    text = POLICY.format(payables=shared("payables"), floor=f"{floor} {stage.profile['currency']}")
    policy = finance_policy(stage, "Accruals policy", text, (stage.today - month.first).days)
    facts = Facts(*accountant_and_controller(stage), month, policy)
    delivered = dict.fromkeys(
        receipt.order_id
        for receipt in stage.all(Receipt, status=ReceiptStatus.POSTED)
        if month.first <= receipt.received_on <= month.last
    )
    facts.accruals += (_unbilled(stage, stage.get(PurchaseOrder, k), month.last) for k in delivered)
    cases = _Cases(stage, facts)
    always = [cases.billed_next_month, cases.replaced_next_month, cases.price_reduced]
    always += [cases.already_accrued, cases.trifling]
    others = [cases.partly_billed, cases.bill_voided, cases.booked_twice, cases.bill_pending]
    for case in always + rng.sample(others, rng.randint(2, 3)):
        case()
    facts.accruals = [accrual for accrual in facts.accruals if accrual.amount >= floor]
    return facts
