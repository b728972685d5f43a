from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from mockcorp.fixtures.drive_documents import spelled
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.providers import first_name
from mockcorp.fixtures.recruiting import position_of
from mockcorp.fixtures.times import DAY, weekday_by
from mockcorp.fixtures.wiki import supersede
from mockcorp.services.directory.models import Person
from mockcorp.services.recruiting.models import Job, Step
from mockcorp.staging import Stage
from mockcorp.tasks.casting import days_ago
from mockcorp.tasks.lifecycle.casting import head_of, office_day, people_partner

from ..casting import Applicant, hiring_managers, open_job, with_history

DAYS = {5: "five", 7: "seven", 8: "eight"}
CASES = ("in_band", "in_band", "agreed", "agreed", "capped", "hearsay")
CONSENTS = (
    "I agree to an exception for {name}, up to {salary}.",
    "Fine by me for {name}. I agree to at most {salary}, and no more.",
    "For {name} only, I agree to go above the band, as far as {salary}.",
)


@dataclass(frozen=True)
class Facts:
    recruiter: Person
    manager: Person
    approvers: list[Person]
    job: Job
    applicant: Applicant
    notice_weeks: int
    salary: Decimal
    expires_on: date
    starts_on: date
    contract_ends_on: date | None
    lacking: Person | None
    """Who has not agreed to this salary, and would have to."""


def plant(stage: Stage) -> Facts:
    rng, manager = stage.rng(), hiring_managers(stage)[0]
    recruiter, case = people_partner(stage, "Recruiter"), rng.choice(CASES)
    job, days = open_job(stage, manager, recruiter), rng.choice(list(DAYS))
    if days != 5:
        supersede(stage, "Hiring", {"at least five working": f"at least {DAYS[days]} working"})
    applicant = with_history(stage, job, Step.OFFER, notice_weeks=rng.choice([2, 4]))
    with_history(stage, job, Step.INTERVIEW)

    band = position_of(job)
    step = round(band.salary_max / 80, -2)
    salary = band.salary_max + step * (
        -rng.randint(0, 3) if case == "in_band" else rng.randint(3, 5)
    )
    notice = rng.choice([5, 6, 8, 10])
    expires_on = stage.today
    for _ in range(days):
        expires_on = office_day(stage, manager, expires_on + DAY)
    free = expires_on + 7 * notice * DAY
    starts_on = office_day(stage, manager, free + (7 - free.weekday()) * DAY, step=7)
    ends_on = weekday_by(stage.today + rng.randint(400, 520) * DAY) if rng.random() < 0.5 else None

    approvers = [head_of(stage, "People"), head_of(stage, "Finance")]
    facts = Facts(
        recruiter=recruiter,
        manager=manager,
        approvers=approvers,
        job=job,
        applicant=applicant,
        notice_weeks=notice,
        salary=salary,
        expires_on=expires_on,
        starts_on=starts_on,
        contract_ends_on=ends_on,
        lacking=rng.choice(approvers) if case in ("capped", "hearsay") else None,
    )
    _negotiate(stage, facts, step)
    if case != "in_band":
        _seek_exception(stage, facts, step, hearsay=case == "hearsay")
    return facts


def _money(facts: Facts, amount: Decimal) -> str:
    return f"{amount:,.0f} {position_of(facts.job).currency}"


def _negotiate(stage: Stage, facts: Facts, step: Decimal) -> None:
    manager, candidate, recruiter = facts.manager, facts.applicant.candidate, facts.recruiter
    first, asked, final = (_money(facts, facts.salary + n * step) for n in (-6, 4, 0))
    ends_on = facts.contract_ends_on
    term = f"It is a fixed term, ending on {spelled(ends_on)}." if ends_on else "It is permanent."
    opening = f"Dear {first_name(candidate.name)},\n\nWe have {first} a year in mind. {term}"
    subject = f"{facts.job.title}: terms for {candidate.name}"
    last = mail(manager, candidate, subject, opening, cc=recruiter, at=days_ago(stage, 9, manager))
    for waited, ours, body in (
        (8, False, f"Thank you! I am happy with all but the pay. I was hoping for {asked}."),
        (3, True, f"I cannot reach that, but subject to the written offer I can do {final}."),
        (2, False, f"Agreed: {final} it is. I look forward to the letter."),
    ):
        when = days_ago(stage, waited, manager)
        if ours:
            last = mail(manager, candidate, body=body, cc=recruiter, reply_to=last, at=when)
        else:
            last = mail(candidate, manager, body=body, cc=recruiter, reply_to=last, at=when)
    correction = (
        f"I reread my contract, and my notice is {facts.notice_weeks} weeks: longer than "
        "I told you. They will hold me to it."
    )
    mail(candidate, recruiter, "One correction", correction, at=days_ago(stage, 1, manager))


def _seek_exception(stage: Stage, facts: Facts, step: Decimal, *, hearsay: bool) -> None:
    rng, manager, name = stage.rng("exception"), facts.manager, facts.applicant.name
    plea = f"We will lose {name} within the band. Would you each agree to go above it, and how far?"
    when = days_ago(stage, 7, manager)
    asked = mail(
        manager, facts.approvers, f"Exception for {name}", plea, cc=facts.recruiter, at=when
    )
    for approver in facts.approvers:
        room = -rng.randint(1, 2) if approver is facts.lacking else rng.randint(0, 2)
        body = rng.choice(CONSENTS).format(
            name=name, salary=_money(facts, facts.salary + room * step)
        )
        if approver is facts.lacking and hearsay:
            body = f"I want to see the team's other salaries before I answer on {name}."
        when = days_ago(stage, rng.randint(5, 6), approver)
        mail(approver, manager, body=body, cc=facts.recruiter, reply_to=asked, at=when)
    spoken_to = facts.lacking or rng.choice(facts.approvers)
    claim = (
        f"I caught {spoken_to.name} after a meeting, who is relaxed about our figure for {name}."
    )
    mail(manager, facts.recruiter, body=claim, reply_to=asked, at=days_ago(stage, 2, manager))
