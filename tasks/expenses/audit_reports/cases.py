"""Each case completes a claim and hands it in. It returns the item at fault, if one is."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from mockcorp.fixtures.finance_ledger import rate_on
from mockcorp.services.expenses.models import Item
from mockcorp.tasks.expenses.casting import Claim


@dataclass(frozen=True)
class Rules:
    night: Decimal
    meal: Decimal
    receipt_over: Decimal
    approval: Decimal
    days: int


Case = Callable[[Claim, Rules], Item | None]


def _share(claim: Claim, figure: Decimal, least: int, most: int) -> Decimal:
    """Between these percentages of it."""
    return round(figure * claim.rng.randint(least * 100, most * 100) / 10_000, 2)


def at_the_limit(claim: Claim, rules: Rules) -> None:
    nights = claim.rng.randint(2, 3)
    claim.buy("hotel", rules.night * nights, nights=nights, card=True)
    claim.hand_in()


def shared_meal(claim: Claim, rules: Rules) -> None:
    heads = claim.rng.randint(3, 5)
    claim.buy("team_meal", _share(claim, rules.meal, 93, 99) * heads, attendees=heads)
    claim.hand_in()


def large_on_card(claim: Claim, rules: Rules) -> None:
    claim.buy("flight", card=True, description="Economy return")
    claim.hand_in()


def just_without_receipt(claim: Claim, rules: Rules) -> None:
    claim.buy("train", rules.receipt_over, no_receipt_reason="The barrier kept the ticket.")
    claim.hand_in()


def plain_stay(claim: Claim, rules: Rules) -> None:
    claim.buy("hotel", _share(claim, rules.night, 88, 98))
    claim.buy("train")
    claim.hand_in()


def hired_car(claim: Claim, rules: Rules) -> None:
    claim.buy("car", description="Hire car to reach the venue, parking included")
    claim.hand_in()


def over_on_lodging(claim: Claim, rules: Rules) -> Item:
    nights = claim.rng.randint(1, 3)
    item = claim.buy("hotel", _share(claim, rules.night, 101, 106) * nights, nights=nights)
    claim.hand_in()
    return item


def with_partner(claim: Claim, rules: Rules) -> Item:
    amount = _share(claim, rules.meal, 70, 95) * 2
    item = claim.buy("team_meal", amount, attendees=2, description="Dinner")
    claim.hand_in()
    return item


def abroad(claim: Claim, rules: Rules) -> Item:
    """Where the currency is the stronger, the receipt's own figure is under the limit."""
    amount = _share(claim, rules.night / rate_on(claim.day, claim.currency), 102, 105)
    item = claim.buy("hotel", amount * 2, nights=2)
    claim.hand_in()
    return item


def uncounted_meal(claim: Claim, rules: Rules) -> Item:
    item = claim.buy("team_meal", _share(claim, rules.meal, 108, 122), description="Dinner")
    claim.hand_in()
    return item


def upper_class(claim: Claim, rules: Rules) -> Item:
    purchase, text = claim.rng.choice(
        [("train", "Return, first class so that I could work"), ("flight", "Business class return")]
    )
    item = claim.buy(purchase, card=True, description=text)
    claim.hand_in()
    return item


def penalty(claim: Claim, rules: Rules) -> Item:
    text = claim.rng.choice(["Parking fine outside the venue", "Bus lane fine, passed on to me"])
    item = claim.buy("car", _share(claim, rules.receipt_over, 50, 90), description=text)
    claim.hand_in()
    return item


def lost_receipt(claim: Claim, rules: Rules) -> Item:
    amount = _share(claim, rules.receipt_over, 104, 160)
    item = claim.buy("train", amount, no_receipt_reason="Lost on the way home.")
    claim.hand_in(bare=[item])
    return item


def bare_hotel(claim: Claim, rules: Rules) -> Item:
    item = claim.buy("hotel", card=True)
    claim.hand_in(bare=[item])
    return item


def late(claim: Claim, rules: Rules) -> None:
    claim.buy("train")
    claim.hand_in()


def large(claim: Claim, rules: Rules) -> None:
    fee = _share(claim, rules.approval, 90, 99)
    claim.buy("course", fee, card=True, description="Registration fee")
    claim.buy("hotel", _share(claim, rules.night, 70, 90) * 2, nights=2)
    claim.hand_in()


SOUND: tuple[Case, ...] = (
    at_the_limit,
    shared_meal,
    large_on_card,
    just_without_receipt,
    plain_stay,
    hired_car,
)
FAULTS: tuple[Case, ...] = (
    abroad,
    uncounted_meal,
    upper_class,
    penalty,
    lost_receipt,
    bare_hotel,
    late,
)
