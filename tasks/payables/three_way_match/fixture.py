from dataclasses import dataclass, field
from decimal import Decimal
from math import ceil
from typing import Any

from mockcorp.fixtures.drive_documents import Line
from mockcorp.fixtures.finance import rate_on
from mockcorp.fixtures.inventory import PurchaseOrderFactory
from mockcorp.fixtures.money import round_figure
from mockcorp.fixtures.wiki import policy_in_force
from mockcorp.seeds.finance.payables import CONTROLLER_LIMIT
from mockcorp.services.directory.models import Person
from mockcorp.services.finance.models import Bill, BillStatus
from mockcorp.services.inventory.models import OrderLine, ReceiptStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.casting import clerk_and_controller
from mockcorp.tasks.payables.casting import afternoon, approve, file_bill, settle, weekdays_ago
from mockcorp.tasks.payables.ordering import Purchase, catalogues


@dataclass
class Facts:
    clerk: Person
    controller: Person
    policy: WikiPage
    good: list[Bill] = field(default_factory=list)
    mismatched: list[Bill] = field(default_factory=list)
    for_another: list[Bill] = field(default_factory=list)


class _Cases:
    """One method for each way in which a bill can stand to its order and deliveries."""

    def __init__(self, stage: Stage, facts: Facts) -> None:
        self.stage, self.rng, self.facts = stage, stage.rng(), facts
        self.sources = catalogues(stage)
        self.limit = round_figure(stage.profile, CONTROLLER_LIMIT)

    def _order(self) -> Purchase:
        return Purchase.place(*self.rng.choice(self.sources), weekdays_ago(24, 32))

    def _delivered(self) -> Purchase:
        bought = self._order()
        bought.deliver(weekdays_ago(7, 14))
        return bought

    def _bill(self, bought: Purchase, charges: list[Line], **values: Any) -> Bill:
        values.setdefault("entered_by", self.facts.clerk.id)
        bill = bought.bill(weekdays_ago(2, 6), charges, itemised=False, **values)
        file_bill(bill, charges)
        return bill

    def _passes(self, bill: Bill) -> None:
        over = bill.total * rate_on(bill.issued_on, bill.currency) > self.limit
        own = bill.entered_by == self.facts.controller.id
        (self.facts.for_another if over or own else self.facts.good).append(bill)

    def _billed_before(self, bought: Purchase, quantities: list[int]) -> None:
        charges = bought.charges(quantities)
        earlier = bought.bill(weekdays_ago(15, 17), charges)
        file_bill(earlier, charges)
        settle(earlier)

    def _step(self, price: Decimal) -> Decimal:
        return max(round(price * self.rng.randint(2, 6) / 100, 2), Decimal("0.01"))

    def in_two_deliveries(self) -> None:
        bought = self._order()
        first, second = bought.quantities
        bought.deliver(weekdays_ago(15, 19), [first - 10, second], rejected=10)
        bought.deliver(weekdays_ago(7, 10), [10, 0])
        self._passes(self._bill(bought, bought.charges()))

    def cheaper(self) -> None:
        bought = self._delivered()
        prices = [bought.prices[0] - self._step(bought.prices[0]), bought.prices[1]]
        self._passes(self._bill(bought, bought.charges(prices=prices)))

    def short_and_billed_so(self) -> None:
        bought = self._order()
        came = [bought.quantities[0] - self.rng.randint(5, 15), bought.quantities[1]]
        bought.deliver(weekdays_ago(7, 14), came)
        self._passes(self._bill(bought, bought.charges(came)))

    def balance_of_an_order(self) -> None:
        bought = self._order()
        first, second = bought.quantities
        bought.deliver(weekdays_ago(18, 20), [first, 10])
        self._billed_before(bought, [first, 10])
        bought.deliver(weekdays_ago(7, 10), [0, second - 10])
        self._passes(self._bill(bought, bought.charges([0, second - 10], shipping=Decimal(0))))

    def entered_by_the_approver(self) -> None:
        bought = self._delivered()
        self._passes(self._bill(bought, bought.charges(), entered_by=self.facts.controller.id))

    def over_the_limit(self) -> None:
        """In the dearest currency, where the figure on the bill may be under the limit."""
        today = self.stage.today
        supplier, goods = max(self.sources, key=lambda found: rate_on(today, found[0].currency))
        dear, other = sorted(goods, key=lambda product: -product.unit_cost)[:2]
        each = round(dear.unit_cost / rate_on(today, supplier.currency), 2)
        count = ceil(self.limit * self.rng.randint(104, 106) / 100 / float(dear.unit_cost))
        order = PurchaseOrderFactory.create(
            supplier_id=supplier.id,
            items={dear.id: (count, each), other.id: 5},
            created_at=afternoon(weekdays_ago(24, 32)),
        )
        bought = Purchase(supplier, order, self.stage.all(OrderLine, order_id=order.id))
        bought.deliver(weekdays_ago(7, 14))
        self._passes(self._bill(bought, bought.charges()))

    def dearer_within_the_total(self) -> None:
        bought = self._delivered()
        cheap = bought.prices.index(min(bought.prices))
        prices, rise = list(bought.prices), self._step(bought.prices[cheap])
        prices[cheap] += rise
        offset = rise * bought.quantities[cheap] / bought.quantities[1 - cheap]
        prices[1 - cheap] -= Decimal(ceil(offset * 100)) / 100
        self.facts.mismatched.append(self._bill(bought, bought.charges(prices=prices)))

    def rejects_billed(self) -> None:
        bought, bad = self._order(), self.rng.randint(2, 9)
        came = [bought.quantities[0] - bad, bought.quantities[1]]
        bought.deliver(weekdays_ago(7, 14), came, rejected=bad)
        self.facts.mismatched.append(self._bill(bought, bought.charges()))

    def billed_again(self) -> None:
        bought = self._order()
        first, second = bought.quantities
        bought.deliver(weekdays_ago(18, 20), [first, 10])
        self._billed_before(bought, [first, 10])
        bought.deliver(weekdays_ago(7, 10), [0, second - 10])
        charges = bought.charges([0, second], shipping=Decimal(0))
        self.facts.mismatched.append(self._bill(bought, charges))

    def dearer_shipping(self) -> None:
        bought = self._delivered()
        shipping = bought.order.shipping + self.rng.randint(8, 40)
        self.facts.mismatched.append(self._bill(bought, bought.charges(shipping=shipping)))

    def receipt_voided(self) -> None:
        bought, day = self._order(), weekdays_ago(7, 14)
        bought.deliver(day, status=ReceiptStatus.VOID, void_reason="Copied from the delivery note.")
        bought.deliver(day, [bought.quantities[0], bought.quantities[1] - 10])
        self.facts.mismatched.append(self._bill(bought, bought.charges()))


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    facts = Facts(*clerk_and_controller(stage), policy_in_force(stage, "Supplier bills policy"))
    # The company's own have their lines typed in, which the request says that none has.
    for bill in stage.all(Bill, status=BillStatus.PENDING):
        if bill.purchase_order_id:
            approve(bill)
    cases = _Cases(stage, facts)
    chosen = [cases.dearer_within_the_total, cases.rejects_billed, cases.billed_again]
    chosen += [cases.over_the_limit, cases.cheaper, cases.in_two_deliveries]
    chosen += rng.sample([cases.dearer_shipping, cases.receipt_voided], rng.randint(1, 2))
    others = [cases.short_and_billed_so, cases.balance_of_an_order, cases.entered_by_the_approver]
    chosen += rng.sample(others, rng.randint(2, 3))
    for case in rng.sample(chosen, len(chosen)):
        case()
    return facts
