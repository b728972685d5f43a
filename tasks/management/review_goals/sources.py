"""The records behind each metric, among others that nearly count. Each returns the true figure."""

from datetime import datetime

from mockcorp.fixtures.attendance import Attendance
from mockcorp.fixtures.directory import holders
from mockcorp.fixtures.projects import TimeEntryFactory
from mockcorp.fixtures.tickets import TicketFactory, change, quiet_customers, reply, site_contact
from mockcorp.fixtures.times import DAY, at, moment_between
from mockcorp.services.projects.models import UNFINISHED, Project, TaskKind, TaskStatus
from mockcorp.services.tickets.models import TicketStatus
from mockcorp.staging import Stage
from mockcorp.tasks.projects import casting as cast

from . import wording


def quarter_start(stage: Stage) -> datetime:
    today = stage.today
    return at(today.replace(month=today.month - (today.month - 1) % 3, day=1), 0)


class Sources:
    def __init__(self, stage: Stage, team: cast.Team, project: Project) -> None:
        self.stage, self.team, self.project = stage, team, project
        self.rng, self.start = stage.rng("sources"), quarter_start(stage)
        self.features = self.rng.sample(cast.FEATURES, len(cast.FEATURES))

    def _this_quarter(self) -> datetime:
        margin = min(7 * DAY, (self.stage.now - self.start) / 3)
        return moment_between(self.rng, self.start + margin, self.stage.now - margin)

    def _last_quarter(self) -> datetime:
        return moment_between(self.rng, self.start - 20 * DAY, self.start - 10 * DAY)

    def _task(self, title: str, status: TaskStatus, when: datetime, **fields: object) -> None:
        fields["finished_at"] = None if status in UNFINISHED else when
        who, made = self.rng.choice(self.team.members), when - self.rng.randint(1, 3) * 7 * DAY
        title = title.format(self.features.pop())
        cast.add_task(
            self.stage, self.project, title, who, status=status, created_at=made, **fields
        )

    def releases(self) -> int:
        count = self.rng.randint(5, 9)
        for status in [TaskStatus.DONE] * count + [TaskStatus.CANCELLED, TaskStatus.IN_REVIEW]:
            self._task("Release {}", status, self._this_quarter(), labels=["release"])
        for _ in range(2):
            self._task("Release {}", TaskStatus.DONE, self._last_quarter(), labels=["release"])
            self._task("Build {}", TaskStatus.DONE, self._this_quarter(), labels=["build"])
        return count

    def bugs(self) -> int:
        left = [*UNFINISHED, *self.rng.choices(UNFINISHED, k=self.rng.randint(3, 6))]
        for status in left + [TaskStatus.DONE] * 11 + [TaskStatus.CANCELLED]:
            title = self.rng.choice(wording.FAULTS)
            self._task(title, status, self._this_quarter(), kind=TaskKind.BUG)
        return len(left)

    def research(self) -> int:
        total, attendance = 0, Attendance(self.stage)
        for title, label in zip(wording.STUDIES, ("research", "research", "design"), strict=True):
            who = self.rng.choice(self.team.members)
            task = cast.add_task(
                self.stage,
                self.project,
                title,
                who,
                status=TaskStatus.IN_PROGRESS,
                labels=[label],
                created_at=self.start - 25 * DAY,
            )
            moments = [self._last_quarter() for _ in range(3)]
            moments += [self._this_quarter() for _ in range(9)]
            for day in sorted({moment.date() for moment in moments}):
                if attendance.works(who, day):
                    hours = self.rng.randint(1, 3)
                    TimeEntryFactory.create(task_id=task.id, worked_on=day, hours=float(hours))
                    total += hours * (label == "research" and day >= self.start.date())
        return total

    def tickets(self, tag: str) -> int:
        count, accounts = self.rng.randint(5, 8), quiet_customers(self.stage, 5)
        agent = min(holders(self.stage, "support"), key=lambda person: person.started_on)
        cases = [(self._this_quarter(), TicketStatus.CLOSED) for _ in range(count - 1)]
        lately = max(self.stage.now - DAY, self.start)
        cases += [(lately, status) for status in (TicketStatus.RESOLVED, TicketStatus.PENDING)]
        cases += [(self._last_quarter(), TicketStatus.CLOSED)]
        for opened, status in cases:
            ticket = TicketFactory.create(
                contact_id=site_contact(self.stage, self.rng.choice(accounts)).id,
                subject=self.rng.choice(wording.QUESTIONS),
                tags=[tag],
                created_at=opened,
            )
            answered = opened + DAY / 24
            change(ticket, answered, agent, assignee_id=agent.id, status=TicketStatus.OPEN)
            reply(ticket, agent, "I tried to ring you. Does the guide I sent help?", answered)
            if status == TicketStatus.CLOSED:
                change(ticket, answered + DAY / 24, agent, status=TicketStatus.RESOLVED)
                answered = min(answered + 5 * DAY, self.stage.now - DAY / 12)
            change(ticket, answered + DAY / 24, agent, status=status)
        return count
