"""What replies show, and to whom."""

from decimal import Decimal

from mockcorp.kit import Context, Service, holds
from mockcorp.services.recruiting import access, rules
from mockcorp.services.recruiting.interviews import SCHEDULED, owing
from mockcorp.services.recruiting.models import (
    POSITIONS,
    Application,
    ApplicationStatus,
    Candidate,
    Interview,
    Job,
    Offer,
    Scorecard,
)
from mockcorp.services.recruiting.schemas import Band


def openings_left(ctx: Context, job: Job) -> int:
    """Its openings less its accepted offers. At 0 it is filled."""
    return job.openings - len(rules.seats_taken(ctx, job))


def active_applications(ctx: Context, job: Job) -> int:
    """How many are still being considered."""
    active = Application.status == ApplicationStatus.ACTIVE
    return len(ctx.all(Application, Application.job_id == job.id, active))


def band(ctx: Context, job: Job) -> Band | None:
    """The position's salary band, for HR and managers."""
    if not ctx.actor.has("hr", "manager"):
        return None
    position = ctx.lookup(POSITIONS, job.position_id)
    low, high = Decimal(position["salary_min"]), Decimal(position["salary_max"])
    return Band(salary_min=low, salary_max=high, currency=position["currency"])


def _application(ctx: Context, record: Application | Interview | Offer) -> Application:
    """Whoever may see a record may be told whom and which job it is about."""
    if isinstance(record, Application):
        return record
    return ctx.all(Application, id=record.application_id)[0]


def candidate_name(ctx: Context, record: Application | Interview | Offer) -> str:
    """Two candidates may share one."""
    return ctx.all(Candidate, id=_application(ctx, record).candidate_id)[0].name


def job_title(ctx: Context, record: Application | Interview | Offer) -> str:
    """Two jobs may share one."""
    return ctx.get(Job, _application(ctx, record).job_id).title


def candidate(ctx: Context, application: Application) -> Candidate:
    """Who applied."""
    return ctx.get(Candidate, application.candidate_id)


def interviews(ctx: Context, application: Application) -> list[Interview]:
    """Earliest first."""
    theirs = Interview.application_id == application.id
    return ctx.all(Interview, theirs, order=[Interview.starts_at])


def scorecards(ctx: Context, application: Application) -> list[Scorecard]:
    """An interviewer who does not run the job sees only their own until they owe none."""
    cards = ctx.all(Scorecard, application_id=application.id)
    own = [card for card in cards if card.interviewer_id == ctx.actor.id]
    attending = holds(Interview.interviewer_ids, ctx.actor.id)
    due = ctx.all(Interview, Interview.application_id == application.id, SCHEDULED, attending)
    return cards if len(own) >= len(due) or access.runs(ctx, application.job_id) else own


def offers(ctx: Context, application: Application) -> list[Offer]:
    """For those who run the job."""
    return ctx.all(Offer, Offer.application_id == application.id, *ctx.scope(Offer))


def scorecards_due_from(ctx: Context, interview: Interview) -> list[str]:
    """The interviewers who have yet to score it, once it is over."""
    return owing(ctx, interview)


def declare(service: Service) -> None:
    service.visible(Application)(access.applications)
    service.visible(Candidate)(access.candidates)
    service.visible(Interview)(access.interviews)
    service.visible(Offer)(access.offers)
    service.hides(Candidate, "expected_salary", "currency")(access.pay_is_private)
    for figure in (openings_left, active_applications, band):
        service.shows(Job)(figure)
    for model in (Application, Interview, Offer):
        service.shows(model)(candidate_name)
        service.shows(model)(job_title)
    for part in (candidate, interviews, scorecards, offers):
        service.shows(Application, detail=True)(part)
    service.shows(Interview)(scorecards_due_from)
