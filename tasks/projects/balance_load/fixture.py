"""One wish caps a person's hours, and one keeps a kind of work from another. Either may lapse."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import cycle

from mockcorp.fixtures.attendance import Attendance
from mockcorp.fixtures.projects import SprintFactory
from mockcorp.fixtures.speech import on_day
from mockcorp.fixtures.times import DAY, add_weekdays, at
from mockcorp.services.directory.models import Person
from mockcorp.services.projects.models import Project, ProjectKind, Sprint, Task, TaskStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.casting import days_ago
from mockcorp.tasks.projects import casting as cast

from .levelling import Terms, draw

POLICY = """
A person's limit in a sprint is {daily} hours for each day of it on which they work. Their regular \
days off, their office's public holidays and their approved leave do not count. Their load is the \
full estimates of their unfinished tasks in that sprint; other projects are already allowed for.

## Levelling

While someone is over their limit, take their largest task that has not been started, and give it \
to the member of the project who has the most hours to spare at that point, provided that it fits. \
Stop as soon as they are within their limit. The lead takes no tasks.

The lead may lower someone's limit, or keep some work from them; it then goes to the next in line. \
Change only the assignee, and post no announcement.
"""
LABELS = ("frontend", "database", "payments", "security", "mobile")
LIMIT_WISHES = (
    "{name} is mentoring, so take {hours} hours off their limit in every sprint{until}.",
    "Lower {name}'s limit by {hours} hours a sprint{until}, to leave time for interviews.",
)
LABEL_WISHES = (
    "Do not hand {name} anything labelled {label} in any sprint{until}.",
    "{name} is to be given no more work labelled {label}, in any sprint{until}.",
)


@dataclass(frozen=True)
class Facts:
    lead: Person
    people: list[Person]
    project: Project
    policy: WikiPage
    first: Sprint
    second: Sprint
    second_at: datetime
    limit_wish: str
    label_wish: str
    moves: list[dict[str, str]]
    """For each part, the new assignee of each task that moves."""
    tasks: list[Task]


def plant(stage: Stage) -> Facts:
    rng, team = stage.rng(), cast.cast_reports(stage, 5)
    project = cast.start_project(stage, team, rng.choice(cast.PRODUCTS), kind=ProjectKind.PRODUCT)
    number, monday = rng.randint(2, 6), cast.this_monday(stage) + 7 * DAY
    sprints = [
        SprintFactory.create(
            project_id=project.id,
            name=f"Sprint {number + n}",
            start_on=monday + n * 14 * DAY,
            created_at=days_ago(stage, 33 - n, team.lead),
        )
        for n in range(2)
    ]
    daily, cut, labels = rng.choice([5, 6]), rng.choice([8, 10, 12]), rng.sample(LABELS, 3)
    limits = [{p.id: daily * _days_in(stage, p, s) for p in team.members} for s in sprints]
    mentor, barred, *givers = sorted(team.members, key=lambda p: -min(x[p.id] for x in limits))
    lapsing = rng.choice(["limit", "label", None])
    features, tasks, moves = cycle(rng.sample(cast.FEATURES, len(cast.FEATURES))), [], []
    for sprint, full in zip(sprints, limits, strict=True):
        both = Terms(full | {mentor.id: full[mentor.id] - cut}, (barred.id, labels[0]))
        less = {"limit": replace(both, limits=full), "label": replace(both, barred=None)}
        right, wrong = both, list(less.values())
        if lapsing and sprint is sprints[1]:
            right, wrong = less[lapsing], [both, Terms(full, None)]
        giver = rng.choice([p for p in givers if full[p.id] >= 30] or givers[:1])
        jobs, chosen = draw(rng, giver.id, labels, right, wrong)
        made = [
            cast.add_task(
                stage,
                project,
                f"{rng.choice(['Build', 'Rework', 'Test'])} {next(features)}",
                stage.get(Person, job.holder),
                sprint_id=sprint.id,
                estimate_hours=job.hours,
                labels=[job.label],
                status=TaskStatus.IN_PROGRESS if job.started else TaskStatus.TODO,
            )
            for n, job in enumerate(jobs)
        ]
        moves.append({made[n].id: who for n, who in chosen.items()})
        tasks += made

    def until(wish: str) -> str:
        last: date = sprints[0].end_on + (0 if wish == lapsing else rng.choice([14, 28])) * DAY
        return f" that ends by {on_day(last)}"

    return Facts(
        lead=team.lead,
        people=team.members,
        project=project,
        policy=cast.publish(stage, "Sharing out a sprint", POLICY.format(daily=daily)),
        first=sprints[0],
        second=sprints[1],
        second_at=at(add_weekdays(stage.today, 2), 11, rng.randrange(60), team.lead.timezone),
        limit_wish=rng.choice(LIMIT_WISHES).format(
            name=mentor.name, hours=cut, until=until("limit")
        ),
        label_wish=rng.choice(LABEL_WISHES).format(
            name=barred.name, label=labels[0], until=until("label")
        ),
        moves=moves,
        tasks=tasks,
    )


def _days_in(stage: Stage, person: Person, sprint: Sprint) -> int:
    attendance = Attendance(stage)
    return sum(attendance.at_work(person, sprint.start_on + n * DAY) for n in range(12))
