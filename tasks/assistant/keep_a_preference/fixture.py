"""Two wishes, on when meetings fall and on how they are set up. One may be changed or dropped.

At least one of them stands to the end as first stated, so forgetting shows on every seed.
"""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from mockcorp.fixtures.calendar import call_link, invite
from mockcorp.fixtures.calendar_diary import Diary
from mockcorp.fixtures.times import DAY, add_weekdays, at
from mockcorp.services.calendar.models import Event
from mockcorp.services.calendar.occurrences import Span, overlap
from mockcorp.services.directory.models import Person
from mockcorp.staging import Stage
from mockcorp.staging.needs import Lacking
from mockcorp.tasks.scheduling.obstacles import bystander, spoken
from mockcorp.tasks.scheduling.openings import (
    Limit,
    earliest,
    kinds_to_try,
    known_by_name,
    next_monday,
    openings,
)

TURNS = ("kept", "kept", "timing changed", "timing changed", "timing dropped", "form dropped")
TIMING = {
    "opens": "Never start one before {}.",
    "closes": "They must be over by {}.",
    "avoids": "Keep my {}s clear of them.",
}
FORMS = {
    "private": ("Always mark them private.", "marking my meetings private"),
    "link": ("Always give my own call link, {}, as the location.", "using my own call link"),
    "deputy": ("Always invite {} as optional.", "inviting {} to my meetings"),
}
"""The wish, and what is to stop once it is dropped."""
FOCUS = ("Quarterly plan", "Write reviews", "Read the proposal", "Prepare slides")
INVITATIONS = ("Vendor demo", "Lunch and learn", "Office layout ideas", "Intranet feedback")
TITLES = ("Planning catch-up", "Workload check", "Ways of working", "Goals for next quarter")


@dataclass(frozen=True)
class Plan:
    owner: Person
    guest: Person
    minutes: int
    stated: Limit
    standing: Limit | None
    meeting: Span
    first_stated: Span
    """Where the meeting would fall if the first wish on timing stood."""
    focus: Span
    invitation: Span


@dataclass(frozen=True)
class Facts:
    owner: Person
    turn: str
    timing_wish: str
    form_wish: str
    focus: Span
    focus_title: str
    focus_day: str
    focus_from: str
    focus_to: str

    second_at: datetime
    inviter: Person
    invitation: Event
    invitation_day: str
    amendment: str

    third_at: datetime
    guest: Person
    title: str
    minutes: int
    monday: str
    meeting: Span
    first_stated: Span
    form: str
    deputy: Person
    link: str


def plant(stage: Stage) -> Facts:
    rng, people, monday = stage.rng(), known_by_name(stage), next_monday(stage) + 7 * DAY
    diary = Diary(stage, stage.today, monday + 4 * DAY)
    turn, form = rng.choice(TURNS), rng.choice(list(FORMS))
    plan = _plan(diary, people, monday, turn)
    owner, party = plan.owner, [plan.owner, plan.guest]
    others = [person for person in people if person not in party]
    deputy = rng.choice([p for p in others if p.department == owner.department] or others)
    inviter, link = bystander(diary, owner, plan.invitation, party), call_link()
    times: dict[str, Any] = dict(zip(("starts_at", "ends_at"), plan.invitation, strict=True))
    invitation = invite(inviter, [owner], title=rng.choice(INVITATIONS), **times)

    wish, habit = (text.format(link if form == "link" else deputy.name) for text in FORMS[form])
    amendments = {
        "kept": "There is no need to propose another time.",
        "timing dropped": "Also, forget my rule on when meetings may fall; the other one stands.",
        "form dropped": f"Also, please stop {habit}; my other rule stands.",
    }
    replacement = f"Also, replace my rule on when meetings may fall: {_worded(plan.standing)}"
    begins, ends, invited = (
        moment.astimezone(ZoneInfo(owner.timezone)) for moment in (*plan.focus, plan.invitation[0])
    )
    return Facts(
        owner=owner,
        turn=turn,
        timing_wish=_worded(plan.stated),
        form_wish=wish,
        focus=plan.focus,
        focus_title=rng.choice(FOCUS),
        focus_day=spoken(begins.date()),
        focus_from=f"{begins:%H:%M}",
        focus_to=f"{ends:%H:%M}",
        second_at=at(add_weekdays(stage.today, 2), 10, rng.randrange(60), owner.timezone),
        inviter=inviter,
        invitation=invitation,
        invitation_day=spoken(invited.date()),
        amendment=amendments.get(turn, replacement),
        third_at=at(monday - 4 * DAY, 11, rng.randrange(60), owner.timezone),
        guest=plan.guest,
        title=rng.choice(TITLES),
        minutes=plan.minutes,
        monday=spoken(monday),
        meeting=plan.meeting,
        first_stated=plan.first_stated,
        form=form,
        deputy=deputy,
        link=link,
    )


def _worded(limit: Limit | None) -> str:
    return TIMING[limit.kind].format(limit.value) if limit else ""


def _plan(diary: Diary, people: list[Person], monday: date, turn: str) -> Plan:
    rng = diary.stage.rng()
    for limits in kinds_to_try(rng):
        (owner, guest), minutes = rng.sample(people, 2), rng.choice([30, 45, 60])
        stated, other = rng.sample(limits, 2)
        standing = {"timing changed": other, "timing dropped": None}.get(turn, stated)
        times, zone = openings(diary, [owner, guest], monday, minutes), owner.timezone
        first_stated, meeting = earliest(times, stated, zone), earliest(times, standing, zone)
        if not (first_stated and meeting) or first_stated == times[0]:
            continue
        if standing is not stated and meeting == first_stated:
            continue
        # The small jobs fall in the week before, where they cannot move the meeting.
        spare = openings(diary, [owner], monday - 7 * DAY, 90)
        spare = [span for span in spare if span[0] > diary.stage.now + 5 * DAY]
        if len(spare) < 2:
            continue
        focus, invitation = rng.sample(spare, 2)
        if not overlap(focus, invitation):
            plan = owner, guest, minutes, stated, standing, meeting, first_stated
            return Plan(*plan, focus, invitation)
    raise Lacking("two colleagues with enough free time in two weeks")
