"""The rules of interviews and scorecards. The calendar follows each interview."""

from datetime import timedelta

from sqlalchemy import or_, select

from mockcorp.kit import Conflict, Context, Forbidden, Invalid, Values, holds
from mockcorp.services.recruiting import letters, rules
from mockcorp.services.recruiting.models import (
    Application,
    Candidate,
    Interview,
    InterviewKind,
    InterviewStatus,
    Job,
    Scorecard,
    Step,
)
from mockcorp.text import instant

LONGEST = timedelta(hours=8)
SCHEDULED = Interview.status == InterviewStatus.SCHEDULED


def prepare(ctx: Context, interview: Interview) -> None:
    application, job = rules.run_by_actor(ctx, interview.application_id)
    rules.require_active(application)
    rules.require_open(job)
    stage = Step.SCREEN if interview.kind == InterviewKind.SCREEN else Step.INTERVIEW
    rules.require_stage(application, stage, f"a {interview.kind} interview")
    _check_plan(ctx, interview, application)


def _check_plan(ctx: Context, plan: Interview, application: Application) -> None:
    if not timedelta() < plan.ends_at - plan.starts_at <= LONGEST:
        raise Invalid("ends_at", "must be after starts_at, by eight hours at most")
    if plan.starts_at < ctx.now:
        raise Invalid("starts_at", f"must not be in the past; it is now {instant(ctx.now)}")
    plan.interviewer_ids = rules.panel_of(ctx, plan.interviewer_ids)
    if len(plan.interviewer_ids) < (2 if plan.kind == InterviewKind.PANEL else 1):
        raise Invalid("interviewer_ids", "name at least one, or two for a panel")
    theirs = select(Application.id).where(Application.candidate_id == application.candidate_id)
    shared = or_(
        Interview.application_id.in_(theirs),
        *(holds(Interview.interviewer_ids, key) for key in plan.interviewer_ids),
    )
    during = Interview.starts_at < plan.ends_at, Interview.ends_at > plan.starts_at
    if other := ctx.first(Interview, SCHEDULED, Interview.id != (plan.id or ""), shared, *during):
        busy = [key for key in plan.interviewer_ids if key in other.interviewer_ids]
        raise Conflict(
            f"{other.id} takes {', '.join(busy) or 'the candidate'} from "
            f"{instant(other.starts_at)} to {instant(other.ends_at)}; choose another time.",
            "interview_clash",
        )


def book(ctx: Context, interview: Interview) -> None:
    application = ctx.get(Application, interview.application_id)
    candidate, job = ctx.get(Candidate, application.candidate_id), ctx.get(Job, application.job_id)
    host, *others = interview.interviewer_ids
    ctx.announce(
        "meeting.booked",
        source_id=interview.id,
        organizer_id=host,
        attendee_ids=others,
        room_id=interview.room_id,
        **letters.invitation(interview, candidate, job),
    )


def check_edit(ctx: Context, interview: Interview, new: Values) -> None:
    application, job = rules.run_by_actor(ctx, interview.application_id)
    if not new:
        return
    if ctx.first(Scorecard, interview_id=interview.id):
        raise Conflict(f"{interview.id} has a scorecard, so it took place.", "already_scored")
    if new.get("status", interview.status) == InterviewStatus.CANCELLED:
        if new.keys() - {"status", "cancel_reason"}:
            raise Conflict(
                "A cancelled interview cannot change unless its status goes back to scheduled.",
                "interview_cancelled",
            )
        return
    if new.get("cancel_reason"):
        raise Invalid("cancel_reason", "goes only with the status cancelled")
    rules.require_active(application)
    rules.require_open(job)
    if "starts_at" in new and not ctx.arguments.get("ends_at"):
        new["ends_at"] = new["starts_at"] + (interview.ends_at - interview.starts_at)
    plan = Interview(**{name: getattr(interview, name) for name in Interview.fields} | new)
    _check_plan(ctx, plan, application)
    new |= {"interviewer_ids": plan.interviewer_ids, "cancel_reason": None}


def follow_edit(ctx: Context, interview: Interview, old: Values) -> None:
    if interview.status == InterviewStatus.SCHEDULED:
        book(ctx, interview)
    else:
        ctx.announce("meeting.cancelled", source_id=interview.id, reason=interview.cancel_reason)


def cancel_coming(ctx: Context, application: Application) -> None:
    theirs = Interview.application_id == application.id
    for interview in ctx.all(Interview, theirs, SCHEDULED, Interview.starts_at > ctx.now):
        interview.status = InterviewStatus.CANCELLED
        ctx.announce("meeting.cancelled", source_id=interview.id)


def owing(ctx: Context, interview: Interview) -> list[str]:
    """The interviewers who have yet to score it, once it is over."""
    if interview.status == InterviewStatus.CANCELLED or interview.ends_at > ctx.now:
        return []
    done = {c.interviewer_id for c in ctx.all(Scorecard, interview_id=interview.id)}
    return [key for key in interview.interviewer_ids if key not in done]


def prepare_scorecard(ctx: Context, card: Scorecard) -> None:
    interview = ctx.get(Interview, card.interview_id)
    if ctx.actor.id not in interview.interviewer_ids:
        raise Forbidden("Each interviewer submits their own scorecard.", "not_an_interviewer")
    if interview.status == InterviewStatus.CANCELLED:
        raise Conflict(f"{interview.id} was cancelled.", "interview_cancelled")
    if interview.starts_at > ctx.now:
        raise Conflict(f"{interview.id} starts at {instant(interview.starts_at)}.", "not_yet_held")
    own = Scorecard.interview_id == interview.id, Scorecard.interviewer_id == ctx.actor.id
    if twin := ctx.first(Scorecard, *own):
        raise Conflict(f"{twin.id} is your scorecard for it.", "already_scored")
    card.application_id, card.interviewer_id = interview.application_id, ctx.actor.id
