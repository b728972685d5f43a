"""Two rounds of a weekly meeting. One gap has a cancellation in it, and the other ends in a move.

By the second round, a carried item looks just like one that was always due on that day.
"""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from mockcorp.fixtures.calendar import SeriesExceptionFactory, meeting
from mockcorp.fixtures.notes import Turn, record_meeting, spoken
from mockcorp.fixtures.times import DAY, add_weekdays, at
from mockcorp.services.calendar.models import Event
from mockcorp.services.directory.models import Person
from mockcorp.services.projects.models import Project, Task, TaskKind, TaskStatus
from mockcorp.staging import Stage
from mockcorp.tasks.projects import casting as cast

from . import wording

WEEK, LENGTH, HOUR = 7 * DAY, timedelta(minutes=30), 14
MARKS: dict[str, dict[str, Any]] = {
    "bug": {"kind": TaskKind.BUG},
    "urgent": {"priority": "urgent"},
    "customer": {"labels": ["customer", wording.LABEL]},
}


@dataclass(frozen=True)
class Round:
    carried: list[Task]
    finished: Task
    next_on: date


@dataclass(frozen=True)
class Facts:
    chair: Person
    sponsor: Person
    project: Project
    title: str
    exemption: str
    second_at: datetime
    rounds: tuple[Round, Round]
    stuck: list[Task]
    tasks: list[Task]


def plant(stage: Stage) -> Facts:
    rng, team = stage.rng(), cast.cast_team(stage, 4)
    chair, exempt = team.lead, rng.choice(list(MARKS))
    project = cast.start_project(stage, team, rng.choice(cast.PRODUCTS))
    first = add_weekdays(stage.today, -1)
    start = at(first - 2 * WEEK, HOUR, zone=chair.timezone)
    series = meeting(
        chair,
        team.members,
        title=f"{project.name} weekly review",
        starts_at=start,
        ends_at=start + LENGTH,
        recurrence="FREQ=WEEKLY",
    )
    occurrence, second, third = _disturb(stage, series, first)
    things, tasks = rng.sample(cast.FEATURES, len(cast.FEATURES)), []
    about: dict[str, str] = {}

    def item(due_on: date, **fields: Any) -> Task:
        thing, owner = things.pop(), rng.choice(team.members)
        usual = {
            "labels": [wording.LABEL],
            "kind": TaskKind.TASK,
            "priority": rng.choice(["low", "normal", "normal", "high"]),
            "status": TaskStatus.IN_PROGRESS,
        }
        title = f"{rng.choice(wording.JOBS)} {thing}"
        tasks.append(cast.add_task(stage, project, title, owner, due_on=due_on, **usual | fields))
        about[tasks[-1].id] = thing
        return tasks[-1]

    def due_by(day: date) -> date:
        return add_weekdays(day, -rng.randint(0, 3))

    def talk(done: Task, nearly: Task, others: list[Task]) -> list[Turn]:
        reports: list[tuple[Task, tuple[str, ...]]] = [
            (done, wording.FINISHED),
            (nearly, wording.NEARLY),
        ]
        reports += [(task, wording.UNFINISHED) for task in others]
        turns: list[Turn] = [(chair, wording.OPENING)]
        for task, lines in rng.sample(reports, len(reports)):
            owner = next(person for person in team.members if person.id == task.assignee_id)
            for speaker, options in ((chair, wording.ASKS), (owner, lines)):
                turns.append((speaker, rng.choice(options).format(thing=about[task.id])))
        return [*turns, (chair, wording.CLOSING)]

    early = [item(first), *(item(due_by(first)) for _ in range(rng.randint(2, 3)))]
    late = [item(add_weekdays(first, 1)), *(item(second) for _ in range(rng.randint(1, 2)))]
    rounds = Round(early, item(due_by(first)), second), Round(late, item(due_by(second)), third)
    for day in (first, second):
        item(due_by(day), **MARKS[exempt])
        item(due_by(day), labels=[])
    # What another chair would exempt is an ordinary item for this one.
    late.append(item(due_by(second), **MARKS[rng.choice([m for m in MARKS if m != exempt])]))
    item(add_weekdays(second, 1))
    item(due_by(first), status=TaskStatus.DONE)
    closed, *stuck = rng.sample(early, len(early))

    record_meeting(series, talk(rounds[0].finished, early[0], early[1:3]), occurrence=first)
    turns = talk(rounds[1].finished, stuck[0], [stuck[1], *late[:2]])
    stage.schedule(
        actor=closed.assignee_id or chair.id,
        tool="projects_transition_task",
        args={"task_id": closed.id, "status": "done"},
        at=at(add_weekdays(second, -1), HOUR, zone=chair.timezone),
        notify="",
    )
    stage.schedule(
        actor=team.members[0].id,
        tool="notes_create_transcript",
        args={"event_id": series.id, "occurrence": str(occurrence), "body": spoken(turns, LENGTH)},
        at=at(second, HOUR + 1, zone=chair.timezone),
        notify="",
    )
    cast.publish(stage, "Open items of standing meetings", wording.POLICY)
    return Facts(
        chair=chair,
        sponsor=stage.get(Person, chair.manager_id or chair.id),
        project=project,
        title=series.title,
        exemption=wording.EXEMPTIONS[exempt],
        second_at=at(add_weekdays(second, 1), 10, rng.randrange(60), chair.timezone),
        rounds=rounds,
        stuck=stuck,
        tasks=tasks,
    )


def _disturb(stage: Stage, series: Event, first: date) -> tuple[date, date, date]:
    """Returns the second meeting's place in the series, its real day, and the third's real day."""
    rng = stage.rng()

    def cancel(day: date) -> date:
        note = "Too many of us are at a workshop."
        SeriesExceptionFactory.create(event_id=series.id, occurrence=day, note=note)
        return day + WEEK

    def move(day: date) -> date:
        later = add_weekdays(day, rng.randint(1, 2))
        start = at(later, HOUR, zone=series.timezone)
        SeriesExceptionFactory.create(event_id=series.id, occurrence=day, starts_at=start)
        return later

    if rng.random() < 0.5:
        second = cancel(first + WEEK)
        return second, second, move(second + WEEK)
    return first + WEEK, move(first + WEEK), cancel(first + 2 * WEEK)
