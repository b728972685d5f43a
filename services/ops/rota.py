"""Who is on call. The shifts of a rotation and level follow one another without gap or overlap."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from mockcorp.kit import Condition, Conflict, Context, Invalid, active_person
from mockcorp.services.ops import rules
from mockcorp.services.ops.models import Incident, Level, Monitor, Shift
from mockcorp.text import instant


def covering(moment: datetime) -> Condition:
    return (Shift.starts_at <= moment) & (Shift.ends_at > moment)


def on_call(ctx: Context, incident: Incident, rotation: str | None, level: Level) -> Shift:
    if rotation:
        known = {row["rotation"] for row in ctx.find(Shift.qualified_name)}
        rotation = rules.one_of("rotation", rotation, known)
    elif monitor := ctx.first(Monitor, component=incident.component):
        rotation = monitor.rotation
    else:
        raise Invalid("rotation", f"is required, since none answers for {incident.component}")
    shift = ctx.first(Shift, Shift.rotation == rotation, Shift.level == level, covering(ctx.now))
    if shift is None:
        problem = f"Nobody is {level} on call for {rotation} now; give a person_id."
        raise Conflict(problem, "nobody_on_call")
    return shift


def window(
    ctx: Context, shift: Shift, starts_at: datetime | None, ends_at: datetime | None
) -> tuple[datetime, datetime]:
    """The part of the shift to hand over. What has passed stays as it was."""
    if shift.ends_at <= ctx.now:
        raise Conflict(f"{shift.id} ended at {instant(shift.ends_at)}.", "shift_over")
    for name, moment in (("starts_at", starts_at), ("ends_at", ends_at)):
        if moment and not shift.starts_at <= moment <= shift.ends_at:
            span = f"{instant(shift.starts_at)} to {instant(shift.ends_at)}"
            raise Invalid(name, f"must be within {shift.id}, {span}; override each shift in turn")
    start, end = max(starts_at or shift.starts_at, ctx.now), ends_at or shift.ends_at
    if end <= start:
        raise Invalid("ends_at", f"must be after the override's start, {instant(start)}")
    return start, end


def require_can_cover(
    ctx: Context, shift: Shift, person_id: str, start: datetime, end: datetime
) -> None:
    person = active_person(ctx, person_id)
    name, zone = person["name"], ZoneInfo(person["timezone"])
    if person_id == shift.person_id:
        raise Conflict(f"{name} already has {shift.id}.", "already_on_call")
    roles = (
        ctx.lookup("directory.groups", member["group_id"])["role"]
        for member in ctx.find("directory.memberships", person_id=person_id)
    )
    if person_id != shift.scheduled_id and set(roles).isdisjoint(rules.RESPONDERS):
        raise Invalid("person_id", f"{name} does not hold the role {' or '.join(rules.RESPONDERS)}")

    def midnight(day: str, later: int = 0) -> datetime:
        return datetime.combine(date.fromisoformat(day) + timedelta(days=later), time(), zone)

    gone = person["left_on"] and midnight(person["left_on"], 1) < end
    if gone or start < midnight(person["started_on"]):
        raise Conflict(f"{name} does not work here for all of that time.", "not_employed")
    for leave in ctx.find("hr.leave_requests", person_id=person_id, status="approved"):
        if midnight(leave["start_date"]) < end and start < midnight(leave["end_date"], 1):
            days = f"{leave['start_date']} to {leave['end_date']}"
            raise Conflict(f"{name} has approved leave from {days}.", "on_leave")


def hand_over(
    ctx: Context, shift: Shift, person_id: str, start: datetime, end: datetime, reason: str | None
) -> Shift:
    """A whole shift changes hands. A part becomes a new shift, and the old one keeps the rest."""
    restoring = person_id == shift.scheduled_id
    reason = None if restoring else reason
    if (start, end) == (shift.starts_at, shift.ends_at):
        cover = shift
        cover.person_id, cover.reason = person_id, reason
    else:
        cover = ctx.add(_part(shift, start, end, person_id, reason))
        with ctx.derived():
            if start == shift.starts_at:
                shift.starts_at = end
            else:
                if end < shift.ends_at:
                    ctx.add(_part(shift, end, shift.ends_at, shift.person_id, shift.reason))
                shift.ends_at = start
    return _rejoin(ctx, cover) if restoring else cover


def _part(shift: Shift, start: datetime, end: datetime, who: str, reason: str | None) -> Shift:
    return Shift(
        rotation=shift.rotation,
        level=shift.level,
        scheduled_id=shift.scheduled_id,
        turn_on=shift.turn_on,
        person_id=who,
        starts_at=start,
        ends_at=end,
        reason=reason,
    )


def _rejoin(ctx: Context, shift: Shift) -> Shift:
    """Make one shift again of the adjoining parts of a turn that are the same person's."""
    kept, *others = parts = ctx.all(
        Shift,
        *(
            getattr(Shift, name) == getattr(shift, name)
            for name in ("rotation", "level", "turn_on", "person_id", "scheduled_id")
        ),
        Shift.starts_at <= shift.ends_at,
        Shift.ends_at >= shift.starts_at,
    )
    with ctx.derived():
        kept.starts_at = min(part.starts_at for part in parts)
        kept.ends_at = max(part.ends_at for part in parts)
        for other in others:
            ctx.delete(other)
    return kept
