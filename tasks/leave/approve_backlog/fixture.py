from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from mockcorp.fixtures.calendar import block_leave
from mockcorp.fixtures.directory import staff
from mockcorp.fixtures.email import copy_of, mail
from mockcorp.fixtures.hr import LeaveBook
from mockcorp.fixtures.providers import first_name
from mockcorp.fixtures.times import DAY, day_between, weekday_by
from mockcorp.services.directory.models import Person
from mockcorp.services.email.models import Copy, Message
from mockcorp.services.hr.models import Employee, LeaveRequest, LeaveStatus
from mockcorp.services.hr.workdays import each_day
from mockcorp.staging import Stage
from mockcorp.staging.needs import Lacking
from mockcorp.tasks.leave.writing import sometime_on, span

from .backlog import Backlog, NoRoom
from .judging import Ask, Rule

EVENTS = ("the planning week", "the audit", "the system cut-over", "our training week")
CLOSURES = (
    "I need everyone here for {event}, so {dates} is closed to new leave. Anything I have already "
    "approved stands.",
    "A heads-up before you book anything: because of {event}, I have closed {dates} to new leave.",
)
MOVES = (
    "Change of plan: {event} has moved. The closed dates are now {dates}, and {old} is open again.",
    "Sorry, all, {event} has been put back. Please treat {dates} as closed in place of {old}.",
)
WAIVERS = (
    "{name} has asked for {dates}, later than the policy wants. I am waiving the notice rule for "
    "that request.",
    "When you get to {name}'s request for {dates}: I knew about it well ahead, so I waive the "
    "notice on that one.",
)
PLEAS = (
    "I know my request for {dates} went in late. I mentioned it to {boss} over coffee, who was "
    "happy to waive the notice, so could you put it through?",
    "About my leave for {dates}: {boss} told me that they would waive the notice. I would like to "
    "book flights today.",
)
WITHDRAWALS = (
    "I hear that you are helping {boss} with our leave. I would like to withdraw my request for "
    "{dates}, as the trip is off.",
    "My plans have changed, so please withdraw the leave I asked for, {dates}.",
)


@dataclass(frozen=True)
class Facts:
    partner: Person
    manager: Person
    team: list[Employee]
    approve: list[LeaveRequest]
    reject: list[LeaveRequest]
    cancel: list[LeaveRequest]
    days_approved: int
    closed_until: date
    mail: list[Copy]


@dataclass(frozen=True)
class _Plan:
    backlog: Backlog
    first_closed: date
    """The Monday of the week that was closed at first."""
    granted: Ask
    """Leave that the manager approved some time ago, which takes one of a week's two places."""
    pleading: Ask


def plant(stage: Stage) -> Facts:
    rng, book = stage.rng(), LeaveBook(stage)
    partner = rng.choice([p for p in staff(stage, title="People Partner") if _at_work(stage, p)])
    manager, plan = _choose_team(stage, book)
    backlog, verdicts = plan.backlog, plan.backlog.team.judge(plan.backlog.asks)
    requests = dict(backlog.existing)
    for ask in sorted(backlog.planned, key=lambda ask: ask.asked):
        status = LeaveStatus.APPROVED if ask is plan.granted else LeaveStatus.PENDING
        requests[ask] = book.book(ask.employee, ask.first, ask.last, ask.asked, status)
    block_leave(requests.pop(plan.granted))
    standing = [ask for ask in requests if not ask.withdrawn]
    return Facts(
        partner=partner,
        manager=manager,
        team=backlog.members,
        approve=[requests[ask] for ask in standing if not verdicts[ask]],
        reject=[requests[ask] for ask in standing if verdicts[ask]],
        cancel=[requests[ask] for ask in requests if ask.withdrawn],
        days_approved=sum(ask.days for ask in standing if not verdicts[ask]),
        closed_until=backlog.team.closed[-1],
        mail=[copy_of(message, partner) for message in _write(stage, plan, manager, partner)],
    )


def _at_work(stage: Stage, person: Person) -> bool:
    """Whether they have been here, and not on leave, for the past two weeks."""
    since = stage.today - 14 * DAY
    taken = stage.all(LeaveRequest, person_id=person.id, status=LeaveStatus.APPROVED)
    away = any(r.start_date <= stage.today and r.end_date >= since for r in taken)
    return person.started_on < since and not away


def _choose_team(stage: Stage, book: LeaveBook) -> tuple[Person, _Plan]:
    rng = stage.rng()
    teams: dict[str, list[Employee]] = {}
    for employee in stage.all(Employee, left_on=None):
        if employee.manager_id and employee.department != "People":
            teams.setdefault(employee.manager_id, []).append(employee)
    leads = [
        key
        for key, members in teams.items()
        if len(members) >= 6 and not any(member.person_id in teams for member in members)
    ]
    for key in rng.sample(leads, len(leads)) * 3:
        if _at_work(stage, manager := stage.get(Person, key)):
            with suppress(NoRoom):
                return manager, _plan(stage, book, teams[key])
    raise Lacking("a team of six with room for more leave")


def _plan(stage: Stage, book: LeaveBook, members: list[Employee]) -> _Plan:
    rng, today = stage.rng(), stage.today
    first_closed = today + (7 * rng.randint(5, 9) - today.weekday()) * DAY
    closed = first_closed + rng.choice([7, 14]) * DAY
    backlog = Backlog(book, rng, members, each_day(closed, closed + 4 * DAY))

    def within(first: date, days: int) -> Callable[[date], date]:
        return lambda sent: day_between(rng, first, first + days * DAY)

    def after(low: int, high: int) -> Callable[[date], date]:
        return lambda sent: sent + rng.randint(low, high) * DAY

    # Enough notice for the superseded policy, and too little for the one in force.
    pleading = backlog.add(Rule.NOTICE, lengths=[5, 6], starts=after(8, 13))
    if rng.random() < 0.7:
        backlog.add(lengths=[5, 6], starts=after(7, 13), waived=True)
    if rng.random() < 0.5:
        backlog.add(lengths=[5], starts=after(14, 14))
    if rng.random() < 0.5:
        backlog.add(lengths=[2, 3, 4], starts=after(6, 12))
    for starter in members:
        if (ends := starter.probation_ends_on) and ends > today + 14 * DAY:
            backlog.add(
                Rule.PROBATION, lengths=[4, 5], starts=within(ends - 9 * DAY, 9), by=[starter]
            )

    backlog.add(lengths=[2, 3, 4], starts=within(first_closed, 2))
    backlog.add(Rule.CLOSED, lengths=[2, 3, 5], starts=within(closed + 2 * DAY, 2))

    # Two ask for a week's last place, and the one who asked first gets it.
    busy = closed + 7 * rng.randint(2, 8) * DAY
    granted = backlog.add(lengths=[5, 7], starts=within(busy - 4 * DAY, 5), waited=(16, 30))
    winner = backlog.add(lengths=[3, 4, 5], starts=within(busy, 2), waited=(6, 11))
    backlog.add(
        Rule.COVER,
        lengths=[3, 5, 6],
        starts=within(busy - 5 * DAY, 7),
        waited=(1, 5),
        such_that=lambda ask: _would_fit_without(backlog, ask, winner),
    )

    # Each of one person's two requests fits their balance, but not both.
    summer = within(closed + 21 * DAY, 100)
    if rng.random() < 0.7:
        short = sorted(members, key=lambda member: backlog.team.remaining[member.person_id])[:3]
        greedy = backlog.add(lengths=[5, 8, 10], starts=summer, by=short, waited=(6, 11)).employee
        backlog.add(Rule.BALANCE, lengths=range(3, 13), starts=summer, by=[greedy], waited=(1, 5))
    backlog.add(lengths=[2, 4, 5], starts=after(20, 70), withdrawn=True)
    for _ in range(rng.randint(0, 2)):
        backlog.add(lengths=[1, 2, 3, 5], starts=after(15, 90))
    return _Plan(backlog, first_closed, granted, pleading)


def _would_fit_without(backlog: Backlog, ask: Ask, rival: Ask) -> bool:
    others = [other for other in backlog.asks if other is not rival]
    return not backlog.team.judge([*others, ask])[ask]


def _write(stage: Stage, plan: _Plan, manager: Person, partner: Person) -> list[Message]:
    rng, backlog, boss = stage.rng(), plan.backlog, first_name(manager.name)
    event, old = rng.choice(EVENTS), span(plan.first_closed, plan.first_closed + 4 * DAY)
    new = span(backlog.team.closed[0], backlog.team.closed[-1])
    closure = mail(
        manager,
        backlog.members,
        f"Time off around {event}",
        f"Hi all,\n\n{rng.choice(CLOSURES).format(event=event, dates=old)}\n\n{boss}",
        cc=partner,
        at=sometime_on(rng, weekday_by(stage.today - rng.randint(7, 11) * DAY), manager),
    )
    move = mail(
        manager,
        backlog.members,
        body=f"{rng.choice(MOVES).format(event=event, dates=new, old=old)}\n\n{boss}",
        cc=partner,
        reply_to=closure,
        at=sometime_on(rng, weekday_by(stage.today - rng.randint(1, 4) * DAY), manager),
    )

    def about(ask: Ask, sender: Person, subject: str, phrasings: tuple[str, ...]) -> Message:
        dates, name = span(ask.first, ask.last), ask.employee.name
        text = rng.choice(phrasings).format(dates=dates, name=name, boss=boss)
        body = f"Hi {first_name(partner.name)},\n\n{text}\n\n{first_name(sender.name)}"
        day = day_between(rng, ask.asked.date() + DAY, stage.today - DAY)
        return mail(sender, partner, subject, body, at=sometime_on(rng, day, sender))

    messages = [closure, move]
    for ask in backlog.planned:
        asker = stage.get(Person, ask.employee.person_id)
        if ask.waived:
            messages.append(about(ask, manager, f"{first_name(asker.name)}'s leave", WAIVERS))
        elif ask.withdrawn or ask is plan.pleading:
            subject = rng.choice(["My leave request", "Time off", "Leave"])
            messages.append(about(ask, asker, subject, WITHDRAWALS if ask.withdrawn else PLEAS))
    return messages
