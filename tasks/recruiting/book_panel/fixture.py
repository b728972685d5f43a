from dataclasses import dataclass
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from mockcorp.fixtures.calendar_diary import Diary
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.speech import on_day
from mockcorp.fixtures.times import DAY, at
from mockcorp.grading import includes, writing
from mockcorp.services.calendar.occurrences import Span
from mockcorp.services.directory.models import Person
from mockcorp.services.recruiting.models import Job, Step
from mockcorp.staging import Stage
from mockcorp.tasks.casting import days_ago
from mockcorp.tasks.lifecycle.casting import monday_in, people_partner, settled
from mockcorp.tasks.scheduling.obstacles import Obstacle, occupy
from mockcorp.tasks.scheduling.openings import openings

from ..casting import Applicant, hiring_managers, open_job, with_history

INTERVIEWS = "recruiting.interviews"
HOURS = ((9, 13), (10, 14), (11, 16), (13, 17), (14, 17))
OBSTACLES: tuple[Obstacle, ...] = ("accepted", "tentative", "unanswered", "focus")
RECUSALS = (
    "I have just seen who this is: {name} is a close friend of my family, so I must stay off this "
    "panel altogether.",
    "Sorry, I am on a customer escalation for that entire week. I must stay off this one.",
)
EXCUSES = (
    "I cannot do any time on {day}: I will be on a site visit that is not in my calendar yet.",
    "{day} is out for me, all of it, as I am moving house. For other days, go by my calendar.",
)


@dataclass(frozen=True)
class Booking:
    span: Span
    colleague: Person


@dataclass(frozen=True)
class Facts:
    recruiter: Person
    manager: Person
    panel: list[Person]
    job: Job
    applicant: Applicant
    monday: date
    first: Booking
    final: Booking


@dataclass(frozen=True)
class Plan:
    manager: Person
    referrer: Person
    eligible: list[Person]
    windows: list[Span]
    """The candidate takes back the first."""
    tempting: Span
    """Only the referrer will be free for it."""
    first: Booking
    final: Booking


def plant(stage: Stage) -> Facts:
    rng, recruiter = stage.rng(), people_partner(stage, "Recruiter")
    monday = monday_in(stage, rng.randint(1, 2))
    diary, recused = Diary(stage, monday, monday + 5 * DAY), rng.random() < 0.5
    plans = (_plan(diary, m, monday, recused) for m in hiring_managers(stage) for _ in range(40))
    plan = next(filter(None, plans))
    manager, panel = plan.manager, [plan.referrer, *plan.eligible]
    job = open_job(stage, manager, recruiter, panel_ids=sorted(person.id for person in panel))
    applicant = with_history(stage, job, Step.INTERVIEW, referrer=plan.referrer)
    with_history(stage, job, Step.INTERVIEW)

    for person in plan.eligible:
        taken = [plan.tempting]
        taken += [each.span for each in (plan.first, plan.final) if each.colleague is not person]
        for start, end in taken:
            # Only the first half is taken, so that they stay free for the next start.
            if diary.free([person], (start, end)):
                span = start, start + (end - start) / 2
                obstacle = rng.choice(OBSTACLES)
                occupy(diary, person, span, obstacle, [manager, *panel])

    facts = Facts(recruiter, manager, panel, job, applicant, monday, plan.first, plan.final)
    _offer_times(stage, facts, plan.windows)
    _schedule_answers(stage, facts, recused)
    return facts


def _plan(diary: Diary, manager: Person, monday: date, recused: bool) -> Plan | None:
    rng, zone = diary.stage.rng("plans"), manager.timezone
    team = settled(diary.stage, department=manager.department, office=manager.office)
    team = [person for person in team if person is not manager and person.id != manager.manager_id]
    if len(team) < 3:
        return None
    referrer, *eligible = team[:3]
    windows = []
    for offset in sorted(rng.sample(range(5), 4)):
        opens, closes = (at(monday + offset * DAY, h, zone=zone) for h in rng.choice(HOURS))
        windows.append((opens, closes))

    def options(people: list[Person], within: list[Span]) -> list[Booking]:
        found = (
            Booking(span, person)
            for person in people
            for span in openings(diary, [manager, person], monday, 60)
            if any(opens <= span[0] and span[1] <= closes for opens, closes in within)
        )
        return sorted(found, key=lambda booking: booking.span)

    tempting = next(iter(options([referrer], windows[1:])), None)
    left = options(eligible, windows[1:])
    if (
        not tempting
        or not left
        or left[0].span < tempting.span
        or not options(eligible, windows[:1])
    ):
        return None
    left = [each for each in left if each.span != tempting.span]
    for final in left[1:]:
        first = left[0]
        same_day = _day(final.span[0], zone) == _day(first.span[0], zone)
        ruled_out = final.colleague is first.colleague and (recused or same_day)
        if final.span != first.span and not ruled_out:
            if final.span[0] < first.span[1]:
                return None
            return Plan(manager, referrer, eligible, windows, tempting.span, first, final)
    return None


def _day(moment: datetime, zone: str) -> date:
    return moment.astimezone(ZoneInfo(zone)).date()


def _offer_times(stage: Stage, facts: Facts, windows: list[Span]) -> None:
    manager, candidate = facts.manager, facts.applicant.candidate
    zone = ZoneInfo(manager.timezone)
    local = [(opens.astimezone(zone), closes.astimezone(zone)) for opens, closes in windows]
    lines = "\n".join(f"- {on_day(a.date())}, {a:%H:%M} to {b:%H:%M}" for a, b in local)
    body = f"I am free at these times, all on the {manager.office} clock:\n\n{lines}"
    when = days_ago(stage, 3, manager)
    mail(candidate, facts.recruiter, "Times for the panel", f"{body}\n\n{candidate.name}", at=when)
    change = f"I am sorry, {on_day(local[0][0].date())} no longer works. The other times stand."
    mail(candidate, facts.recruiter, "A change of plan", change, at=days_ago(stage, 1, manager))


def _schedule_answers(stage: Stage, facts: Facts, recused: bool) -> None:
    rng, name = stage.rng("answers"), facts.applicant.name
    day = on_day(_day(facts.first.span[0], facts.manager.timezone))
    for event, booking, body in (
        ("refused", facts.first, rng.choice(RECUSALS if recused else EXCUSES)),
        ("confirmed", facts.final, "That time is good for me. Confirmed."),
    ):
        invited = includes(booking.colleague.id)
        stage.schedule(
            event,
            actor=booking.colleague.id,
            tool="email_send_message",
            args={
                "to": [facts.recruiter.email],
                "subject": f"Panel with {name}",
                "body": body.format(name=name, day=day),
            },
            after=writing(INTERVIEWS, starts_at=booking.span[0], interviewer_ids=invited),
            delay=timedelta(minutes=rng.randint(15, 70)),
        )
