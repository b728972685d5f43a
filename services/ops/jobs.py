"""The rules for scheduled jobs, and what happens when one runs."""

from datetime import datetime, timedelta
from itertools import islice

from mockcorp.kit import Conflict, Context, Forbidden, Values, active_person, as_set
from mockcorp.services.ops import cron, incidents, rules
from mockcorp.services.ops.models import (
    Alert,
    AlertStatus,
    ChangeKind,
    Integration,
    Job,
    JobStatus,
    Monitor,
    MonitorStatus,
    Run,
    RunStatus,
    Trigger,
)
from mockcorp.text import fold, instant

CATCH_UP = 12
"""When the clock jumps, a job runs at the first time that was due and at this many of the last."""
NO_COMPONENT = "jobs"
"""What the alerts of a job without a component are filed under."""


def controlled(ctx: Context, job_id: str) -> Job:
    job = ctx.get(Job, job_id)
    if ctx.actor.id != job.owner_id and not ctx.actor.has(*rules.RESPONDERS):
        raise Forbidden(
            f"Only the owner of {job.id} ({job.owner_id}), Engineering or IT may do this."
        )
    return job


def _check_settings(ctx: Context, job: Job, new: Values) -> None:
    if new.get("integration_id") and not ctx.actor.has(*rules.RESPONDERS):
        raise Forbidden("Only Engineering or IT may give a job the use of an integration.")
    if "owner_id" in new:
        active_person(ctx, new["owner_id"])
    for other in ctx.all(Job) if "name" in new else ():
        if other is not job and fold(other.name) == fold(new["name"]):
            raise Conflict(f"{other.id} already has that name.", "name_taken")


def prepare(ctx: Context, job: Job) -> None:
    job.owner_id, job.timezone = job.owner_id or ctx.actor.id, job.timezone or ctx.actor.timezone
    job.component = job.component and rules.component(ctx, job.component)
    job.depends_on_ids, job.report_to = as_set(job.depends_on_ids), sorted(set(job.report_to))
    _check_settings(ctx, job, {n: getattr(job, n) for n in ("name", "owner_id", "integration_id")})
    rules.require_no_freeze(ctx, ChangeKind.JOB_CHANGES, job.component)
    schedule(ctx, job)


def check_edit(ctx: Context, job: Job, new: Values) -> None:
    controlled(ctx, job.id)
    if new.get("component"):
        rules.settle(job, new, "component", rules.component(ctx, new["component"]))
    if "report_to" in new:
        rules.settle(job, new, "report_to", sorted(set(new["report_to"])))
    if "depends_on_ids" in new:
        _require_no_cycle(ctx, job, new["depends_on_ids"])
        rules.settle(job, new, "depends_on_ids", as_set(new["depends_on_ids"]))
    _check_settings(ctx, job, new)
    # Who answers for a job changes nothing in production, and a leaver's jobs cannot wait.
    if new.keys() - {"owner_id", "custom_fields"}:
        for part in (job.component, new.get("component", job.component)):
            rules.require_no_freeze(ctx, ChangeKind.JOB_CHANGES, part)


def follow_edit(ctx: Context, job: Job, old: Values) -> None:
    if old.keys() & {"schedule", "timezone"}:
        schedule(ctx, job)


def _require_no_cycle(ctx: Context, job: Job, upstream: list[str]) -> None:
    paths, seen = [[job.id, key] for key in upstream], set(upstream)
    for path in paths:
        if path[-1] == job.id:
            problem = f"Each would depend on the next in a circle: {' → '.join(path)}."
            raise Conflict(problem, "dependency_cycle")
        further = [key for key in ctx.get(Job, path[-1]).depends_on_ids if key not in seen]
        seen.update(further)
        paths.extend([*path, key] for key in further)


def schedule(ctx: Context, job: Job) -> None:
    active = job.status == JobStatus.ACTIVE
    job.next_run_at = cron.next_time(job.schedule, job.timezone, ctx.now) if active else None


def skip_ahead(job: Job, until: datetime) -> None:
    if job.next_run_at and job.next_run_at <= until:
        latest = cron.times_before(job.schedule, job.timezone, until + timedelta(seconds=1))
        if (oldest := min(islice(latest, CATCH_UP), default=None)) and oldest > job.next_run_at:
            job.next_run_at = oldest


def waiting_for(upstream: Job) -> str:
    ended = "was skipped" if upstream.last_status == RunStatus.SKIPPED else "failed"
    state = f"whose latest run {ended}" if upstream.last_status else "which has never run"
    return f"It depends on {upstream.name} ({upstream.id}), {state}."


def unmet_dependency(ctx: Context, job: Job) -> str | None:
    upstream = (ctx.get(Job, key) for key in job.depends_on_ids)
    return next((waiting_for(o) for o in upstream if o.last_status != RunStatus.SUCCEEDED), None)


def _outcome(ctx: Context, job: Job) -> tuple[RunStatus, str]:
    if unmet := unmet_dependency(ctx, job):
        return RunStatus.SKIPPED, unmet
    if job.integration_id:
        used = ctx.get(Integration, job.integration_id)
        if used.expires_at and used.expires_at <= ctx.now:
            expired = f"its secret expired at {instant(used.expires_at)}"
            return RunStatus.FAILED, f"{used.name} ({used.id}) refused the call: {expired}."
    if job.monitor_id:
        monitor = ctx.get(Monitor, job.monitor_id)
        if monitor.status == MonitorStatus.FAILING:
            return RunStatus.FAILED, f"Gave up, since {monitor.name} ({monitor.id}) is failing."
    return RunStatus.SUCCEEDED, "Finished without errors."


def run(ctx: Context, job: Job, trigger: Trigger) -> Run:
    status, output = _outcome(ctx, job)
    by = ctx.actor.id if trigger == Trigger.MANUAL else None
    made = ctx.add(Run(job_id=job.id, trigger=trigger, status=status, started_by=by, output=output))
    with ctx.derived():
        _keep_alert(ctx, job, made)
        job.last_run_at, job.last_status = ctx.now, status
    if status == RunStatus.SUCCEEDED:
        sender = f"jobs@{ctx.company['domain']}"
        ctx.notify(job.report_to, job.name, job.description or job.name, sender)
    return made


def _keep_alert(ctx: Context, job: Job, latest: Run) -> None:
    """A job has one unresolved alert for as long as it fails."""
    raised = ctx.all(Alert, job_id=job.id)
    standing = [alert for alert in raised if alert.status != AlertStatus.RESOLVED]
    if latest.status == RunStatus.SUCCEEDED:
        for alert in standing:
            incidents.resolve_alert(ctx, alert, f"{latest.id} succeeded.")
    elif latest.status == RunStatus.FAILED and not standing:
        part = job.component or NO_COMPONENT
        ctx.add(Alert(summary=f"{job.name} failed"[:500], job_id=job.id, component=part))
