"""The operations on products, sites and stock."""

from typing import Annotated

from pydantic import Field
from sqlalchemy import and_, func, not_, or_, select

from mockcorp.kit import (
    Condition,
    Conflict,
    Context,
    Invalid,
    Listing,
    Page,
    Row,
    Service,
    Text,
    contains,
    holds,
    page,
)
from mockcorp.services.inventory import rules
from mockcorp.services.inventory.models import (
    AWAITED,
    Movement,
    MovementKind,
    OrderLine,
    Product,
    ProductStatus,
    PurchaseOrder,
    Reason,
    Site,
    Stock,
)
from mockcorp.services.inventory.rules import BUYERS, OPERATIONS
from mockcorp.services.inventory.schemas import MOST_UNITS, Code, Level, Quantity

_MOST_WORDS = 30

service = Service("inventory", "Products and stock, suppliers and purchase orders, and equipment.")

products = service.resource(Product, "/products")
products.list(filters=["sku", "kind", "status", "supplier_id"], search=["sku", "name", "note"])
products.update(
    "Change a product, discontinue it or recall it. Its open orders stay open.",
    fields=["status", "unit_cost", "supplier_id", "note"],
    before=lambda ctx, product, new: rules.require_buyer_of(ctx, product),
    roles=BUYERS,
)

service.resource(Site, "/sites").list(
    "List the places where stock and equipment are kept.",
    filters=["office", "kind", "manager_id"],
    search=["name", "office"],
)


@service.get("/stock")
def list_stock(
    ctx: Context,
    listing: Listing,
    product_id: str | None = None,
    site_id: str | None = None,
    low: bool | None = None,
    lot: Code | None = None,
) -> Page[Stock]:
    """List how much of each product each site holds, and how much is on its way there.

    `q` searches the product's sku and name, and the site's name.

    Args:
        low: Whether `on_hand` is at or below the reorder point, whatever is on order.
        lot: Only stock that includes this lot.
    """
    where: list[Condition] = []
    if product_id is not None:
        where.append(Stock.product_id == ctx.get(Product, product_id).id)
    if site_id is not None:
        where.append(Stock.site_id == ctx.get(Site, site_id).id)
    if low is not None:
        reached = and_(Stock.reorder_point.is_not(None), Stock.on_hand <= Stock.reorder_point)
        where.append(reached if low else not_(reached))
    if lot is not None:
        where.append(holds(Stock.lots, lot))
    words = (listing.q or "").replace('"', " ").split()
    if len(words) > _MOST_WORDS:
        raise Invalid("q", f"search for at most {_MOST_WORDS} words")
    for word in words:
        named = select(Product.id).where(contains([Product.sku, Product.name], word))
        placed = select(Site.id).where(contains([Site.name], word))
        where.append(or_(Stock.product_id.in_(named), Stock.site_id.in_(placed)))
    return page(ctx, Stock, listing.model_copy(update={"q": None}), *where)


def sku(ctx: Context, held: Stock | Movement) -> str:
    return ctx.get(Product, held.product_id).sku


service.shows(Stock)(sku)
service.shows(Movement)(sku)


@service.shows(Stock)
def site_name(ctx: Context, stock: Stock) -> str:
    return ctx.get(Site, stock.site_id).name


@service.shows(Stock)
def on_order(ctx: Context, stock: Stock) -> int:
    """The units that open orders have yet to deliver to this site."""
    awaited = select(PurchaseOrder.id).where(
        PurchaseOrder.site_id == stock.site_id, PurchaseOrder.status.in_(AWAITED)
    )
    outstanding = select(func.sum(OrderLine.quantity - OrderLine.received)).where(
        OrderLine.product_id == stock.product_id, OrderLine.order_id.in_(awaited)
    )
    return ctx.session.scalar(outstanding) or 0


@service.post("/stock/reorder-points", roles=OPERATIONS)
def set_reorder_point(
    ctx: Context,
    product_id: str,
    site_id: str,
    reorder_point: Level | None = None,
    target_level: Level | None = None,
    clear: bool = False,
) -> Stock:
    """Set when a site needs more of a product, and how much it should then hold.

    Nothing is ordered automatically. A level that is left out stays as it is.

    Args:
        reorder_point: At or below this, the site needs more.
        target_level: What to bring it back up to. It must be above the reorder point.
        clear: Remove both, so that the site no longer restocks the product.
    """
    product, site = rules.stocked_product(ctx, product_id), ctx.get(Site, site_id)
    if clear == (reorder_point is not None or target_level is not None):
        raise Invalid("reorder_point", "give a reorder_point or a target_level, or else clear")
    stock = rules.stock_at(ctx, product.id, site.id)
    if clear:
        if not stock.id:
            raise Conflict(f"{site.name} has never stocked {product.sku}.", "not_stocked")
        stock.reorder_point = stock.target_level = None
        return stock
    rules.require_store(site, "to restock")
    point = stock.reorder_point if reorder_point is None else reorder_point
    target = stock.target_level if target_level is None else target_level
    if point is None:
        raise Invalid("reorder_point", "is required, since this stock has none yet")
    if target is not None and target <= point:
        raise Invalid("target_level", f"must be above the reorder point of {point}, not {target}")
    stock.reorder_point, stock.target_level = point, target
    return stock if stock.id else ctx.add(stock)


def site_id(ctx: Context, value: str) -> Condition:
    """Only movements into or out of this site."""
    site = ctx.get(Site, value)
    return or_(Movement.from_site_id == site.id, Movement.to_site_id == site.id)


def lot(ctx: Context, value: Code) -> Condition:
    """Only movements that include this lot."""
    return holds(Movement.lots, value)


service.resource(Movement, "/movements").list(
    "List every change to stock. A lot's shipments show which customers have it.",
    filters=[
        "product_id", site_id, "kind", "reason", lot, "account_id", "invoice_id",
        "receipt_id", "created_at",
    ],
    search=["note"],
    sort="-created_at",
)  # fmt: skip


@service.post("/transfers", roles=OPERATIONS, creates=True)
def transfer_stock(
    ctx: Context,
    product_id: str,
    from_site_id: str,
    to_site_id: str,
    quantity: Quantity,
    lot: Code | None = None,
    note: Text | None = None,
) -> Movement:
    """Move stock between two sites, at once. Move it to a quarantine site to stop it shipping.

    Args:
        lot: Move only this lot. By default the oldest go first.
    """
    product = rules.stocked_product(ctx, product_id)
    source, target = ctx.get(Site, from_site_id), ctx.get(Site, to_site_id)
    if source.id == target.id:
        raise Invalid("to_site_id", "must differ from from_site_id")
    movement = Movement(
        kind=MovementKind.TRANSFER,
        product_id=product.id,
        quantity=quantity,
        from_site_id=source.id,
        to_site_id=target.id,
        note=note,
    )
    return rules.move(ctx, movement, lot)


@service.post("/shipments", roles=OPERATIONS, creates=True)
def ship_stock(
    ctx: Context,
    product_id: str,
    site_id: str,
    quantity: Quantity,
    account_id: str,
    invoice_id: str | None = None,
    lot: Code | None = None,
    note: Text | None = None,
) -> Movement:
    """Send stock to a customer. What comes back is an adjustment with the reason `returned`.

    Args:
        account_id: The customer. Refers to crm.accounts.
        invoice_id: The invoice that bills these units. Leave it out for free replacements.
        lot: Send only this lot. By default the oldest go first.
    """
    product, site = rules.stocked_product(ctx, product_id), ctx.get(Site, site_id)
    rules.live_account(ctx, account_id)
    rules.require_store(site, "to ship from")
    if product.status == ProductStatus.RECALLED:
        raise Conflict(f"{product.name} is recalled and cannot be shipped.", "recalled")
    if invoice_id is not None:
        rules.require_invoiced(ctx, invoice_id, account_id, product, quantity)
    movement = Movement(
        kind=MovementKind.SHIPMENT,
        product_id=product.id,
        quantity=quantity,
        from_site_id=site.id,
        account_id=account_id,
        invoice_id=invoice_id,
        note=note,
    )
    return rules.move(ctx, movement, lot)


@service.post("/adjustments", roles=OPERATIONS, creates=True)
def adjust_stock(
    ctx: Context,
    product_id: str,
    site_id: str,
    change: Annotated[int, Field(ge=-MOST_UNITS, le=MOST_UNITS)],
    reason: Reason,
    lot: Code | None = None,
    account_id: str | None = None,
    invoice_id: str | None = None,
    note: Text | None = None,
) -> Movement:
    """Correct a site's stock after a count, or record units damaged, lost, used or returned.

    Args:
        change: The units to add, or to take away if negative. It is not the new level.
        reason: `count` goes either way, `returned` only adds, and the others only take away.
        lot: Needed when adding to a product that tracks lots. Otherwise the oldest go first.
        account_id: The customer who returned them. Refers to crm.accounts.
        invoice_id: The invoice that the returned units were shipped against.
    """
    product, site = rules.stocked_product(ctx, product_id), ctx.get(Site, site_id)
    if change == 0:
        raise Invalid("change", "cannot be 0; give the difference from what is on hand")
    if reason != Reason.COUNT and (change > 0) != (reason == Reason.RETURNED):
        sign = "positive" if reason == Reason.RETURNED else "negative"
        raise Invalid("change", f"must be {sign} when the reason is {reason}")
    movement = Movement(
        kind=MovementKind.ADJUSTMENT,
        product_id=product.id,
        quantity=abs(change),
        from_site_id=site.id if change < 0 else None,
        to_site_id=site.id if change > 0 else None,
        reason=reason,
        account_id=account_id,
        invoice_id=invoice_id,
        note=note,
    )
    if account_id is not None:
        if reason != Reason.RETURNED:
            raise Invalid("account_id", "goes only with the reason returned")
        rules.live_account(ctx, account_id)
        rules.check_lot(product, lot)
        rules.require_shipped(ctx, movement, lot)
    elif invoice_id is not None:
        raise Invalid("account_id", "is required with invoice_id")
    return rules.move(ctx, movement, lot)


@service.on("crm.accounts_merged")
def follow_merge(ctx: Context, merge: Row) -> None:
    """So that a recall still finds the customer."""
    for movement in ctx.all(Movement, account_id=merge["duplicate_id"]):
        movement.account_id = merge["survivor_id"]
