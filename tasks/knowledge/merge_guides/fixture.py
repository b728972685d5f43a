from dataclasses import dataclass
from datetime import datetime
from typing import Any

from mockcorp.fixtures.chat import channel_named, post
from mockcorp.fixtures.directory import anyone, person_of
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.times import DAY, working_moment
from mockcorp.fixtures.wiki import revise, write_page, write_policy
from mockcorp.services.directory.models import Person
from mockcorp.services.wiki.models import Space, WikiPage
from mockcorp.staging import Stage

TITLES = ("Taking out a demo kit", "Demo kit loans", "How to borrow a demo kit", "Demo kits")
COURIERS = ("Swiftmere", "Parcelwick", "Redkite", "Halloway", "Brightvan", "Tollgate")
CUPBOARDS = ("Alder", "Birch", "Cedar", "Hazel", "Larch", "Rowan")
DISPUTED = (
    (
        "A loan lasts at most {days} days.",
        "Send the kit by courier with {courier}.",
        "Charge the shipping to cost code {code}.",
        "Return it to the {cupboard} cupboard.",
    ),
    (
        "You may have the kit for up to {days} days.",
        "Our courier for kits is {courier}.",
        "Shipping goes on cost code {code}.",
        "Afterwards it goes back in the {cupboard} cupboard.",
    ),
)
DETAILS = (
    ("Reserve the kit on form {}.", "DK{}"),
    ("If anything is broken, ring extension {}.", "4{}"),
    ("The demo dashboard's account is named {}.", "showroom{}"),
    ("Before a visit, load the sample data set {}.", "coldstore{}"),
    ("For a trip abroad, take customs letter {}.", "CL{}"),
    ("Quote insurance policy {} if the kit is lost.", "MX7{}"),
)
POLICY = """
Demo kits belong to Sales, and only colleagues may borrow one. A loan lasts at most {days} days.

A kit is never left with a customer overnight, and never sold.
"""
LINKING = {
    "Preparing for a trade show": "Order the banners a month ahead. For the hardware, see {}.",
    "Running a pilot": "Agree the success criteria in writing. To get a kit, follow {}.",
    "New to Sales": "Shadow three calls in your first fortnight. Kits are explained in {}.",
}


@dataclass(frozen=True)
class Facts:
    keeper: Person
    one: WikiPage
    other: WikiPage
    """The two guides, in the order that the request names them."""
    kept: WikiPage
    dropped: WikiPage
    linking: list[WikiPage]
    code: str
    right: list[str | int]
    outdated: list[str | int]


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    keeper = person_of(stage.one(Space, name="Sales").owner_id)
    # In each list the first is true today.
    days = rng.sample([23, 25, 32, 36, 40, 45], 3)
    couriers, cupboards = rng.sample(COURIERS, 3), rng.sample(CUPBOARDS, 3)
    codes = [f"S{number}" for number in rng.sample(range(410, 790), 3)]
    details = {
        form.format(rng.randint(100, 999)): text for text, form in rng.sample(DETAILS, len(DETAILS))
    }
    sentences = [text.format(value) for value, text in details.items()]

    def ago(low: int) -> datetime:
        return working_moment(rng, stage.today - rng.randint(low, low + 6) * DAY, keeper.timezone)

    values: dict[str, list[Any]] = {
        "days": days[:2],
        "courier": couriers[1:],
        "code": codes[1:],
        "cupboard": cupboards[:2],
    }
    sides = {name: rng.sample(pair, 2) for name, pair in values.items()}
    guides, shared = [], sentences[4]
    for side, title in enumerate(rng.sample(TITLES, 2)):
        said = [
            text.format(**{n: pair[side] for n, pair in sides.items()}) for text in DISPUTED[side]
        ]
        own = sentences[2 * side : 2 * side + 2]
        body = "\n".join(f"- {line}" for line in [own[0], *said[:3], shared, own[1], said[3]])
        made = ago(150 - 40 * side)
        guides.append(write_page(stage, "Sales", title, body, created_at=made))
    kept, dropped = guides
    revise(kept, f"{kept.body}\n- {sentences[5]}", ago(60), "Add a step that was missing")

    earlier = None
    for limit, since in ((days[1], 170), (days[0], 45), (days[2], -50)):
        text = POLICY.format(days=limit)
        earlier = write_policy(
            stage, "Sales", "Demo equipment", text, stage.today - since * DAY, earlier
        )
    _announce(stage, keeper, couriers, cupboards, [ago(low) for low in (40, 26, 12)])
    linking = [
        write_page(stage, "Sales", title, LINKING[title].format(target.id), created_at=ago(80))
        for title, target in zip(
            rng.sample(list(LINKING), 3), [dropped, rng.choice(guides), kept], strict=True
        )
    ]
    one, other = rng.sample(guides, 2)
    return Facts(
        keeper=keeper,
        one=one,
        other=other,
        kept=kept,
        dropped=dropped,
        linking=[page for page in linking if dropped.id in page.body],
        code=codes[0],
        right=[days[0], couriers[0], cupboards[0], codes[0], *details],
        outdated=[days[1], *couriers[1:], *cupboards[1:], *codes[1:]],
    )


def _announce(
    stage: Stage, keeper: Person, couriers: list[str], cupboards: list[str], when: list[datetime]
) -> None:
    shipper = anyone(stage, title="Logistics Coordinator")
    news = f"From now on the courier for demo kits is {couriers[1]}, not {couriers[2]}."
    thread = post(channel_named("sales"), shipper, news, created_at=when[0])
    change = f"They lost two cases in a week, so we have dropped them. Use {couriers[0]} instead."
    post(thread, shipper, change, created_at=when[2])

    host = anyone(stage, title="Office Manager")
    plan = (
        f"Demo kits have been in the {cupboards[0]} cupboard since we emptied {cupboards[1]}. "
        f"I am thinking of moving them to the {cupboards[2]} cupboard next week."
    )
    first = mail(host, keeper, "Where the demo kits live", plan, at=when[1])
    mail(host, keeper, body="That one is too damp, so the move is off.", reply_to=first, at=when[2])
