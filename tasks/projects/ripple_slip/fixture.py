from dataclasses import dataclass
from datetime import date

from mockcorp.fixtures.attendance import Attendance
from mockcorp.fixtures.crm import domain_of
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.speech import on_day
from mockcorp.fixtures.times import DAY
from mockcorp.services.directory.models import Person
from mockcorp.services.projects.models import Project, Task, TaskKind, TaskStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.projects import casting as cast

from . import wording

Span = tuple[int, int]
"""A first and a last day, counted in working days from today."""


@dataclass(frozen=True)
class Step:
    title: str
    length: int
    waits_for: dict[str, int]
    """The lag after each."""
    slack: int = 0


@dataclass(frozen=True)
class Facts:
    lead: Person
    people: list[Person]
    project: Project
    policy: WikiPage
    supplier: str
    goods: str
    tasks: list[Task]
    moves: list[tuple[Task, date, date]]
    delivery_on: date
    handover_on: date
    deadline: date


def plant(stage: Stage) -> Facts:
    rng, team = stage.rng(), cast.cast_team(stage, 4, "Operations")
    name, goods, supplier, client = rng.choice(wording.JOBS)
    attendance, ahead = Attendance(stage), (stage.today + n * DAY for n in range(150))
    days = [d for d in ahead if d.weekday() < 5 and not attendance.office_shut(team.lead, d)]
    steps, planned, slip = _steps(stage, goods), rng.randint(2, 4), rng.randint(5, 8)
    before = _schedule(steps, planned)
    after = _schedule(steps, planned + slip, before)
    landing, feasible = after["handover"][1], rng.random() > 0.35
    tight, roomy = days[landing - rng.randint(1, 2)], days[landing + rng.choice([0, 0, 1, 3])]
    promised, deadline = (tight, roomy) if feasible else (roomy, tight)

    about = f"{client} is waiting for the handover."
    project = cast.start_project(stage, team, name, description=about, due_on=promised)
    other = cast.Team(team.members[0], team.members[1:])
    training = cast.start_project(stage, other, "Technician training")
    order, tasks = rng.randint(41_000, 78_000), {}
    for key, step in steps.items():
        tasks[key] = cast.add_task(
            stage,
            training if key in ("train", "guide") else project,
            step.title,
            rng.choice(team.members),
            start_on=days[before[key][0]],
            due_on=days[before[key][1]],
        )
        for blocker, lag in step.waits_for.items():
            cast.link(tasks[key], tasks[blocker], lag)
    tasks["delivery"].description = f"From {supplier}, order {order}."
    tasks["handover"].kind = TaskKind.MILESTONE
    given_up = cast.add_task(
        stage,
        project,
        "Repaint the casings",
        team.members[1],
        status=TaskStatus.CANCELLED,
        status_note="They come in our colours.",
        start_on=tasks["install"].start_on,
        due_on=tasks["install"].start_on,
    )
    cast.link(given_up, tasks["inspect"])

    first_told = days[planned + slip - rng.randint(2, 3)]
    _supplier_writes(stage, team.lead, supplier, goods, order, first_told, days[planned + slip])
    _client_writes(stage, team.lead, client, name, promised, deadline, days[landing + 5])
    return Facts(
        lead=team.lead,
        people=team.members,
        project=project,
        policy=cast.publish(stage, "When a task slips", wording.POLICY),
        supplier=supplier,
        goods=goods,
        tasks=[*tasks.values(), given_up],
        moves=[(tasks[k], days[a], days[b]) for k, (a, b) in after.items() if (a, b) != before[k]],
        delivery_on=days[planned + slip],
        handover_on=days[landing],
        deadline=deadline,
    )


def _steps(stage: Stage, goods: str) -> dict[str, Step]:
    some = stage.rng("steps").randint
    return {
        "delivery": Step(f"Take delivery of the {goods}", 1, {}),
        "room": Step("Prepare the room", some(3, 5), {}),
        "inspect": Step("Unpack and inspect", some(1, 2), {"delivery": 0}),
        "install": Step(f"Install the {goods}", some(2, 4), {"inspect": 0, "room": 0}),
        "register": Step("Enter them in the asset register", 2, {"inspect": 0}, some(2, 4)),
        "wire": Step("Connect power and sensors", some(2, 3), {"install": some(1, 2)}),
        "crates": Step("Send back the crates", 1, {"install": 0}, some(9, 11)),
        "guide": Step("Write the operator guide", some(3, 4), {}),
        "trial": Step("Trial run", some(2, 3), {"wire": 0, "register": 0}),
        "train": Step("Train the operators", 2, {"trial": 0, "guide": 0}, some(0, 1)),
        "handover": Step("Handover", 1, {"train": some(0, 1), "trial": 0}),
    }


def _schedule(
    steps: dict[str, Step], delivery: int, earlier: dict[str, Span] | None = None
) -> dict[str, Span]:
    """The first plan, with its slack, or the one that an `earlier` plan is pushed to."""
    spans: dict[str, Span] = {}
    for key, step in steps.items():
        ready = [spans[blocker][1] + 1 + lag for blocker, lag in step.waits_for.items()]
        start = max(ready, default=delivery if key == "delivery" else 1)
        start = max(start, earlier[key][0]) if earlier else start + step.slack
        spans[key] = start, start + step.length - 1
    return spans


def _supplier_writes(
    stage: Stage, lead: Person, supplier: str, goods: str, order: int, first: date, firm: date
) -> None:
    rng, sender = stage.rng("mail"), f"dispatch@{domain_of(supplier)}"
    notices = (
        (wording.FIRST_DELAY, f"Delay to your {goods}", order, first, 3),
        (wording.CORRECTION, "Carrier booking", order, firm, 2),
        (wording.OTHER_ORDER, "Delivery date", order + rng.randint(9, 90), firm + 7 * DAY, 1),
    )
    for lines, subject, number, day, ago in notices:
        line = rng.choice(lines).format(goods=goods, order=number, day=on_day(day))
        mail(sender, lead, subject, f"Hello,\n\n{line}\n\n{supplier}", at=cast.in_turn(stage, ago))


def _client_writes(
    stage: Stage, lead: Person, client: str, name: str, first: date, agreed: date, hoped: date
) -> None:
    rng, sender = stage.rng("mail"), f"projects@{domain_of(client)}"
    for lines, subject, day, ago in (
        (wording.PROMISE, f"{name}: handover", first, 32),
        (wording.AMENDMENT, "Our schedule", agreed, rng.randint(7, 12)),
    ):
        body = f"Hello,\n\n{rng.choice(lines).format(day=on_day(day))}\n\n{client}"
        last = mail(sender, lead, subject, body, at=cast.in_turn(stage, ago))
    plea = wording.PLEA.format(day=on_day(hoped))
    asked = mail(lead, body=plea, reply_to=last, at=cast.in_turn(stage, 2))
    mail(sender, body=f"{wording.REBUFF}\n\n{client}", reply_to=asked, at=cast.in_turn(stage, 1))
