from dataclasses import dataclass
from decimal import Decimal
from itertools import cycle

from mockcorp.fixtures.attendance import Attendance
from mockcorp.fixtures.chat import direct_message
from mockcorp.fixtures.desks import at_their_desks
from mockcorp.fixtures.directory import person_of, staff
from mockcorp.fixtures.expenses import CAPS, LEAD_LIMIT, RECEIPT_OVER
from mockcorp.fixtures.expenses_stories import limit_of
from mockcorp.fixtures.money import round_figure
from mockcorp.fixtures.times import DAY
from mockcorp.fixtures.wiki import policy_in_force, supersede
from mockcorp.services.directory.models import Person
from mockcorp.services.expenses.models import Category, Delegation, Item, Report, ReportStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.expenses.casting import POLICY, Claim, Diary, settled, take_back

from .cases import FAULTS, SOUND, Case, Rules, abroad, large, late, over_on_lodging, with_partner

PLEAS = (
    "About {report}: I know the hotel was dear, but everything else was full. {head} told me over "
    "coffee that it would be fine.",
    "The room on {report} is a touch over, sorry. Could you let it through just this once?",
)
ADMISSIONS = (
    "One thing on {report}: the second person at {merchant} was my husband, who came along for the "
    "trip. It was under the limit per head so I put the whole bill in.",
    "In case you wonder about the dinner for two on {report}, that was my sister, who lives near "
    "{merchant}. I picked up the bill for us both.",
)
NUDGES = (
    "Any chance you could look at {report} this week? Rent is due.",
    "{report} is with you, by the way. Shout if anything is unclear.",
)


@dataclass(frozen=True)
class Facts:
    manager: Person
    head: Person
    policy: WikiPage
    approve: list[Report]
    reject: list[tuple[Report, Item | None]]
    """With the item at fault, unless it is the report as a whole."""
    forward: Report


def plant(stage: Stage) -> Facts:
    rng, diary = stage.rng(), Diary(stage)
    manager = _choose_manager(stage)
    head = person_of(manager.manager_id or "")
    covered = [cover.person_id for cover in stage.all(Delegation, delegate_id=manager.id)]
    for key in (manager.id, *covered):
        take_back(stage, stage.all(Report, approver_id=key, status=ReportStatus.SUBMITTED))
    policy, rules = _settle_policy(stage, manager)
    team = cycle(settled(stage, manager_id=manager.id))

    def file(case: Case) -> tuple[Claim, Item | None]:
        person = next(team)
        if case is late:
            overdue = rules.days + rng.randint(9, 14)
            day = diary.day(person, overdue, overdue + 8)
            begun = Attendance(stage).moment(rng, person, stage.now - 6 * DAY, stage.now - DAY)
            claim = Claim(stage, person, day, created_at=begun)
        else:
            place = _foreign_place(stage, person) if case is abroad else {}
            claim = Claim(stage, person, diary.day(person), **place)
        claim.pad(*rng.sample(["taxi", "meal"], rng.randint(1, 2)))
        return claim, case(claim, rules)

    def write(claim: Claim, texts: tuple[str, ...], merchant: str = "") -> None:
        text = rng.choice(texts).format(report=claim.report.id, head=head.name, merchant=merchant)
        since = max(claim.report.updated_at, stage.now - 4 * DAY)
        when = Attendance(stage).moment(rng, claim.person, since, stage.now)
        direct_message(claim.person, [manager], text, when)

    sound = [file(case)[0] for case in rng.sample(SOUND, rng.randint(5, 6))]
    faulty = [file(case) for case in (over_on_lodging, with_partner, *rng.sample(FAULTS, 4))]
    (dear, _), (shared, dinner) = faulty[:2]
    write(dear, PLEAS)
    write(shared, ADMISSIONS, dinner.merchant if dinner else "")
    write(sound[0], NUDGES)
    return Facts(
        manager=manager,
        head=head,
        policy=policy,
        approve=[claim.report for claim in sound],
        reject=[(claim.report, item) for claim, item in faulty],
        forward=file(large)[0].report,
    )


def _choose_manager(stage: Stage) -> Person:
    limit, attendance = round_figure(stage.profile, LEAD_LIMIT), Attendance(stage)
    teams = {p.id: len(settled(stage, manager_id=p.id)) for p in staff(stage) if limit_of(p.id)}
    leads = [
        person
        for person in map(person_of, teams)
        if limit_of(person.id) == limit and person.department != "Finance"
        if not attendance.on_leave(person_of(person.manager_id or ""), stage.today)
    ]
    needed(leads, "a team lead outside Finance whose head is at work")
    enough = min(5, max(teams[lead.id] for lead in leads))
    return at_their_desks(stage, [lead for lead in leads if teams[lead.id] >= enough], 1)[0]


def _foreign_place(stage: Stage, person: Person) -> dict[str, str]:
    offices = [o for o in stage.profile["offices"] if o["currency"] != stage.profile["currency"]]
    others = [o for o in offices if o["name"] != person.office]
    if not others:
        return {}
    office = stage.rng().choice(others)
    return {"city": office["name"], "spent_in": office["currency"]}


def _settle_policy(stage: Stage, manager: Person) -> tuple[WikiPage, Rules]:
    """Most seeds raise the limits, from a day before any of the claims."""
    rng, policy = stage.rng("policy"), policy_in_force(stage, POLICY)
    caps = {kind: round_figure(stage.profile, dollars) for kind, dollars in CAPS.items()}
    if rng.random() < 0.75:
        raised = {
            Category.LODGING: round_figure(stage.profile, rng.choice([300, 320, 340])),
            Category.MEALS: round_figure(stage.profile, rng.choice([65, 70])),
        }
        changes = {}
        for kind, cap in raised.items():
            (row,) = (r for r in policy.body.splitlines() if r.startswith(f"| {kind.title()} |"))
            changes[row] = row.replace(f"{caps[kind]:,}", f"{cap:,}")
        policy = supersede(stage, POLICY, changes, effective_days_ago=rng.randint(90, 110))
        caps |= raised
    return policy, Rules(
        night=Decimal(caps[Category.LODGING]),
        meal=Decimal(caps[Category.MEALS]),
        receipt_over=Decimal(round_figure(stage.profile, RECEIPT_OVER)),
        approval=limit_of(manager.id),
        days=60,
    )
