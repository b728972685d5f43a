from dataclasses import dataclass
from decimal import Decimal

from mockcorp.fixtures.directory import staff
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.finance import CONTROLLER, FINANCE_CHIEF, BillFactory, approve_bill, pay_bill
from mockcorp.fixtures.money import round_figure
from mockcorp.fixtures.projects import TimeEntryFactory
from mockcorp.fixtures.times import DAY
from mockcorp.services.directory.models import Person
from mockcorp.services.finance.models import BillStatus
from mockcorp.services.projects.models import Project, ProjectStatus, Task, TaskStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.projects import casting as cast

from . import wording


@dataclass(frozen=True)
class Facts:
    controller: Person
    chief: Person
    leads: list[Person]
    programme: str
    policy: WikiPage
    cut: Decimal
    cut_text: str
    available: Decimal
    budgets: dict[str, Decimal]
    """What the projects that give something end with. Empty if the cut cannot be found."""


def plant(stage: Stage) -> Facts:
    rng, currency = stage.rng(), stage.profile["currency"]
    (chief,), people = staff(stage, title=FINANCE_CHIEF), cast.regulars(stage)
    controllers = [p for p in staff(stage, title=CONTROLLER) if p is not chief]
    controller = min(controllers, key=lambda person: person not in people)
    leads = [person for person in people if person.department not in ("Finance", "Executive")][:7]
    needed(leads, "seven settled people at work", 7)
    programme, elsewhere = rng.sample(wording.PROGRAMMES, 2)
    rate, unit = round_figure(stage.profile, rng.choice([70, 80, 90])), _unit(stage)

    projects: list[Project] = []
    room = {}
    for lead, name in zip(leads, rng.sample(wording.PROJECTS, 7), strict=True):
        about = f"Part of the {programme if len(projects) < 6 else elsewhere} programme."
        project = cast.start_project(stage, cast.Team(lead, []), name, description=about)
        floor = _spend(stage, project, lead, controller, rate)
        project.budget = (floor // unit + rng.randint(5, 16)) * unit
        room[project.id] = project.budget - floor
        projects.append(project)

    # Lowest rank first, as the ranking stands in the end.
    ranked = projects[:6]
    idle = rng.sample(ranked[:4], 2)
    protected, spent = idle
    giving = [project for project in ranked if project not in idle]
    if rng.random() < 0.5:
        spent.budget = ((spent.budget or 0) - room[spent.id]) // unit * unit - unit
    else:
        _complete(stage, spent)
    available = sum((room[project.id] for project in giving), Decimal(0))
    if rng.random() < 0.35:
        cut = (available // unit + rng.randint(1, 2)) * unit
    else:
        cut = (sum(room[project.id] for project in giving[:2]) // unit + 2) * unit
    budgets, left = {}, cut if cut <= available else Decimal(0)
    for project in giving:
        if share := min(left, room[project.id]):
            budgets[project.id] = (project.budget or 0) - share
            left -= share

    floated = f"{cut - 5 * unit:,.0f} {currency}"
    _write(stage, chief, controller, programme, ranked, giving, protected, floated)
    text, old = (
        wording.POLICY.format(rate=figure, currency=currency) for figure in (rate, rate * 3 // 4)
    )
    policy = cast.publish(stage, "Cutting project budgets", text, old)
    said = f"{cut:,.0f} {currency}"
    return Facts(controller, chief, leads, programme, policy, cut, said, available, budgets)


def _unit(stage: Stage) -> Decimal:
    return Decimal(round_figure(stage.profile, 1_000))


def _spend(stage: Stage, project: Project, lead: Person, approver: Person, rate: int) -> Decimal:
    """Returns the project's floor."""
    rng, floor = stage.rng("spending"), Decimal(0)
    states = [rng.choice([BillStatus.PAID, BillStatus.APPROVED]), BillStatus.PENDING]
    states += [BillStatus.VOID] * (rng.random() < 0.6)
    for state, line in zip(states, rng.sample(wording.BILLED, 3), strict=False):
        entered = cast.in_turn(stage, rng.randint(5, 9))
        bill = BillFactory.create(
            supplier=rng.choice(wording.SUPPLIERS),
            description=line.format(name=project.name),
            ledger_code="6600",
            department=lead.department,
            total=_unit(stage) * rng.randint(150, 700) / 100,
            created_at=entered,
        )
        if state == BillStatus.VOID:
            bill.status, bill.void_reason = state, "Sent to us in error."
            continue
        floor += bill.total
        if state != BillStatus.PENDING:
            approve_bill(bill, at=entered + DAY / 24, by=approver)
        if state == BillStatus.PAID:
            pay_bill(bill, at=cast.in_turn(stage, 2))
    for title in rng.sample(["Gather requirements", "Compare suppliers", "Run the pilot"], 2):
        task = cast.add_task(stage, project, title, lead, status=TaskStatus.IN_PROGRESS)
        for _ in range(rng.randint(1, 3)):
            hours = rng.choice([1.0, 1.5, 2.0])
            TimeEntryFactory.create(task_id=task.id, hours=hours)
            floor += Decimal(hours) * rate
    return floor


def _complete(stage: Stage, project: Project) -> None:
    project.status, project.updated_at = ProjectStatus.COMPLETED, stage.now - DAY / 24
    for task in stage.all(Task, project_id=project.id):
        task.status = TaskStatus.DONE
        task.finished_at = task.updated_at = project.updated_at


def _write(
    stage: Stage,
    chief: Person,
    controller: Person,
    programme: str,
    ranked: list[Project],
    giving: list[Project],
    protected: Project,
    floated: str,
) -> None:
    rng = stage.rng("mail")

    def send(subject: str, body: str, ago: int, sender: Person = chief) -> None:
        mail(sender, controller, f"{programme}: {subject}", body, at=cast.in_turn(stage, ago))

    low, high = giving[1], giving[3]
    first = [high if p is low else low if p is high else p for p in reversed(ranked)]
    listed = "\n".join(f"{n}. {project.name}" for n, project in enumerate(first, start=1))
    send("priorities", wording.RANKING.format(programme=programme, list=listed), 12)
    released, lobbied = rng.sample(giving[:3], 2)
    send("off limits", rng.choice(wording.PROTECTS).format(name=released.name), 10)
    send("one more thing", rng.choice(wording.PROTECTS).format(name=protected.name), 7)
    send("second thoughts", rng.choice(wording.SWAPS).format(first=low.name, second=high.name), 5)
    send("an update", rng.choice(wording.RELEASES).format(name=released.name), 4)
    send("board meeting", wording.FLOATS.format(amount=floated, programme=programme), 3)
    plea = rng.choice(wording.LOBBIES).format(name=lobbied.name)
    send("my budget", plea, 1, stage.get(Person, lobbied.lead_id))
