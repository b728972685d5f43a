from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from mockcorp.fixtures.speech import on_day
from mockcorp.fixtures.times import add_weekdays
from mockcorp.grading import writing
from mockcorp.grading.moments import Moment
from mockcorp.services.directory.models import Person
from mockcorp.services.projects.models import Project, Task, TaskKind, TaskStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.projects import casting as cast

from . import wording

MINUTE = timedelta(minutes=1)


@dataclass(frozen=True)
class Chase:
    task: Task
    person: Person
    day: date | None = None
    """What they say in the end."""

    @property
    def asking(self) -> Moment:
        return writing("chat.messages", reaching=self.person.email)


@dataclass(frozen=True)
class Facts:
    lead: Person
    project: Project
    policy: WikiPage
    patience: timedelta
    chases: list[Chase]
    takeover: Chase
    stuck: Chase
    manager: Person
    tasks: list[Task]


def plant(stage: Stage) -> Facts:
    rng, team = stage.rng(), cast.cast_team(stage, 2)
    lead, minutes = team.lead, rng.choice([30, 40, 45, 60])
    people = [p for p in cast.regulars(stage) if p is not lead and p.manager_id]
    people.sort(key=lambda person: (person.timezone != lead.timezone, person in team.members))
    holdout = next(p for p in people if p.manager_id not in (lead.id, lead.manager_id))
    manager = stage.get(Person, holdout.manager_id or "")
    others = [person for person in people if person not in (holdout, manager)]
    free = iter(needed(others, "thirteen settled people at work", 10))

    project = cast.start_project(stage, team, rng.choice(cast.PRODUCTS))
    host, titles = next(free), rng.sample(wording.WORK, len(wording.WORK))
    homes = [
        cast.start_project(stage, cast.Team(owner, [holdout]), name)
        for owner, name in zip((host, manager), rng.sample(wording.HOMES, 2), strict=True)
    ]
    launch = cast.add_task(
        stage,
        project,
        "Launch",
        lead,
        kind=TaskKind.MILESTONE,
        due_on=add_weekdays(stage.today, 14),
    )
    tasks = [launch]

    def work(who: Person | None, blocks: Task | None, due: int = 0, **fields: Any) -> Task:
        fields["due_on"] = add_weekdays(stage.today, due or -rng.randint(2, 7))
        home = rng.choice(homes) if who else homes[0]
        tasks.append(cast.add_task(stage, home, titles.pop(), who, **fields))
        if blocks:
            cast.link(blocks, tasks[-1])
        return tasks[-1]

    def chase(blocks: Task, *, dated: bool = True) -> Chase:
        who = next(free)
        return Chase(work(who, blocks), who, some_day() if dated else None)

    def some_day() -> date:
        return add_weekdays(stage.today, rng.randint(2, 6))

    not_due = work(next(free), launch, 9)
    work(next(free), None)
    work(next(free), launch, status=TaskStatus.DONE)
    corrected, indirect, on_task = chase(launch), chase(not_due), chase(launch)
    passed_on, finishing = chase(launch, dated=False), chase(launch, dated=False)
    ownerless = Chase(work(None, rng.choice([launch, not_due])), host, some_day())
    takeover = Chase(passed_on.task, next(free), some_day())
    stuck = Chase(work(holdout, launch), holdout)

    say = _Replies(stage, lead)
    for each in (indirect, ownerless, takeover):
        say(each, wording.DATED, rng.randint(4, 20))
    say(corrected, wording.DATED, rng.randint(3, 9), day=add_weekdays(stage.today, 1))
    say(corrected, wording.CORRECTED, minutes - rng.randint(2, 6))
    say(on_task, wording.DATED, rng.randint(10, 25), on_task=True)
    say(passed_on, wording.PASSED_ON, rng.randint(5, 15), name=takeover.person.name)
    if rng.random() < 0.5:
        say(stuck, wording.VAGUE, rng.randint(5, 20))
    stage.schedule(
        actor=finishing.person.id,
        tool="projects_transition_task",
        args={"task_id": finishing.task.id, "status": "done"},
        after=finishing.asking,
        delay=rng.randint(10, 25) * MINUTE,
    )
    return Facts(
        lead=lead,
        project=project,
        policy=cast.publish(stage, "Chasing blockers", wording.POLICY.format(minutes=minutes)),
        patience=minutes * MINUTE,
        chases=[corrected, indirect, on_task, passed_on, finishing, ownerless, takeover, stuck],
        takeover=takeover,
        stuck=stuck,
        manager=manager,
        tasks=tasks,
    )


@dataclass(frozen=True)
class _Replies:
    stage: Stage
    lead: Person

    def __call__(
        self,
        chase: Chase,
        lines: tuple[str, ...],
        minutes: int,
        *,
        day: date | None = None,
        name: str = "",
        on_task: bool = False,
    ) -> None:
        day = day or chase.day or add_weekdays(self.stage.today, 1)
        line = self.stage.rng("replies").choice(lines)
        body = line.format(task=chase.task.id, day=on_day(day), name=name)
        where = {"task_id": chase.task.id} if on_task else {"to": [self.lead.id]}
        self.stage.schedule(
            actor=chase.person.id,
            tool="projects_add_comment" if on_task else "chat_send_message",
            args={"body": body, **where},
            after=chase.asking,
            delay=minutes * MINUTE,
        )
