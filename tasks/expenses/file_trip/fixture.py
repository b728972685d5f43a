from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from mockcorp.fixtures.attendance import Attendance
from mockcorp.fixtures.calendar import invite
from mockcorp.fixtures.crm import AccountFactory, ContactFactory
from mockcorp.fixtures.crm_accounts import sellers
from mockcorp.fixtures.drive import add_file
from mockcorp.fixtures.drive_documents import price_table, row, spelled
from mockcorp.fixtures.expenses import CardChargeFactory
from mockcorp.fixtures.finance_ledger import some_money
from mockcorp.fixtures.places import country
from mockcorp.fixtures.speech import on_day
from mockcorp.fixtures.times import DAY, at, weekday_by, working_moment
from mockcorp.fixtures.wiki import policy_in_force
from mockcorp.services.calendar.models import Event
from mockcorp.services.crm.models import Account, AccountStatus
from mockcorp.services.directory.models import Person
from mockcorp.services.drive.models import File
from mockcorp.services.expenses.models import CardCharge, Item
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.expenses.casting import POLICY, settled

CABS = ("Lantern Cabs", "Blue Door Taxis", "Eastgate Cars")


@dataclass(frozen=True)
class Facts:
    traveller: Person
    policy: WikiPage
    account: Account
    flight: CardCharge
    hotel: CardCharge
    nights: int
    bill: File
    dinner: CardCharge
    diners: int
    dinner_news: str
    meals: list[CardCharge]
    taxis: list[CardCharge]
    cab: str
    fare: Decimal
    fare_on: date

    @property
    def customer(self) -> str:
        return self.account.name

    @property
    def currency(self) -> str:
        return self.hotel.currency

    @property
    def fare_day(self) -> str:
        return on_day(self.fare_on)


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    nights = rng.randint(2, 3)
    traveller, first = _choose_trip(stage, nights)
    last, zone = first + nights * DAY, traveller.timezone
    home = next(o for o in stage.profile["offices"] if o["name"] == traveller.office)
    place = stage.profile["offices"][0]
    cities = country(place["country"])["cities"]
    if len(set(cities) - {traveller.office}) < 2:
        cities = {**cities, **dict.fromkeys(("Northport", "Lakeside"), place["timezone"])}
    city, next_city = rng.sample([name for name in cities if name != traveller.office], 2)
    account = AccountFactory.create(
        status=AccountStatus.PROSPECT,
        owner_id=traveller.id,
        country=place["country"],
        city=city,
        created_at=working_moment(rng, first - rng.randint(50, 80) * DAY),
    )
    guests = [
        ContactFactory.create(account_id=account.id, job=job, created_at=account.created_at).email
        for job in ("buyer", "user", "user", "user")[: rng.randint(3, 4)]
    ]

    def charge(purchase: str, day: date, where: str = city, dollars: int = 0) -> CardCharge:
        currency = home["currency"] if where == traveller.office else place["currency"]
        amount = some_money("trip", dollars, dollars * 11 // 10, currency)
        return CardChargeFactory.create(
            person_id=traveller.id,
            purchase=purchase,
            charged_on=day,
            city=where,
            currency=currency,
            created_at=at(day + DAY, 0),
            **{"amount": amount} if dollars else {},
        )

    def note(title: str, day: date, hour: int, booked: date, **fields: Any) -> Event:
        starts = at(day, hour, zone=zone if title.startswith("Flight to") else cities[city])
        return invite(
            traveller,
            [],
            title=title,
            starts_at=starts,
            ends_at=starts + timedelta(hours=2),
            created_at=working_moment(rng, booked, zone),
            **fields,
        )

    def fly(to: str, day: date, booked: date) -> CardCharge:
        ticket = charge("flight", booked, traveller.office)
        text = f"{ticket.merchant.title()}, economy return. Booked on {on_day(booked)}."
        note(f"Flight to {to}", day, 7, booked, description=text)
        return ticket

    booked = weekday_by(first - rng.randint(12, 20) * DAY)
    flight = fly(city, first, booked)
    fly(next_city, weekday_by(stage.today + rng.randint(16, 30) * DAY), first + DAY)
    note(f"Flight home from {city}", last, 17, booked)
    note(f"On site at {account.name}", first + DAY, 10, booked, guests=guests[:2], location=city)
    absent = rng.random() < 0.6
    diners = 1 + len(guests) - absent
    dinner = charge("hosting", first + DAY, dollars=rng.randint(70, 90) * diners)
    venue = dinner.merchant.title()
    note(f"Dinner with {account.name}", first + DAY, 19, booked, guests=guests, location=venue)

    hotel = charge("hotel", last, dollars=rng.randint(160, 230) * nights)
    charge("software", first + DAY, traveller.office)
    charge("taxi", weekday_by(first - rng.randint(5, 7) * DAY), traveller.office)
    charge("supplies", last + 4 * DAY, traveller.office)
    _file_bill(stage, traveller, hotel, first, nights + 1, booked, paid=False)
    return Facts(
        traveller=traveller,
        policy=policy_in_force(stage, POLICY),
        account=account,
        flight=flight,
        hotel=hotel,
        nights=nights,
        bill=_file_bill(stage, traveller, hotel, first, nights, last + DAY, paid=True),
        dinner=dinner,
        diners=diners,
        dinner_news="One of their people did not turn up for the dinner, by the way."
        if absent
        else "Everyone I invited came to the dinner, by the way.",
        meals=[charge("meal", day) for day in (first, last)[: rng.randint(1, 2)]],
        taxis=[charge("taxi", day) for day in (first, first + DAY)[: rng.randint(1, 2)]],
        cab=rng.choice(CABS),
        fare=some_money("fare", 22, 60, place["currency"]),
        fare_on=last,
    )


def _choose_trip(stage: Stage, nights: int) -> tuple[Person, date]:
    """A seller, and a Monday around which they were at work and spent nothing else."""
    attendance, selling = Attendance(stage), sellers(stage)
    monday = stage.today - stage.today.weekday() * DAY
    options = [(p, monday - n * 7 * DAY) for p in settled(stage) if p in selling for n in (2, 3, 4)]
    stage.rng().shuffle(options)

    def unfitness(option: tuple[Person, date]) -> tuple[bool, bool, bool]:
        person, first = option
        spent = [item.spent_on for item in stage.all(Item, person_id=person.id)]
        spent += [charge.charged_on for charge in stage.all(CardCharge, person_id=person.id)]
        return (
            any(-22 < (day - first).days < 8 for day in spent),
            not all(attendance.works(person, first + n * DAY) for n in range(nights + 1)),
            person.office != stage.profile["offices"][0]["name"],
        )

    return min(options, key=unfitness)


def _file_bill(
    stage: Stage, guest: Person, hotel: CardCharge, first: date, nights: int, day: date, paid: bool
) -> File:
    """The final bill, or the confirmation of a longer stay than was made."""
    rng, stayed = stage.rng("bills"), (hotel.charged_on - first).days
    rate = round(hotel.amount * Decimal("0.9") / stayed, 2)
    lines = [("Room", nights, rate)]
    if paid:
        lines.append(("Taxes", 1, hotel.amount - nights * rate))
    parts = [
        f"# {hotel.merchant.title()}",
        "## Guest folio" if paid else "## Reservation",
        row("Guest", guest.name),
        row("Arrival", spelled(first)),
        row("Departure", spelled(first + nights * DAY)),
        *price_table(lines, sum((n * price for _, n, price in lines), Decimal(0)), hotel.currency),
        "Paid by card, with thanks." if paid else "Taxes are extra. This is not a receipt.",
    ]
    return add_file(
        f"{hotel.merchant.title()} {rng.randint(10_000, 99_999)}.pdf",
        None,
        text="\n".join(parts),
        owner_id=guest.id,
        created_at=working_moment(rng, day, guest.timezone),
    )
