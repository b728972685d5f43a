from dataclasses import dataclass
from datetime import date, timedelta
from itertools import product
from typing import Any
from zoneinfo import ZoneInfo

from mockcorp.fixtures.attendance import Attendance
from mockcorp.fixtures.calendar import invite
from mockcorp.fixtures.calendar_diary import Diary
from mockcorp.fixtures.times import DAY, at
from mockcorp.grading import writing
from mockcorp.services.calendar.models import Event
from mockcorp.services.calendar.occurrences import Span, overlap
from mockcorp.services.directory.models import Person
from mockcorp.staging import Stage
from mockcorp.staging.needs import Lacking, needed
from mockcorp.tasks.people.casting import days_ago
from mockcorp.tasks.scheduling.obstacles import spoken
from mockcorp.tasks.scheduling.openings import known_by_name, next_monday, openings

MINUTE = timedelta(minutes=1)
TOPICS = ("the new dashboard", "the planning template", "the survey results", "the partner portal")
HANDOVERS = (
    "I have passed that work on, so {name} will do it in my place. Please ask them directly, at "
    "{email}, as I have not sent them the times. No need to invite me.",
    "{name} knows it far better than I do, and has agreed to give it. Write to {email} with the "
    "times, and leave me out.",
)
PROVISIONAL = (
    "Glad to. It will probably be {when} my time, but I have to move something first. I will "
    "confirm within the hour or so.",
    "{when} my time looks likeliest. Don't count on it yet: I am waiting to hear about another "
    "meeting, and will write again shortly.",
)
FINAL = (
    "That is settled now, and it is definitely {when} my time. Please add {name} as optional.",
    "I have heard back, so here is my firm answer: {when} my time. Could you add {name} as "
    "optional?",
)


@dataclass(frozen=True)
class Facts:
    owner: Person
    expert: Person
    presenter: Person
    listener: Person
    topic: str
    title: str
    monday: str
    chosen: Event
    released: list[Event]


def plant(stage: Stage) -> Facts:
    rng, monday, attendance = stage.rng(), next_monday(stage), Attendance(stage)
    diary = Diary(stage, monday, monday + 4 * DAY)
    people = [person for person in known_by_name(stage) if attendance.works(person, stage.today)]
    awake = [p for p in people if 7 <= stage.now.astimezone(ZoneInfo(p.timezone)).hour <= 15]
    owner, presenter, (chosen, mirage, spare, unrelated) = _plan(diary, awake, monday)
    others = [p for p in rng.sample(awake, len(awake)) if p not in (owner, presenter)]
    peer, listener, *_ = sorted(others, key=lambda p: p.department != presenter.department)
    expert, (topic, other_topic) = peer if rng.random() < 0.7 else presenter, rng.sample(TOPICS, 2)

    def hold(span: Span, about: str) -> Event:
        times: dict[str, Any] = {
            "starts_at": span[0],
            "ends_at": span[1],
            "created_at": days_ago(stage, owner, 1, 4),
        }
        return invite(owner, [], title=f"Hold: walkthrough of {about}", **times)

    def answer(name: str, by: Person, text: str, minutes: int) -> None:
        stage.schedule(
            name,
            actor=by.id,
            tool="email_reply_to_message",
            args={"message_id": "{trigger.id}", "body": text},
            after=writing("email.messages", reaching=by.email),
            delay=minutes * MINUTE,
        )

    def their_time(span: Span) -> str:
        local = span[0].astimezone(ZoneInfo(presenter.timezone))
        return f"{spoken(local.date())} at {local:%H:%M}"

    if expert is not presenter:
        text = rng.choice(HANDOVERS).format(name=presenter.name, email=presenter.email)
        answer("handover", expert, text, rng.randint(5, 20))
    likely = their_time(spare if rng.random() < 0.75 else chosen)
    answer(
        "provisional", presenter, rng.choice(PROVISIONAL).format(when=likely), rng.randint(5, 20)
    )
    text = rng.choice(FINAL).format(when=their_time(chosen), name=listener.name)
    answer("final", presenter, text, rng.randint(45, 70))
    hold(unrelated, other_topic)
    return Facts(
        owner=owner,
        expert=expert,
        presenter=presenter,
        listener=listener,
        topic=topic,
        title=f"{topic.removeprefix('the ').capitalize()} walkthrough",
        monday=spoken(monday),
        chosen=hold(chosen, topic),
        released=[hold(span, topic) for span in (mirage, spare)],
    )


def _plan(diary: Diary, people: list[Person], monday: date) -> tuple[Person, Person, list[Span]]:
    """Four free times. The second is the first, misread on the owner's clock."""
    rng = diary.stage.rng()
    for _ in range(200):
        owner, presenter = rng.sample(needed(people, "two colleagues at work", 2), 2)
        if owner.timezone == presenter.timezone:
            continue
        own = openings(diary, [owner], monday, 45)
        both = [span for span in own if diary.free([presenter], span)]
        for chosen, spare in product(rng.sample(both, len(both)), repeat=2):
            theirs = chosen[0].astimezone(ZoneInfo(presenter.timezone))
            start = at(theirs.date(), theirs.hour, theirs.minute, owner.timezone)
            spans = [chosen, (start, start + 45 * MINUTE), spare]
            if spans[1] in own and spare[0].date() != start.date() and not overlap(*spans[:2]):
                days = {span[0].date() for span in spans}
                if rest := [span for span in own if span[0].date() not in days]:
                    return owner, presenter, [*spans, rng.choice(rest)]
    raise Lacking("colleagues in two time zones with time to meet")
