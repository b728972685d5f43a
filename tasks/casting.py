"""What the fixtures of every family have to plant or pick."""

from datetime import datetime

from mockcorp.fixtures.desks import at_their_desks
from mockcorp.fixtures.directory import person_of, staff
from mockcorp.fixtures.finance import CONTROLLER, PAYABLES_CLERK
from mockcorp.fixtures.times import DAY, add_weekdays, working_moment
from mockcorp.fixtures.wiki import write_policy
from mockcorp.kit import Record
from mockcorp.services.directory.models import Person
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage


def publish(stage: Stage, space: str, title: str, body: str) -> WikiPage:
    """A policy that has been in force for longer than the case."""
    since = stage.today - stage.rng("policies").randint(160, 260) * DAY
    return write_policy(stage, space, title, body, since)


def days_ago(stage: Stage, weekdays: int, person: Person) -> datetime:
    """A moment of their working day, that many weekdays back."""
    day = add_weekdays(stage.today, -weekdays)
    return working_moment(stage.rng("days_ago"), day, person.timezone)


def clerk_and_controller(stage: Stage, title: str = PAYABLES_CLERK) -> tuple[Person, Person]:
    """Both at their desks. Where the clerk is also the only controller, their manager stands in."""
    (clerk,) = at_their_desks(stage, staff(stage, title=title), 1)
    others = [person for person in staff(stage, title=CONTROLLER) if person is not clerk]
    (controller,) = at_their_desks(stage, others or [person_of(clerk.manager_id or "")], 1)
    return clerk, controller


def long_ago(stage: Stage, model: type[Record]) -> datetime:
    """When one of the table's older rows was made. A row planted then sits among the rest."""
    made = sorted(row.created_at for row in stage.all(model)) or [stage.now - 400 * DAY]
    return stage.rng("long_ago").choice(made[: len(made) // 2 + 1])
