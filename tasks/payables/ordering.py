"""Purchase orders with their deliveries and bills, for cases that compare the three."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from mockcorp.fixtures.drive_documents import Line
from mockcorp.fixtures.inventory import PriceFactory, PurchaseOrderFactory, ReceiptFactory
from mockcorp.fixtures.inventory_stories import receipt_line
from mockcorp.fixtures.times import DAY
from mockcorp.services.finance.models import Bill
from mockcorp.services.finance.postings import invoice_line
from mockcorp.services.inventory.models import (
    OrderLine,
    Price,
    Product,
    ProductKind,
    PurchaseOrder,
    Receipt,
    Supplier,
)
from mockcorp.staging import Stage, current_stage
from mockcorp.tasks.payables.casting import afternoon, enter_bill
from mockcorp.tasks.procurement.casting import new_parts, new_supplier


def catalogues(stage: Stage, least_cost: int = 0) -> list[tuple[Supplier, list[Product]]]:
    """The suppliers that list two or more stocked goods of that cost, each with those.

    A company that has none gets two.
    """
    found = []
    for supplier in stage.all(Supplier, status="approved"):
        keys = dict.fromkeys(p.product_id for p in stage.all(Price, supplier_id=supplier.id))
        goods = [stage.get(Product, key) for key in keys]
        goods = [p for p in goods if p.kind != ProductKind.EQUIPMENT and p.unit_cost >= least_cost]
        if len(goods) >= 2:
            found.append((supplier, goods))
    if not found:
        parts = new_parts(stage, 6)
        found = [_list(new_supplier(stage), goods, least_cost) for goods in (parts[:3], parts[3:])]
    return found


def _list(supplier: Supplier, goods: list[Product], markup: int) -> tuple[Supplier, list[Product]]:
    for product in goods:
        product.supplier_id = supplier.id
        product.unit_cost += markup
        PriceFactory.create(supplier_id=supplier.id, product_id=product.id)
    return supplier, goods


@dataclass(frozen=True)
class Purchase:
    """An order of two products."""

    supplier: Supplier
    order: PurchaseOrder
    lines: list[OrderLine]

    @classmethod
    def place(cls, supplier: Supplier, goods: list[Product], day: date) -> "Purchase":
        stage = current_stage()
        rng = stage.rng("payables.orders")
        items = {product.id: 10 * rng.randint(3, 8) for product in rng.sample(goods, 2)}
        order = PurchaseOrderFactory.create(
            supplier_id=supplier.id, items=items, created_at=afternoon(day)
        )
        return cls(supplier, order, stage.all(OrderLine, order_id=order.id))

    @property
    def quantities(self) -> list[int]:
        return [line.quantity for line in self.lines]

    @property
    def prices(self) -> list[Decimal]:
        return [line.unit_price for line in self.lines]

    def name(self, position: int) -> str:
        return current_stage().get(Product, self.lines[position].product_id).name

    def deliver(
        self, day: date, accepted: list[int] | None = None, rejected: int = 0, **values: Any
    ) -> Receipt:
        """By default, everything. What is `rejected` is of the first product."""
        counts = zip(self.lines, accepted or self.quantities, (rejected, 0), strict=True)
        lines = [receipt_line(line.product_id, good, bad) for line, good, bad in counts if good]
        return ReceiptFactory.create(
            order_id=self.order.id, lines=lines, created_at=afternoon(day), **values
        )

    def charges(
        self,
        quantities: list[int] | None = None,
        prices: list[Decimal] | None = None,
        shipping: Decimal | None = None,
    ) -> list[Line]:
        """A bill's lines, which by default are the order's."""
        pairs = enumerate(zip(quantities or self.quantities, prices or self.prices, strict=True))
        goods = [(self.name(n), count, price) for n, (count, price) in pairs if count]
        shipping = self.order.shipping if shipping is None else shipping
        return goods + ([("Shipping", 1, shipping)] if shipping else [])

    def bill(self, day: date, charges: list[Line], *, itemised: bool = True, **values: Any) -> Bill:
        skus = {self.name(n): line.sku for n, line in enumerate(self.lines)}
        lines = [invoice_line(*charge, skus.get(charge[0])) for charge in charges]
        return enter_bill(
            self.supplier.name,
            day,
            supplier_email=self.supplier.email.replace("orders@", "accounts@"),
            purchase_order_id=self.order.id,
            description=f"{charges[0][0]}, order {self.order.id}",
            lines=lines if itemised else [],
            total=sum(count * price for _, count, price in charges),
            currency=self.order.currency,
            due_on=day + self.supplier.terms_days * DAY,
            ledger_code="5000",
            department="Operations",
            **values,
        )
