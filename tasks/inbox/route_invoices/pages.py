"""The routing policy, and the register of contracts that it refers to."""

from dataclasses import dataclass

from mockcorp.services.directory.models import Person

TITLE, REGISTER = "Routing supplier invoices", "Service contracts and their owners"
POLICY = """
Before an invoice in {mailbox} is entered as a bill, its owner confirms that we had what it charges
for. Go by the attached document alone. Suppliers reuse old subject lines, and do not know who is
responsible here.

## What to do with a message

Take the first row that fits.

| The message | What to do |
|---|---|
| Carries no invoice. A statement or a quotation is not one. | Leave it as it is. |
| We have a bill from that supplier with that invoice number. | Label it Entered and archive it. |
| Its thread shows that it has already reached its owner. | Label it Routed and archive it. |
| Any other | Forward it to its owner and nobody else, label it Routed and archive it. |

Do not write to the supplier at this stage.

## The owner

1. If the invoice names a purchase order that we placed with that supplier: whoever placed it.
2. If it names no order, and "{register}" lists that service from that supplier: the owner given
   there.
3. In every other case: {controller}.

Check the directory before you send. Where the owner has left, the invoice belongs to the manager
that they last had.
"""
SERVICES = {
    "Alderwick Services": ("Office cleaning", "Confidential shredding"),
    "Brightmoor Media": ("Job advertising", "Product photography"),
    "Calloway Partners": ("Patent renewals", "Export advice"),
    "Dunmere Labs": ("Instrument calibration", "Radio compliance testing"),
    "Elmstead Learning": ("First aid courses", "Negotiation coaching"),
    "Foxhollow Language": ("Manual translation", "Conference interpreting"),
    "Greyfriar Research": ("Market reports", "Customer surveys"),
}


@dataclass(frozen=True)
class Contract:
    supplier: str
    service: str
    owner: Person


def register(contracts: list[Contract]) -> str:
    rows = sorted(f"| {c.supplier} | {c.service} | {c.owner.name} |" for c in contracts)
    head = "Services that we buy without a purchase order, and who answers for each."
    return "\n".join([head, "", "| Supplier | Service | Owner |", "|---|---|---|", *rows])
