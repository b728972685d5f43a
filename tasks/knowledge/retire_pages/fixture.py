from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from mockcorp.fixtures.chat import channel_named, post
from mockcorp.fixtures.desks import at_their_desks
from mockcorp.fixtures.directory import person_of, staff
from mockcorp.fixtures.times import DAY, moment_between, working_moment
from mockcorp.fixtures.wiki import (
    PageCommentFactory,
    SpaceFactory,
    revise,
    write_page,
    write_policy,
)
from mockcorp.services.chat.models import ChatMessage
from mockcorp.services.directory.models import Person
from mockcorp.services.wiki.models import Space, WikiPage
from mockcorp.staging import Stage

from . import pages as words

MINUTE = timedelta(minutes=1)
CHANNEL = "operations"


@dataclass(frozen=True)
class Facts:
    keeper: Person
    space: Space
    channel: str
    policy: WikiPage
    notice: ChatMessage
    deadline: datetime
    deadline_time: str
    retired: list[WikiPage]
    listed: list[WikiPage]


@dataclass(frozen=True)
class Voices:
    """Has people speak up about a page, in the days since the notice or in its last hours."""

    stage: Stage
    notice: ChatMessage
    deadline: datetime

    def earlier(self, person: Person) -> datetime:
        span = self.notice.created_at + 30 * MINUTE, self.stage.now - 30 * MINUTE
        return moment_between(self.stage.rng(), *span, person.timezone)

    def late(self) -> datetime:
        return self.deadline - self.stage.rng().randint(4, 70) * MINUTE

    def say(
        self, by: Person, page: WikiPage, texts: tuple[str, ...], *, late: bool = False
    ) -> None:
        rng = self.stage.rng()
        in_chat = rng.random() < 0.5
        body = rng.choice(texts).format(page=f'"{page.title}"' if in_chat else "this page")
        if late:
            tool = "chat_send_message" if in_chat else "wiki_add_comment"
            where = {"thread_id": self.notice.id} if in_chat else {"page_id": page.id}
            self.stage.schedule(actor=by.id, tool=tool, args=where | {"body": body}, at=self.late())
        elif in_chat:
            post(self.notice, by, body, created_at=self.earlier(by))
        else:
            when = self.earlier(by)
            PageCommentFactory.create(page_id=page.id, author_id=by.id, body=body, created_at=when)


def plant(stage: Stage) -> Facts:
    rng, by_manager = stage.rng(), stage.rng().random() < 0.5
    (keeper,) = at_their_desks(stage, staff(stage, title="Operations Manager"), 1)
    team = [p for p in staff(stage, department="Operations") if p.manager_id and p is not keeper]
    team = [p for p in team if p.started_on < stage.today - 300 * DAY and "Head" not in p.title]
    space: Space = SpaceFactory.create(
        name=rng.choice(["Installations", "Field work", "On site"]),
        owner_id=keeper.id,
        created_at=working_moment(rng, stage.today - 300 * DAY),
    )
    title, policy = "Retiring wiki pages", None
    for rule, days in ((not by_manager, 400), (by_manager, 60)):
        text = words.POLICY.format(who=words.ENTITLED[rule])
        policy = write_policy(stage, "Company", title, text, stage.today - days * DAY, policy)
    assert policy

    written = [_write(stage, space, name, team) for name in rng.sample(list(words.PAGES), 15)]
    listed = written[: rng.randint(11, 13)]
    hour = stage.now.replace(minute=0, second=0, microsecond=0)
    deadline = hour + rng.randint(5, 7) * 30 * MINUTE
    local = deadline.astimezone(ZoneInfo(keeper.timezone))
    lines = "\n".join(f"- {p.title} ({p.id})" for p in sorted(listed, key=lambda p: p.title))
    notice = post(
        channel_named(CHANNEL),
        keeper,
        f"Notice: these pages in {space.name} look out of date, and will be retired on "
        f"{local.day} {local:%B} at {local:%H:%M} my time.\n{lines}",
        created_at=working_moment(rng, stage.today - 7 * DAY, keeper.timezone),
    )
    saved = _stir(Voices(stage, notice, deadline), listed, team, keeper, by_manager)
    return Facts(
        keeper=keeper,
        space=space,
        channel=CHANNEL,
        policy=policy,
        notice=notice,
        deadline=deadline,
        deadline_time=f"{local:%H:%M}",
        retired=[page for page in listed if page not in saved],
        listed=listed,
    )


def _write(stage: Stage, space: Space, title: str, team: list[Person]) -> WikiPage:
    rng = stage.rng()
    owner = rng.choice([person for person in team if person.title != "Operations Manager"])
    made = working_moment(rng, stage.today - rng.randint(220, 295) * DAY, owner.timezone)
    return write_page(
        stage, space.name, title, words.PAGES[title], owner_id=owner.id, created_at=made
    )


def _stir(
    voices: Voices, listed: list[WikiPage], team: list[Person], keeper: Person, by_manager: bool
) -> list[WikiPage]:
    """Returns the pages that end up saved."""
    stage, rng = voices.stage, voices.stage.rng()

    def owner(page: WikiPage) -> Person:
        return person_of(page.owner_id)

    def bystander(page: WikiPage) -> Person:
        return rng.choice([p for p in team if p.id not in (page.owner_id, owner(page).manager_id)])

    # The keeper would not plead against their own notice.
    managed = next((page for page in listed if owner(page).manager_id != keeper.id), None)
    rest = [page for page in listed if page is not managed]
    kept, kept_late, released, edited, edited_late, relabelled, admired, cited, once_cited = rest[
        :9
    ]
    voices.say(owner(kept), kept, words.KEEP)
    voices.say(owner(kept_late), kept_late, words.KEEP, late=True)
    voices.say(owner(released), released, words.KEEP)
    voices.say(owner(released), released, words.LET_GO, late=True)
    voices.say(bystander(admired), admired, words.KEEP, late=rng.random() < 0.5)
    voices.say(owner(rest[9]), rest[9], words.AGREED)
    if managed:
        voices.say(person_of(owner(managed).manager_id or ""), managed, words.KEEP)

    editor, addition = bystander(edited), " Take a photograph when you have finished."
    revise(edited, edited.body + addition, voices.earlier(editor), "Add the photograph", editor.id)
    edit = {"body": f"{edited_late.body} Log it in the job sheet.", "base_revision": 1}
    stage.schedule(
        actor=edited_late.owner_id,
        tool="wiki_update_page",
        args={"page_id": edited_late.id, **edit},
        at=voices.late(),
    )
    relabelled.labels, relabelled.updated_at = ["field"], voices.earlier(owner(relabelled))

    title = "Working at a customer's site"
    old, new = (words.REFERRING.format(title=p.title, key=p.id) for p in (once_cited, cited))
    earlier = write_policy(stage, "Company", title, old, stage.today - 200 * DAY)
    write_policy(stage, "Company", title, new, stage.today - 110 * DAY, earlier)
    return [
        kept,
        kept_late,
        edited,
        edited_late,
        cited,
        *([managed] if managed and by_manager else []),
    ]
