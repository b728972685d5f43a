from dataclasses import dataclass
from itertools import cycle

from mockcorp.fixtures.chat import post
from mockcorp.fixtures.projects import SprintFactory
from mockcorp.fixtures.times import DAY, add_weekdays
from mockcorp.services.chat.models import Channel
from mockcorp.services.directory.models import Person
from mockcorp.services.projects.models import (
    Project,
    ProjectKind,
    Sprint,
    SprintStatus,
    Task,
    TaskStatus,
)
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.casting import days_ago
from mockcorp.tasks.projects import casting as cast

from . import wording

TODO, STARTED, IN_REVIEW, DONE, _ = TaskStatus


@dataclass(frozen=True)
class Facts:
    lead: Person
    people: list[Person]
    project: Project
    policy: WikiPage
    old: Sprint
    new: Sprint
    released: list[Task]
    dropped: Task
    rolled: list[Task]
    shed: list[Task]
    tasks: list[Task]
    committed_hours: int


def plant(stage: Stage) -> Facts:
    rng, team = stage.rng(), cast.cast_team(stage, 4)
    product = min(
        (person for person in cast.regulars(stage) if person not in (team.lead, *team.members)),
        key=lambda person: person.title != "Product Manager",
    )
    project = cast.start_project(
        stage,
        team,
        rng.choice(cast.PRODUCTS),
        kind=ProjectKind.PRODUCT,
        description=f"Built in two-week sprints. Product owner: {product.name}.",
    )
    old, new, _ = _sprints(stage, project, team.lead)
    features, hands = rng.sample(cast.FEATURES, len(cast.FEATURES)), cycle(team.members)

    def task(sprint: Sprint, status: TaskStatus, priority: str, due: int | None = None) -> Task:
        return cast.add_task(
            stage,
            project,
            f"{rng.choice(['Build', 'Rework', 'Add', 'Finish'])} {features.pop()}",
            next(hands),
            sprint_id=sprint.id,
            status=status,
            priority=priority,
            estimate_hours=rng.choice([4, 6, 8, 10, 12]),
            due_on=add_weekdays(sprint.start_on, rng.randint(3, 9) if due is None else due),
            finished_at=cast.in_turn(stage, rng.randint(3, 8)) if status == DONE else None,
        )

    finished = [task(old, DONE, "normal") for _ in range(rng.randint(3, 5))]
    released = [task(old, rng.choice([STARTED, IN_REVIEW]), "high") for _ in range(3)]
    released += [task(old, IN_REVIEW, "normal") for _ in range(rng.randint(0, 1))]
    reverted, merged, hearsay = (task(old, IN_REVIEW, p) for p in ("normal", "low", "normal"))
    dropped, reprieved, disliked = (task(old, TODO, p) for p in ("normal", "high", "high"))
    needed, needing = task(new, TODO, "low", 4), task(new, TODO, "urgent", 9)
    cast.link(needing, needed)
    # In the order in which the policy takes them out.
    spare = [task(new, TODO, "low", 7), task(old, TODO, "low")]
    spare += [task(new, TODO, "normal", due) for due in (9, 8, 5)] + [task(old, TODO, "normal")]
    firm = [task(new, STARTED, "low", 9), task(new, TODO, "high"), needed, needing]

    shed = spare[: rng.randint(3, 5)]
    kept = [reverted, merged, hearsay, reprieved, disliked, *firm, *spare[len(shed) :]]
    hours = sum(each.estimate_hours or 0 for each in kept)
    reserve = rng.choice([16, 20, 24])
    new.capacity_hours = hours + reserve + rng.randint(0, 3)
    policy = cast.publish(
        stage,
        "Closing a sprint",
        wording.POLICY.format(reserve=reserve),
        wording.POLICY.format(reserve=4),
    )

    channel = cast.project_channel(project, team.lead, [*team.members, product])
    say = _Talk(stage, channel)
    for number, each in enumerate(released):
        say(each, None, wording.RELEASED, rng.randint(2, 4), in_chat=number % 2 == 0)
    on_task = rng.random() < 0.5
    say(reverted, None, wording.RELEASED, 4, in_chat=not on_task)
    say(reverted, None, wording.REVERTED, 1, in_chat=on_task)
    say(merged, None, wording.MERGED, 2, in_chat=on_task)
    bystander = next(p for p in team.members if p.id != hearsay.assignee_id)
    say(hearsay, bystander, wording.HEARSAY, 2, in_chat=True)
    say(dropped, product, wording.DROPPED, 3, in_chat=on_task)
    say(reprieved, product, wording.DROPPED, 5, in_chat=True)
    say(reprieved, product, wording.REPRIEVED, 2, in_chat=not on_task)
    say(disliked, None, wording.DISLIKED, 3, in_chat=True)
    for line in rng.sample(wording.CHATTER, 3):
        post(channel, rng.choice(team.members), line, created_at=cast.in_turn(stage, 6))
    return Facts(
        lead=team.lead,
        people=[*team.members, product],
        project=project,
        policy=policy,
        old=old,
        new=new,
        released=released,
        dropped=dropped,
        rolled=[each for each in kept if each.sprint_id == old.id],
        shed=shed,
        tasks=[*finished, *released, dropped, *kept, *shed],
        committed_hours=hours,
    )


def _sprints(stage: Stage, project: Project, lead: Person) -> list[Sprint]:
    rng = stage.rng("sprints")
    number = rng.randint(3, 5)
    return [
        SprintFactory.create(
            project_id=project.id,
            name=f"Sprint {number + n}",
            status=SprintStatus.PLANNED if n else SprintStatus.ACTIVE,
            start_on=cast.this_monday(stage) + (n - 1) * 14 * DAY,
            capacity_hours=rng.choice([130, 140, 150]),
            created_at=days_ago(stage, 36 - 2 * n, lead),
        )
        for n in range(3)
    ]


@dataclass(frozen=True)
class _Talk:
    stage: Stage
    channel: Channel

    def __call__(
        self, task: Task, who: Person | None, lines: tuple[str, ...], ago: int, *, in_chat: bool
    ) -> None:
        """By default it is the assignee who speaks."""
        who = who or self.stage.get(Person, task.assignee_id or "")
        line, when = self.stage.rng("talk").choice(lines), cast.in_turn(self.stage, ago)
        if in_chat:
            name = f"the work on {task.title.partition(' ')[2]}"
            post(self.channel, who, line.format(it=name), created_at=when)
        else:
            cast.comment(task, who, line.format(it="this"), when)
