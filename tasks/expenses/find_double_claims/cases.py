"""Each case adds an item to a claim that has a double elsewhere, or only seems to."""

from collections.abc import Callable
from datetime import date
from decimal import Decimal
from typing import Any

from mockcorp.fixtures.expenses import CardChargeFactory
from mockcorp.fixtures.expenses_stories import reimburse
from mockcorp.fixtures.finance_ledger import some_money
from mockcorp.fixtures.times import DAY, at
from mockcorp.services.directory.models import Person
from mockcorp.services.drive.models import File
from mockcorp.services.expenses.models import Action, Approval, Item, ReportStatus
from mockcorp.tasks.expenses.casting import HOUR, Claim

Case = Callable[[Claim, Person], list[Item]]
"""Given a claim and a teammate, it returns the items of which one is surplus."""


def _earlier(claim: Claim, person: Person, day: date | None = None, **fields: Any) -> Claim:
    if person is not claim.person:
        fields |= {"title": f"{claim.city} expenses", "purpose": claim.report.purpose}
    return Claim(claim.stage, person, day or claim.day, city=claim.city, **fields)


def _pay(claim: Claim) -> None:
    claim.hand_in()
    claim.pass_approval()
    day = claim.report.updated_at.date() + DAY
    reimburse(claim.report, at=at(day + (4 - day.weekday()) % 7 * DAY, 14))


def _repeat(claim: Claim, purchase: str, first: Item, **fields: Any) -> Item:
    same: dict[str, Any] = {
        "merchant": first.merchant,
        "nights": first.nights,
        "attendees": first.attendees,
    }
    return claim.buy(purchase, first.amount, **same | fields)


def _same_slip(claim: Claim, first: Item, second: Item) -> None:
    claim.hand_in()
    if first.receipt_id and second.receipt_id:
        scans = [claim.stage.get(File, key) for key in (first.receipt_id, second.receipt_id)]
        scans[1].drawing = scans[0].drawing


def _fare(claim: Claim) -> Decimal:
    return some_money("fares", 85, 180, claim.currency)


def paid_before(claim: Claim, teammate: Person) -> list[Item]:
    earlier = _earlier(claim, claim.person, purpose=claim.report.purpose)
    first = earlier.buy("hotel", nights=2, card=claim.rng.random() < 0.5)
    earlier.pad("taxi")
    _pay(earlier)
    name = first.merchant.removesuffix(claim.city).strip()
    second = _repeat(claim, "hotel", first, merchant=name, description="Accommodation")
    _same_slip(claim, first, second)
    return [second]


def on_the_card(claim: Claim, teammate: Person) -> list[Item]:
    item = claim.buy("car", description="Hire car to reach the venue")
    posted = claim.day + claim.rng.randint(1, 2) * DAY
    CardChargeFactory.create(
        person_id=claim.person.id,
        merchant=item.merchant.upper(),
        city=claim.city,
        amount=item.amount,
        currency=item.currency,
        charged_on=posted,
        created_at=at(posted + DAY, 0),
    )
    claim.hand_in()
    return [item]


def one_dinner(claim: Claim, teammate: Person) -> list[Item]:
    earlier, heads = _earlier(claim, teammate), claim.rng.randint(4, 6)
    bill = some_money("bills", 30 * heads, 50 * heads, claim.currency)
    first = earlier.buy("team_meal", bill, attendees=heads, description="Dinner, whole table")
    _pay(earlier)
    second = _repeat(claim, "team_meal", first, description="Evening meal with colleagues")
    _same_slip(claim, first, second)
    return [second]


def entered_twice(claim: Claim, teammate: Person) -> list[Item]:
    first = claim.buy("train", _fare(claim), description="Standard class return")
    claim.pad("taxi")
    second = _repeat(claim, "train", first, description=f"Train to {claim.city} and back")
    _same_slip(claim, first, second)
    return [first, second]


def monthly(claim: Claim, teammate: Person) -> list[Item]:
    day = claim.day - 28 * DAY
    claim.report.title, claim.report.purpose = (
        "Trip and sundries",
        f"{claim.report.purpose} Also tools.",
    )
    earlier = _earlier(claim, claim.person, day, title="Software", purpose="For day-to-day work.")
    fee = some_money("fees", 20, 60, claim.currency)
    first = earlier.buy("software", fee, description="Monthly subscription")
    _pay(earlier)
    _repeat(claim, "software", first, description="Monthly subscription")
    claim.hand_in()
    return []


def own_ticket(claim: Claim, teammate: Person) -> list[Item]:
    earlier = _earlier(claim, teammate)
    first = earlier.buy("train", _fare(claim), description="Standard class return, my ticket")
    _pay(earlier)
    text = f"My own ticket, same train as {teammate.name}"
    _repeat(claim, "train", first, description=text)
    claim.hand_in()
    return []


def filed_again(claim: Claim, teammate: Person) -> list[Item]:
    earlier = _earlier(claim, claim.person, purpose=claim.report.purpose)
    first = earlier.buy("hotel")
    earlier.hand_in()
    report = earlier.report
    report.status, report.updated_at = ReportStatus.CANCELLED, report.updated_at + HOUR
    report.approver_id = report.submitted_at = None
    step = Approval(report_id=report.id, action=Action.CANCELLED, actor_id=claim.person.id)
    step.total, step.created_at = report.total, report.updated_at
    claim.stage.add(step)
    _same_slip(claim, first, _repeat(claim, "hotel", first))
    return []


def plain(claim: Claim, teammate: Person) -> list[Item]:
    claim.buy("hotel", card=True)
    claim.hand_in()
    return []


DOUBLES: tuple[Case, ...] = (paid_before, one_dinner, entered_twice)
LOOKALIKES: tuple[Case, ...] = (monthly, own_ticket, filed_again)
