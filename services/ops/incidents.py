"""The life of an incident, and of the alerts grouped under it."""

from mockcorp.kit import Conflict, Context, Invalid, Values, active_person, as_set
from mockcorp.services.ops import rules
from mockcorp.services.ops.models import PEOPLE, Alert, AlertStatus, Incident, IncidentStatus

LISTS = {"alert_ids": "alerts", "ticket_ids": "tickets", "account_ids": "accounts"}


def alerts_of(ctx: Context, incident: Incident) -> list[Alert]:
    return [ctx.get(Alert, key) for key in incident.alert_ids]


def prepare(ctx: Context, incident: Incident) -> None:
    for name in LISTS:
        setattr(incident, name, as_set(getattr(incident, name)))
    if incident.component:
        incident.component = rules.component(ctx, incident.component)
    elif alerts := alerts_of(ctx, incident):
        incident.component = min(alerts, key=lambda alert: alert.created_at).component
    else:
        raise Invalid("component", "is required when there are no alert_ids to take it from")
    if incident.commander_id:
        active_person(ctx, incident.commander_id)
    _require_live_accounts(ctx, incident.account_ids)
    incident.opened_by = ctx.actor.id


def opened(ctx: Context, incident: Incident) -> None:
    _regroup(ctx, incident, [])
    rules.log(ctx, incident, f"Opened as {incident.severity}.")
    ctx.announce("ops.incident_opened", incident)


def _require_live_accounts(ctx: Context, keys: list[str]) -> None:
    for key in keys:
        if survivor := ctx.lookup("crm.accounts", key)["merged_into_id"]:
            raise Conflict(f"{key} was merged into {survivor}; use that.", "account_merged")


def check_edit(ctx: Context, incident: Incident, new: Values) -> None:
    for name in LISTS:
        if name in new:
            rules.settle(incident, new, name, as_set(new[name]))
    if "component" in new:
        rules.settle(incident, new, "component", rules.component(ctx, new["component"]))
    if new.get("commander_id"):
        active_person(ctx, new["commander_id"])
    if new.get("status") == IncidentStatus.RESOLVED:
        raise Invalid("status", "to resolve an incident, call ops_resolve")
    _require_live_accounts(ctx, new.get("account_ids", []))


def follow_edit(ctx: Context, incident: Incident, old: Values) -> None:
    if "status" in old:
        _follow_status(ctx, incident, old["status"])
    if "alert_ids" in old:
        _regroup(ctx, incident, old["alert_ids"])
    for name in ("status", "severity", "component"):
        if name in old:
            now = getattr(incident, name)
            rules.log(ctx, incident, f"{name.capitalize()} changed from {old[name]} to {now}.")
    if "commander_id" in old:
        who = incident.commander_id and ctx.name_of(PEOPLE, incident.commander_id)
        rules.log(ctx, incident, f"{who or 'Nobody'} is now in command.")
    for name, noun in LISTS.items():
        if name in old:
            listed = ", ".join(getattr(incident, name)) or "none"
            rules.log(ctx, incident, f"Its {noun} are now: {listed}.")


def _follow_status(ctx: Context, incident: Incident, was: IncidentStatus) -> None:
    with ctx.derived():
        if was == IncidentStatus.RESOLVED:
            for alert in alerts_of(ctx, incident):
                # Those that were resolved on their own stay so.
                if alert.resolved_at == incident.resolved_at:
                    seen = alert.acknowledged_at is not None
                    alert.status = AlertStatus.ACKNOWLEDGED if seen else AlertStatus.FIRING
                    alert.resolved_at = alert.resolution = None
            incident.resolved_at = incident.resolution = None
        if incident.status == IncidentStatus.OPEN:
            incident.acknowledged_by = incident.acknowledged_at = None
        elif incident.acknowledged_at is None:
            incident.acknowledged_by, incident.acknowledged_at = ctx.actor.id, ctx.now


def _regroup(ctx: Context, incident: Incident, before: list[str]) -> None:
    with ctx.derived():
        for key in before:
            if key not in incident.alert_ids:
                ctx.get(Alert, key).incident_id = None
        for alert in alerts_of(ctx, incident):
            if alert.incident_id not in (None, incident.id):
                problem = f"{alert.id} is under {alert.incident_id}; take it out of that first."
                raise Conflict(problem, "already_grouped")
            if alert.status != AlertStatus.RESOLVED:
                rules.require_unresolved(incident, f"add {alert.id}, which is {alert.status}")
            alert.incident_id = incident.id


def acknowledge_alert(ctx: Context, alert: Alert) -> None:
    if alert.status != AlertStatus.FIRING:
        raise Conflict(f"{alert.id} is already {alert.status}.", "wrong_status")
    alert.status = AlertStatus.ACKNOWLEDGED
    alert.acknowledged_by, alert.acknowledged_at = ctx.actor.id, ctx.now


def resolve_alert(ctx: Context, alert: Alert, resolution: str | None) -> None:
    if alert.status == AlertStatus.RESOLVED:
        raise Conflict(f"{alert.id} is already resolved.", "wrong_status")
    alert.status, alert.resolved_at, alert.resolution = AlertStatus.RESOLVED, ctx.now, resolution


def acknowledge(ctx: Context, incident: Incident) -> None:
    if incident.status != IncidentStatus.OPEN:
        raise Conflict(f"{incident.id} is already {incident.status}.", "wrong_status")
    incident.status = IncidentStatus.ACKNOWLEDGED
    with ctx.derived():
        incident.acknowledged_by, incident.acknowledged_at = ctx.actor.id, ctx.now
        incident.commander_id = incident.commander_id or ctx.actor.id
        for alert in alerts_of(ctx, incident):
            if alert.status == AlertStatus.FIRING:
                acknowledge_alert(ctx, alert)
    rules.log(ctx, incident, "Acknowledged.")


def resolve(ctx: Context, incident: Incident, resolution: str | None) -> None:
    if incident.status == IncidentStatus.RESOLVED:
        raise Conflict(f"{incident.id} is already resolved.", "wrong_status")
    if not resolution:
        raise Invalid("resolution", "is required for an incident: give its cause and its fix")
    incident.status, incident.resolution = IncidentStatus.RESOLVED, resolution
    with ctx.derived():
        incident.resolved_at = ctx.now
        for alert in alerts_of(ctx, incident):
            if alert.status != AlertStatus.RESOLVED:
                resolve_alert(ctx, alert, f"Resolved with {incident.id}.")
    rules.log(ctx, incident, f"Resolved. {resolution}")
    ctx.announce("ops.incident_resolved", incident)
