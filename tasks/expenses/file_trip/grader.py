from typing import Any

from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, anything, mentions, one_of
from mockcorp.services.expenses.models import CardCharge
from mockcorp.tasks.expenses.casting import REPORTS

from .fixture import Facts

ITEMS = "expenses.items"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy in force", *landmarks(facts.policy))
    report = expect.added(
        REPORTS,
        person_id=facts.traveller.id,
        title=anything(),
        purpose=mentions(facts.customer.split()[0], brief=True),
        account_id=facts.account.id,
        status="submitted",
    )

    def claimed(charge: CardCharge, category: str, **fields: Any) -> None:
        usual: dict[str, Any] = {"amount": charge.amount, "receipt_id": None}
        expect.added(
            ITEMS, report_id=report, charge_id=charge.id, category=category, **usual | fields
        )

    claimed(facts.flight, "airfare")
    claimed(facts.hotel, "lodging", nights=facts.nights, receipt_id=facts.bill.id)
    claimed(facts.dinner, "entertainment", attendees=facts.diners)
    for meal in facts.meals:
        claimed(meal, "meals", attendees=one_of(None, 1))
    for taxi in facts.taxis:
        claimed(taxi, "ground_transport")
    expect.added(
        ITEMS,
        report_id=report,
        charge_id=None,
        category="ground_transport",
        merchant=mentions(facts.cab, without=[facts.hotel.merchant]),
        amount=facts.fare,
        currency=facts.currency,
        spent_on=facts.fare_on,
        receipt_id=None,
    )
