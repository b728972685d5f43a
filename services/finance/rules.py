"""The rules of invoices, bills and payments."""

from datetime import date, timedelta
from decimal import Decimal

from mockcorp.kit import Conflict, Context, Invalid, Row, Values, require_status
from mockcorp.services.finance import ledger, postings
from mockcorp.services.finance.models import (
    ZERO,
    Allocation,
    Bill,
    BillStatus,
    Invoice,
    InvoiceStatus,
    LedgerKind,
    Payment,
    PaymentKind,
    PaymentStatus,
)
from mockcorp.services.finance.schemas import BillLine, InvoiceLine
from mockcorp.text import fold

TERMS = timedelta(days=30)
_LARGEST_TOTAL = Decimal("999999999999.99")
_FIXED_BY_POSTING = ("description", "issued_on", "lines")


def customer(ctx: Context, account_id: str) -> Row:
    account = ctx.lookup("crm.accounts", account_id)
    if survivor := account["merged_into_id"]:
        raise Conflict(f"{account_id} was merged into {survivor}; use that.", "account_merged")
    return account


def _priced(ctx: Context, given: list[InvoiceLine]) -> list[Row]:
    skus = [product["sku"] for product in ctx.company["products"]]
    lines = []
    for number, item in enumerate(given):
        sku = item.sku and item.sku.upper()
        if sku and sku not in skus:
            raise Invalid(f"lines[{number}].sku", f"choose from {', '.join(skus)}")
        lines.append(postings.invoice_line(item.description, item.quantity, item.unit_price, sku))
    largest = max((abs(postings.billed([item])) for item in lines), default=ZERO)
    if largest > _LARGEST_TOTAL or not 0 < postings.billed(lines) <= _LARGEST_TOTAL:
        raise Invalid("lines", f"must come to more than zero and at most {_LARGEST_TOTAL}")
    return lines


def _require_order(issued_on: date, due_on: date) -> None:
    if due_on < issued_on:
        raise Invalid("due_on", f"must not be before the date of issue, {issued_on}")


def prepare_invoice(ctx: Context, invoice: Invoice) -> None:
    account = customer(ctx, invoice.account_id)
    if invoice.opportunity_id:
        deal = ctx.lookup("crm.opportunities", invoice.opportunity_id)
        if deal["account_id"] != account["id"]:
            raise Invalid("opportunity_id", f"is a deal with {deal['account_id']}")
    if not invoice.billing_email:
        contacts = ctx.find("crm.contacts", account_id=account["id"], billing=True, active=True)
        invoice.billing_email = contacts[0]["email"] if contacts else None
    invoice.customer_name, invoice.currency = account["name"], account["currency"]
    invoice.issued_on = invoice.issued_on or ctx.today
    invoice.due_on = invoice.due_on or invoice.issued_on + TERMS
    _require_order(invoice.issued_on, invoice.due_on)
    invoice.lines = _priced(ctx, [InvoiceLine.model_validate(item) for item in invoice.lines])
    invoice.total = postings.billed(invoice.lines)


def check_invoice_edit(ctx: Context, invoice: Invoice, new: Values) -> None:
    if invoice.status == InvoiceStatus.VOID and new.keys() - {"note"}:
        raise Conflict(f"{invoice.id} is void; only its note can change.", "wrong_status")
    if invoice.status != InvoiceStatus.DRAFT and new.keys() & _FIXED_BY_POSTING:
        problem = f"{invoice.id} is posted, which fixes its {', '.join(_FIXED_BY_POSTING)}."
        raise Conflict(f"{problem} Credit it, or void it and issue another.", "already_posted")
    _require_order(new.get("issued_on", invoice.issued_on), new.get("due_on", invoice.due_on))
    if "lines" in new:
        new["lines"] = _priced(ctx, new["lines"])
        new["total"] = postings.billed(new["lines"])


def prepare_bill(ctx: Context, bill: Bill) -> None:
    charged = ledger.account(ctx, bill.ledger_code)
    costs = charged.kind in (LedgerKind.EXPENSE, LedgerKind.ASSET)
    if charged.control or charged.bank_currency or not costs:
        raise Invalid("ledger_code", f"a bill cannot be charged to {charged.name}")
    if bill.issued_on > ctx.today:
        raise Invalid("issued_on", f"must not be after today, {ctx.today}")
    bill.currency = bill.currency or ctx.company["currency"]
    ledger.rate_on(ctx, ctx.today, bill.currency)
    bill.department = ledger.department(ctx, bill.department)
    bill.due_on = bill.due_on or bill.issued_on + TERMS
    _require_order(bill.issued_on, bill.due_on)
    _itemise(bill)
    _check_discount(bill)
    if bill.purchase_order_id:
        _check_order(ctx, bill, bill.purchase_order_id)
    bill.entered_by = ctx.actor.id


def _itemise(bill: Bill) -> None:
    bill.lines = [
        postings.invoice_line(item.description, item.quantity, item.unit_price, item.sku)
        for item in map(BillLine.model_validate, bill.lines)
    ]
    if bill.lines and (billed := postings.billed(bill.lines)) != bill.total:
        raise Invalid("lines", f"come to {billed}; they must add up to the total, {bill.total}")


def _check_discount(bill: Bill) -> None:
    if (bill.discount_percent is None) != (bill.discount_until is None):
        raise Invalid("discount_percent", "give it together with discount_until, or neither")
    if bill.discount_percent and postings.early_discount(bill) >= bill.total:
        raise Invalid("discount_percent", "must leave something to pay")
    if bill.discount_until and not bill.issued_on <= bill.discount_until <= bill.due_on:
        raise Invalid("discount_until", f"must be from {bill.issued_on} to {bill.due_on}")


def _check_order(ctx: Context, bill: Bill, order_id: str) -> None:
    """Only that it is this supplier's. Comparing quantities and prices is the approver's job."""
    order = ctx.lookup("inventory.purchase_orders", order_id)
    supplier = ctx.name_of("inventory.suppliers", order["supplier_id"])
    if fold(supplier) != fold(bill.supplier):
        raise Invalid("purchase_order_id", f"is an order with {supplier}")


def require_within_balance(document: Invoice | Bill, amount: Decimal) -> None:
    if amount > document.balance:
        problem = f"{document.id} has only {document.balance} {document.currency} left to pay."
        raise Conflict(problem, "overpayment")


def receive(ctx: Context, payment: Payment) -> Payment:
    """Store and post a receipt or a credit note."""
    lines = postings.receive(payment, ledger.bank_code(ctx, payment.currency))
    ctx.add(payment)
    ledger.post_for(ctx, payment.id, payment.paid_on, postings.memo(payment), lines)
    return payment


def _earned_discount(payment: Payment, bill: Bill) -> Decimal:
    if bill.discount_until is None:
        raise Conflict(f"{bill.id} offers no discount for early payment.", "no_discount")
    if payment.paid_on > bill.discount_until:
        problem = f"The discount on {bill.id} ended on {bill.discount_until}; pay it in full."
        raise Conflict(problem, "discount_expired")
    discount = postings.early_discount(bill)
    if bill.balance <= discount:
        raise Conflict(f"{bill.id} is already paid past its discount.", "no_discount")
    if payment.amount != (rest := bill.balance - discount):
        raise Invalid("amount", f"must be {rest}, which settles {bill.id} with its discount")
    return discount


def pay_bill(ctx: Context, payment: Payment, bill: Bill, *, take_discount: bool) -> Payment:
    require_status(bill, BillStatus.APPROVED)
    if take_discount:
        payment.discount = _earned_discount(payment, bill)
    require_within_balance(bill, payment.amount)
    if payment.currency != bill.currency:
        raise Invalid("currency", f"{bill.id} is payable in {bill.currency}")
    if payment.paid_on < bill.issued_on:
        raise Invalid("paid_on", f"must not be before the bill's date, {bill.issued_on}")
    ctx.add(payment)
    with ctx.derived():
        lines = postings.pay(payment, bill, ledger.bank_code(ctx, bill.currency))
        ledger.post_for(ctx, payment.id, payment.paid_on, postings.memo(payment), lines)
    return payment


def allocation(ctx: Context, payment: Payment, invoice: Invoice) -> Allocation | None:
    pair = (Allocation.payment_id == payment.id, Allocation.invoice_id == invoice.id)
    return ctx.first(Allocation, *pair)


def apply(ctx: Context, payment: Payment, invoice: Invoice, amount: Decimal) -> None:
    require_status(payment, PaymentStatus.POSTED)
    if payment.kind == PaymentKind.BILL_PAYMENT:
        raise Conflict(f"{payment.id} is money paid to a supplier.", "wrong_kind")
    require_status(invoice, InvoiceStatus.OPEN)
    if invoice.account_id != payment.account_id:
        problem = f"{invoice.id} is owed by {invoice.account_id}, not {payment.account_id}."
        raise Conflict(problem, "other_customer")
    if invoice.currency != payment.currency:
        problem = f"{invoice.id} is in {invoice.currency}, and {payment.id} in {payment.currency}."
        raise Conflict(problem, "other_currency")
    require_within_balance(invoice, amount)
    if amount > payment.unapplied:
        problem = f"{payment.id} has only {payment.unapplied} {payment.currency} left to apply."
        raise Conflict(problem, "payment_exhausted")
    if earlier := allocation(ctx, payment, invoice):
        earlier.amount += amount
    else:
        ctx.add(Allocation(payment_id=payment.id, invoice_id=invoice.id, amount=amount))
    with ctx.derived():
        lines = postings.apply(payment, invoice, amount)
        ledger.post_for(ctx, payment.id, ctx.today, f"{payment.id} applied to {invoice.id}", lines)


def unapply(ctx: Context, payment: Payment, applied: Allocation) -> None:
    invoice, amount = ctx.get(Invoice, applied.invoice_id), applied.amount
    ctx.delete(applied)
    with ctx.derived():
        lines = postings.apply(payment, invoice, -amount)
        ledger.post_for(ctx, payment.id, ctx.today, f"{payment.id} taken off {invoice.id}", lines)


def credited(ctx: Context, invoice: Invoice) -> Decimal:
    notes = (Payment.invoice_id == invoice.id, Payment.status == PaymentStatus.POSTED)
    return sum((note.amount for note in ctx.all(Payment, *notes)), ZERO)


def void_invoice(ctx: Context, invoice: Invoice, reason: str) -> None:
    require_status(invoice, InvoiceStatus.DRAFT, InvoiceStatus.OPEN)
    if credited(ctx, invoice) or ctx.first(Allocation, invoice_id=invoice.id):
        problem = f"{invoice.id} has payments or credit notes; unapply or void those first."
        raise Conflict(problem, "has_payments")
    invoice.status, invoice.balance, invoice.void_reason = InvoiceStatus.VOID, ZERO, reason
    ledger.unpost(ctx, invoice.id)


def void_bill(ctx: Context, bill: Bill, reason: str) -> None:
    require_status(bill, BillStatus.PENDING, BillStatus.APPROVED)
    if bill.status == BillStatus.APPROVED and bill.balance != bill.total:
        raise Conflict(f"{bill.id} is partly paid; void its payments first.", "has_payments")
    bill.status, bill.balance, bill.void_reason = BillStatus.VOID, ZERO, reason
    ledger.unpost(ctx, bill.id)


def void_payment(ctx: Context, payment: Payment, reason: str) -> None:
    require_status(payment, PaymentStatus.POSTED)
    ledger.require_unmatched(ctx, payment)
    payment.status, payment.void_reason = PaymentStatus.VOID, reason
    with ctx.derived():
        if payment.bill_id:
            bill, bank = ctx.get(Bill, payment.bill_id), ledger.bank_code(ctx, payment.currency)
            lines = postings.pay(payment, bill, bank, sign=-1)
            ledger.post_for(ctx, payment.id, ctx.today, f"Void of {payment.id}", lines)
        else:
            for applied in ctx.all(Allocation, payment_id=payment.id):
                unapply(ctx, payment, applied)
            payment.unapplied = ZERO
            ledger.unpost(ctx, payment.id)
