from datetime import date

from sqlalchemy import select

from mockcorp.kit import Condition, Conflict, Context, NotFound, Row, Service, Text
from mockcorp.services.directory import rules
from mockcorp.services.directory.models import (
    App,
    Grant,
    Group,
    Membership,
    Person,
    PersonStatus,
    Role,
    SignIn,
)

service = Service("directory", "People, groups and their roles, and who may use which app.")
service.identifies(rules.identify)

IT = {"it"}


def group_id(ctx: Context, value: str) -> Condition:
    """Only the members of this group."""
    group = ctx.get(Group, value)
    return Person.id.in_(select(Membership.person_id).where(Membership.group_id == group.id))


people = service.resource(Person, "/people")
people.list(
    "List colleagues, past and present.",
    filters=["email", "department", "office", "manager_id", "status", group_id],
    search=["name", "email", "title"],
)
people.get()
people.create(
    "Open an account for a person.",
    required=["name", "email", "title", "department", "office", "started_on"],
    optional=["timezone", "manager_id", "phone"],
    before=rules.prepare_person,
    roles={"it", "hr"},
)
people.update(
    "Change a person's entry. IT and HR edit anyone's; others, only their own phone number.",
    fields=["name", "title", "department", "office", "timezone", "manager_id", "phone"],
    before=rules.check_person_edit,
)


@service.shows(Person, detail=True)
def groups(ctx: Context, person: Person) -> list[Group]:
    """The groups that they are in."""
    joined = select(Membership.group_id).where(Membership.person_id == person.id)
    return ctx.all(Group, Group.id.in_(joined))


@service.post("/people/{person_id}/suspend", roles=IT)
def suspend_person(ctx: Context, person_id: str, reason: Text | None = None) -> Person:
    """Lock an account and end its sessions. Its grants and groups are kept."""
    person = ctx.get(Person, person_id)
    rules.require_active(person)
    rules.require_another_admin(ctx, person)
    person.status, person.status_reason = PersonStatus.SUSPENDED, reason
    with ctx.derived():
        person.sessions_reset_at = ctx.now
    return person


@service.post("/people/{person_id}/reactivate", roles=IT)
def reactivate_person(ctx: Context, person_id: str) -> Person:
    """Unlock a suspended account."""
    person = ctx.get(Person, person_id)
    if person.status != PersonStatus.SUSPENDED:
        raise Conflict(f"{person.name} is not suspended: {person.status}.", "not_suspended")
    person.status, person.status_reason = PersonStatus.ACTIVE, None
    return person


@service.post("/people/{person_id}/reset-sessions", roles=IT)
def reset_sessions(ctx: Context, person_id: str) -> Person:
    """Sign a person out everywhere."""
    person = ctx.get(Person, person_id)
    person.sessions_reset_at = ctx.now
    return person


teams = service.resource(Group, "/groups")
teams.list(filters=["role"], search=["name", "email", "description"])
teams.get()
teams.create(
    "Create a group or mailing list. It carries no role.",
    required=["name"],
    optional=["email", "description"],
    before=rules.prepare_group,
    roles=IT,
)


@service.post("/groups/{group_id}/members", roles=IT, creates=True)
def add_member(ctx: Context, group_id: str, person_id: str) -> Membership:
    """Put a person in a group, which gives them its role."""
    group, person = ctx.get(Group, group_id), ctx.get(Person, person_id)
    rules.require_group_manager(ctx, group)
    rules.require_active(person)
    if ctx.first(Membership, group_id=group.id, person_id=person.id):
        raise Conflict(f"{person.name} is already in {group.name}.", "already_member")
    return ctx.add(Membership(group_id=group.id, person_id=person.id))


@service.delete("/groups/{group_id}/members/{person_id}", roles=IT)
def remove_member(ctx: Context, group_id: str, person_id: str) -> Membership:
    """Take a person out of a group."""
    group, person = ctx.get(Group, group_id), ctx.get(Person, person_id)
    rules.require_group_manager(ctx, group)
    member = ctx.first(Membership, group_id=group.id, person_id=person.id)
    if member is None:
        raise NotFound(f"{person.name} is not in {group.name}.")
    if group.role == Role.ADMIN:
        rules.require_another_admin(ctx, person)
    ctx.delete(member)
    return member


apps = service.resource(App, "/apps")
apps.list(filters=["owner_id", "sensitive"], search=["name", "description"])

grants = service.resource(Grant, "/grants")
grants.list(
    "List who may use which app. IT sees all grants, and others their own.",
    filters=["person_id", "app_id", "level", "revoked", "created_at"],
    search=["reason"],
)
grants.create(
    "Grant a person access to an app.",
    required=["person_id", "app_id"],
    optional=["level", "reason"],
    before=rules.prepare_grant,
    roles=IT,
)


@service.visible(Grant)
def own_grants(ctx: Context) -> Condition | None:
    return None if ctx.actor.has(*IT) else Grant.person_id == ctx.actor.id


@service.post("/grants/{grant_id}/revoke", roles=IT)
def revoke_grant(ctx: Context, grant_id: str) -> Grant:
    """Take away a person's access to an app."""
    grant = ctx.get(Grant, grant_id)
    if grant.revoked:
        raise Conflict(f"{grant.id} is already revoked.", "already_revoked")
    grant.revoked, grant.revoked_at = True, ctx.now
    return grant


service.resource(SignIn, "/sign-ins", roles=IT).list(
    "List sign-in attempts.",
    filters=["person_id", "app_id", "result", "created_at"],
    search=["ip_address", "city", "device"],
    sort="-created_at",
)


@service.on("hr.hired")
def open_account(ctx: Context, hire: Row) -> None:
    """A hire gets an account, which HR then finds by its address."""
    given = {name: hire[name] for name in rules.SHARED_WITH_HR}
    started_on = date.fromisoformat(hire["started_on"])
    person = Person(**given, name=hire["name"], email=hire["email"], started_on=started_on)
    rules.prepare_person(ctx, person)
    ctx.add(person)


@service.on("hr.transferred")
def follow_transfer(ctx: Context, transfer: Row) -> None:
    person = ctx.get(Person, transfer["person_id"])
    if transfer["office"] != person.office:
        person.timezone = rules.office_zone(ctx, transfer["office"])
    if transfer["manager_id"] not in (None, person.manager_id):
        rules.require_manager(ctx, transfer["manager_id"], person.id)
    for name in rules.SHARED_WITH_HR:
        setattr(person, name, transfer[name])


@service.on("hr.terminated")
def note_last_day(ctx: Context, termination: Row) -> None:
    """Grants and groups are left for IT to take away, as at most companies."""
    person = ctx.get(Person, termination["person_id"])
    rules.require_another_admin(ctx, person)
    person.left_on = date.fromisoformat(termination["left_on"])
    if person.left_on <= ctx.today:
        person.status = PersonStatus.LEFT


@service.on("hr.start_moved")
def note_first_day(ctx: Context, employee: Row) -> None:
    ctx.get(Person, employee["person_id"]).started_on = date.fromisoformat(employee["started_on"])
