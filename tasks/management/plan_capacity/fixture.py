from dataclasses import dataclass
from datetime import date

from mockcorp.fixtures.attendance import Attendance
from mockcorp.fixtures.calendar import block_leave
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.hr import LeaveBook, employee_of
from mockcorp.fixtures.speech import on_day
from mockcorp.fixtures.times import DAY
from mockcorp.fixtures.wiki import write_page
from mockcorp.services.directory.models import Person
from mockcorp.services.hr.models import LeaveRequest, LeaveStatus
from mockcorp.services.projects.models import Project, ProjectStatus, Task, TaskStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.projects import casting as cast

from . import wording


@dataclass(frozen=True)
class Facts:
    lead: Person
    people: list[Person]
    squad: str
    policy: WikiPage
    first_day: str
    last_day: str
    build_hours: int
    test_hours: int
    ahead: list[Project]
    held: list[Project]


def plant(stage: Stage) -> Facts:
    rng, team = stage.rng(), cast.cast_reports(stage, 5)
    head = stage.get(Person, team.lead.manager_id or "")
    monday = cast.this_monday(stage) + rng.choice([14, 21]) * DAY
    days = [monday + n * DAY for n in range(26) if n % 7 < 5]
    members = sorted(team.members, key=lambda person: "QA" not in person.title)
    testers, builders = members[:2], members[2:]

    away, hoping, lent, kept = rng.sample(members, 4)
    _book(stage, away, days, LeaveStatus.APPROVED)
    _book(stage, hoping, days, LeaveStatus.PENDING)
    loan = _lend(stage, team, lent, kept, days)
    attendance, daily = Attendance(stage), rng.choice([5, 6])

    def hours(people: list[Person]) -> int:
        worked = [(p, day) for p in people for day in days if attendance.at_work(p, day)]
        return daily * sum(not (p is lent and day in loan) for p, day in worked)

    build, test = hours(builders), hours(testers)
    running, ranked, ahead = _projects(stage, team, build, test)
    promoted, listed, squad = ranked[0], [*ranked[1:], ranked[0]], rng.choice(wording.SQUADS)
    roles = (f"| {p.name} | {'tests' if p in testers else 'builds'} |" for p in team.members)
    page = wording.PAGE.format(
        lead=team.lead.name,
        roles="\n".join(roles),
        running=running.name,
        candidates="\n".join(f"{n}. {p.name}" for n, p in enumerate(listed, start=1)),
    )
    written = cast.in_turn(stage, 9)
    write_page(stage, "Company", f"{squad} squad", page, owner_id=team.lead.id, created_at=written)
    for sender, line, project, ago in (
        (head, rng.choice(wording.PROMOTES), promoted, 4),
        (kept, wording.LOBBIES, rng.choice([p for p in ranked if p not in ahead]), 2),
    ):
        body = line.format(name=project.name)
        mail(sender, team.lead, f"{squad} priorities", body, at=cast.in_turn(stage, ago))
    texts = (wording.POLICY.format(daily=figure) for figure in (daily, 7))
    return Facts(
        lead=team.lead,
        people=[*members, head],
        squad=squad,
        policy=cast.publish(stage, "Planning capacity", *texts),
        first_day=on_day(days[0]),
        last_day=on_day(days[-1]),
        build_hours=build,
        test_hours=test,
        ahead=ahead,
        held=[project for project in ranked if project not in ahead],
    )


def _book(stage: Stage, person: Person, days: list[date], status: LeaveStatus) -> None:
    """Two days on which they have no other leave, if there are such days."""
    attendance, book, employee = Attendance(stage), LeaveBook(stage), employee_of(person.id)
    others = stage.all(LeaveRequest, person_id=person.id, status=LeaveStatus.PENDING)
    free = [
        day
        for day in days
        if attendance.at_work(person, day)
        and not any(other.start_date <= day <= other.end_date for other in others)
    ]
    starts = [day for day in free if day + DAY in free]
    if starts and book.balance(employee, stage.today.year).remaining >= 2:
        first = stage.rng("leave").choice(starts)
        request = book.book(employee, first, first + DAY, cast.in_turn(stage, 3), status)
        if status == LeaveStatus.APPROVED:
            block_leave(request)


def _lend(
    stage: Stage, team: cast.Team, lent: Person, kept: Person, days: list[date]
) -> list[date]:
    """Two colleagues are asked for, and one is lent for part of the time. Returns those days."""
    rng, attendance = stage.rng("loans"), Attendance(stage)
    outsiders = [p for p in cast.regulars(stage) if p.manager_id == team.lead.manager_id]
    outsiders += cast.regulars(stage)
    borrower = next(p for p in outsiders if p not in (team.lead, *team.members))
    spans = [days[n : n + 8] for n in range(len(days) - 8)]
    rng.shuffle(spans)
    wanted = max(spans, key=lambda span: sum(attendance.at_work(lent, day) for day in span))
    given = wanted[: rng.randint(3, 5)]
    for person, answers, ago in ((lent, wording.SHORTENS, 6), (kept, wording.REFUSES, 3)):
        dates = {"first": on_day(wanted[0]), "last": on_day(wanted[-1])}
        body = rng.choice(wording.ASKS).format(name=person.name, **dates)
        subject = f"Borrowing {person.name}"
        asked = mail(borrower, team.lead, subject, body, at=cast.in_turn(stage, ago))
        body = rng.choice(answers).format(first=dates["first"], last=on_day(given[-1]))
        mail(team.lead, body=body, reply_to=asked, at=cast.in_turn(stage, ago - 1))
    return given


def _projects(
    stage: Stage, team: cast.Team, build: int, test: int
) -> tuple[Project, list[Project], list[Project]]:
    """The running project, the candidates by their true rank, and those that go ahead."""
    rng = stage.rng("demand")
    names, features = rng.sample(cast.PRODUCTS, 7), rng.sample(cast.FEATURES, len(cast.FEATURES))
    left = {"build": build, "test": test}

    def project(share: float, over: str = "", *, goes: bool, **fields: object) -> Project:
        """It needs that share of what is left, and a little more than is left of `over`."""
        made = cast.start_project(stage, team, names.pop(), **{"status": "planned"} | fields)
        feature, other = features.pop(), features.pop()
        for kind, hours in left.items():
            need = hours + rng.randint(1, 4) if kind == over else max(int(hours * share), 2)
            first = rng.randint(max(need // 3, 1), max(need // 2, 1))
            for what, part in ((feature, first), (other, need - first)):
                title = f"{kind.capitalize()} {what}"
                cast.add_task(stage, made, title, None, labels=[kind], estimate_hours=part)
            left[kind] -= need * goes
        cast.add_task(
            stage,
            made,
            f"Prototype {features.pop()}",
            rng.choice(team.members),
            labels=["build"],
            estimate_hours=rng.choice([12, 16, 24]),
            status=rng.choice([TaskStatus.DONE, TaskStatus.CANCELLED]),
        )
        return made

    running = project(0.25, goes=True, status=ProjectStatus.ACTIVE)
    promoted = project(0.35, goes=True)
    early = [project(0.4, goes=True)] if (flip := rng.random() < 0.5) else []
    too_big = project(0.5, rng.choice(list(left)), goes=False)
    dependent = project(0.3, goes=False)
    waits, blocks = (stage.all(Task, project_id=p.id, status="todo") for p in (dependent, too_big))
    cast.link(waits[0], blocks[0])
    late = [] if flip else [project(0.4, goes=True)]
    snug = project(rng.choice([0.96, 1]), goes=True)
    ranked = [promoted, *early, too_big, dependent, *late, snug]
    return running, ranked, [promoted, *early, *late, snug]
