"""The claimants and the claims that the family's fixtures draw on."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

from mockcorp.fixtures.attendance import Attendance, office_moment
from mockcorp.fixtures.directory import person_of, staff
from mockcorp.fixtures.drive_receipts import attach_receipt
from mockcorp.fixtures.expenses import (
    ApprovalFactory,
    CardChargeFactory,
    ItemFactory,
    ReportFactory,
    needs_receipt,
)
from mockcorp.fixtures.expenses_stories import approve, limit_of, submit
from mockcorp.fixtures.finance_ledger import some_money
from mockcorp.fixtures.places import country
from mockcorp.fixtures.times import DAY, add_weekdays, at
from mockcorp.services.directory.models import Person
from mockcorp.services.expenses.models import Action, Item, Report, ReportStatus
from mockcorp.staging import Stage

POLICY = "Expenses policy"
REPORTS = "expenses.reports"
HOUR = timedelta(hours=1)
OCCASIONS = (
    ("{city} conference", "Attended the cold chain conference in {city}."),
    ("Trade show, {city}", "Helped on our stand at the {city} show."),
    ("{city}, {month}", "Standards working group, which met in {city} this time."),
    ("Course in {city}", "Classroom days of the course in my development plan."),
    ("Careers fair", "Represented us at the graduate fair in {city}."),
    ("{city} trip", "Spoke at an industry meetup."),
    ("Workshop, {month}", "Team workshop in {city}."),
)


def settled(stage: Stage, **equal: Any) -> list[Person]:
    """Shuffled, and here long enough for any planted claim."""
    people = [p for p in staff(stage, **equal) if p.started_on < stage.today - 120 * DAY]
    return stage.rng("expenses.cast").sample(people, len(people))


def claimants(stage: Stage) -> list[Person]:
    """Settled people outside Finance who approve nothing themselves."""
    return [p for p in settled(stage) if p.department != "Finance" and not limit_of(p.id)]


def take_back(stage: Stage, reports: Iterable[Report]) -> None:
    """Their claimants recall them, so that they are no part of the case."""
    for report in reports:
        when = min(report.updated_at + HOUR, stage.now)
        ApprovalFactory.create(report_id=report.id, action=Action.RECALLED, created_at=when)
        report.status, report.updated_at = ReportStatus.DRAFT, when
        report.approver_id = report.submitted_at = None
        report.decided_by = report.decided_at = report.decision_note = None


class Claim:
    """A draft for one outing. It keeps to the policy unless told otherwise."""

    def __init__(self, stage: Stage, person: Person, day: date, **fields: Any) -> None:
        self.stage, self.person, self.day = stage, person, day
        self.rng = stage.rng("expenses.claims")
        cities = country(stage.profile["offices"][0]["country"])["cities"]
        self.city = fields.pop("city", None) or self.rng.choice(
            [city for city in cities if city != person.office]
        )
        self.currency = fields.pop("spent_in", stage.profile["currency"])
        title, purpose = (
            text.format(city=self.city, month=f"{day:%B}") for text in self.rng.choice(OCCASIONS)
        )
        begun = office_moment(self.rng, person, add_weekdays(day, 1))
        usual = {"title": title, "purpose": purpose, "created_at": begun}
        self.report = ReportFactory.create(person_id=person.id, **usual | fields)
        self.items: list[Item] = []

    def buy(
        self, purchase: str, amount: Decimal | None = None, *, card: bool = False, **fields: Any
    ) -> Item:
        values = {"purchase": purchase, "city": self.city, "currency": self.currency}
        if amount is not None:
            values["amount"] = amount
        fields.setdefault("spent_on", self.day)
        if card:
            fields["charge_id"] = CardChargeFactory.create(
                person_id=self.person.id,
                charged_on=fields["spent_on"],
                created_at=at(fields["spent_on"] + DAY, 0),
                **values,
            ).id
        self.items.append(ItemFactory.create(report_id=self.report.id, **values | fields))
        return self.items[-1]

    def pad(self, *purchases: str) -> None:
        """Small items, which need no receipt and are within any limit."""
        for purchase in purchases:
            amount = some_money("expenses.padding", 12, 42, self.currency)
            self.buy(purchase, amount, card=self.rng.random() < 0.3)

    def hand_in(self, when: datetime | None = None, *, bare: Collection[Item] = ()) -> None:
        """Submit it with the receipts that it needs, except for the `bare` items."""
        submit(self.report, at=when or self.report.created_at + HOUR / 2)
        for item in self.items:
            if needs_receipt(item) and item not in bare:
                attach_receipt(item)

    def pass_approval(self) -> None:
        approver = person_of(self.report.approver_id or "")
        since = self.report.updated_at
        when = Attendance(self.stage).moment(
            self.rng, approver, since, min(since + 3 * DAY, self.stage.now)
        )
        approve(self.report, at=when)


class Diary:
    """Finds people days on which they were at work and on no other trip."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.attendance = stage, Attendance(stage)
        self._given: defaultdict[str, list[date]] = defaultdict(list)

    def day(self, person: Person, least_ago: int = 5, most_ago: int = 32) -> date:
        taken = [item.spent_on for item in self.stage.all(Item, person_id=person.id)]
        taken += self._given[person.id]
        days = [self.stage.today - n * DAY for n in range(least_ago, most_ago + 1)]
        self.stage.rng("expenses.days").shuffle(days)

        def unfitness(day: date) -> tuple[bool, bool, bool]:
            crowded = any(abs((day - other).days) < 4 for other in taken)
            away = any(self.attendance.on_leave(person, day + n * DAY) for n in range(-2, 2))
            return not self.attendance.works(person, day), crowded, away

        self._given[person.id].append(min(days, key=unfitness))
        return self._given[person.id][-1]
