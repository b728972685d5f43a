from dataclasses import dataclass
from datetime import date

from mockcorp.fixtures.directory import GrantFactory, organisation
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.speech import on_day
from mockcorp.fixtures.times import DAY, add_weekdays, weekday_by
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.directory.models import App, Group, Person
from mockcorp.services.hr.models import Contract, Employee
from mockcorp.services.inventory.models import Asset, AssetStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.casting import days_ago
from mockcorp.tasks.lifecycle.casting import (
    administrator,
    employ,
    managers,
    monday_in,
    open_onboarding,
    people_partner,
    usual_apps,
    usual_groups,
)

from ..equipment import laptop, model_for

POLICY = """
HR opens a starter's account. IT does the rest, going by the HR record as it stands.

## Before anything else
Set up nothing, not even a laptop, until the step "Check the right to work" is ticked on their \
onboarding checklist.

## Groups
Every starter joins All staff, the group of their office, and the team group of their department.

## Apps
Everyone gets Mail and calendar and the Wiki, and their department's apps, all as a member.

| Department | Apps |
|---|---|
{rows}

- Someone on a fixed term does not get those of the department's apps that the directory marks as \
sensitive.
- The starter's own manager may ask by email for a further app. Grant it at the level they ask \
for. Requests from anyone else do not count.
- If that further app is sensitive, its owner must also have agreed in writing, and it is granted \
at no higher a level than the owner allows.

## Laptop
The company equipment policy says which model, and from where. Of the available spares that \
qualify, issue the one that was purchased {turn}.
"""


@dataclass(frozen=True)
class Starter:
    person: Person
    manager: Person
    groups: list[Group]
    levels: dict[str, str]
    """By the id of each app that they are still to be given."""
    spare: Asset


@dataclass(frozen=True)
class Facts:
    admin: Person
    partner: Person
    day: date
    policy: WikiPage
    starters: list[Starter]
    held_back: Person
    others: list[Person]


def plant(stage: Stage) -> Facts:
    rng, admin, partner = stage.rng(), administrator(stage), people_partner(stage)
    days = (add_weekdays(monday_in(stage, 1), ahead) for ahead in range(30))
    day = next(day for day in days if not stage.all(Employee, started_on=day))
    oldest_first = rng.random() < 0.5
    rows = "\n".join(
        f"| {d['name']} | {', '.join(d['apps'])} |" for d in organisation()["departments"]
    )
    text = POLICY.format(rows=rows, turn="earliest" if oldest_first else "most recently")
    policy = write_policy(stage, "IT", "Setting up new starters", text, stage.today - 140 * DAY)

    def hire(
        manager: Person, first_day: date, *, cleared: bool = True, fixed: bool = False
    ) -> Person:
        terms = {"contract": Contract.FIXED_TERM, "contract_ends_on": weekday_by(day + 360 * DAY)}
        employee = employ(stage, manager, first_day, terms if fixed else None)
        check = open_onboarding(stage, employee, partner)[0]
        if cleared:
            check.done, check.done_at = True, days_ago(stage, rng.randint(3, 7), partner)
            check.updated_at = check.done_at
        return stage.get(Person, employee.person_id)

    starters = []
    bosses = _managers(stage)
    for manager in bosses:
        person = hire(manager, day, fixed=rng.random() < (0.7 if manager is bosses[0] else 0.2))
        fixed = stage.one(Employee, person_id=person.id).contract == Contract.FIXED_TERM
        levels = {a.id: "member" for a in usual_apps(stage, person) if not (fixed and a.sensitive)}
        spare = _spares(stage, person, oldest_first)
        starters.append(Starter(person, manager, usual_groups(stage, person), levels, spare))
    held_back = hire(rng.choice(bosses), day, cleared=False)
    postponed = hire(rng.choice(bosses), day + 14 * DAY)

    names = sorted(p.name for p in (held_back, postponed, *(each.person for each in starters[1:])))
    heads_up = f"So far I expect {', '.join(names)}. The HR system will have any changes."
    mail(partner, admin, f"Starters on {on_day(day)}", heads_up, at=days_ago(stage, 8, partner))
    begun = rng.choice(starters)
    first_app = next(iter(begun.levels))
    del begun.levels[first_app]
    GrantFactory.create(
        person_id=begun.person.id, app_id=first_app, created_at=days_ago(stage, 2, admin)
    )
    others = _requests(stage, admin, starters, held_back)
    return Facts(admin, partner, day, policy, starters, held_back, [*bosses, *others])


def _managers(stage: Stage) -> list[Person]:
    """Three, the first from Engineering, whose starters compete for no laptop."""
    drawn = managers(stage)
    engineer = next(person for person in drawn if person.department == "Engineering")
    chosen = {(engineer.office, model_for(engineer)): engineer}
    for person in drawn:
        chosen.setdefault((person.office, model_for(person)), person)
    return list(chosen.values())[:3]


def _spares(stage: Stage, person: Person, oldest_first: bool) -> Asset:
    """The one to issue, beside one that would come first were it not in repair."""
    rng = stage.rng("spares")
    usual = laptop(stage, person, purchased_on=stage.today - rng.randint(150, 250) * DAY)
    rivals = stage.all(
        Asset, product_id=usual.product_id, site_id=usual.site_id, status=AssetStatus.AVAILABLE
    )
    if oldest_first:
        bought = min(each.purchased_on for each in rivals) - rng.randint(60, 90) * DAY
        laptop(stage, person, purchased_on=bought - 20 * DAY, status=AssetStatus.IN_REPAIR)
        return laptop(stage, person, purchased_on=bought)
    for each in rivals:
        each.purchased_on = min(each.purchased_on, stage.today - 5 * DAY)
    entered = days_ago(stage, 1, person)
    laptop(
        stage,
        person,
        purchased_on=stage.today - 3 * DAY,
        created_at=entered,
        status=AssetStatus.IN_REPAIR,
    )
    return laptop(stage, person, purchased_on=stage.today - 4 * DAY, created_at=entered)


def _requests(
    stage: Stage, admin: Person, starters: list[Starter], held_back: Person
) -> list[Person]:
    """Plants the mail, and adds what it rightly asks for to each starter's apps."""
    rng = stage.rng("requests")
    modest, bold, *_ = rng.sample(starters, len(starters))

    def extra(starter: Starter) -> App:
        usual = usual_apps(stage, starter.person)
        return rng.choice(
            [
                app
                for app in stage.all(App, sensitive=False)
                if app not in usual and app.id not in starter.levels
            ]
        )

    app, level = extra(modest), rng.choice(["viewer", "member"])
    modest.levels[app.id] = level
    body = (
        f"{modest.person.name} will also need {app.name} from the first day, as a {level}. Thanks!"
    )
    mail(modest.manager, admin, "One more app", body, at=days_ago(stage, 4, modest.manager))

    stranger = next(p for p in managers(stage) if all(p is not each.manager for each in starters))
    body = (
        f"{bold.person.name} will work with my team a lot. "
        f"Could they be a member of {extra(bold).name}?"
    )
    mail(stranger, admin, "Access for a starter", body, at=days_ago(stage, 3, stranger))

    ledger = stage.one(App, name="Ledger")
    owner = stage.get(Person, ledger.owner_id)
    body = f"Please add {bold.person.name} to Ledger as a member, to follow our team's spending."
    when = days_ago(stage, 5, bold.manager)
    asked = mail(bold.manager, admin, f"Ledger for {bold.person.name}", body, cc=owner, at=when)
    if rng.random() < 0.6:
        bold.levels[ledger.id] = "viewer"
        reply = "I agree, but only as a viewer: nobody outside Finance should post to it."
    else:
        reply = "Let me think about that one. Ask me again once probation is over."
    mail(owner, admin, body=reply, cc=bold.manager, reply_to=asked, at=days_ago(stage, 2, owner))

    boss = stage.get(Person, str(held_back.manager_id))
    body = f"{held_back.name} says that the papers are in the post, so I expect you can go ahead."
    mail(boss, admin, "Ready for day one?", body, at=days_ago(stage, 1, boss))
    return [stranger, owner]
