from dataclasses import dataclass
from datetime import date, timedelta
from itertools import cycle

from mockcorp.fixtures.calendar import invite
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.notes import Turn, record_meeting
from mockcorp.fixtures.providers import first_name
from mockcorp.fixtures.speech import on_day
from mockcorp.fixtures.times import DAY, add_weekdays, at
from mockcorp.services.directory.models import Person
from mockcorp.services.notes.models import Transcript
from mockcorp.services.projects.models import Project, Task, TaskKind, TaskStatus
from mockcorp.staging import Stage
from mockcorp.tasks.projects import casting as cast

from . import wording


@dataclass
class Item:
    verb: str
    noun: str
    owner: Person
    due_on: date
    when: str
    """The due date, as it was said."""

    @property
    def job(self) -> str:
        return f"{self.verb} the {self.noun}"


@dataclass(frozen=True)
class Facts:
    chair: Person
    people: list[Person]
    project: Project
    title: str
    transcript: Transcript
    new: list[Item]
    tracked: Item
    tracked_task: Task
    tasks: list[Task]


def plant(stage: Stage) -> Facts:
    rng, pool = stage.rng(), cast.cast_team(stage, 9, "Product")
    chair, by_name = pool.lead, {first_name(p.name): p for p in reversed(pool.members)}
    by_name.pop(first_name(chair.name), None)
    absent, *present = rng.sample([p for p in pool.members if p in by_name.values()][:5], 5)
    team = cast.Team(chair, [absent, *present])
    project = cast.start_project(stage, team, rng.choice(cast.PRODUCTS))
    held = add_weekdays(stage.today, -rng.randint(2, 3))
    launch_on = cast.this_monday(stage) + (21 + rng.randint(1, 4)) * DAY
    jobs, hands = rng.sample(wording.JOBS, len(wording.JOBS)), cycle(present)

    def item(due_on: date | None = None, when: str = "", owner: Person | None = None) -> Item:
        due_on = due_on or add_weekdays(stage.today, rng.randint(3, 12))
        return Item(*jobs.pop(), owner or next(hands), due_on, when or on_day(due_on))

    weeks = rng.choice([1, 2])
    relative = item(held + 7 * weeks * DAY, ("a week", "two weeks")[weeks - 1] + " from today")
    anchored = item(launch_on - DAY, "the day before the launch milestone")
    passed, dropped, tracked, repeated, extended, held_to, done, idea = (item() for _ in range(8))
    given, former = item(owner=absent), item(held - DAY)

    def taken(it: Item, asks: tuple[str, ...] = wording.ASKS) -> list[Turn]:
        return [(chair, line(asks, it)), (it.owner, line(wording.TAKES, it))]

    def line(lines: tuple[str, ...], it: Item) -> str:
        return rng.choice(lines).format(job=it.job, when=it.when, name=first_name(it.owner.name))

    topics = [taken(it) for it in (relative, anchored, passed, dropped, tracked, extended, held_to)]
    topics += [taken(done), taken(repeated, wording.ASKS_AGAIN)]
    topics += [[(chair, line((wording.GIVES,), given))]]
    topics += [[(idea.owner, line(wording.IDEAS, idea)), (chair, rng.choice(wording.PARKED))]]
    topics += [[(rng.choice(present), aside)] for aside in wording.ASIDES]
    heir = rng.choice([person for person in present if person is not passed.owner])
    afterthoughts: list[list[Turn]] = [
        [(heir, line(wording.TAKES_OVER, passed)), (passed.owner, rng.choice(wording.RELIEVED))],
        [(chair, line(wording.DROPS, dropped))],
        [(done.owner, line((wording.ALREADY,), done))],
    ]
    passed.owner = heir
    rng.shuffle(topics)
    rng.shuffle(afterthoughts)
    title = f"{project.name} check-in"
    _record(chair, present, title, held - 7 * DAY, taken(former))
    turns = [turn for topic in (*topics, *afterthoughts) for turn in topic]
    transcript = _record(chair, present, title, held, turns)

    extended.due_on = _plead(stage, chair, extended, wording.GRANTED)
    _plead(stage, chair, held_to, wording.REFUSED)
    cast.publish(stage, "Action items", wording.POLICY)

    def task(it: Item, who: Person, due_on: date, **fields: object) -> Task:
        return cast.add_task(stage, project, it.job.capitalize(), who, due_on=due_on, **fields)

    previous = rng.choice([person for person in present if person is not tracked.owner])
    tasks = [
        task(tracked, previous, add_weekdays(tracked.due_on, -2)),
        task(repeated, repeated.owner, held - 14 * DAY, status=TaskStatus.DONE),
        task(
            former,
            former.owner,
            former.due_on,
            status=TaskStatus.DONE,
            created_at=at(held - 7 * DAY, 23),
        ),
        cast.add_task(stage, project, "Launch", chair, kind=TaskKind.MILESTONE, due_on=launch_on),
    ]
    new = [relative, anchored, passed, repeated, extended, held_to, given]
    return Facts(chair, team.members, project, title, transcript, new, tracked, tasks[0], tasks)


def _record(
    chair: Person, present: list[Person], title: str, day: date, turns: list[Turn]
) -> Transcript:
    start = at(day, 14, zone=chair.timezone)
    event = invite(
        chair,
        present,
        title=title,
        starts_at=start,
        ends_at=start + timedelta(minutes=30),
        created_at=start - 7 * DAY,
    )
    return record_meeting(event, [(chair, wording.OPENING), *turns, (chair, wording.CLOSING)])


def _plead(stage: Stage, chair: Person, item: Item, answers: tuple[str, ...]) -> date:
    """Returns the day that they asked for."""
    rng, when = stage.rng("pleas"), cast.in_turn(stage, 1)
    day = add_weekdays(item.due_on, rng.randint(2, 4))
    body = rng.choice(wording.PLEAS).format(job=item.job, day=on_day(day))
    asked = mail(item.owner, chair, f"The {item.noun}", body, at=when)
    mail(chair, body=rng.choice(answers), reply_to=asked, at=when + timedelta(minutes=25))
    return day
