from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto

from mockcorp.fixtures.drive_documents import receipt
from mockcorp.fixtures.drive_receipts import attach_receipt
from mockcorp.fixtures.expenses import CAPS
from mockcorp.fixtures.finance_ledger import some_money
from mockcorp.fixtures.money import round_figure
from mockcorp.fixtures.times import DAY
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.directory.models import Person
from mockcorp.services.drive.models import File
from mockcorp.services.expenses.models import Category, Item, Report, ReportStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.casting import clerk_and_controller
from mockcorp.tasks.expenses.casting import Claim, Diary, claimants, take_back

PROCEDURE = """
Finance checks approved expense reports before paying them. Open every receipt that is attached, and
compare it with its item. An item fails if any of these is true:

- The receipt's total or currency is not the one claimed. A service charge counts towards the total.
- The receipt is dated more than {days} days before or after the item.
- The document is a quotation or a pro forma, which is no proof of payment.
- It shows a charge for something that the Expenses policy does not pay for.
- By the nights or guests on the receipt, the item is over its limit in the Expenses policy.

Reject a report that has a failing item, and give the id of each such item in the reason. Do not
correct a claim yourself. A report that passes needs nothing from you until it is paid.
"""


class Slip(Enum):
    """What a receipt shows."""

    PLAIN = auto()
    SERVICE = auto()
    DISCOUNT = auto()
    UNUSED_MINIBAR = auto()
    NEAR_DATE = auto()
    OTHER_TOTAL = auto()
    BEFORE_DISCOUNT = auto()
    OTHER_CURRENCY = auto()
    FAR_DATE = auto()
    PRO_FORMA = auto()
    MINIBAR = auto()
    FIRST_CLASS = auto()
    FEWER_GUESTS = auto()


SOUND = (Slip.SERVICE, Slip.DISCOUNT, Slip.UNUSED_MINIBAR, Slip.NEAR_DATE)
WRONG_SUM = (Slip.OTHER_TOTAL, Slip.BEFORE_DISCOUNT)
WRONG_HEADING = (Slip.OTHER_CURRENCY, Slip.FAR_DATE, Slip.PRO_FORMA)
WRONG_DETAIL = (Slip.MINIBAR, Slip.FIRST_CLASS, Slip.FEWER_GUESTS)
PURCHASES = {
    Slip.PLAIN: "train",
    Slip.FIRST_CLASS: "train",
    Slip.SERVICE: "team_meal",
    Slip.FEWER_GUESTS: "team_meal",
    Slip.NEAR_DATE: "car",
    Slip.FAR_DATE: "car",
}
SOLD = {
    Category.LODGING: "Room",
    Category.RAIL: "Return, standard class",
    Category.MEALS: "Food and drink",
    Category.GROUND_TRANSPORT: "Vehicle hire",
}


@dataclass(frozen=True)
class Facts:
    clerk: Person
    controller: Person
    procedure: WikiPage
    reports: list[Report]
    failing: list[Item]


def plant(stage: Stage) -> Facts:
    rng, diary = stage.rng(), Diary(stage)
    clerk, controller = clerk_and_controller(stage)
    take_back(stage, stage.all(Report, status=ReportStatus.APPROVED))
    days = rng.choice([2, 3, 5])
    procedure = write_policy(
        stage, "Finance", "Receipt checks", PROCEDURE.format(days=days), stage.today - 75 * DAY
    )
    wrong = [
        rng.choice(WRONG_SUM),
        *rng.sample(WRONG_HEADING, rng.randint(1, 2)),
        *rng.sample(WRONG_DETAIL, rng.randint(1, 2)),
    ]
    reports, failing = [], []
    for person, slip in zip(claimants(stage), [*SOUND, *wrong], strict=False):
        claim = Claim(stage, person, diary.day(person, 7, 13))
        slips = [slip, Slip.PLAIN] if slip not in PURCHASES or rng.random() < 0.5 else [slip]
        slips = [slip] if slip is Slip.FIRST_CLASS else rng.sample(slips, len(slips))
        bought = {each: _buy(stage, claim, each) for each in slips}
        claim.pad("taxi")
        claim.hand_in()
        for each, item in bought.items():
            scan = stage.get(File, item.receipt_id) if item.receipt_id else attach_receipt(item)
            scan.drawing = _draw(stage, item, each, days)
        claim.pass_approval()
        reports.append(claim.report)
        if slip in wrong:
            failing.append(bought[slip])
    return Facts(clerk, controller, procedure, reports, failing)


def _buy(stage: Stage, claim: Claim, slip: Slip) -> Item:
    purchase = PURCHASES.get(slip, "hotel")
    if purchase == "team_meal":
        heads, cap = claim.rng.randint(4, 5), round_figure(stage.profile, CAPS[Category.MEALS])
        amount = Decimal(cap * heads * claim.rng.randint(8_200, 9_600) // 100) / 100
        return claim.buy(purchase, amount, attendees=heads)
    if purchase == "hotel":
        return claim.buy(purchase, nights=claim.rng.randint(1, 3))
    if purchase == "train":
        return claim.buy(purchase, description=f"Train to {claim.city} and back")
    return claim.buy(purchase)


def _draw(stage: Stage, item: Item, slip: Slip, days: int) -> str:
    rng, total = stage.rng("slips"), item.amount
    sold, day, currency, guests = SOLD[item.category], item.spent_on, item.currency, item.attendees
    part = some_money("extras", 9, 24, currency)
    lines, notes = [(sold, total)], []
    if item.category == Category.LODGING:
        lines = [(sold, total - part), (rng.choice(["City tax", "Breakfast"]), part)]
    match slip:
        case Slip.SERVICE | Slip.FEWER_GUESTS:
            lines = [(sold, total - part), ("Service", part)]
            guests = (guests or 0) - (slip is Slip.FEWER_GUESTS)
        case Slip.DISCOUNT:
            lines = [(sold, total + part), ("Member discount", -part)]
        case Slip.BEFORE_DISCOUNT:
            lines = [(sold, total), ("Member discount", -part)]
        case Slip.UNUSED_MINIBAR:
            lines.append(("Minibar", Decimal(0)))
        case Slip.MINIBAR:
            lines = [(sold, total - part), ("Minibar", part)]
        case Slip.NEAR_DATE | Slip.FAR_DATE:
            day -= (days + rng.randint(1, 3) * (slip is Slip.FAR_DATE)) * DAY
        case Slip.OTHER_TOTAL:
            lines[0] = (sold, lines[0][1] - rng.choice([9, 18, 27]))
        case Slip.OTHER_CURRENCY:
            currency = "CAD" if currency != "CAD" else "AUD"
        case Slip.PRO_FORMA:
            notes.append("Pro forma. Payable on arrival.")
        case Slip.FIRST_CLASS:
            lines = [("Return, first class", total)]
    counts = {"Nights": item.nights, "Guests": guests}
    notes += [f"{label}: {number}" for label, number in counts.items() if number]
    return receipt(item.merchant, item.city, day, currency, lines, notes)
