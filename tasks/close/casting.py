"""The month, the people and the policies that the family's fixtures draw on."""

from dataclasses import dataclass
from datetime import date, datetime

from mockcorp.fixtures.desks import at_their_desks
from mockcorp.fixtures.directory import staff
from mockcorp.fixtures.finance_ledger import ACCOUNTANT, CONTROLLER, MONTH, period_of
from mockcorp.fixtures.times import DAY, at, weekday_by
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.directory.models import Person
from mockcorp.services.finance.models import PeriodStatus
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage, current_stage
from mockcorp.staging.needs import needed


@dataclass(frozen=True)
class Month:
    first: date

    @property
    def last(self) -> date:
        return self.first + MONTH - DAY

    @property
    def name(self) -> str:
        return f"{self.first:%B %Y}"

    def moment(self, earliest: int, latest: int) -> datetime:
        """On a weekday about so many days after its first, which may be outside the month."""
        stage = current_stage()
        rng = stage.rng("close.moments")
        day = weekday_by(self.first + rng.randint(earliest, latest) * DAY)
        return min(at(day, rng.randint(13, 16), rng.randrange(60)), stage.now)


def month_to_close(stage: Stage) -> Month:
    """Last month, which is opened again if the company has got as far as closing it."""
    month = Month(stage.today.replace(day=1) - MONTH)
    period = period_of(month.first)
    period.status, period.closed_by, period.closed_at = PeriodStatus.OPEN, None, None
    return month


def accountant_and_controller(stage: Stage) -> tuple[Person, Person]:
    (controller,) = at_their_desks(stage, staff(stage, title=CONTROLLER), 1)
    team = staff(stage, title=ACCOUNTANT) + staff(stage, department="Finance")
    others = [person for person in team if person is not controller]
    needed(others, "two people in Finance")
    accountants = [person for person in others if person.title == ACCOUNTANT]
    return at_their_desks(stage, accountants or others, 1)[0], controller


def finance_policy(stage: Stage, title: str, body: str, days_old: int = 200) -> WikiPage:
    days = days_old + stage.rng("close.policies").randint(0, 9)
    return write_policy(stage, "Finance", title, body, stage.today - days * DAY)
