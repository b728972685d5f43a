"""What every change to stock has to satisfy, and who may make it."""

from mockcorp.kit import Conflict, Context, Forbidden, Invalid, Row, Values
from mockcorp.services.inventory import levels
from mockcorp.services.inventory.models import (
    Movement,
    MovementKind,
    Product,
    ProductKind,
    Site,
    SiteKind,
    Stock,
    Supplier,
)

OPERATIONS = {"operations"}
BUYERS = {"operations", "it"}
PURCHASING_READERS = {"operations", "it", "finance"}


def stocked_product(ctx: Context, product_id: str) -> Product:
    product = ctx.get(Product, product_id)
    if product.kind == ProductKind.EQUIPMENT:
        problem = f"{product.name} is equipment, which is kept as assets; update the asset instead"
        raise Invalid("product_id", problem, "not_stocked")
    return product


def require_buyer_of(ctx: Context, product: Product) -> None:
    if product.kind != ProductKind.EQUIPMENT and not ctx.actor.has(*OPERATIONS):
        raise Forbidden(f"IT buys only equipment. {product.name} needs the role operations.")


def require_store(site: Site, purpose: str) -> None:
    if site.kind == SiteKind.QUARANTINE:
        raise Conflict(f"{site.name} is for quarantine; choose a store {purpose}.", "quarantine")


def check_lot(product: Product, lot: str | None, field: str = "lot") -> None:
    if lot and not product.tracks_lots:
        raise Invalid(field, f"{product.sku} does not track lots; leave the lot out")


def stock_at(ctx: Context, product_id: str, site_id: str) -> Stock:
    """The site's stock of the product: a new, unstored record if it never had any."""
    found = ctx.first(Stock, product_id=product_id, site_id=site_id)
    return found or Stock(product_id=product_id, site_id=site_id)


def move(ctx: Context, movement: Movement, lot: str | None = None) -> Movement:
    """Store a movement and let the stock follow. Without a lot, the oldest leave first."""
    product = ctx.get(Product, movement.product_id)
    check_lot(product, lot)
    movement.lots, movement.moved_by = levels.one_lot(lot, movement.quantity), ctx.actor.id
    if movement.from_site_id:
        source = stock_at(ctx, product.id, movement.from_site_id)
        _require_enough(ctx, product, source, movement.quantity, lot)
        movement.lots = movement.lots or levels.oldest(source, movement.quantity)
    elif product.tracks_lots and not lot:
        raise Invalid("lot", f"{product.sku} tracks lots; say which lot these units belong to")
    ctx.add(movement)
    with ctx.derived():
        for site_id, sign in ((movement.from_site_id, -1), (movement.to_site_id, 1)):
            if site_id:
                stock = stock_at(ctx, product.id, site_id)
                levels.shift(stock, sign * movement.quantity, movement.lots)
                if not stock.id:
                    ctx.add(stock)
    return movement


def _require_enough(
    ctx: Context, product: Product, stock: Stock, quantity: int, lot: str | None
) -> None:
    held = levels.in_lot(stock.lots, lot) if lot else stock.on_hand
    if held < quantity:
        what = f"{product.sku} in lot {lot}" if lot else product.sku
        site = ctx.get(Site, stock.site_id)
        problem = f"{site.name} holds {held} of {what}, so {quantity} cannot leave it."
        if lot and stock.lots:
            parts = ", ".join(f"{part['lot']} ({part['quantity']})" for part in stock.lots)
            problem += f" Its lots: {parts}."
        raise Conflict(problem, "insufficient_stock")


def live_account(ctx: Context, account_id: str) -> Row:
    account = ctx.lookup("crm.accounts", account_id)
    if account["merged_into_id"]:
        problem = f"{account_id} was merged into {account['merged_into_id']}; use that account."
        raise Conflict(problem, "account_merged")
    return account


def require_invoiced(
    ctx: Context, invoice_id: str, account_id: str, product: Product, quantity: int
) -> None:
    """An invoice is delivered once, to the customer that it bills."""
    invoice = ctx.lookup("finance.invoices", invoice_id)
    if invoice["account_id"] != account_id:
        raise Invalid("invoice_id", f"{invoice_id} bills {invoice['account_id']}, not {account_id}")
    if invoice["status"] in ("draft", "void"):
        problem = f"{invoice_id} is {invoice['status']}; ship against an issued invoice."
        raise Conflict(problem, "invoice_not_issued")
    billed = sum(line["quantity"] for line in invoice["lines"] if line["sku"] == product.sku)
    earlier = ctx.all(Movement, invoice_id=invoice_id, product_id=product.id)
    sent = sum(m.quantity if m.kind == MovementKind.SHIPMENT else -m.quantity for m in earlier)
    if quantity > billed - sent:
        raise Conflict(
            f"{invoice_id} bills {billed} of {product.sku} and {sent} have been shipped. Ship at "
            f"most {max(billed - sent, 0)} against it, or leave the invoice out for free units.",
            "over_invoiced",
        )


def require_shipped(ctx: Context, returned: Movement, lot: str | None) -> None:
    """A customer can send back only what it still has."""
    where = [Movement.account_id == returned.account_id, Movement.product_id == returned.product_id]
    if returned.invoice_id:
        ctx.lookup("finance.invoices", returned.invoice_id)
        where.append(Movement.invoice_id == returned.invoice_id)
    has = sum(
        (levels.in_lot(earlier.lots, lot) if lot else earlier.quantity)
        * (1 if earlier.kind == MovementKind.SHIPMENT else -1)
        for earlier in ctx.all(Movement, *where)
    )
    if returned.quantity > has:
        which = f" of lot {lot}" if lot else ""
        which += f" on {returned.invoice_id}" if returned.invoice_id else ""
        raise Conflict(
            f"{returned.account_id} has {max(has, 0)} such units{which} from us, so it cannot "
            f"return {returned.quantity}. List its shipments to see what it was sent.",
            "not_shipped",
        )


def check_supplier_edit(ctx: Context, supplier: Supplier, new: Values) -> None:
    """Whoever places orders cannot also redirect the money."""
    if "bank_account" in new and not ctx.actor.has("finance_manager"):
        raise Forbidden("Changing a supplier's bank account needs the role finance_manager.")
    if new.get("terms_days", 0) > 365:
        raise Invalid("terms_days", "must be at most 365")
