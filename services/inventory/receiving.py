"""Booking a delivery in, and taking a booking back."""

from collections import Counter
from collections.abc import Sequence

from mockcorp.kit import Conflict, Context, Invalid, Row
from mockcorp.services.inventory import levels, ordering, rules
from mockcorp.services.inventory.models import (
    Asset,
    Movement,
    MovementKind,
    Product,
    ProductKind,
    PurchaseOrder,
    Receipt,
)
from mockcorp.services.inventory.schemas import ReceiptLine


def checked(ctx: Context, order: PurchaseOrder, lines: Sequence[ReceiptLine]) -> list[Row]:
    """The lines as they are stored: the same for one delivery, however they were ordered."""
    ordered = {line.product_id: line for line in ordering.lines_of(ctx, order)}
    accepted: Counter[str] = Counter()
    stored: dict[tuple[str, str], Row] = {}
    for number, line in enumerate(lines):
        product, field = ctx.get(Product, line.product_id), f"lines[{number}]"
        if product.id not in ordered:
            problem = f"{product.id} is not on {order.id}, which has {', '.join(ordered)}"
            raise Invalid(f"{field}.product_id", problem, "not_ordered")
        rules.require_buyer_of(ctx, product)
        if not (line.quantity or line.rejected):
            raise Invalid(field, "nothing is accepted or rejected; leave out what did not come")
        rules.check_lot(product, line.lot, f"{field}.lot")
        if product.tracks_lots and line.quantity and not line.lot:
            raise Invalid(f"{field}.lot", f"{product.sku} tracks lots; give the delivery's lot")
        if (key := (product.id, line.lot or "")) in stored:
            raise Invalid(field, f"repeats {product.sku}; give one line for each product and lot")
        stored[key] = line.model_dump()
        accepted[product.id] += line.quantity
    for product_id, quantity in accepted.items():
        due = ordered[product_id]
        if quantity > due.quantity - due.received:
            raise Conflict(
                f"{order.id} is for {due.quantity} of {due.sku} and {due.received} have been "
                f"received, so at most {due.quantity - due.received} more can be, not {quantity}.",
                "over_receipt",
            )
    return [stored[key] for key in sorted(stored)]


def book(ctx: Context, receipt: Receipt) -> None:
    for product, line in _accepted(ctx, receipt):
        if product.kind == ProductKind.EQUIPMENT:
            for _ in range(line["quantity"]):
                ctx.add(levels.new_asset(product, receipt))
        else:
            arrival = _movement(MovementKind.RECEIPT, receipt, line, to_site_id=receipt.site_id)
            rules.move(ctx, arrival, line["lot"])
    _count(ctx, receipt, 1)


def unbook(ctx: Context, receipt: Receipt) -> None:
    for asset in ctx.all(Asset, receipt_id=receipt.id):
        if holder := asset.holder_id or asset.last_holder_id:
            problem = f"{asset.id} came in {receipt.id} and has been issued to {holder}."
            raise Conflict(f"{problem} The receipt has to stand.", "asset_in_use")
        ctx.delete(asset)
    for product, line in _accepted(ctx, receipt):
        if product.kind != ProductKind.EQUIPMENT:
            kind = MovementKind.VOIDED_RECEIPT
            reversal = _movement(kind, receipt, line, from_site_id=receipt.site_id)
            rules.move(ctx, reversal, line["lot"])
    _count(ctx, receipt, -1)


def _accepted(ctx: Context, receipt: Receipt) -> list[tuple[Product, Row]]:
    lines = (line for line in receipt.lines if line["quantity"])
    return [(ctx.get(Product, line["product_id"]), line) for line in lines]


def _movement(kind: MovementKind, receipt: Receipt, line: Row, **site: str) -> Movement:
    what = {"product_id": line["product_id"], "quantity": line["quantity"]}
    return Movement(kind=kind, receipt_id=receipt.id, **what, **site)


def _count(ctx: Context, receipt: Receipt, sign: int) -> None:
    order = ctx.get(PurchaseOrder, receipt.order_id)
    ordered = {line.product_id: line for line in ordering.lines_of(ctx, order)}
    for line in receipt.lines:
        ordered[line["product_id"]].received += sign * line["quantity"]
    order.status = levels.progress(order.status, list(ordered.values()))
