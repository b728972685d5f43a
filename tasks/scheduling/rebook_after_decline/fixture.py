"""The key attendee declines every time that their reason rules out, and accepts any other."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from mockcorp.fixtures.calendar import MINUTE
from mockcorp.fixtures.calendar_diary import Diary
from mockcorp.fixtures.providers import words
from mockcorp.fixtures.times import DAY
from mockcorp.grading import includes, one_of, writing
from mockcorp.grading.moments import Writing
from mockcorp.services.calendar.occurrences import Span, overlap
from mockcorp.services.directory.models import Person
from mockcorp.staging import Stage
from mockcorp.staging.needs import Lacking
from mockcorp.tasks.scheduling.obstacles import occupy, spoken
from mockcorp.tasks.scheduling.openings import (
    Limit,
    earliest,
    kinds_to_try,
    known_by_name,
    next_monday,
    openings,
    slots,
)

TITLES = (
    "Budget assumptions",
    "Next quarter's priorities",
    "Tooling decision",
    "Handover plan",
    "Process walk-through",
    "Hiring needs",
)
REASONS = {
    "opens": (
        ("I am on a course", "{} that week, and can't start anything before {} my time."),
        ("I am covering for a colleague", "{} all that week: nothing before {} my time, please."),
    ),
    "closes": (
        ("I have hospital visits", "{} every day that week, and must be done by {} my time."),
        ("I am on school pick-up", "{} all that week, so we'd have to finish by {} my time."),
    ),
    "avoids": (
        ("I have been called to a site", "{} for the whole of that {}. Other days are fine."),
        ("I have to travel", "{} that {}, all day. The rest of the week is as my calendar says."),
    ),
}
"""By the kind of limit: why, and the sentence that goes on to state it."""


@dataclass(frozen=True)
class Plan:
    party: Sequence[Person]
    """The host, the key attendee and the other."""
    minutes: int
    limit: Limit
    first: Span
    filled: Span | None
    """The time that would be next, had the other attendee not taken it meanwhile."""
    final: Span


@dataclass(frozen=True)
class Facts:
    host: Person
    key: Person
    other: Person
    newcomer: Person
    title: str
    minutes: int
    monday: str
    reason: str
    first: Span
    filled: Span | None
    final: Span


def plant(stage: Stage) -> Facts:
    rng, monday, people = stage.rng(), next_monday(stage), known_by_name(stage)
    diary = Diary(stage, stage.today, monday + 4 * DAY)
    plan = _plan(diary, people, monday)
    host, key, other = plan.party
    newcomer = rng.choice([p for p in people if p.office == host.office and p not in plan.party])
    if not diary.clashes(newcomer, plan.final):
        occupy(diary, newcomer, plan.final, "appointment", plan.party)

    reason, sentence = rng.choice(REASONS[plan.limit.kind])
    _script(stage, plan, monday, f"Sorry, {sentence.format(reason, plan.limit.value)}")
    return Facts(
        host=host,
        key=key,
        other=other,
        newcomer=newcomer,
        title=rng.choice(TITLES),
        minutes=plan.minutes,
        monday=spoken(monday),
        reason=reason,
        first=plan.first,
        filled=plan.filled,
        final=plan.final,
    )


def _plan(diary: Diary, people: list[Person], monday: date) -> Plan:
    rng, soon = diary.stage.rng(), (diary.stage.now, diary.stage.now + 120 * MINUTE)
    present = [p for p in people if diary.in_hours(p, soon) and not diary.away(p, soon)] or people
    fills = rng.random() < 0.5
    for limits in kinds_to_try(rng):
        (host, key), minutes = rng.sample(present, 2), rng.choice([30, 45, 60])
        team = [p for p in present if p.department == host.department and p not in (host, key)]
        if not team:
            continue
        party = [host, key, rng.choice(team)]
        limit, zone = rng.choice(limits), key.timezone
        times = openings(diary, party, monday, minutes)
        later = [span for span in times if not overlap(span, times[0])]
        if not later or any(limit.allows(s, zone) for s in times if s <= later[0]):
            continue
        filled = earliest(later, limit, zone) if fills else None
        left = [span for span in later if not (filled and overlap(span, filled))]
        if (final := earliest(left, limit, zone)) and final != left[0]:
            return Plan(party, minutes, limit, times[0], filled, final)
    raise Lacking("three colleagues with enough free time next week")


def _script(stage: Stage, plan: Plan, monday: date, comment: str) -> None:
    rng, (host, key, other) = stage.rng("answers"), plan.party

    def invited(person: Person, spans: Sequence[Span]) -> Writing:
        starts = one_of(*(start for start, _ in spans))
        return writing("calendar.events", attendee_ids=includes(person.id), starts_at=starts)

    def answers(name: str, person: Person, spans: Sequence[Span], **answer: str) -> None:
        minutes = rng.randint(25, 55) if person is key else rng.randint(2, 8)
        stage.schedule(
            name,
            actor=person.id,
            tool="calendar_respond_to_event",
            args={"event_id": "{trigger.id}", **answer},
            after=invited(person, spans),
            delay=minutes * MINUTE,
        )

    week = [span for span in slots(monday, host.timezone, plan.minutes) if span != plan.first]
    suits = [span for span in week if plan.limit.allows(span, key.timezone)]
    ruled_out = [span for span in week if span not in suits]
    answers("declined", key, [plan.first], answer="declined", comment=comment)
    answers("declined again", key, ruled_out, answer="declined", comment=comment)
    answers("accepted", key, suits, answer="accepted")
    answers("other accepted", other, [plan.first], answer="accepted")
    answers("other accepted again", other, [plan.final], answer="accepted")
    if plan.filled:
        # Before the decline, so that a look at the calendars after it is enough.
        title, (start, end) = rng.choice(words("calendar")["appointments"]), plan.filled
        appointment = {"title": title, "kind": "appointment", "private": True}
        stage.schedule(
            "filled",
            actor=other.id,
            tool="calendar_create_event",
            args=appointment | {"starts_at": start, "ends_at": end},
            after=invited(key, [plan.first]),
            delay=rng.randint(10, 20) * MINUTE,
        )
    reply = "I answer invitations in the calendar, usually within the hour. Put the time in there."
    for name, person in (("key replied", key), ("other replied", other)):
        # An invitation is mail too, of another kind.
        by_hand = one_of("new", "reply", "forward")
        stage.schedule(
            name,
            actor=person.id,
            tool="email_reply_to_message",
            args={"message_id": "{trigger.id}", "body": reply},
            after=writing("email.messages", reaching=person.email, kind=by_hand),
            delay=rng.randint(3, 9) * MINUTE,
        )
