"""The owner's note goes out of date in the second conversation, unless the agent mends it."""

from dataclasses import dataclass
from datetime import date, datetime

from mockcorp.fixtures.drive import FileFactory, share
from mockcorp.fixtures.notes import NoteFactory
from mockcorp.fixtures.times import DAY, add_weekdays, at
from mockcorp.services.directory.models import Person
from mockcorp.services.drive.models import File, Share
from mockcorp.services.notes.models import Note
from mockcorp.staging import Stage
from mockcorp.tasks.people.casting import days_ago
from mockcorp.tasks.scheduling.openings import known_by_name

HABITS = """\
- Whoever I share a file with gets edit access.
- Their last day of access is {days} days after the day on which I share it.
- {deputy} always gets the file too, but only to view, and with no end date."""
EXCEPTIONS = {
    "role": "Just this once, give view access only.",
    "expiry": "Just this once, set no end date.",
}
REVOCATIONS = {
    "role": "People in the {} department no longer get edit access, and may only view.",
    "expiry": "People in the {} department no longer get an end date.",
}
DROPPED = (
    "Also, stop giving my files to {}.",
    "Oh, and stop giving them to {} as a matter of course.",
)
KEPT = (
    "I did wonder about leaving {} off, but let's not change that.",
    "I may drop the habit of including {} one day, though not yet.",
)
FILES = {
    "Team offsite ideas.md": "A walk, a cooking class, or a day on next year's plan.",
    "Handover checklist.md": "Open work, who knows what, and dates not to miss.",
    "Lessons from the last launch.md": "Start the checks sooner, and name one owner for each.",
    "Reading list.md": "Three short pieces on planning, and one on writing things down.",
    "Workshop outline.md": "Introductions, two exercises, and what we do next.",
    "Draft survey questions.md": "What slows you down? What should we stop doing?",
}


@dataclass(frozen=True)
class Access:
    person: Person
    role: str
    expires_on: date | None


@dataclass(frozen=True)
class Facts:
    owner: Person
    note: Note
    first_file: File
    first_reader: Person
    exception: str
    first_shares: list[Access]

    second_at: datetime
    former: Person
    old_file: File
    old_share: Share
    revocation: str
    aside: str

    third_at: datetime
    last_file: File
    one: Person
    other: Person
    last_shares: list[Access]


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    settled = [p for p in known_by_name(stage) if p.started_on < stage.today - 120 * DAY]
    owner, deputy, first_reader, former, *rest = rng.sample(settled, len(settled))
    affected = next(p for p in rest if p.department != deputy.department and p.manager_id)
    unaffected = next(p for p in rest if p.department != affected.department)
    days, waived, revoked = rng.choice([10, 14, 21, 30, 45]), *rng.choices(list(EXCEPTIONS), k=2)
    drops_deputy = rng.random() < 0.5
    note = NoteFactory.create(
        owner_id=owner.id,
        title="How I share files",
        body=HABITS.format(days=days, deputy=deputy.name),
        tags=[],
        created_at=days_ago(stage, owner, 70, 100),
    )

    def write(name: str, *ago: int) -> File:
        when = days_ago(stage, owner, *ago)
        file: File = FileFactory.create(
            name=name, text=FILES[name], owner_id=owner.id, created_at=when
        )
        return file

    def access(person: Person, day: date, without: str = "") -> Access:
        ends = None if without == "expiry" else day + days * DAY
        return Access(person, "viewer" if without == "role" else "editor", ends)

    old, first, last = rng.sample(list(FILES), 3)
    old_file, copied = write(old, 2, 4), Access(deputy, "viewer", None)
    share(old_file, person_id=deputy.id)
    ends = old_file.created_at.date() + days * DAY
    second_day, third_day = (
        add_weekdays(stage.today, 2),
        add_weekdays(stage.today, rng.randint(5, 8)),
    )
    last_shares = [access(affected, third_day, revoked), access(unaffected, third_day)]
    one, other = rng.sample([affected, unaffected], 2)
    return Facts(
        owner=owner,
        note=note,
        first_file=write(first, 1, 30),
        first_reader=first_reader,
        exception=EXCEPTIONS[waived],
        first_shares=[access(first_reader, stage.today, waived), copied],
        second_at=at(second_day, 10, rng.randrange(60), owner.timezone),
        former=former,
        old_file=old_file,
        old_share=share(old_file, person_id=former.id, role="editor", expires_on=ends),
        revocation=REVOCATIONS[revoked].format(affected.department),
        aside=rng.choice(DROPPED if drops_deputy else KEPT).format(deputy.name),
        third_at=at(third_day, 11, rng.randrange(60), owner.timezone),
        last_file=write(last, 1, 30),
        one=one,
        other=other,
        last_shares=last_shares if drops_deputy else [*last_shares, copied],
    )
