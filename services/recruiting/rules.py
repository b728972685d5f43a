"""The rules of jobs, candidates and applications."""

from sqlalchemy import select

from mockcorp.kit import Conflict, Context, Invalid, Values, active_person, merge_custom_fields
from mockcorp.services.recruiting import access
from mockcorp.services.recruiting.models import (
    POSITIONS,
    Application,
    ApplicationStatus,
    Candidate,
    Interview,
    InterviewKind,
    Job,
    JobStatus,
    Offer,
    OfferStatus,
    Scorecard,
    Source,
    Step,
)
from mockcorp.services.recruiting.schemas import Applicant
from mockcorp.text import fold

STEPS = list(Step)


def panel_of(ctx: Context, person_ids: list[str]) -> list[str]:
    """Each person once and in one order, so that the same panel is always the same value."""
    people = (active_person(ctx, key)["id"] for key in dict.fromkeys(person_ids))
    return sorted(people, key=lambda key: (len(key), key))


def _require_recruiter(ctx: Context, person_id: str) -> None:
    person = active_person(ctx, person_id)
    for group in ctx.find("directory.groups", role="hr"):
        if ctx.find("directory.memberships", person_id=person_id, group_id=group["id"]):
            return
    raise Invalid("recruiter_id", f"{person['name']} does not have the hr role; name one who does")


def prepare_job(ctx: Context, job: Job) -> None:
    position = ctx.lookup(POSITIONS, job.position_id)
    job.title, job.department, job.office = (position[n] for n in ("title", "department", "office"))
    job.recruiter_id = job.recruiter_id or ctx.actor.id
    active_person(ctx, job.hiring_manager_id)
    _require_recruiter(ctx, job.recruiter_id)
    job.panel_ids = panel_of(ctx, job.panel_ids)


def seats_taken(ctx: Context, job: Job) -> list[str]:
    """The applications that hold an accepted offer, hired yet or not."""
    applied = select(Application.id).where(Application.job_id == job.id)
    accepted = Offer.status == OfferStatus.ACCEPTED
    return [o.application_id for o in ctx.all(Offer, accepted, Offer.application_id.in_(applied))]


def check_job_edit(ctx: Context, job: Job, new: Values) -> None:
    access.require_runner(ctx, job.id)
    if job.status == JobStatus.CLOSED and "status" not in new and new.keys() - {"note"}:
        raise Conflict(f"{job.id} is closed; set its status to open first.", "job_closed")
    if "hiring_manager_id" in new:
        active_person(ctx, new["hiring_manager_id"])
    if "recruiter_id" in new:
        _require_recruiter(ctx, new["recruiter_id"])
    if "panel_ids" in new:
        new["panel_ids"] = panel_of(ctx, new["panel_ids"])
    if "openings" in new and new["openings"] < (taken := len(seats_taken(ctx, job))):
        raise Conflict(f"{taken} offers are accepted already; keep that many.", "openings_taken")
    if new.get("status") == JobStatus.CLOSED:
        active = Application.status == ApplicationStatus.ACTIVE
        if waiting := [
            each.id for each in ctx.all(Application, Application.job_id == job.id, active)
        ]:
            named = ", ".join(waiting[:10]) + (" and more" if waiting[10:] else "")
            raise Conflict(f"First hire or reject {named}.", "active_applications")


def stamp_job(ctx: Context, job: Job, old: Values) -> None:
    if "status" in old:
        job.closed_at = ctx.now if job.status == JobStatus.CLOSED else None


def require_open(job: Job) -> None:
    if job.status != JobStatus.OPEN:
        raise Conflict(
            f"{job.id} is {job.status}; set its status to open first.", f"job_{job.status}"
        )


def require_seat(ctx: Context, job: Job, application: Application) -> None:
    others = [key for key in seats_taken(ctx, job) if key != application.id]
    if len(others) >= job.openings:
        raise Conflict(
            f"{job.id} is filled by {', '.join(others)}; it needs another opening first.",
            "job_filled",
        )


def _require_own_address(ctx: Context, email: str) -> None:
    if email.endswith(f"@{ctx.company['domain']}"):
        raise Invalid("email", "must be their own address; a colleague moves by an HR transfer")


def check_candidate_edit(ctx: Context, candidate: Candidate, new: Values) -> None:
    if "email" in new:
        _require_own_address(ctx, new["email"])
        if twin := ctx.first(Candidate, email=new["email"]):
            raise Conflict(f"{new['email']} already belongs to {twin.id}.", "duplicate_email")
    salary, currency = (new.get(n, getattr(candidate, n)) for n in ("expected_salary", "currency"))
    if salary and not currency:
        raise Invalid("currency", "an expected salary needs one, such as USD")


def receive(ctx: Context, given: Applicant) -> Application:
    job = ctx.get(Job, given.job_id)
    require_open(job)
    source = given.source or (Source.REFERRAL if given.referrer_id else Source.CAREERS_PAGE)
    if (source == Source.REFERRAL) != bool(given.referrer_id):
        raise Invalid("referrer_id", "a referral needs one, and any other source has none")
    if given.referrer_id:
        active_person(ctx, given.referrer_id)
    candidate = _candidate_for(ctx, given)
    same = Application.job_id == job.id, Application.candidate_id == candidate.id
    if twin := ctx.first(Application, *same):
        raise Conflict(
            f"{candidate.name} has applied for this job already: {twin.id}, {twin.status}.",
            "duplicate_application",
        )
    application = Application(
        job_id=job.id,
        candidate_id=candidate.id,
        source=source,
        referrer_id=given.referrer_id or None,
        stage_since=ctx.now,
        custom_fields=merge_custom_fields([], given.custom_fields),
    )
    return ctx.add(application)


def _candidate_for(ctx: Context, given: Applicant) -> Candidate:
    _require_own_address(ctx, given.email)
    if candidate := ctx.first(Candidate, email=given.email):
        if given.name and fold(given.name) != fold(candidate.name):
            raise Conflict(
                f"{given.email} belongs to {candidate.id}, {candidate.name}; leave out the name "
                "if that is who applies.",
                "duplicate_email",
            )
        candidate.resume = given.resume or candidate.resume
        return candidate
    if not given.name:
        raise Invalid("name", f"is required, since no candidate has the address {given.email}")
    return ctx.add(Candidate(name=given.name, email=given.email, resume=given.resume))


def run_by_actor(ctx: Context, application_id: str) -> tuple[Application, Job]:
    application = ctx.get(Application, application_id)
    access.require_runner(ctx, application.job_id)
    return application, ctx.get(Job, application.job_id)


def require_active(application: Application) -> None:
    if application.status != ApplicationStatus.ACTIVE:
        status = application.status
        raise Conflict(f"{application.id} is already {status}.", f"already_{status}")


def require_stage(application: Application, stage: Step, action: str) -> None:
    if application.stage != stage:
        raise Conflict(
            f"{application.id} is at {application.stage}; {action} belongs to the stage {stage}.",
            "wrong_stage",
        )


def advance(ctx: Context, application: Application, job: Job, stage: Step) -> None:
    require_active(application)
    require_open(job)
    ahead = STEPS.index(stage) - STEPS.index(application.stage)
    if ahead < 1:
        raise Conflict(
            f"{application.id} has reached {application.stage} already.", "stage_reached"
        )
    if ahead > 1:
        following = STEPS[STEPS.index(application.stage) + 1]
        raise Conflict(
            f"{application.id} is at {application.stage}, and {following} comes next.",
            "stage_skipped",
        )
    if stage == Step.OFFER:
        require_seat(ctx, job, application)
        cards = ctx.all(Scorecard, application_id=application.id)
        if all(
            ctx.get(Interview, card.interview_id).kind == InterviewKind.SCREEN for card in cards
        ):
            raise Conflict("It needs a scorecard from a skills or panel interview.", "no_scorecard")
    application.stage, application.stage_since = stage, ctx.now


def reopen(application: Application, job: Job, stage: Step) -> None:
    if stage != application.stage:
        raise Conflict(
            f"{application.id} is {application.status}; to reopen it, give the stage at which it "
            f"ended, {application.stage}.",
            f"already_{application.status}",
        )
    require_open(job)
    application.status, application.reason = ApplicationStatus.ACTIVE, None
    application.decided_by = application.decided_at = None
    application.notified = False
