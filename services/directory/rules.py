from itertools import islice

from mockcorp.kit import Actor, Conflict, Context, Forbidden, Invalid, Store, Values
from mockcorp.services.directory.models import (
    Grant,
    Group,
    Membership,
    Person,
    PersonStatus,
    Role,
)

SHARED_WITH_HR = ("title", "department", "office", "manager_id")


def identify(store: Store, who: str) -> Actor | None:
    """The person with this id or address, or the longest-standing active holder of this role."""
    people = Person.qualified_name
    found = store.rows(people, email=who.lower()) if "@" in who else store.rows(people, id=who)
    if not found:
        holders = (
            person
            for group in store.rows(Group.qualified_name, role=who)
            for member in store.rows(Membership.qualified_name, group_id=group["id"])
            for person in store.rows(people, id=member["person_id"], status=PersonStatus.ACTIVE)
        )
        found = list(islice(holders, 1))
    if not found:
        return None
    person = found[0]
    roles = (
        group["role"]
        for member in store.rows(Membership.qualified_name, person_id=person["id"])
        for group in store.rows(Group.qualified_name, id=member["group_id"])
    )
    return Actor(
        **{name: person[name] for name in ("id", "name", "email", "title", "timezone")},
        roles=frozenset(filter(None, roles)),
        active=person["status"] == PersonStatus.ACTIVE,
    )


def office_zone(ctx: Context, name: str) -> str:
    zones: dict[str, str] = {
        office["name"]: office["timezone"] for office in ctx.company["offices"]
    }
    if name not in zones:
        raise Invalid("office", f"choose from {', '.join(zones)}")
    return zones[name]


def require_free_address(ctx: Context, email: str) -> None:
    if not email.endswith(f"@{ctx.company['domain']}"):
        raise Invalid("email", f"must be an address at {ctx.company['domain']}")
    holder = ctx.first(Person, email=email) or ctx.first(Group, email=email)
    if holder:
        raise Conflict(f"{email} already belongs to {holder.id}.", "duplicate_email")


def require_active(person: Person) -> None:
    if person.status != PersonStatus.ACTIVE:
        raise Conflict(f"{person.name} is not active: {person.status}.", "person_inactive")


def require_manager(ctx: Context, manager_id: str, person_id: str | None = None) -> None:
    above = ctx.get(Person, manager_id)
    require_active(above)
    while above.id != person_id:
        if above.manager_id is None:
            return
        above = ctx.get(Person, above.manager_id)
    raise Conflict("That would make them report to themselves.", "reporting_cycle")


def prepare_person(ctx: Context, person: Person) -> None:
    require_free_address(ctx, person.email)
    zone = office_zone(ctx, person.office)
    person.timezone = person.timezone or zone
    if person.manager_id:
        require_manager(ctx, person.manager_id)


def check_person_edit(ctx: Context, person: Person, new: Values) -> None:
    if not ctx.actor.has("it", "hr") and (person.id != ctx.actor.id or new.keys() - {"phone"}):
        raise Forbidden("Only IT and HR edit the directory, apart from your own phone number.")
    if "office" in new:
        office_zone(ctx, new["office"])
    if new.get("manager_id"):
        require_manager(ctx, new["manager_id"], person.id)


def prepare_group(ctx: Context, group: Group) -> None:
    if twin := next((g for g in ctx.all(Group) if g.name.lower() == group.name.lower()), None):
        raise Conflict(f"{twin.id} is already called {twin.name}.", "duplicate_group")
    if group.email:
        require_free_address(ctx, group.email)


def require_group_manager(ctx: Context, group: Group) -> None:
    if group.role == Role.ADMIN and not ctx.actor.has(Role.ADMIN):
        raise Forbidden("Only an administrator changes who is an administrator.")


def require_another_admin(ctx: Context, person: Person) -> None:
    """Refuse a change that would take away the only active administrator."""
    admins = {
        member.person_id
        for group in ctx.all(Group, role=Role.ADMIN)
        for member in ctx.all(Membership, group_id=group.id)
        if ctx.get(Person, member.person_id).status == PersonStatus.ACTIVE
    }
    if admins == {person.id}:
        raise Conflict(f"{person.name} is the last active administrator.", "last_admin")


def prepare_grant(ctx: Context, grant: Grant) -> None:
    require_active(ctx.get(Person, grant.person_id))
    same = (Grant.person_id == grant.person_id, Grant.app_id == grant.app_id, ~Grant.revoked)
    if held := ctx.first(Grant, *same):
        raise Conflict(f"They already have access through {held.id}.", "duplicate_grant")
    grant.granted_by = ctx.actor.id
