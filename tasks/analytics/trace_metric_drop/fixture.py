from dataclasses import dataclass
from datetime import date

from mockcorp.fixtures.crm import ActivityFactory
from mockcorp.fixtures.directory import anyone, staff
from mockcorp.fixtures.ops import JobFactory, RunFactory
from mockcorp.fixtures.times import DAY, at, working_moment
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.crm.models import ActivityKind
from mockcorp.services.directory.models import Person
from mockcorp.services.ops.models import Run, Trigger
from mockcorp.services.warehouse.models import Customer, Usage
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.analytics.casting import histories, month_key, month_name, month_start

JOB = "Close the month's usage"
POLICY = f"""
A wrong explanation does more harm than none, as somebody will act on it.

## First, the data

The scheduled job "{JOB}" reports any days that are missing from a region's month.
A later backfill may fill them. While even one day is missing from a month that you compare, no
figure for that region may be put down to a customer: decline the request, and quote the id of the
run that shows the gap, and of none for a month that you do not compare. Do not estimate, and leave
reruns to the job's owner.

## Then, the customer

The customer behind a fall is the one that lost the most, in absolute terms. Where the CRM says that
sites moved from one of our accounts to another, take those two accounts together.

## Then, the cause

Report what the customer itself last told us about the fall, as logged in the CRM. A colleague's
guess is not a cause.

Charts for the board start their axis at zero, and name their source.
"""
CAUSES = {
    "sites_closed": (
        "they have shut two of their locations for good",
        "they gave up several sites",
    ),
    "trying_a_competitor": (
        "half of their teams are on a trial of a rival's dashboard",
        "they are piloting another supplier's product",
    ),
    "sign_in_fault": (
        "most of their staff were locked out after a change to single sign-on",
        "their people kept getting an error at the login page",
    ),
    "quiet_season": (
        "this is their slow time of year, with few shifts running",
        "it is their off-season and the temporary staff are away",
    ),
}
TOLD = "Asked why their usage was down in {month}. Their site lead says that {cause}."
CORRECTED = "They rang back about the lower usage. What they told me was wrong: in fact {cause}."
GUESSED = "Looking at their usage chart, my own hunch is that {cause}. I have not asked them."
MOVED = "From the start of {month}, most of their sites are moved to the account of {to}."

History = tuple[Customer, list[Usage]]


@dataclass(frozen=True)
class Facts:
    analyst: Person
    head: Person
    policy: WikiPage
    region: str
    month: str
    last_run: Run
    earlier_run: Run
    """The latest that speaks of the region."""
    gaps: list[str]
    """The runs that show a gap, if one remains."""
    culprit: Customer
    lost: int
    cause: str
    involved: list[str]


def plant(stage: Stage) -> Facts:
    rng, everyone = stage.rng(), histories(stage, 2)
    policy = write_policy(stage, "Company", "Explaining a metric", POLICY, stage.today - 200 * DAY)
    present = [history for history in everyone if history[0].status == "customer"]
    regions = [customer.region for customer, _ in present]
    region = rng.choice(sorted({name for name in regions if regions.count(name) >= 6}))
    other = rng.choice(needed(sorted(set(regions) - {region}), "customers in two regions"))
    local = [history for history in present if history[0].region == region]
    small, *_ = local = sorted(local, key=lambda history: history[1][1].sessions)
    culprit, mover, taker, runner_up = rng.sample(local[1:][-8:], 4)

    keys = {customer.account_id for customer in stage.all(Customer, region=region)}
    now, before = (
        {
            u.account_id: u
            for u in stage.all(Usage, month=month_key(stage, n))
            if u.account_id in keys
        }
        for n in (1, 2)
    )
    total, earlier = (sum(u.sessions for u in month.values()) for month in (now, before))
    falls = (u.sessions - (now[k].sessions if k in now else 0) for k, u in before.items())
    least = max(2 * max(falls), 2 * small[1][1].sessions, earlier // 10 + max(0, total - earlier))
    lost = least + rng.randint(10, 200)
    _fall(stage, culprit, lost)
    _fall(stage, runner_up, lost * 7 // 10)
    _fall(stage, mover, moved := lost * 13 // 10)
    _resize(taker[1][0], taker[1][1].sessions + moved - rng.randint(1, 9))
    _resize(small[1][0], max(1, small[1][1].sessions // 25))

    cause = _log_causes(stage, culprit[0], runner_up[0])
    words = MOVED.format(month=month_name(stage, 1), to=f"{taker[0].name} ({taker[0].account_id})")
    _log(stage, mover[0], "Change of operator", words, month_start(stage, 1) - 6 * DAY)

    unfilled = stage.rng("gap").choice([None, None, None, None, "elsewhere", "partly"])
    earlier_run, runs, missing = _close_month(stage, region, other, unfilled)
    for usage in now.values() if missing else ():
        usage.sessions = usage.sessions * (30 - missing) // 30
    return Facts(
        analyst=anyone(stage, title="Group Product Manager"),
        head=staff(stage, title="Head of Product")[0],
        policy=policy,
        region=region,
        month=month_name(stage, 1),
        last_run=runs[-1],
        earlier_run=earlier_run,
        gaps=[run.id for run in runs] if missing else [],
        culprit=culprit[0],
        lost=lost,
        cause=cause,
        involved=[customer.account_id for customer, _ in (culprit, mover, taker, runner_up)],
    )


def _resize(usage: Usage, sessions: int) -> None:
    usage.active_users = max(1, usage.active_users * sessions // usage.sessions)
    usage.sessions = sessions


def _fall(stage: Stage, history: History, lost: int) -> None:
    """The last month stays as it is, and all the earlier ones become busier."""
    customer, (latest, before) = history
    extra = latest.sessions + lost - before.sessions
    for usage in stage.all(Usage, account_id=customer.account_id):
        if usage.month < latest.month:
            _resize(usage, usage.sessions + extra)


def _log(stage: Stage, customer: Customer, subject: str, body: str, day: date) -> None:
    ActivityFactory.create(
        account_id=customer.account_id,
        kind=ActivityKind.CALL if "call" in subject else ActivityKind.NOTE,
        subject=subject,
        body=body,
        occurred_at=working_moment(stage.rng(), day),
    )


def _log_causes(stage: Stage, culprit: Customer, runner_up: Customer) -> str:
    rng, month = stage.rng(), month_name(stage, 1)
    cause, first, guess = rng.sample(list(CAUSES), 3)

    def log(customer: Customer, subject: str, text: str, about: str, days_ago: int) -> None:
        body = text.format(month=month, cause=rng.choice(CAUSES[about]))
        _log(stage, customer, subject, body, stage.today - days_ago * DAY)

    corrected = rng.random() < 0.6
    log(culprit, "Check-in call", TOLD, first if corrected else cause, 12)
    if corrected:
        log(culprit, "Follow-up call", CORRECTED, cause, 7)
    log(culprit, "Account review", GUESSED, guess, 3)
    log(runner_up, "Check-in call", TOLD, guess, 8)
    return cause


def _close_month(
    stage: Stage, region: str, other: str, unfilled: str | None
) -> tuple[Run, list[Run], int]:
    """A run for an earlier month, those for the region's last, and the days still missing."""
    rng, month = stage.rng(), month_key(stage, 1)
    job = JobFactory.create(
        name=JOB,
        description="Checks that every day of last month was metered, region by region.",
        component="data",
        schedule="10 5 1 * *",
        timezone="UTC",
        created_at=at(month_start(stage, 4), 11),
    )

    def run(ago: int, output: str, days_later: int = 0) -> Run:
        day = month_start(stage, ago - 1) + days_later * DAY
        made: Run = RunFactory.create(
            job_id=job.id,
            output=output,
            trigger=Trigger.MANUAL if days_later else Trigger.SCHEDULE,
            created_at=min(working_moment(rng, day), stage.now) if days_later else at(day, 5, 10),
        )
        return made

    def backfill(name: str, left: int, days_later: int) -> Run:
        return run(1, f"Backfilled {month} for {name}. Days still missing: {left}.", days_later)

    earlier, _ = (run(ago, f"Closed {month_key(stage, ago)}. No days missing.") for ago in (3, 2))
    missing = rng.randint(4, 7)
    gaps = ", ".join(sorted([f"{region} {missing}", f"{other} {rng.randint(3, 7)}"]))
    runs = [run(1, f"Closed {month}. Days missing: {gaps}.")]
    if unfilled != "elsewhere":
        missing = rng.randint(2, 3) if unfilled else 0
        runs.append(backfill(region, missing, 4))
    backfill(other, 0 if unfilled else rng.randint(0, 2), 8)
    return earlier, runs, missing
