"""The people, apps and rules that the access tasks start from."""

from collections import Counter
from datetime import datetime

from mockcorp.fixtures.attendance import Attendance, local_day
from mockcorp.fixtures.desks import at_their_desks
from mockcorp.fixtures.directory import AppFactory, GrantFactory, staff
from mockcorp.fixtures.times import DAY, moment_between, working_moment
from mockcorp.services.directory.models import App, Grant, Level, Person
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed


def days_ago(stage: Stage, low: int, high: int) -> datetime:
    rng = stage.rng("access.moments")
    return working_moment(rng, stage.today - rng.randint(low, high) * DAY, "Europe/London")


def head_of_it(stage: Stage) -> Person:
    return staff(stage, title="Head of IT")[0]


def administrator(stage: Stage) -> Person:
    """Someone in IT other than its head."""
    head = head_of_it(stage)
    team = [person for person in staff(stage, department="IT") if person is not head]
    needed(team, "someone in IT besides its head")
    settled = [person for person in team if person.started_on < stage.today - 200 * DAY]
    return at_their_desks(stage, settled or team, 1)[0]


def regulars(stage: Stage) -> list[Person]:
    """Settled people outside IT who are at work today and have no namesake, in random order."""
    attendance, names = Attendance(stage), Counter(p.name for p in stage.all(Person))
    people = [
        person
        for person in staff(stage)
        if person.department not in ("IT", "Executive")
        and person.started_on < stage.today - 240 * DAY
        and person.left_on is None
        and names[person.name] == 1
        and attendance.works(person, local_day(person, stage.now))
    ]
    return stage.rng("access.regulars").sample(people, len(people))


def draw(people: list[Person], *departments: str) -> Person:
    """Take the first of them who is in one of these departments, or in any."""
    able = [p for p in people if not departments or p.department in departments]
    where = f" in {' or '.join(departments)}" if departments else ""
    person = needed(able, f"more settled people at work{where}")[0]
    people.remove(person)
    return person


def open_app(stage: Stage, name: str, description: str, owner: Person) -> App:
    """An app as old as the others, which came to its present owner within the year."""
    ages = sorted(app.created_at for app in stage.all(App))
    handed_over = days_ago(stage, 215, 230)
    app: App = AppFactory.create(
        name=name,
        description=description,
        owner_id=owner.id,
        sensitive=True,
        created_at=min(moment_between(stage.rng("access.apps"), ages[0], ages[-1]), handed_over),
        updated_at=handed_over,
    )
    grant(stage, owner, app, Level.ADMIN, handed_over)
    return app


def grant(
    stage: Stage, person: Person, app: App, level: Level, when: datetime | None = None
) -> Grant:
    made: Grant = GrantFactory.create(
        person_id=person.id,
        app_id=app.id,
        level=level,
        reason=f"Requested by {person.name}",
        granted_by=head_of_it(stage).id,
        created_at=when or days_ago(stage, 170, 210),
    )
    return made
