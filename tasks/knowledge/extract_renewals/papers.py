"""What the policy, the agreements and the letters say."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from random import Random

from dateutil.relativedelta import relativedelta

from mockcorp.fixtures.drive_documents import row, spelled

POLICY = """
An agreement that renews by itself gets one review task before each renewal. One that simply \
expires needs none, and nor does one on which we have already given notice. An email to the \
supplier is enough to give notice, if it says so outright.

## Reading an agreement

- An amendment counts only if both sides have signed it. Where two that count differ, the one \
signed later prevails.
- The renewal date is the first day of the new term. The last day for notice is that date less the \
notice period, in calendar days or months: 30 days before 15 May is 15 April, and two months \
before it is 15 March. Weekends and holidays make no difference.

## The task

- Its title names the supplier. It is due on the last day for notice.
- Its assignee is the owner, in the drive, of the original agreement's file.
- Its description gives the exact annual fee that we would pay after the coming renewal.
- It mentions no other supplier.
"""
SUPPLIERS = (
    ("Brindlewick", "Cleaning", "office cleaning"), ("Quillon", "Security", "alarm monitoring"),
    ("Tarnhelm", "Telecom", "leased lines"), ("Ossery", "Couriers", "parcel collection"),
    ("Pellucid", "Water", "water coolers"), ("Harrowgate", "Lifts", "lift maintenance"),
    ("Vantrell", "Fleet", "van leasing"), ("Inkerly", "Print", "managed printing"),
    ("Corvane", "Storage", "archive storage"), ("Mossbrook", "Grounds", "grounds upkeep"),
    ("Dunlevy", "Recycling", "waste collection"), ("Ferrowby", "Calibration", "tool calibration"),
    ("Lumeris", "Translation", "translation"), ("Saltmere", "Catering", "canteen supplies"),
    ("Wexcombe", "Workwear", "workwear hire"), ("Kelderby", "Cooling", "air conditioning"),
    ("Arbuthane", "Safety", "extinguisher servicing"), ("Yarrowen", "Hosting", "rack space"),
)  # fmt: skip
NOTICES = {
    "30 days": relativedelta(days=30),
    "45 days": relativedelta(days=45),
    "60 days": relativedelta(days=60),
    "90 days": relativedelta(days=90),
    "two months": relativedelta(months=2),
    "three months": relativedelta(months=3),
}
RENEWS = (
    "It then renews for successive terms of {months} months, unless either party gives notice at "
    "least {notice} before the renewal date.",
    "Unless notice to end it is given at least {notice} before a renewal date, it continues for "
    "further terms of {months} months each.",
)
EXPIRES = (
    "It then expires. Any new term needs a new agreement, which the customer should ask for at "
    "least {notice} before then.",
)
RISES = (
    "At each renewal the annual fee rises by {percent}% of the fee that applied just before.",
    "The annual fee is fixed within a term, and rises by {percent}%, compounded, at every renewal.",
)
FIXED = "The annual fee does not change at renewal."
NEW_NOTICE = "Notice must now be given at least {notice} before the renewal date."
NEW_FEE = "From the next renewal the annual fee is {fee}, in place of any increase then due."
GIVES_NOTICE = (
    "Please take this as our formal notice: we will not renew agreement {number}.",
    "We have decided to end agreement {number} when its present term is up. This is our notice.",
)
GRUMBLES = (
    "Service under agreement {number} has been poor. We may give notice if it does not improve.",
    "We have not decided whether to renew agreement {number}. How would you like to get a notice?",
)


@dataclass(frozen=True)
class Terms:
    """As first signed."""

    supplier: str
    service: str
    number: str
    starts_on: date
    first_months: int
    later_months: int | None
    notice: str
    fee: Decimal
    percent: int


def agreement(rng: Random, terms: Terms, customer: str, currency: str) -> str:
    renewal = rng.choice(RENEWS if terms.later_months else EXPIRES)
    signed_on = terms.starts_on - relativedelta(days=rng.randint(5, 25))
    parts = [
        f"# Services agreement {terms.number}",
        row("Supplier", terms.supplier),
        row("Customer", customer),
        row("Service", terms.service.capitalize()),
        "## Fees",
        f"The annual fee in the first term is {currency} {terms.fee:,.2f}, including any tax.",
        f"Invoices are payable within {rng.choice([14, 30, 45])} days.",
        "## Term",
        f"The first term begins on {spelled(terms.starts_on)} and is {terms.first_months} months.",
        renewal.format(months=terms.later_months, notice=terms.notice),
    ]
    if terms.later_months:
        parts.append(rng.choice(RISES).format(percent=terms.percent) if terms.percent else FIXED)
    breach = "A party in serious breach has 21 days from a written complaint to put it right."
    return "\n".join([*parts, "## Breach", breach, *_signatures(signed_on, both=True)])


def amendment(terms: Terms, customer: str, change: str, day: date, *, both: bool) -> str:
    parts = [
        f"# Amendment to agreement {terms.number}",
        row("Supplier", terms.supplier),
        row("Customer", customer),
        "## Change",
        change,
        "All other terms stay as they are.",
    ]
    return "\n".join([*parts, *_signatures(day, both=both)])


def _signatures(day: date, *, both: bool) -> list[str]:
    signed = f"Signed on {spelled(day)}"
    ours = signed if both else "Signature and date: ____________"
    return ["## Signatures", row("For the supplier", signed), row("For the customer", ours)]
