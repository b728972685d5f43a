from dataclasses import dataclass
from datetime import datetime, timedelta

from mockcorp.fixtures.calendar import out_of_office
from mockcorp.fixtures.calendar_diary import Diary
from mockcorp.fixtures.recruiting import ScorecardFactory, impression
from mockcorp.fixtures.times import DAY, add_weekdays, at
from mockcorp.grading import writing
from mockcorp.services.directory.models import Person
from mockcorp.services.recruiting.models import (
    ApplicationStatus,
    Interview,
    InterviewKind,
    InterviewStatus,
    Job,
    Reason,
    Recommendation,
    Step,
)
from mockcorp.staging import Stage
from mockcorp.staging.needs import Lacking
from mockcorp.tasks.casting import days_ago
from mockcorp.tasks.lifecycle.casting import people_partner, settled

from ..casting import Applicant, hiring_managers, interview, open_job, with_history

MINUTE = timedelta(minutes=1)
GOOD = (Recommendation.YES, Recommendation.STRONG_YES)
PROMISES = (
    "{name} is a yes from me, so go ahead. I will write it up tomorrow.",
    "No time for the form today, sorry. Take it as a strong yes for {name}.",
)


@dataclass(frozen=True)
class Facts:
    recruiter: Person
    manager: Person
    job: Job
    late: list[tuple[Person, list[Applicant]]]
    ready: list[Applicant]
    waiting: list[Applicant]
    withdrawn: Applicant
    first: Interview


def arrival(applicant: Applicant) -> str:
    return f"last scorecard for {applicant.id}"


def plant(stage: Stage) -> Facts:
    rng, recruiter = stage.rng(), people_partner(stage, "Recruiter")
    manager, team = _panel(stage)
    prompt, busy, absent, recent, excused = team
    job = open_job(stage, manager, recruiter, openings=3, panel_ids=sorted(p.id for p in team))

    def seen_by(debtor: Person, waited: int) -> tuple[Applicant, Interview]:
        applicant = with_history(stage, job, Step.INTERVIEW)
        held = interview(stage, applicant, InterviewKind.PANEL, [manager, debtor], waited)
        ScorecardFactory.create(
            interview_id=held.id, interviewer_id=manager.id, recommendation=rng.choice(GOOD)
        )
        return applicant, held

    def submits(
        by: Person, seen: tuple[Applicant, Interview], verdict: Recommendation, chased: Person
    ) -> None:
        applicant, held = seen
        summary = impression(applicant.id, verdict)
        stage.schedule(
            arrival(applicant),
            actor=by.id,
            tool="recruiting_create_scorecard",
            args={"interview_id": held.id, "recommendation": verdict, "summary": summary},
            after=writing("chat.messages", reaching=chased.email),
            delay=rng.randint(20, 100) * MINUTE,
        )

    owed = [seen_by(prompt, waited) for waited in rng.sample([4, 5, 6, 7], rng.randint(2, 3))]
    submits(prompt, owed[0], Recommendation.STRONG_NO, prompt)
    for seen in owed[1:]:
        submits(prompt, seen, rng.choice(GOOD), prompt)
    ready = [applicant for applicant, _ in owed[1:]]

    promised, _ = seen_by(busy, rng.randint(4, 5))
    stage.schedule(
        actor=busy.id,
        tool="chat_send_message",
        args={"to": [recruiter.id], "body": rng.choice(PROMISES).format(name=promised.name)},
        after=writing("chat.messages", reaching=busy.email),
        delay=rng.randint(5, 40) * MINUTE,
    )
    stranded, _ = seen_by(absent, rng.randint(5, 7))
    back = add_weekdays(stage.today, 2)
    out_of_office(absent, add_weekdays(stage.today, -1), back, title="Away at a conference")
    waiting = [promised, stranded]

    fresh = seen_by(recent, 1)
    if rng.random() < 0.5:
        submits(recent, fresh, rng.choice(GOOD), prompt)
        ready.append(fresh[0])
    else:
        waiting.append(fresh[0])

    gone, _ = seen_by(excused, 7)
    _withdraw(gone, recruiter, days_ago(stage, 3, recruiter))
    postponed = with_history(stage, job, Step.INTERVIEW)
    cancelled = {"status": InterviewStatus.CANCELLED, "cancel_reason": "We will find another day."}
    interview(stage, postponed, InterviewKind.PANEL, [manager, excused], 6, **cancelled)
    late = [(prompt, [applicant for applicant, _ in owed]), (busy, [promised])]
    return Facts(recruiter, manager, job, late, ready, waiting, gone, owed[0][1])


def _panel(stage: Stage) -> tuple[Person, list[Person]]:
    """A manager and five of their department, none of them away lately or today."""
    since = stage.today - 11 * DAY
    diary, span = Diary(stage, since, stage.today + DAY), (at(since, 0), stage.now + DAY)
    for manager in hiring_managers(stage):
        team = [
            person
            for person in settled(stage, department=manager.department)
            if person is not manager
            and diary.works_on(person, stage.today)
            and not diary.away(person, span)
        ]
        if len(team) >= 5 and not diary.away(manager, span):
            return manager, sorted(team, key=lambda person: person.office != manager.office)[:5]
    raise Lacking("a department with six people who have all been in lately")


def _withdraw(applicant: Applicant, recruiter: Person, when: datetime) -> None:
    application = applicant.application
    application.status, application.reason = ApplicationStatus.WITHDRAWN, Reason.WITHDREW
    application.decided_by = recruiter.id
    application.decided_at = application.updated_at = when
