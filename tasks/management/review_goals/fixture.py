from dataclasses import dataclass
from typing import Any

from mockcorp.fixtures.email import mail
from mockcorp.fixtures.projects import GoalFactory
from mockcorp.fixtures.times import DAY
from mockcorp.services.directory.models import Person
from mockcorp.services.projects.models import Goal, GoalStatus, ProjectKind
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.projects import casting as cast

from . import wording
from .sources import Sources, quarter_start

ON_TRACK, AT_RISK, OFF_TRACK, ACHIEVED, _, DROPPED = GoalStatus


@dataclass(frozen=True)
class Facts:
    lead: Person
    people: list[Person]
    policy: WikiPage
    top: Goal
    verdicts: dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Bands:
    good: int
    fair: int

    def status(self, gained: float, distance: float) -> GoalStatus:
        floors = ((100, ACHIEVED), (self.good, ON_TRACK), (self.fair, AT_RISK))
        return next((s for floor, s in floors if 100 * gained >= floor * distance), OFF_TRACK)

    def distances(self, gained: int, status: GoalStatus) -> list[int]:
        """Those that give this status, whether or not the percentage is rounded."""
        return [
            distance
            for distance in range(max(gained - 1, 1), 2 * gained + 3)
            if self.status(gained, distance) == status
            and self.status(round(100 * gained / distance), 100) == status
        ]


def plant(stage: Stage) -> Facts:
    rng, team = stage.rng(), cast.cast_team(stage, 4, "Product")
    lead, head = team.lead, stage.get(Person, team.lead.manager_id or "")
    team = cast.Team(lead, [person for person in team.members if person is not head])
    start, name = quarter_start(stage), rng.choice(cast.PRODUCTS)
    set_at = max((goal.created_at for goal in stage.all(Goal)), default=start) - DAY / 24
    project = cast.start_project(
        stage, team, name, kind=ProjectKind.PRODUCT, created_at=set_at - 39 * DAY
    )
    bands, tag = Bands(rng.choice([75, 80]), rng.choice([55, 60])), name.lower().replace(" ", "-")
    common = {"project_id": project.id, "created_at": set_at}
    top = GoalFactory.create(
        title=f"Make a success of {name}",
        metric=wording.ROLL_UP,
        owner_id=lead.id,
        target_value=5.0,
        current_value=5.0,
        **common,
    )
    sources, verdicts = Sources(stage, team, project), {}
    outcomes = rng.sample(
        [ACHIEVED, ON_TRACK, AT_RISK, OFF_TRACK, rng.choice(list(GoalStatus)[:3])], 5
    )

    def goal(title: str, metric: str, true: int, begun: int = 0) -> Goal:
        status, gained, sign = outcomes.pop(), abs(true - begun), -1 if begun else 1
        options = bands.distances(gained, status)
        target = begun + sign * rng.choice(
            [d for d in options if not begun or d <= begun] or options
        )
        made: Goal = GoalFactory.create(
            title=f"{name}: {title}",
            metric=metric,
            owner_id=rng.choice(team.members).id,
            parent_id=top.id,
            start_value=float(begun),
            target_value=float(target),
            current_value=float(true + sign * rng.choice([-3, -2, 2, 3])),
            status=rng.choice([ON_TRACK, ON_TRACK, AT_RISK]),
            **common,
        )
        verdicts[made.id] = {"current_value": float(true), "status": status}
        return made

    left = sources.bugs()
    outcomes.sort(key=lambda status: status in (ACHIEVED, ON_TRACK, AT_RISK))
    goal("fewer open bugs", wording.BUGS, left, begun=left + rng.randint(5, 6))
    rng.shuffle(outcomes)
    counted = [
        goal("keep shipping", wording.RELEASES, sources.releases()),
        goal("time with users", wording.RESEARCH, sources.research()),
        goal("answer early adopters", wording.TICKETS.format(tag=tag), sources.tickets(tag)),
    ]
    held = rng.randint(7, 14)
    interviews = goal("listen to customers", wording.INTERVIEWS, held)
    partners = GoalFactory.create(
        title=f"{name}: train the partners",
        metric=wording.PARTNERS,
        owner_id=rng.choice(team.members).id,
        parent_id=top.id,
        current_value=float(rng.randint(2, 7)),
        **common,
    )
    verdicts[partners.id] = {"status": DROPPED}
    healthy = sum(verdict["status"] in (ON_TRACK, ACHIEVED) for verdict in verdicts.values())
    verdicts[top.id] = {"current_value": float(healthy), "status": bands.status(healthy, 5)}

    eased, unmoved, boasted = rng.sample(counted, 3)
    verdicts[eased.id]["target_value"] = eased.target_value
    _Mail(stage, lead, head).write(eased, unmoved, boasted, interviews, held, partners)
    texts = (wording.POLICY.format(**vars(each)) for each in (bands, Bands(50, 25)))
    policy = cast.publish(stage, "Reviewing goals", *texts)
    return Facts(lead, [*team.members, head], policy, top, verdicts)


@dataclass(frozen=True)
class _Mail:
    stage: Stage
    lead: Person
    head: Person

    def write(
        self, eased: Goal, unmoved: Goal, boasted: Goal, interviews: Goal, held: int, partners: Goal
    ) -> None:
        rng, agreed = self.stage.rng("mail"), int(eased.target_value)
        eased.target_value += rng.randint(3, 5)
        asked, answers = rng.choice([(agreed, wording.AGREED), (agreed - 2, wording.COUNTERED)])
        self._send(eased, wording.PLEAS, 9, target=asked)
        self._send(eased, answers, 8, self.head, target=agreed)
        wish = int(unmoved.target_value) - 3
        self._send(unmoved, wording.PLEAS, 6, target=wish)
        if rng.random() < 0.5:
            self._send(unmoved, wording.REFUSED, 5, self.head)
        self._send(boasted, wording.BOASTS, 2, count=int(boasted.target_value) + 2)
        self._send(interviews, wording.COUNTED, 4, count=held + rng.randint(2, 4))
        self._send(interviews, wording.RECOUNTED, 1, count=held)
        self._send(partners, wording.DROPS, 7, self.head)

    def _send(
        self, goal: Goal, lines: tuple[str, ...], ago: int, by: Person | None = None, **facts: int
    ) -> None:
        owner = self.stage.get(Person, goal.owner_id)
        body = self.stage.rng("mail").choice(lines).format(**facts)
        to = [self.lead, owner] if by else [self.lead, self.head]
        mail(by or owner, to, goal.title, body, at=cast.in_turn(self.stage, ago))
