POLICY = """
This adds detail to "Tracking project work". The tracker moves nothing by itself.

## Replanning

1. A delivery starts and is due on the day that the supplier last confirmed for that order.
2. Follow the links from there, into other projects too. A task starts no sooner than the working \
day after everything that it waits for is due, plus the link's lag in working days.
3. Move a task only if it breaks that rule, and no further than it must. It keeps its length in \
working days, first and last day included.
4. Done and cancelled tasks stay as they are. So do links, assignees and the project's own record.

Working days here are Monday to Friday, less the public holidays of the office of the late \
project's lead. Nobody's leave or part-time week moves a date: teams arrange cover.

## Promised dates

Before changing anything, work out where the handover would land. If that is after the last day \
agreed in writing with the outside party who is waiting for it, do not replan: leave every task \
as it is, the delivery included, until the lead has renegotiated. Landing on the day itself is \
fine. Only the lead writes to outside parties about a slip.
"""
JOBS = (
    ("Test lab fit-out", "climate chambers", "Norvane Instruments", "Kestrel Certification"),
    ("Cold room build", "cooling units", "Brisling Refrigeration", "Aldous Clinical Trials"),
    ("Calibration line", "reference benches", "Tolland Metrology", "Marlin Accreditation"),
    ("Demo centre", "display cabinets", "Oriel Shopfitting", "Pennant Trade Fairs"),
    ("Repair workshop", "soldering stations", "Garrick Tooling", "Lowther Warranty Services"),
)
FIRST_DELAY = (
    "I am sorry to say that the {goods} on order {order} are held up. Delivery is now {day}.",
    "Our factory is behind, so the {goods} (order {order}) will reach you on {day}.",
)
CORRECTION = (
    "Please disregard my last date. The carrier has now confirmed order {order} for {day}.",
    "One more change, and this one is firm: we will deliver order {order} on {day}.",
)
OTHER_ORDER = (
    "Separately, the spare filters for your office (order {order}) will come on {day}.",
    "Your small order {order}, the spare cables for the store, is now booked for {day}.",
)
PROMISE = (
    "Thank you for the call. As agreed, you will hand over by {day} at the latest.",
    "For our records: we have agreed on a handover no later than {day}.",
)
AMENDMENT = (
    "Our own schedule has changed. As we agreed this morning, the last day for handover is {day}.",
    "Confirming what we agreed by phone: the handover must now be done by {day}.",
)
PLEA = "Might you be able to wait until {day}, should we need it?"
REBUFF = "I cannot promise that, I am afraid. Please work to the date that we have."
