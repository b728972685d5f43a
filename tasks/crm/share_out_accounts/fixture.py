from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from mockcorp.fixtures.crm import (
    COUNTRIES,
    AccountFactory,
    ContactFactory,
    OpportunityFactory,
    hand_over,
    home_region,
    quote_deal,
    sellers,
)
from mockcorp.fixtures.crm_firms import country_facts
from mockcorp.fixtures.directory import MembershipFactory, PersonFactory, holders, staff
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.providers import first_name
from mockcorp.fixtures.times import DAY, add_weekdays, working_moment
from mockcorp.fixtures.wiki import write_page
from mockcorp.services.crm.models import (
    CLOSED,
    Account,
    AccountStatus,
    Activity,
    DealStage,
    Opportunity,
    Tier,
)
from mockcorp.services.directory.models import Group, Person
from mockcorp.staging import Stage

SETTLED = 150 * DAY
"""Those in the case have been here this long, which is longer than anything planted."""


@dataclass(frozen=True)
class Facts:
    actor: Person
    head: Person
    leaver: Person
    accounts: dict[str, str]
    """The new owner of each of the leaver's accounts."""
    deals: dict[str, str]
    """The new owner of each of the leaver's open deals."""
    others_deals: list[Opportunity]
    """Open deals that colleagues have on the leaver's accounts."""
    only_on_page: tuple[str, str]
    """A country, and the name of its taker, which no email gives."""
    involved: list[Person]


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    names = Counter(person.name for person in stage.all(Person))
    team = [
        person
        for person in (*sellers(stage), *holders(stage, "sales_manager"))
        if names[person.name] == 1 and person.started_on < stage.today - SETTLED
    ]
    leaver = rng.choice([person for person in team if person.title.endswith("Executive")])
    leaver.left_on = add_weekdays(stage.today, rng.randint(2, 8))
    boss, head = stage.get(Person, leaver.manager_id or ""), stage.one(Person, title="VP Sales")
    actor = rng.choice([boss, rng.choice(staff(stage, title="Sales Manager"))])
    heirs = [person for person in team if person not in (leaver, boss)]

    region = home_region(stage, leaver.office)
    home = rng.choice([code for code, country in COUNTRIES.items() if country["region"] == region])
    moved, coveted = rng.sample([code for code in COUNTRIES if code != home], 2)
    served = dict.fromkeys(
        [*COUNTRIES, *(office["country"] for office in stage.profile["offices"])]
    )
    takers = {code: _taker(stage, heirs, code) for code in served} | {home: leaver}
    _publish(stage, head, takers)
    takers |= _announce(stage, head, leaver, heirs, takers, [home, moved])
    asker = _taker(stage, heirs, coveted, actor, takers[coveted])
    _ask(stage, asker, actor, leaver, coveted)

    _widen_book(stage, leaver)
    _open_prospects(stage, leaver, heirs, [home, moved, coveted])
    _hire_namesake(stage, leaver)

    book = [a for a in stage.all(Account, owner_id=leaver.id) if a.status != AccountStatus.MERGED]
    accounts = {a.id: (boss if a.tier == Tier.STRATEGIC else takers[a.country]).id for a in book}
    in_play = [deal for deal in stage.all(Opportunity) if deal.stage not in CLOSED]

    def heir_to(deal: Opportunity) -> str:
        if deal.stage == DealStage.NEGOTIATION:
            return boss.id
        return accounts.get(deal.account_id) or stage.get(Account, deal.account_id).owner_id

    return Facts(
        actor=actor,
        head=head,
        leaver=leaver,
        accounts=accounts,
        deals={deal.id: heir_to(deal) for deal in in_play if deal.owner_id == leaver.id},
        others_deals=[d for d in in_play if d.account_id in accounts and d.owner_id != leaver.id],
        only_on_page=(COUNTRIES[coveted]["name"], takers[coveted].name),
        involved=[leaver, asker, *holders(stage, "sales_manager")],
    )


def _ago(stage: Stage, least: int, most: int, person: Person) -> datetime:
    """A moment of the person's working day, some weekdays back."""
    rng = stage.rng("moments")
    day = add_weekdays(stage.today, -rng.randint(least, most))
    return working_moment(rng, day, person.timezone)


def _taker(stage: Stage, heirs: list[Person], country: str, *passed_over: Person) -> Person:
    """Someone who sells in that part of the world, where there is a choice."""
    free = [p for p in heirs if p not in passed_over] or [p for p in heirs if p != passed_over[-1]]
    reps = [person for person in free if person.title != "VP Sales"]
    local = [p for p in reps if home_region(stage, p.office) == country_facts(country)["region"]]
    return stage.rng("takers").choice(local or reps or free)


def _spoken(country: str) -> str:
    name: str = COUNTRIES[country]["name"]
    return f"the {name}" if name.startswith("United") else name


def _publish(stage: Stage, head: Person, takers: dict[str, Person]) -> None:
    rows = "\n".join(
        f"| {country_facts(code)['name']} | {code} | {person.name} | {person.office} |"
        for code, person in takers.items()
    )
    body = (
        "This is who takes new accounts in each country. Existing accounts stay with their owners "
        "when a territory changes hands. I send changes to the sales managers by email, and bring "
        "this page up to date each quarter.\n\n"
        f"| Country | Code | Takes new accounts | Office |\n|---|---|---|---|\n{rows}"
    )
    written = _ago(stage, 25, 50, head)
    write_page(stage, "Sales", "Sales territories", body, owner_id=head.id, created_at=written)


def _announce(
    stage: Stage,
    head: Person,
    leaver: Person,
    heirs: list[Person],
    takers: dict[str, Person],
    countries: list[str],
) -> dict[str, Person]:
    """The head of Sales moves two territories by email, then thinks again about one of them."""
    rng, managers = stage.rng("announcement"), staff(stage, title="Sales Manager")
    changes = {code: _taker(stage, heirs, code, takers[code]) for code in countries}
    lines = "\n".join(
        f"- {person.name} takes new accounts in {_spoken(code)}."
        for code, person in changes.items()
    )
    notice = mail(
        head,
        managers,
        rng.choice(["Territory changes", "Changes to the territories"]),
        f"Hi all,\n\nWith {leaver.name} moving on, I am making two changes to the "
        f"territories, from today:\n\n{lines}\n\nThe rest stay as on the wiki."
        f"\n\n{first_name(head.name)}",
        at=_ago(stage, 5, 7, head),
    )
    code = rng.choice(countries)
    first, changes[code] = changes[code], _taker(stage, heirs, code, takers[code], changes[code])
    mail(
        head,
        managers,
        body=f"Hi all,\n\nI have spoken to {first_name(first.name)}, who has too much on already."
        f"\n\nSo {changes[code].name} takes {_spoken(code)} instead, starting now. The other "
        f"change stands.\n\n{first_name(head.name)}",
        reply_to=notice,
        at=_ago(stage, 3, 4, head),
    )
    return changes


def _ask(stage: Stage, asker: Person, actor: Person, leaver: Person, country: str) -> None:
    mail(
        asker,
        actor,
        f"{first_name(leaver.name)}'s accounts",
        f"Hi {first_name(actor.name)},\n\nWhen you share things out, could you put "
        f"{_spoken(country)} down to me? I know that market, and I have been meaning to ask for "
        f"the territory anyway.\n\n{asker.name}",
        at=_ago(stage, 1, 2, asker),
    )


def _widen_book(stage: Stage, leaver: Person) -> None:
    """Colleagues have passed the leaver some quiet accounts, a strategic one among them."""
    rng, when = stage.rng("book"), _ago(stage, 12, 18, leaver)
    busy = {a.account_id for a in stage.all(Activity) if a.created_at > when}
    busy |= {deal.account_id for deal in stage.all(Opportunity) if deal.stage not in CLOSED}
    quiet = [
        account
        for account in stage.all(Account)
        if account.id not in busy and account.owner_id != leaver.id and account.updated_at < when
    ]
    rng.shuffle(quiet)
    customers = [a for a in quiet if a.status == AccountStatus.CUSTOMER]
    key = next((a for a in customers if a.tier == Tier.STRATEGIC), customers[0])
    key.tier = Tier.STRATEGIC
    lapsed = [a for a in quiet if a.status == AccountStatus.CHURNED][: rng.randint(1, 2)]
    for account in (key, *lapsed, *[a for a in customers if a is not key][: rng.randint(2, 6)]):
        hand_over(account, stage.get(Person, account.owner_id), leaver, when)


def _prospect(stage: Stage, owner: Person, **values: Any) -> Account:
    met = _ago(stage, 30, 90, owner)
    account: Account = AccountFactory.create(owner_id=owner.id, created_at=met, **values)
    ContactFactory.create(account_id=account.id)
    return account


def _open_prospects(
    stage: Stage, leaver: Person, heirs: list[Person], countries: list[str]
) -> None:
    """A prospect in each country, and a deal for each of the policy's branches."""
    rng = stage.rng("prospects")
    own = [_prospect(stage, leaver, country=code) for code in rng.sample(countries, 3)]
    colleague = _taker(stage, heirs, countries[0])
    early = [DealStage.DISCOVERY, DealStage.EVALUATION]
    for account, owner, step in (
        (own[0], leaver, DealStage.NEGOTIATION),
        (own[1], leaver, rng.choice(early)),
        (own[2], colleague, rng.choice(early)),
        (_prospect(stage, colleague), leaver, rng.choice(early)),
    ):
        deal = OpportunityFactory.create(
            account_id=account.id,
            owner_id=owner.id,
            stage=step,
            created_at=_ago(stage, 16, 28, owner),
        )
        if step == DealStage.NEGOTIATION:
            order = {stage.profile["products"][0]["sku"]: rng.randint(2, 6)}
            quote_deal(deal, order, created_at=_ago(stage, 8, 14, owner))


def _hire_namesake(stage: Stage, leaver: Person) -> None:
    """On some seeds, a salesperson in another office has the same name."""
    rng = stage.rng("namesake")
    elsewhere = [m for m in staff(stage, title="Sales Manager") if m.office != leaver.office]
    if elsewhere and rng.random() < 0.5:
        boss = rng.choice(elsewhere)
        twin = PersonFactory.create(
            name=leaver.name,
            title="Account Executive",
            department="Sales",
            office=boss.office,
            manager_id=boss.id,
        )
        group = stage.one(Group, role="sales")
        MembershipFactory.create(group_id=group.id, person_id=twin.id, created_at=twin.created_at)
        for _ in range(rng.randint(1, 3)):
            _prospect(stage, twin)
