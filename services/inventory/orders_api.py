"""The operations on suppliers, purchase orders and deliveries."""

from datetime import timedelta
from typing import Annotated

from pydantic import Field
from sqlalchemy import and_, not_, select

from mockcorp.kit import (
    Condition,
    Conflict,
    Context,
    CustomField,
    Day,
    FilterFunction,
    Invalid,
    Line,
    Text,
    holds,
    merge_custom_fields,
)
from mockcorp.services.inventory import levels, ordering, receiving, rules
from mockcorp.services.inventory.api import service
from mockcorp.services.inventory.models import (
    AWAITED,
    OrderLine,
    OrderStatus,
    Price,
    Product,
    PurchaseOrder,
    Receipt,
    ReceiptStatus,
    Site,
    Supplier,
    SupplierStatus,
)
from mockcorp.services.inventory.rules import BUYERS, PURCHASING_READERS
from mockcorp.services.inventory.schemas import Charge, Code, LinkedBill, OrderItem, ReceiptLine


def _having_product(
    model: type[Supplier | PurchaseOrder], child: type[Price | OrderLine], parent: str
) -> FilterFunction:
    def product_id(ctx: Context, value: str) -> Condition:
        """Only those that list this product."""
        product = ctx.get(Product, value)
        return model.id.in_(select(getattr(child, parent)).where(child.product_id == product.id))

    return product_id


suppliers = service.resource(Supplier, "/suppliers", roles=PURCHASING_READERS)
suppliers.list(
    "List suppliers with their prices, minimums and lead times.",
    filters=["status", "currency", _having_product(Supplier, Price, "supplier_id")],
    search=["name", "contact", "email", "note"],
)
suppliers.update(
    "Change a supplier's details, or put it on hold. Only Finance changes a bank account.",
    fields=[
        "status", "contact", "email", "phone", "bank_account", "terms_days", "minimum_order",
        "shipping", "note",
    ],
    before=rules.check_supplier_edit,
    roles={"operations_manager", "finance_manager"},
)  # fmt: skip


@service.shows(Supplier)
def prices(ctx: Context, supplier: Supplier) -> list[Price]:
    """Its price list, lapsed prices included."""
    return ctx.all(Price, supplier_id=supplier.id)


@service.shows(Price)
def sku(ctx: Context, price: Price) -> str:
    return ctx.get(Product, price.product_id).sku


def outstanding(ctx: Context, value: bool) -> Condition:
    """Whether anything is still to be delivered: it is open or partly received."""
    awaited = PurchaseOrder.status.in_(AWAITED)
    return awaited if value else not_(awaited)


def late(ctx: Context, value: bool) -> Condition:
    """Whether it is outstanding after the day it was expected."""
    overdue = and_(PurchaseOrder.status.in_(AWAITED), PurchaseOrder.expected_on < ctx.today)
    return overdue if value else not_(overdue)


orders = service.resource(PurchaseOrder, "/orders", noun="order", roles=PURCHASING_READERS)
orders.list(
    "List purchase orders with their lines.",
    filters=[
        "supplier_id", "site_id", "status", outstanding, late,
        _having_product(PurchaseOrder, OrderLine, "order_id"), "ordered_on", "expected_on",
    ],
    search=["note", "cancel_reason"],
    sort="-ordered_on",
)  # fmt: skip
orders.get("Get a purchase order with its lines, its receipts and the bills entered against it.")


@service.shows(PurchaseOrder)
def supplier_name(ctx: Context, order: PurchaseOrder) -> str:
    return ctx.get(Supplier, order.supplier_id).name


@service.shows(PurchaseOrder)
def lines(ctx: Context, order: PurchaseOrder) -> list[OrderLine]:
    return ordering.lines_of(ctx, order)


@service.shows(PurchaseOrder, detail=True)
def receipts(ctx: Context, order: PurchaseOrder) -> list[Receipt]:
    return ctx.all(Receipt, order_id=order.id)


@service.shows(PurchaseOrder, detail=True)
def bills(ctx: Context, order: PurchaseOrder) -> list[LinkedBill]:
    """The bills in finance that name this order."""
    named = ctx.find("finance.bills", purchase_order_id=order.id)
    return [LinkedBill(**{name: bill[name] for name in LinkedBill.model_fields}) for bill in named]


@service.post("/orders", roles=BUYERS, creates=True)
def create_order(
    ctx: Context,
    supplier_id: str,
    site_id: str,
    lines: Annotated[list[OrderItem], Field(min_length=1, max_length=50)],
    expected_on: Day | None = None,
    shipping: Charge | None = None,
    note: Text | None = None,
    custom_fields: list[CustomField] | None = None,
) -> PurchaseOrder:
    """Place a purchase order, which is emailed to the supplier and cannot then be edited.

    IT orders only equipment.

    Args:
        site_id: Where it is to be delivered.
        expected_on: Defaults to today plus the longest lead time.
        shipping: A quoted charge. Defaults to the supplier's usual one.
        note: For colleagues only.
    """
    supplier, site = ctx.get(Supplier, supplier_id), ctx.get(Site, site_id)
    if supplier.status == SupplierStatus.ON_HOLD:
        raise Conflict(f"{supplier.name} is on hold; order from another supplier.", "on_hold")
    rules.require_store(site, "to deliver to")
    if expected_on and expected_on < ctx.today:
        raise Invalid("expected_on", f"must be {ctx.today} or later")
    priced, lead_days = ordering.priced(ctx, supplier, lines)
    shipping = supplier.shipping if shipping is None else shipping
    order = PurchaseOrder(
        supplier_id=supplier.id,
        site_id=site.id,
        ordered_on=ctx.today,
        expected_on=expected_on or ctx.today + timedelta(days=lead_days),
        currency=supplier.currency,
        shipping=shipping,
        total=ordering.total(supplier, priced, shipping),
        ordered_by=ctx.actor.id,
        note=note,
        custom_fields=merge_custom_fields([], custom_fields),
    )
    ctx.add(order)
    for line in priced:
        line.order_id = order.id
        ctx.add(line)
    with ctx.derived():
        ordering.show_as_coming(ctx, order, priced)
    ordering.send(ctx, order, supplier)
    ctx.announce("inventory.order_placed", order)
    return order


def _awaited(ctx: Context, order_id: str) -> PurchaseOrder:
    order = ctx.get(PurchaseOrder, order_id)
    if order.status not in AWAITED:
        problem = f"{order.id} is {order.status.replace('_', ' ')}: nothing on it is outstanding."
        raise Conflict(problem, "not_outstanding")
    return order


@service.post("/orders/{order_id}/cancel", roles=BUYERS)
def cancel_order(ctx: Context, order_id: str, reason: Text | None = None) -> PurchaseOrder:
    """Cancel all that is still to be delivered, and email the supplier.

    An order that was partly received becomes `closed_short`, and keeps what came.

    Args:
        reason: For colleagues only.
    """
    order = _awaited(ctx, order_id)
    ordered = ordering.lines_of(ctx, order)
    for line in ordered:
        rules.require_buyer_of(ctx, ctx.get(Product, line.product_id))
    order.status, order.cancel_reason = levels.progress(OrderStatus.CANCELLED, ordered), reason
    ordering.send_cancellation(ctx, order)
    ctx.announce("inventory.order_cancelled", order)
    return order


@service.post("/orders/{order_id}/receipts", roles=BUYERS, creates=True)
def receive_order(
    ctx: Context,
    order_id: str,
    lines: Annotated[list[ReceiptLine], Field(min_length=1, max_length=100)],
    delivery_note: Line | None = None,
    received_on: Day | None = None,
    site_id: str | None = None,
    note: Text | None = None,
) -> Receipt:
    """Record a delivery, whole or partial. Accepted units become stock, or assets if equipment.

    Args:
        lines: One for each product and lot that came.
        delivery_note: The number on the supplier's paperwork.
        received_on: Defaults to today.
        site_id: Where it arrived. Defaults to the order's site.
    """
    order = _awaited(ctx, order_id)
    if received_on and not order.ordered_on <= received_on <= ctx.today:
        raise Invalid("received_on", f"must be from {order.ordered_on} to {ctx.today}")
    receipt = Receipt(
        order_id=order.id,
        site_id=ctx.get(Site, order.site_id if site_id is None else site_id).id,
        received_on=received_on or max(ctx.today, order.ordered_on),
        delivery_note=delivery_note,
        lines=receiving.checked(ctx, order, lines),
        received_by=ctx.actor.id,
        note=note,
    )
    ctx.add(receipt)
    with ctx.derived():
        receiving.book(ctx, receipt)
    ctx.announce("inventory.order_received", receipt)
    return receipt


def supplier_id(ctx: Context, value: str) -> Condition:
    """Only deliveries from this supplier."""
    theirs = PurchaseOrder.supplier_id == ctx.get(Supplier, value).id
    return Receipt.order_id.in_(select(PurchaseOrder.id).where(theirs))


def lot(ctx: Context, value: Code) -> Condition:
    """Only deliveries that include this lot."""
    return holds(Receipt.lines, value)


service.resource(Receipt, "/receipts", roles=PURCHASING_READERS).list(
    "List the deliveries that were booked in.",
    filters=["order_id", supplier_id, "site_id", "status", lot, "received_on"],
    search=["delivery_note", "note"],
    sort="-received_on",
)


@service.post("/receipts/{receipt_id}/void", roles=BUYERS)
def void_receipt(ctx: Context, receipt_id: str, reason: Text | None = None) -> Receipt:
    """Undo a receipt that was booked wrongly. Its units leave the site and go back on order."""
    receipt = ctx.get(Receipt, receipt_id)
    if receipt.status == ReceiptStatus.VOID:
        raise Conflict(f"{receipt.id} is already void.", "already_void")
    for line in receipt.lines:
        rules.require_buyer_of(ctx, ctx.get(Product, line["product_id"]))
    receipt.status, receipt.void_reason = ReceiptStatus.VOID, reason
    with ctx.derived():
        receiving.unbook(ctx, receipt)
    return receipt
