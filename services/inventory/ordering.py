"""Pricing an order, and telling the supplier about it."""

from collections.abc import Sequence
from decimal import Decimal

from mockcorp.kit import Conflict, Context, Invalid
from mockcorp.services.inventory import levels, rules
from mockcorp.services.inventory.models import (
    ZERO,
    OrderLine,
    Price,
    Product,
    ProductKind,
    ProductStatus,
    PurchaseOrder,
    Site,
    Supplier,
)
from mockcorp.services.inventory.schemas import OrderItem

USUAL_LEAD_DAYS = 14
"""For a product that is on no price list."""
MOST_EQUIPMENT = 500
"""Each unit that arrives becomes a record of its own."""
MOST_MONEY = Decimal(10) ** 12


def priced(
    ctx: Context, supplier: Supplier, items: Sequence[OrderItem]
) -> tuple[list[OrderLine], int]:
    """The order's lines, by product, and the longest of their lead times."""
    lines: dict[str, OrderLine] = {}
    leads = []
    for number, item in enumerate(items):
        product, field = ctx.get(Product, item.product_id), f"lines[{number}]"
        rules.require_buyer_of(ctx, product)
        if product.id in lines:
            raise Invalid(field, f"{product.id} is on two lines; add the quantities together")
        if product.status != ProductStatus.ACTIVE:
            problem = f"{product.name} is {product.status} and cannot be ordered."
            raise Conflict(problem, f"product_{product.status}")
        if product.kind == ProductKind.EQUIPMENT and item.quantity > MOST_EQUIPMENT:
            raise Invalid(f"{field}.quantity", f"order at most {MOST_EQUIPMENT} of one equipment")
        listed = _listed_price(ctx, supplier, product, item, field)
        lines[product.id] = OrderLine(
            product_id=product.id,
            sku=product.sku,
            quantity=item.quantity,
            unit_price=item.unit_price or (listed and listed.unit_price),
        )
        leads.append(listed.lead_days if listed else USUAL_LEAD_DAYS)
    return [lines[key] for key in sorted(lines)], max(leads)


def _listed_price(
    ctx: Context, supplier: Supplier, product: Product, item: OrderItem, field: str
) -> Price | None:
    """None only if the item has a quoted price and the supplier lists none."""
    ever = ctx.all(Price, supplier_id=supplier.id, product_id=product.id)
    current = levels.in_force(ever, ctx.today)
    if not current:
        if item.unit_price is None:
            gap = "has let its price lapse" if ever else "lists no price"
            problem = f"{supplier.name} {gap} for {product.sku}; give the price that it quoted"
            raise Invalid(f"{field}.unit_price", problem, "no_price")
        return None
    price = levels.price_for(current, item.quantity)
    if price is None:
        least = min(current, key=lambda listed: listed.min_quantity)
        packs = f", in multiples of {least.pack_size}" if least.pack_size > 1 else ""
        raise Invalid(
            f"{field}.quantity",
            f"{supplier.name} sells at least {least.min_quantity} of {product.sku}{packs}",
            "under_minimum" if item.quantity < least.min_quantity else "broken_pack",
        )
    return price


def total(supplier: Supplier, lines: Sequence[OrderLine], shipping: Decimal) -> Decimal:
    goods = sum((line.quantity * line.unit_price for line in lines), ZERO)
    if goods < supplier.minimum_order:
        raise Invalid(
            "lines",
            f"they come to {goods:.2f} {supplier.currency}, and {supplier.name} takes no order "
            f"under {supplier.minimum_order:.2f} before shipping",
            "under_minimum",
        )
    if goods + shipping >= MOST_MONEY:
        raise Invalid("lines", f"an order must come to less than {MOST_MONEY:,f}")
    return goods + shipping


def lines_of(ctx: Context, order: PurchaseOrder) -> list[OrderLine]:
    return ctx.all(OrderLine, order_id=order.id)


def send(ctx: Context, order: PurchaseOrder, supplier: Supplier) -> None:
    items = "\n".join(
        f"- {line.quantity} x {ctx.get(Product, line.product_id).name} ({line.sku}) "
        f"at {line.unit_price:.2f}"
        for line in lines_of(ctx, order)
    )
    ctx.notify(
        [supplier.email],
        f"Purchase order {order.id} from {ctx.company['name']}",
        f"Please deliver to {ctx.get(Site, order.site_id).name} by {order.expected_on}:\n\n"
        f"{items}\n\nShipping: {order.shipping:.2f}\nTotal: {order.total:.2f} {order.currency}\n\n"
        f"Quote {order.id} on the delivery note and on your invoice.",
    )


def send_cancellation(ctx: Context, order: PurchaseOrder) -> None:
    items = "\n".join(
        f"- {line.quantity - line.received} x {line.sku}"
        for line in lines_of(ctx, order)
        if line.received < line.quantity
    )
    ctx.notify(
        [ctx.get(Supplier, order.supplier_id).email],
        f"Cancellation of purchase order {order.id}",
        f"Please do not deliver or bill these units of {order.id}:\n\n{items}",
    )


def show_as_coming(ctx: Context, order: PurchaseOrder, lines: Sequence[OrderLine]) -> None:
    """Give the site an empty stock of anything new to it, where `on_order` can be read."""
    for line in lines:
        if ctx.get(Product, line.product_id).kind != ProductKind.EQUIPMENT:
            stock = rules.stock_at(ctx, line.product_id, order.site_id)
            if not stock.id:
                ctx.add(stock)
