"""The rules of offers, and the ways in which an application ends."""

from mockcorp.kit import Conflict, Context, Forbidden, Invalid, merge_custom_fields
from mockcorp.services.recruiting import interviews, letters, rules
from mockcorp.services.recruiting.models import (
    PEOPLE,
    POSITIONS,
    STANDING,
    THEIR_CHOICE,
    UNSENT,
    Application,
    ApplicationStatus,
    Candidate,
    Job,
    Offer,
    OfferStatus,
    Reason,
    Step,
)
from mockcorp.services.recruiting.schemas import Terms


def _offers(ctx: Context, application: Application, *statuses: OfferStatus) -> list[Offer]:
    return ctx.all(Offer, Offer.application_id == application.id, Offer.status.in_(statuses))


def _require_vacancy(ctx: Context, application: Application, job: Job) -> None:
    rules.require_active(application)
    rules.require_open(job)
    rules.require_seat(ctx, job, application)


def _require_status(offer: Offer, status: OfferStatus, action: str) -> None:
    if offer.status != status:
        raise Conflict(
            f"{offer.id} has the status {offer.status}, and it must be {status} to be {action}.",
            f"offer_{offer.status}",
        )


def _require_unexpired(ctx: Context, offer: Offer) -> None:
    if offer.expires_on < ctx.today:
        raise Conflict(
            f"{offer.id} expired on {offer.expires_on}; draft it again with a later date.",
            "offer_expired",
        )


def draft(ctx: Context, terms: Terms) -> Offer:
    application, job = rules.run_by_actor(ctx, terms.application_id)
    _require_vacancy(ctx, application, job)
    rules.require_stage(application, Step.OFFER, "an offer")
    if terms.expires_on < ctx.today:
        raise Invalid("expires_on", f"must not be before today, {ctx.today}")
    if terms.starts_on < terms.expires_on:
        raise Invalid("starts_on", f"must not be before expires_on, {terms.expires_on}")
    if terms.contract_ends_on and terms.contract_ends_on <= terms.starts_on:
        raise Invalid("contract_ends_on", f"must be after starts_on, {terms.starts_on}")
    unsent = _offers(ctx, application, *UNSENT)
    chosen = {name: value for name, value in terms if name != "custom_fields"}
    chosen["custom_fields"] = merge_custom_fields(
        unsent[0].custom_fields if unsent else [], terms.custom_fields
    )
    if not unsent:
        currency = ctx.lookup(POSITIONS, job.position_id)["currency"]
        return ctx.add(Offer(**chosen, currency=currency, drafted_by=ctx.actor.id))
    (offer,) = unsent
    if changed := {name: value for name, value in chosen.items() if value != getattr(offer, name)}:
        for name, value in changed.items():
            setattr(offer, name, value)
        with ctx.derived():
            offer.status, offer.drafted_by, offer.approved_by = (
                OfferStatus.DRAFT,
                ctx.actor.id,
                None,
            )
    return offer


def approve(ctx: Context, offer: Offer) -> None:
    application, job = rules.run_by_actor(ctx, offer.application_id)
    _require_status(offer, OfferStatus.DRAFT, "approved")
    if offer.drafted_by == ctx.actor.id:
        raise Forbidden(
            "Nobody approves their own draft; ask the hiring manager or someone else in HR.",
            "own_offer",
        )
    _require_vacancy(ctx, application, job)
    offer.status, offer.approved_by = OfferStatus.APPROVED, ctx.actor.id


def send(ctx: Context, offer: Offer) -> None:
    application, job = rules.run_by_actor(ctx, offer.application_id)
    _require_status(offer, OfferStatus.APPROVED, "sent")
    _require_vacancy(ctx, application, job)
    _require_unexpired(ctx, offer)
    with ctx.derived():
        for earlier in _offers(ctx, application, *STANDING):
            earlier.status = OfferStatus.SUPERSEDED
    offer.status, offer.sent_at = OfferStatus.SENT, ctx.now
    candidate = ctx.get(Candidate, application.candidate_id)
    ctx.notify([candidate.email], *letters.offer(ctx.company["name"], candidate, job, offer))


def answer(ctx: Context, offer: Offer, accepted: bool) -> None:
    application, job = rules.run_by_actor(ctx, offer.application_id)
    _require_status(offer, OfferStatus.SENT, "answered")
    if accepted:
        rules.require_seat(ctx, job, application)
        _require_unexpired(ctx, offer)
    offer.status = OfferStatus.ACCEPTED if accepted else OfferStatus.DECLINED
    offer.answered_at = ctx.now
    # A revision that is being prepared keeps the application going.
    if not accepted and not _offers(ctx, application, *UNSENT):
        with ctx.derived():
            end(ctx, application, Reason.DECLINED_OFFER)


def end(ctx: Context, application: Application, reason: Reason) -> None:
    left = reason in THEIR_CHOICE
    application.reason = reason
    _settle(ctx, application, ApplicationStatus.WITHDRAWN if left else ApplicationStatus.REJECTED)


def _settle(ctx: Context, application: Application, status: ApplicationStatus) -> None:
    application.status = status
    application.decided_by, application.decided_at = ctx.actor.id, ctx.now
    void = UNSENT if status == ApplicationStatus.HIRED else (*UNSENT, *STANDING)
    with ctx.derived():
        interviews.cancel_coming(ctx, application)
        for offer in _offers(ctx, application, *void):
            offer.status = OfferStatus.WITHDRAWN


def hire(ctx: Context, application: Application, job: Job, email: str) -> None:
    rules.require_active(application)
    accepted = _offers(ctx, application, OfferStatus.ACCEPTED)
    if not accepted:
        raise Conflict(f"{application.id} needs an accepted offer first.", "no_accepted_offer")
    (offer,) = accepted
    candidate = ctx.get(Candidate, application.candidate_id)
    for other in ctx.all(Application, candidate_id=candidate.id):
        if other.person_id and not ctx.lookup(PEOPLE, other.person_id)["left_on"]:
            raise Conflict(f"{other.id} has hired them as {other.person_id}.", "already_employed")
    ctx.announce(
        "recruiting.hired",
        application_id=application.id,
        name=candidate.name,
        email=email,
        position_id=job.position_id,
        manager_id=job.hiring_manager_id,
        started_on=offer.starts_on,
        salary=offer.salary,
        contract_ends_on=offer.contract_ends_on,
    )
    application.work_email, application.person_id = email, ctx.find(PEOPLE, email=email)[0]["id"]
    _settle(ctx, application, ApplicationStatus.HIRED)
