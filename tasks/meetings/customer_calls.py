"""A salesperson and a customer of theirs, for the tasks about calls with guests."""

from collections import Counter
from datetime import datetime

from mockcorp.fixtures.attendance import Attendance
from mockcorp.fixtures.crm_accounts import AccountFactory, ContactFactory, sellers
from mockcorp.fixtures.desks import at_their_desks
from mockcorp.fixtures.directory import staff
from mockcorp.fixtures.times import DAY, working_moment
from mockcorp.services.crm.models import Account, AccountStatus, Contact
from mockcorp.services.directory.models import Person
from mockcorp.staging import Stage


def days_ago(stage: Stage, low: int, high: int) -> datetime:
    rng = stage.rng("calls.moments")
    return working_moment(rng, stage.today - rng.randint(low, high) * DAY)


def a_seller(stage: Stage) -> Person:
    return at_their_desks(stage, sellers(stage), 1)[0]


def helpers(stage: Stage, seller: Person, when: datetime, count: int) -> list[Person]:
    """Colleagues who could be on a customer call then, by preference from Support or Product."""
    attendance, names = Attendance(stage), Counter(p.name for p in stage.all(Person))
    people = [
        person
        for person in staff(stage)
        if person is not seller and names[person.name] == 1
        if person.started_on < stage.today - 60 * DAY and attendance.works(person, when.date())
    ]
    stage.rng("calls.helpers").shuffle(people)
    people.sort(key=lambda person: person.department not in ("Support", "Product"))
    people.sort(key=lambda person: person.timezone == "Asia/Singapore")
    return people[:count]


def a_customer(stage: Stage, seller: Person, contacts: int) -> tuple[Account, list[Contact]]:
    """An account with nothing on its record yet, and people there who share no name."""
    account = AccountFactory.create(
        status=AccountStatus.CUSTOMER, owner_id=seller.id, created_at=days_ago(stage, 200, 500)
    )
    ContactFactory.create(account_id=account.id, job="billing")
    people: list[Contact] = []
    while len(people) < contacts:
        contact = ContactFactory.create(account_id=account.id, job="user" if people else "buyer")
        if any(set(contact.name.split()) & set(other.name.split()) for other in people):
            stage.remove(contact)
        else:
            people.append(contact)
    return account, people
