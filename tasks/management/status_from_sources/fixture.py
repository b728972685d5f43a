from dataclasses import dataclass
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from mockcorp.fixtures.chat import post
from mockcorp.fixtures.crm import domain_of
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.speech import on_day
from mockcorp.fixtures.times import DAY, add_weekdays
from mockcorp.services.chat.models import Channel
from mockcorp.services.directory.models import Person
from mockcorp.services.projects.models import Health, Project, Task, TaskStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.projects import casting as cast

from . import wording

MINUTE = timedelta(minutes=1)
ON_TRACK, AT_RISK, OFF_TRACK = Health


@dataclass(frozen=True)
class Strand:
    """A project, and the task on which its forecast turns."""

    project: Project
    lead: Person
    channel: Channel
    task: Task
    doer: Person
    days: dict[Health, date]
    """A forecast that would give each rating."""
    health: Health

    @property
    def forecast(self) -> date:
        return self.days[self.health]


@dataclass(frozen=True)
class Facts:
    manager: Person
    head: Person
    programme: str
    policy: WikiPage
    moment: datetime
    cut_off: str
    strands: list[Strand]


def plant(stage: Stage) -> Facts:
    rng, team = stage.rng(), cast.cast_team(stage, 11)
    manager, head = team.lead, stage.get(Person, team.lead.manager_id or "")
    people = [person for person in team.members if person is not head]
    programme, margin = rng.choice(wording.PROGRAMMES), rng.choice([4, 7])
    names, work = rng.sample(cast.PRODUCTS, 5), rng.sample(wording.WORK, 15)

    def strand(health: Health, tracked: Health = ON_TRACK) -> Strand:
        lead, doer = people.pop(), people.pop()
        due_on = cast.this_monday(stage) + (7 * rng.randint(2, 5) + rng.choice([0, 3, 4])) * DAY
        days = {
            ON_TRACK: add_weekdays(due_on, -rng.randint(0, 2)),
            AT_RISK: rng.choice([due_on + margin * DAY, add_weekdays(due_on, 1)]),
            OFF_TRACK: add_weekdays(due_on + margin * DAY, rng.randint(1, 4)),
        }
        project = cast.start_project(
            stage,
            cast.Team(lead, [doer]),
            names.pop(),
            description=f"Part of the {programme} programme.",
            due_on=due_on,
            health=rng.choice([ON_TRACK, ON_TRACK, AT_RISK]),
            status_note=rng.choice(wording.NOTES),
        )
        task, _, _ = (
            cast.add_task(stage, project, f"Finish {work.pop()}", who, due_on=day, status=status)
            for who, day, status in (
                (doer, days[tracked], TaskStatus.IN_PROGRESS),
                (lead, add_weekdays(due_on, -4), TaskStatus.IN_PROGRESS),
                (doer, days[OFF_TRACK] + 7 * DAY, TaskStatus.CANCELLED),
            )
        )
        channel = cast.project_channel(project, lead, [doer, manager])
        return Strand(project, lead, channel, task, doer, days, health)

    def late() -> Health:
        return rng.choice([AT_RISK, OFF_TRACK])

    glossed, supplied, recovered = strand(late()), strand(late()), strand(ON_TRACK, OFF_TRACK)
    before, after = rng.sample(list(Health), 2)
    undecided = strand(after)
    quiet = strand(AT_RISK if (stirs := rng.random() < 0.5) else ON_TRACK)

    def words(it: Strand, lines: tuple[str, ...], health: Health | None = None) -> str:
        day = on_day(it.days[health or it.health])
        return rng.choice(lines).format(work=it.task.title.removeprefix("Finish "), day=day)

    def chat(it: Strand, who: Person, body: str, ago: int) -> None:
        post(it.channel, who, body, created_at=cast.in_turn(stage, ago))

    def email(it: Strand, sender: Person | str, body: str, ago: int) -> None:
        subject = f"{it.project.name}: timing"
        mail(sender, it.lead, subject, body, cc=manager, at=cast.in_turn(stage, ago))

    early = words(glossed, wording.EXPECTS, ON_TRACK)
    cast.comment(glossed.task, glossed.doer, early, cast.in_turn(stage, 6))
    chat(glossed, glossed.doer, words(glossed, wording.EXPECTS), 3)
    chat(glossed, glossed.lead, words(glossed, wording.CHEERS, ON_TRACK), 1)
    chat(recovered, recovered.doer, words(recovered, wording.EXPECTS, OFF_TRACK), 5)
    email(recovered, recovered.doer, words(recovered, wording.EXPECTS), 2)
    supplier = rng.choice(wording.SUPPLIERS)
    supplied.task.description = f"The work is done by our supplier, {supplier}."
    other = AT_RISK if supplied.health == OFF_TRACK else OFF_TRACK
    for health, ago in ((other, 7), (supplied.health, 4)):
        body = f"{words(supplied, wording.SUPPLIES, health)}\n\n{supplier}"
        email(supplied, f"delivery@{domain_of(supplier)}", body, ago)
    chat(supplied, supplied.doer, words(supplied, wording.HOPES, ON_TRACK), 2)
    chat(quiet, quiet.lead, words(quiet, wording.GLOOM, OFF_TRACK), 2)
    said = words(undecided, wording.PENDING, before)
    post(undecided.channel, undecided.doer, said, created_at=stage.now - 12 * MINUTE)

    moment = stage.now.replace(minute=0, second=0, microsecond=0) + rng.randint(5, 7) * 30 * MINUTE
    stage.schedule(
        actor=undecided.doer.id,
        tool="chat_send_message",
        args={"channel_id": undecided.channel.id, "body": words(undecided, wording.EXPECTS)},
        at=stage.now + rng.randint(55, 85) * MINUTE,
    )
    if stirs:
        stage.schedule(
            actor=quiet.doer.id,
            tool="projects_add_comment",
            args={"task_id": quiet.task.id, "body": words(quiet, wording.EXPECTS)},
            at=moment - rng.randint(10, 40) * MINUTE,
        )
    texts = (wording.POLICY.format(margin=days) for days in (margin, 14))
    return Facts(
        manager=manager,
        head=head,
        programme=programme,
        policy=cast.publish(stage, "Reporting project status", *texts),
        moment=moment,
        cut_off=f"{moment.astimezone(ZoneInfo(manager.timezone)):%H:%M}",
        strands=[glossed, supplied, recovered, undecided, quiet],
    )
