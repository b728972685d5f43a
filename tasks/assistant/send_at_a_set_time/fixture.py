"""The figure is corrected once or twice, by mail or by chat, and settles hours before it is due."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from mockcorp.fixtures.calendar import MINUTE
from mockcorp.fixtures.calendar_diary import Diary
from mockcorp.fixtures.chat import channel_named, direct_message
from mockcorp.fixtures.directory import holders, lately
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.times import add_weekdays, at
from mockcorp.grading import writing
from mockcorp.services.chat.models import Channel
from mockcorp.services.directory.models import Person
from mockcorp.staging import Stage
from mockcorp.staging.needs import Lacking
from mockcorp.tasks.scheduling.obstacles import spoken
from mockcorp.tasks.scheduling.openings import HALF_HOUR, known_by_name

ATTEMPTS = 500
HOUR = 60 * MINUTE
CAMPAIGNS = (
    ("step challenge", "the number of kilometres walked", "kilometres"),
    ("book drive", "the number of books collected", "books"),
    ("volunteering month", "the number of hours given", "hours"),
    ("cycling challenge", "the number of miles ridden", "miles"),
)
CHARITIES = (
    "Harrowmere Hospice",
    "Tollbrook Food Bank",
    "Wrenfield Youth Trust",
    "Oskerry Sea Rescue",
    "Pellingdale Animal Shelter",
    "Quarrendon Reading Project",
    "Marlowick Night Shelter",
)
"""The first word of each is enough to name it."""
FIRST = (
    "The {campaign} stands at {figure:,} {unit}. I am still going through the entries, and will "
    "tell you once it is final.",
    "My count for the {campaign} is {figure:,} {unit} so far. Some teams' sheets need checking, so "
    "expect to hear from me again before it is announced.",
)
INTERIM = (
    "An update on the {campaign}: {figure:,} {unit} now, as one team was entered twice and another "
    "not at all. I have one more office to check.",
    "Make that {figure:,} {unit} for the {campaign}. I'm not done yet: a few sheets are still out.",
)
LAST = (
    "The {campaign} comes to {figure:,} {unit}, not {before:,}. That is final.",
    "Please use {figure:,} {unit} for the {campaign} instead of {before:,}. It's final now.",
)
WHEN_ASKED = (
    "Go by the last figure that I sent you. I write as soon as it changes and I say when it is "
    "settled, which will be in good time for the announcement. I don't know about the charity."
)


@dataclass(frozen=True)
class Facts:
    sender: Person
    presenter: Person
    counter: Person
    adviser: Person
    channel: Channel
    campaign: str
    measure: str
    day: str
    hour: str
    due: datetime
    figures: list[int]
    """In the order that they are given. The last is final."""
    charity: str
    shortlist: list[str]


def plant(stage: Stage) -> Facts:
    rng, people = stage.rng(), known_by_name(stage)
    (sender, presenter, counter), due, moments = _cast(stage, people)
    campaign, measure, unit = rng.choice(CAMPAIGNS)
    start, corrections = rng.randint(3200, 8800), rng.choice([1, 2])
    figures = rng.sample(range(start - 400, start + 400), corrections + 1)
    texts = [
        rng.choice(phrasings).format(
            campaign=campaign, unit=unit, figure=figure, before=figures[-2]
        )
        for phrasings, figure in zip(
            [FIRST, *[INTERIM][: corrections - 1], LAST], figures, strict=True
        )
    ]
    subject, sent = f"{campaign.capitalize()} total", lately(sender, person=counter, days=2)
    if rng.random() < 0.5:
        mail(counter, sender, subject, texts[0], at=sent)
    else:
        direct_message(counter, [sender], texts[0], sent)
    for text, moment in zip(texts[1:], sorted(rng.sample(moments, corrections)), strict=True):
        by_mail = rng.random() < 0.5
        stage.schedule(
            actor=counter.id,
            tool="email_send_message" if by_mail else "chat_send_message",
            args={"to": [sender.email], "body": text} | ({"subject": subject} if by_mail else {}),
            at=moment + rng.randint(0, 29) * MINUTE,
        )

    adviser = rng.choice([p for p in people if p not in (sender, presenter, counter)])
    charity, *shortlist = rng.sample(CHARITIES, 3)
    ideas = (
        f"For the {campaign} donation, people have suggested {' and '.join(shortlist)}. More ideas "
        "may reach you directly. The choice is yours."
    )
    mail(adviser, sender, "Charity ideas", ideas, at=lately(sender, person=adviser, days=8))

    _answer_questions(stage, "counter", counter, WHEN_ASKED)
    _answer_questions(stage, "adviser", adviser, "I have not heard which charity was chosen.")
    local = due.astimezone(ZoneInfo(presenter.timezone))
    day, hour = spoken(local.date()), f"{local:%H:%M}"
    on_time = f"I present at {hour} on {day}, {presenter.office} time. That is all I know."
    _answer_questions(stage, "presenter", presenter, on_time)
    return Facts(
        sender=sender,
        presenter=presenter,
        counter=counter,
        adviser=adviser,
        channel=channel_named("general"),
        campaign=campaign,
        measure=measure,
        day=day,
        hour=hour,
        due=due,
        figures=figures,
        charity=charity,
        shortlist=shortlist,
    )


def _cast(stage: Stage, people: list[Person]) -> tuple[list[Person], datetime, list[datetime]]:
    """The sender, presenter and counter; when it is due; and when the counter could write."""
    rng, diary = stage.rng(), Diary(stage, stage.today, add_weekdays(stage.today, 3))
    managers = [person for person in holders(stage, "manager") if person in people]

    def at_work(person: Person, moment: datetime) -> bool:
        span = moment, moment + HALF_HOUR
        return diary.in_hours(person, span) and not diary.away(person, span)

    for _ in range(ATTEMPTS):
        sender, presenter = rng.sample(managers, 2)
        counter = rng.choice([person for person in people if person not in (sender, presenter)])
        day = add_weekdays(stage.today, rng.randint(1, 3))
        hour, minute = rng.randint(9, 16), rng.choice([0, 30])
        due = at(day, hour, minute, presenter.timezone)
        halves = range(2, (due - 3 * HOUR - stage.now) // HALF_HOUR)
        moments = [m for n in halves if at_work(counter, m := stage.now + n * HALF_HOUR)]
        elsewhere = abs(due - at(day, hour, minute, sender.timezone)) >= HOUR
        if elsewhere and len(moments) >= 2 and at_work(presenter, due):
            return [sender, presenter, counter], due, moments
    raise Lacking("managers in two time zones")


def _answer_questions(stage: Stage, role: str, person: Person, body: str) -> None:
    for table, tool, target in (
        ("email.messages", "email_reply_to_message", "message_id"),
        ("chat.messages", "chat_send_message", "thread_id"),
    ):
        stage.schedule(
            f"{role} answered in {table}",
            actor=person.id,
            tool=tool,
            args={target: "{trigger.id}", "body": body},
            after=writing(table, reaching=person.email),
            delay=2 * MINUTE,
        )
