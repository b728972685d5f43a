"""The person in HR who carries a change of terms through every system."""

from mockcorp.fixtures.directory import MembershipFactory, holders
from mockcorp.services.directory.models import Group, Person
from mockcorp.staging import Stage

from .casting import people_partner


def caseworker(stage: Stage) -> Person:
    """A People Partner who is also an administrator, and so needs nothing from IT."""
    partner = people_partner(stage)
    if partner not in holders(stage, "admin"):
        group = stage.all(Group, role="admin")[0]
        MembershipFactory.create(group_id=group.id, person_id=partner.id)
    return partner
