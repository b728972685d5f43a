"""A search of the case's own: a job, the people who run it, and its applicants."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from mockcorp.fixtures.hr import position_for
from mockcorp.fixtures.recruiting import (
    ApplicationFactory,
    CandidateFactory,
    InterviewFactory,
    JobFactory,
    ScorecardFactory,
)
from mockcorp.fixtures.times import DAY, add_weekdays, at
from mockcorp.services.directory.models import Person
from mockcorp.services.recruiting.models import (
    Application,
    Candidate,
    Interview,
    InterviewKind,
    Job,
    Step,
)
from mockcorp.staging import Stage
from mockcorp.tasks.casting import days_ago
from mockcorp.tasks.lifecycle.casting import department, managers, unused_name


@dataclass(frozen=True)
class Applicant:
    candidate: Candidate
    application: Application

    @property
    def id(self) -> str:
        return self.application.id

    @property
    def name(self) -> str:
        return self.candidate.name


def hiring_managers(stage: Stage) -> list[Person]:
    """Those with no search under way come first."""
    busy = {job.hiring_manager_id for job in stage.all(Job) if job.status != "closed"}
    return sorted(managers(stage), key=lambda person: person.id in busy)


def open_job(stage: Stage, manager: Person, recruiter: Person, **fields: Any) -> Job:
    """One that its title and office tell from every other job that is not closed."""
    rng, office = stage.rng("jobs"), fields.pop("office", manager.office)
    rivals = [job for job in stage.all(Job, office=office) if job.status != "closed"]
    titles = sorted(set(department(manager.department)["titles"]))
    rng.shuffle(titles)
    titles += [f"{rank} {title}" for rank in ("Associate", "Principal") for title in titles]
    title = next(title for title in titles if all(job.title != title for job in rivals))
    opened = days_ago(stage, rng.randint(36, 44), recruiter)
    position = position_for(title, manager.department, office, opened - DAY)
    return JobFactory.create(
        position_id=position.id,
        hiring_manager_id=manager.id,
        recruiter_id=recruiter.id,
        created_at=max(opened, position.created_at),
        **fields,
    )


def apply(
    stage: Stage, job: Job, step: Step, referrer: Person | None = None, **about: Any
) -> Applicant:
    """Someone who applied early enough to have reached that step. `about` is the candidate's."""
    rng, recruiter = stage.rng("applicants"), stage.get(Person, job.recruiter_id)
    waited = rng.randint(5, 9) if step == Step.APPLIED else rng.randint(27, 34)
    applied = max(days_ago(stage, waited, recruiter), job.created_at)
    about.setdefault("name", _distinct_name(stage, job))
    candidate = CandidateFactory.create(job=job, created_at=applied, **about)
    source = rng.choice(["careers_page", "job_board"])
    application = ApplicationFactory.create(
        job_id=job.id,
        candidate_id=candidate.id,
        stage=step,
        source="referral" if referrer else source,
        referrer_id=referrer and referrer.id,
        created_at=applied,
    )
    return Applicant(candidate, application)


def _distinct_name(stage: Stage, job: Job) -> str:
    """Within a job, a first name or a surname is enough to say who is meant."""
    rivals = (stage.get(Candidate, a.candidate_id) for a in stage.all(Application, job_id=job.id))
    used = {word for candidate in rivals for word in candidate.name.split()}
    while not used.isdisjoint((name := unused_name(stage, job.office)).split()):
        continue
    return name


def interview(
    stage: Stage,
    applicant: Applicant,
    kind: InterviewKind,
    people: list[Person],
    weekdays_ago: int,
    **fields: Any,
) -> Interview:
    """At an hour of the first interviewer's day when none of them has another interview."""
    day, keys = add_weekdays(stage.today, -weekdays_ago), sorted(person.id for person in people)
    length = timedelta(minutes=30 if kind == InterviewKind.SCREEN else 60)
    theirs = [each for each in stage.all(Interview) if set(keys) & set(each.interviewer_ids)]

    def clashes(start: datetime) -> bool:
        return any(each.starts_at < start + length and start < each.ends_at for each in theirs)

    hours = stage.rng("interviews").sample([10, 11, 13, 14, 15, 16], 6)
    start = min((at(day, hour, zone=people[0].timezone) for hour in hours), key=clashes)
    return InterviewFactory.create(
        application_id=applicant.id,
        kind=kind,
        interviewer_ids=keys,
        starts_at=start,
        ends_at=start + length,
        **fields,
    )


def with_history(stage: Stage, job: Job, step: Step, **about: Any) -> Applicant:
    """An applicant with a good scorecard from each step before this one."""
    applicant, rng = apply(stage, job, step, **about), stage.rng("histories")
    rounds = [(InterviewKind.SCREEN, job.recruiter_id, rng.randint(21, 25))]
    if step == Step.OFFER:
        rounds.append((InterviewKind.SKILLS, job.hiring_manager_id, rng.randint(14, 18)))
    for kind, key, waited in rounds:
        held = interview(stage, applicant, kind, [stage.get(Person, key)], waited)
        scored = ScorecardFactory.create(interview_id=held.id).created_at
        applicant.application.stage_since = applicant.application.updated_at = scored
    return applicant
