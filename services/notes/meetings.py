"""What the calendar says of the meeting behind a transcript."""

from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

from dateutil.rrule import rrulestr

from mockcorp.kit import Conflict, Context, Forbidden, Invalid, Row
from mockcorp.services.notes import rules
from mockcorp.services.notes.models import EVENTS, Transcript
from mockcorp.state.tables import id_order


def prepare_transcript(ctx: Context, transcript: Transcript) -> None:
    event, day = ctx.lookup(EVENTS, transcript.event_id), transcript.occurrence
    invited = [event["organizer_id"], *event["attendee_ids"]]
    if ctx.actor.id not in invited:
        raise Forbidden(f"Only those invited to {event['id']} add its transcript.")
    start, end = _held(ctx, event, day)
    if start > ctx.now:
        raise Conflict("That meeting has not begun yet.", "not_held")
    for other in ctx.all(Transcript, event_id=event["id"]):
        if other.occurrence == day:
            raise Conflict(f"That meeting has a transcript: {other.id}.", "duplicate_transcript")
    _link_customer(ctx, transcript)
    absent = _declined(ctx, event, day) - {ctx.actor.id}
    transcript.title, transcript.owner_id = event["title"], ctx.actor.id
    transcript.started_at, transcript.ended_at = start, min(end, ctx.now)
    transcript.participant_ids = sorted(set(invited) - absent, key=id_order)
    transcript.guests = [guest for guest in event["guests"] if guest not in absent]


def _held(ctx: Context, event: Row, day: date | None) -> tuple[datetime, datetime]:
    start, end = (datetime.fromisoformat(event[name]) for name in ("starts_at", "ends_at"))
    if bool(day) != bool(event["recurrence"]):
        problem = "is only for a series" if day else "is needed, since the event is a series"
        raise Invalid("occurrence", problem)
    changed = ctx.find("calendar.exceptions", event_id=event["id"], occurrence=day) if day else []
    if event["status"] == "cancelled" or any(exception["cancelled"] for exception in changed):
        raise Conflict("That meeting was cancelled.", "not_held")
    if changed:
        start, end = (datetime.fromisoformat(changed[0][name]) for name in ("starts_at", "ends_at"))
    elif day:
        first = start.astimezone(ZoneInfo(event["timezone"]))
        if not _meets_on(event["recurrence"], first.date(), day):
            raise Invalid("occurrence", f"{event['id']} does not meet on {day}")
        usual = datetime.combine(day, first.timetz()).astimezone(UTC)
        start, end = usual, usual + (end - start)
    return start, end


def _meets_on(rule: str, first: date, day: date) -> bool:
    days = rrulestr(rule, dtstart=datetime.combine(first, time()), ignoretz=True)
    return datetime.combine(day, time()) in days


def _declined(ctx: Context, event: Row, day: date | None) -> set[str]:
    """An answer for the occurrence outranks the one for its series."""
    answers = {
        rsvp["person_id"] or rsvp["guest"]: rsvp["answer"]
        for occurrence in (None, day)
        for rsvp in ctx.find("calendar.rsvps", event_id=event["id"], occurrence=occurrence)
    }
    return {who for who, answer in answers.items() if answer == "declined"}


def _link_customer(ctx: Context, transcript: Transcript) -> None:
    if transcript.opportunity_id:
        account_id = ctx.lookup("crm.opportunities", transcript.opportunity_id)["account_id"]
        if transcript.account_id not in (None, account_id):
            raise Invalid("opportunity_id", f"is a deal of {account_id}, another account")
        transcript.account_id = account_id
    rules.require_customer(ctx, transcript.account_id)
