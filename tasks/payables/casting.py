"""The people, bills and paperwork that the family's fixtures draw on."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from mockcorp.fixtures.crm import domain_of
from mockcorp.fixtures.drive import add_file, folder_at
from mockcorp.fixtures.drive_documents import Line, price_table, row, spelled
from mockcorp.fixtures.finance import (
    FINANCE_CHIEF,
    BillFactory,
    approve_bill,
    clerk,
    pay_bill,
)
from mockcorp.fixtures.times import DAY, add_weekdays, at
from mockcorp.services.drive.models import File
from mockcorp.services.finance.models import Bill
from mockcorp.staging import current_stage
from mockcorp.text import fold

THURSDAY = 3


def afternoon(day: date) -> datetime:
    """A moment of that day in UTC, by which the books are dated, and no later than now."""
    stage = current_stage()
    rng = stage.rng("payables.moments")
    return min(at(day, rng.randint(13, 16), rng.randrange(60)), stage.now)


def weekdays_ago(least: int, most: int) -> date:
    stage = current_stage()
    return add_weekdays(stage.today, -stage.rng("payables.days").randint(least, most))


def enter_bill(supplier: str, issued_on: date, **values: Any) -> Bill:
    """A pending bill, entered on the weekday after its date."""
    number = current_stage().rng("payables.references").randint(2_000, 80_000)
    usual = {
        "supplier_email": f"accounts@{domain_of(fold(supplier))}",
        "reference": f"{fold(supplier)[:3].upper()}-{number}",
        "created_at": afternoon(add_weekdays(issued_on, 1)),
    }
    return BillFactory.create(supplier=supplier, issued_on=issued_on, **usual | values)


def approve(bill: Bill) -> Bill:
    """On the weekday after it was entered, by the one person who may approve any amount."""
    when = afternoon(add_weekdays(bill.created_at.date(), 1))
    approve_bill(bill, at=when, by=clerk(current_stage(), FINANCE_CHIEF, when))
    return bill


def settle(bill: Bill) -> Bill:
    """Approve it, and pay it in its Thursday run if that has come."""
    approve(bill)
    run = bill.due_on - (bill.due_on.weekday() - THURSDAY) % 7 * DAY
    if run < current_stage().today:
        pay_bill(bill, at=afternoon(run))
    return bill


def file_bill(
    bill: Bill, lines: Sequence[Line] = (), *, number: str = "", remarks: Sequence[str] = ()
) -> File:
    """The supplier's own PDF. `number` is what it prints, where that is not what was entered."""
    details = {
        "Invoice number": number or bill.reference,
        "Billed to": current_stage().profile["name"],
        "Your order": bill.purchase_order_id,
        "Date": spelled(bill.issued_on),
        "Pay by": spelled(bill.due_on),
        "Pay to": bill.pay_to,
        "Questions": bill.supplier_email,
    }
    parts = [
        f"# {bill.supplier}",
        *(row(label, value) for label, value in details.items() if value),
        "## Charges",
        *price_table(lines or [(bill.description, 1, bill.total)], bill.total, bill.currency),
        "",
        *remarks,
        "Please quote the invoice number with your payment.",
    ]
    return add_file(
        f"{bill.supplier} {bill.reference}.pdf",
        folder_at("/Finance/Supplier bills").id,
        text="\n".join(parts),
        related_ids=[bill.id],
        owner_id=bill.entered_by,
        created_at=bill.created_at,
    )
