from dataclasses import dataclass
from enum import Enum, auto

from mockcorp.fixtures.directory import person_of
from mockcorp.fixtures.drive import CsvFactory, folder_at
from mockcorp.fixtures.email import shared
from mockcorp.fixtures.times import DAY, weekday_by
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.directory.models import Person
from mockcorp.services.email.models import Copy, Message
from mockcorp.services.hr.checklists import items_for
from mockcorp.services.hr.models import Checklist, ChecklistItem, Employee
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import Lacking
from mockcorp.tasks.people import casting
from mockcorp.tasks.people.casting import Team, days_ago, write

from . import wording


class Obstacle(Enum):
    CONSENT = auto()
    SIZE = auto()
    NOTICE = auto()


@dataclass(frozen=True)
class Facts:
    partner: Person
    sponsor: Person
    manager: Person
    head: Person
    receivers: list[Person]
    mailbox: str
    policy: WikiPage
    obstacle: Obstacle | None
    blocker: Person
    moves: list[tuple[Employee, Person]]
    steps: list[tuple[ChecklistItem, Person]]
    mail: list[Copy]


def plant(stage: Stage) -> Facts:
    rng, partner, head = stage.rng(), casting.people_partner(stage), casting.head_of_people(stage)
    obstacle = rng.choice(list(Obstacle)) if rng.random() < 0.36 else None
    source, larger, smaller = _three_teams(stage)
    sponsor, big, small = (
        person_of(source.manager.manager_id or ""),
        larger.manager,
        smaller.manager,
    )
    stayer, switcher, lobbied, *rest = casting.veterans_of(stage, source)
    starter = _starter(stage, source, partner)

    # The larger team gains at least as many, so it alone can be over the limit.
    filed = {stayer.id: small, switcher.id: small, lobbied.id: small, rest[0].id: big}
    filed |= {member.id: big for member in rest[1 : rng.randint(1, 3)]}
    filed[starter.id] = rng.choice([big, small])
    final = {key: boss for key, boss in filed.items() if key != stayer.id} | {switcher.id: big}
    biggest = len(larger.members) + list(final.values()).count(big)
    limit = biggest - (obstacle == Obstacle.SIZE)
    body = wording.POLICY.format(limit=limit, mailbox=shared("people"))
    title = "Changing reporting lines"
    policy = write_policy(stage, "People", title, body, stage.today - 260 * DAY)

    file = f"Reorganisation - {source.manager.name}.csv"
    draft = {key: small if boss is big else big for key, boss in filed.items()}
    _file_plan(stage, file.replace(".csv", " (first draft).csv"), draft, head, 19)
    _file_plan(stage, file, filed, head, 14)
    text = wording.PROPOSAL.format(manager=source.manager.name, file=file)
    asked = write(
        sponsor, head, "Reorganisation", text, days_ago(stage, sponsor, 11, 12), cc=partner
    )
    messages = [asked]
    later = wording.SECOND_THOUGHTS if obstacle == Obstacle.CONSENT else wording.REASSURANCES
    for texts, ago in ((wording.CONSENTS, (7, 8)), (later, (1, 1))):
        when, text = days_ago(stage, head, *ago), rng.choice(texts)
        messages.append(write(head, sponsor, None, text, when, cc=partner, reply_to=messages[-1]))
    names = {"stayer": stayer.name, "switcher": switcher.name, "name": lobbied.name}
    for sender, subject, texts, ago in (
        (sponsor, "Changes to the plan", wording.AMENDMENTS, (5, 6)),
        (source.manager, "My team", wording.LOBBYING, (1, 4)),
    ):
        text = rng.choice(texts).format(**names, receiver=big.name)
        messages.append(write(sender, partner, subject, text, days_ago(stage, sender, *ago)))
    restless = rng.choice([big, small])
    if obstacle == Obstacle.NOTICE or rng.random() < 0.7:
        messages += _give_notice(stage, restless, withdrawn=obstacle != Obstacle.NOTICE)

    moves = [(stage.get(Employee, key), boss) for key, boss in final.items()]
    held = {"assignee_id": source.manager.id, "done": False}
    return Facts(
        partner=partner,
        sponsor=sponsor,
        manager=source.manager,
        head=head,
        receivers=[big, small],
        mailbox=shared("people"),
        policy=policy,
        obstacle=obstacle,
        blocker={Obstacle.CONSENT: head, Obstacle.SIZE: big}.get(
            obstacle or Obstacle.NOTICE, restless
        ),
        moves=moves,
        steps=[
            (item, boss)
            for employee, boss in moves
            for item in stage.all(ChecklistItem, person_id=employee.person_id, **held)
        ],
        mail=casting.copies(stage, messages),
    )


def _three_teams(stage: Stage) -> tuple[Team, Team, Team]:
    teams = casting.teams(stage, 3)
    for source in teams:
        peers = [
            t
            for t in teams
            if t is not source and t.manager.manager_id == source.manager.manager_id
        ]
        pairs = [(a, b) for a in peers for b in peers if len(a.members) > len(b.members)]
        if pairs and len(casting.veterans_of(stage, source)) >= 4:
            return source, *stage.rng().choice(pairs)
    raise Lacking("a department with three teams")


def _starter(stage: Stage, team: Team, partner: Person) -> Employee:
    """Someone new, with steps that are done and open, for the manager and for the People team."""
    started_on = weekday_by(stage.today - stage.rng().randint(20, 25) * DAY)
    employee = casting.new_starter(stage, team, started_on)
    for item in items_for(employee, Checklist.ONBOARDING, started_on, partner.id):
        item.created_at = employee.created_at
        if item.due_on < stage.today:
            item.done = True
            item.done_at = item.updated_at = employee.created_at + 3 * DAY
        stage.add(item)
    return employee


def _file_plan(stage: Stage, name: str, plan: dict[str, Person], by: Person, ago: int) -> None:
    people = ((stage.get(Employee, key), boss) for key, boss in plan.items())
    rows = sorted([employee.name, employee.title, boss.name] for employee, boss in people)
    CsvFactory.create(
        name=name,
        folder_id=folder_at("/People/Employee files").id,
        rows=[["name", "title", "new_manager"], *rows],
        created_at=days_ago(stage, by, ago, ago),
    )


def _give_notice(stage: Stage, manager: Person, *, withdrawn: bool) -> list[Message]:
    rng, box = stage.rng(), shared("people")
    subject = rng.choice(["Confidential", "My plans", "Resignation"])
    sent = [
        write(manager, box, subject, rng.choice(wording.NOTICES), days_ago(stage, manager, 5, 8))
    ]
    if withdrawn:
        text, when = rng.choice(wording.RETRACTIONS), days_ago(stage, manager, 1, 4)
        sent.append(write(manager, box, None, text, when, reply_to=sent[0]))
    return sent
