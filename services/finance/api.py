"""The service and its documents: invoices, bills and payments."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from mockcorp.kit import (
    Call,
    Case,
    Condition,
    Conflict,
    Context,
    Currency,
    Day,
    Forbidden,
    Invalid,
    Line,
    NotFound,
    Page,
    Paging,
    PositiveMoney,
    Row,
    Service,
    Text,
    page_of,
    require_status,
)
from mockcorp.services.finance import ledger, postings, reports, rules
from mockcorp.services.finance.models import (
    ZERO,
    Allocation,
    Bill,
    BillStatus,
    Invoice,
    InvoiceStatus,
    Payment,
    PaymentKind,
    Period,
    PeriodStatus,
)
from mockcorp.services.finance.schemas import AgingRow, Application

service = Service("finance", "Invoices, bills, payments, the ledger and the bank.")

FINANCE = {"finance", "finance_manager"}
READERS = FINANCE | {"sales", "support"}


def overdue(ctx: Context, value: bool) -> Condition:
    """Whether it is open and past its due date."""
    late = (Invoice.status == InvoiceStatus.OPEN) & (Invoice.due_on < ctx.today)
    return late if value else ~late


invoices = service.resource(Invoice, "/invoices", roles=FINANCE)
invoices.list(
    "List invoices to customers. An invoice's id is its number.",
    filters=[
        *("account_id", "opportunity_id", "status", overdue, "disputed"),
        *("currency", "issued_on", "due_on", "total"),
    ],
    search=["customer_name", "description", "po_number"],
    roles=READERS,
)
invoices.get("Get an invoice with its lines and what has been applied to it.", roles=READERS)
invoices.create(
    "Draft an invoice in the customer's currency. Nothing is owed until it is posted. By default "
    "it is dated today, due in 30 days, and addressed to the account's billing contact.",
    required=["account_id", "description", "lines"],
    optional=["opportunity_id", "issued_on", "due_on", "billing_email", "po_number", "note"],
    before=rules.prepare_invoice,
)
invoices.update(
    "Change an invoice. Its description, date of issue and lines change only while it is a draft.",
    fields=[
        *("description", "issued_on", "lines", "due_on", "billing_email", "po_number"),
        *("disputed", "promised_on", "reminder", "note"),
    ],
    before=rules.check_invoice_edit,
)


@service.shows(Invoice)
def days_overdue(ctx: Context, invoice: Invoice) -> int:
    """Days since its due date, while it is open."""
    return max((ctx.today - invoice.due_on).days, 0) if invoice.balance else 0


@service.shows(Invoice, detail=True)
def settled_by(ctx: Context, invoice: Invoice) -> list[Allocation]:
    """The receipts and credit notes applied to it."""
    return ctx.all(Allocation, invoice_id=invoice.id)


@service.harmless(Invoice, fields=["note"], about=["id"])
def note_on_invoice(case: Case) -> Call | None:
    invoice_id = case.record(Invoice.prefix)
    if invoice_id is None or not case.actor.has(*FINANCE):
        return None
    (invoice,) = case.rows(Invoice.qualified_name, id=invoice_id)
    note = f"{invoice['note'] or ''} Looked at today."
    return "finance_update_invoice", {"invoice_id": invoice_id, "note": note}


@service.post("/invoices/{invoice_id}/post", roles=FINANCE)
def post_invoice(ctx: Context, invoice_id: str) -> Invoice:
    """Put a draft on the books, at the rate of its date of issue. No email is sent."""
    invoice = ctx.get(Invoice, invoice_id)
    require_status(invoice, InvoiceStatus.DRAFT)
    if invoice.issued_on > ctx.today:
        raise Conflict(f"{invoice.id} cannot be posted before {invoice.issued_on}.", "future_date")
    rate = ledger.rate_on(ctx, invoice.issued_on, invoice.currency)
    lines = postings.issue(invoice, rate, ctx.company)
    ledger.post_for(ctx, invoice.id, invoice.issued_on, postings.memo(invoice), lines)
    return invoice


@service.post("/invoices/{invoice_id}/credit", roles=FINANCE, creates=True)
def credit_invoice(ctx: Context, invoice_id: str, amount: PositiveMoney, reason: Text) -> Payment:
    """Issue a credit note, which lowers the invoice's balance.

    Whatever exceeds the balance stays on the note, to be applied to another invoice.

    Args:
        amount: In the invoice's currency.
    """
    invoice = ctx.get(Invoice, invoice_id)
    require_status(invoice, InvoiceStatus.OPEN, InvoiceStatus.PAID)
    if amount > (left := invoice.total - rules.credited(ctx, invoice)):
        problem = f"At most {left} {invoice.currency} of {invoice.id} can still be credited."
        raise Conflict(problem, "over_credit")
    note = Payment(
        kind=PaymentKind.CREDIT_NOTE,
        counterparty=invoice.customer_name,
        account_id=invoice.account_id,
        invoice_id=invoice.id,
        paid_on=ctx.today,
        currency=invoice.currency,
        rate=invoice.rate,
        amount=amount,
        reason=reason,
    )
    rules.receive(ctx, note)
    if invoice.balance:
        with ctx.derived():
            rules.apply(ctx, note, invoice, min(amount, invoice.balance))
    return note


bills = service.resource(Bill, "/bills", roles=FINANCE)
bills.list(
    "List bills from suppliers.",
    filters=[
        *("supplier", "purchase_order_id", "status", "department", "ledger_code"),
        *("issued_on", "due_on", "total"),
    ],
    search=["supplier", "reference", "description"],
)
bills.create(
    "Enter a supplier's bill for a colleague to approve. By default it is in the company's "
    "currency and due in 30 days. Duplicates are not detected, and its lines are not compared "
    "with the purchase order.",
    required=["supplier", "reference", "description", "ledger_code", "issued_on", "total"],
    optional=[
        *("currency", "due_on", "department", "supplier_email", "purchase_order_id", "lines"),
        *("discount_percent", "discount_until", "pay_to"),
    ],
    before=rules.prepare_bill,
)


@service.post("/bills/{bill_id}/approve", roles=FINANCE)
def approve_bill(ctx: Context, bill_id: str) -> Bill:
    """Approve a bill that someone else entered, so that it can be paid.

    It is posted on its date of issue, or today if that month is not open.
    """
    bill = ctx.get(Bill, bill_id)
    require_status(bill, BillStatus.PENDING)
    if bill.entered_by == ctx.actor.id:
        raise Forbidden("A bill is approved by someone other than who entered it.", "own_bill")
    month = (Period.month == f"{bill.issued_on:%Y-%m}", Period.status == PeriodStatus.OPEN)
    day = bill.issued_on if ctx.first(Period, *month) else ctx.today
    lines = postings.accept(bill, ledger.rate_on(ctx, day, bill.currency))
    bill.approved_by = ctx.actor.id
    ledger.post_for(ctx, bill.id, day, postings.memo(bill), lines)
    return bill


def has_unapplied(ctx: Context, value: bool) -> Condition:
    """Whether some of it is still to be applied to invoices."""
    return Payment.unapplied > ZERO if value else Payment.unapplied == ZERO


service.resource(Payment, "/payments", roles=FINANCE).list(
    "List receipts from customers, credit notes, and payments to suppliers.",
    filters=["kind", "account_id", "bill_id", "status", has_unapplied, "paid_on", "amount"],
    search=["counterparty", "reference"],
)


@service.shows(Payment)
def applied_to(ctx: Context, payment: Payment) -> list[Allocation]:
    """The invoices that it settles."""
    return ctx.all(Allocation, payment_id=payment.id)


@service.post("/payments", roles=FINANCE, creates=True)
def record_payment(
    ctx: Context,
    amount: PositiveMoney,
    account_id: str | None = None,
    bill_id: str | None = None,
    paid_on: Day | None = None,
    currency: Currency | None = None,
    reference: Line | None = None,
    take_discount: bool = False,
) -> Payment:
    """Record new money: a receipt from a customer, or the payment of an approved bill.

    A receipt settles no invoice until it is applied.

    Args:
        account_id: The customer who paid. Give this or `bill_id`.
        bill_id: The bill that is paid, wholly or in part.
        paid_on: Defaults to today.
        currency: Defaults to the customer's or the bill's.
        reference: As on the bank transfer.
        take_discount: Settle the bill early. `amount` is then its balance less its discount.
    """
    day: date = paid_on or ctx.today
    if day > ctx.today:
        raise Invalid("paid_on", f"must not be after today, {ctx.today}")

    def payment(kind: PaymentKind, counterparty: str, usual_currency: str) -> Payment:
        return Payment(
            kind=kind,
            counterparty=counterparty,
            account_id=account_id,
            bill_id=bill_id,
            paid_on=day,
            currency=currency or usual_currency,
            rate=ledger.rate_on(ctx, day, currency or usual_currency),
            amount=amount,
            reference=reference,
        )

    if account_id is not None and bill_id is None:
        if take_discount:
            raise Invalid("take_discount", "applies only to the payment of a bill")
        payer = rules.customer(ctx, account_id)
        return rules.receive(ctx, payment(PaymentKind.RECEIPT, payer["name"], payer["currency"]))
    if bill_id is not None and account_id is None:
        bill = ctx.get(Bill, bill_id)
        outgoing = payment(PaymentKind.BILL_PAYMENT, bill.supplier, bill.currency)
        return rules.pay_bill(ctx, outgoing, bill, take_discount=take_discount)
    raise Invalid("account_id", "give either account_id or bill_id")


@service.post("/payments/{payment_id}/apply", roles=FINANCE)
def apply_payment(
    ctx: Context,
    payment_id: str,
    applications: Annotated[list[Application], Field(min_length=1, max_length=100)],
) -> Payment:
    """Apply a receipt or a credit note to open invoices of the same customer and currency.

    Each amount adds to what the payment has already settled on that invoice. Any rest stays
    unapplied.
    """
    payment = ctx.get(Payment, payment_id)
    for item in applications:
        rules.apply(ctx, payment, ctx.get(Invoice, item.invoice_id), item.amount)
    return payment


@service.post("/payments/{payment_id}/unapply", roles=FINANCE)
def unapply_payment(ctx: Context, payment_id: str, invoice_id: str) -> Payment:
    """Take a receipt or a credit note off an invoice, which then owes that amount again."""
    payment, invoice = ctx.get(Payment, payment_id), ctx.get(Invoice, invoice_id)
    applied = rules.allocation(ctx, payment, invoice)
    if applied is None:
        raise Conflict(f"{payment.id} is not applied to {invoice.id}.", "not_applied")
    rules.unapply(ctx, payment, applied)
    return payment


@service.post("/documents/{document_id}/void", roles=FINANCE)
def void_document(ctx: Context, document_id: str, reason: Text) -> Invoice | Bill | Payment:
    """Void an unpaid invoice or bill, or a payment or credit note, for good.

    Its posting is reversed as of today, and whatever a payment settled is owed again.

    Args:
        document_id: Such as INV-1001, BILL-1001 or PAY-1001.
    """
    document: Invoice | Bill | Payment
    match document_id.partition("-")[0]:
        case Invoice.prefix:
            rules.void_invoice(ctx, document := ctx.get(Invoice, document_id), reason)
        case Bill.prefix:
            rules.void_bill(ctx, document := ctx.get(Bill, document_id), reason)
        case Payment.prefix:
            rules.void_payment(ctx, document := ctx.get(Payment, document_id), reason)
        case _:
            raise NotFound("No document has that id; ids look like INV-1001, BILL-1001, PAY-1001.")
    return document


@service.get("/aging", roles=FINANCE, slow=True)
def get_aging(
    ctx: Context, paging: Paging, side: Literal["receivables", "payables"] = "receivables"
) -> Page[AgingRow]:
    """What each customer owes, or each supplier is owed, by days past due as of today.

    The largest debt comes first. Unapplied receipts are not netted off.
    """
    if side == "payables":
        return page_of(ctx, reports.aging(ctx, ctx.all(Bill, Bill.balance > ZERO)), paging)
    return page_of(ctx, reports.aging(ctx, ctx.all(Invoice, Invoice.balance > ZERO)), paging)


@service.on("crm.accounts_merged")
def follow_merge(ctx: Context, merge: Row) -> None:
    """Documents move to the surviving account, and keep the name that they were issued under."""
    duplicate_id = merge["duplicate_id"]
    for invoice in ctx.all(Invoice, account_id=duplicate_id):
        invoice.account_id = merge["survivor_id"]
    for payment in ctx.all(Payment, account_id=duplicate_id):
        payment.account_id = merge["survivor_id"]
