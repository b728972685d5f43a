"""The person in HR who carries a change of terms through every system."""

from mockcorp.fixtures.directory import MembershipFactory, holders
from mockcorp.grading import Expect, one_of
from mockcorp.services.directory.models import Group, Person
from mockcorp.services.email.models import Copy, Message
from mockcorp.staging import Stage

from .casting import people_partner


def caseworker(stage: Stage) -> Person:
    """A People Partner who is also an administrator, and so needs nothing from IT."""
    partner = people_partner(stage)
    if partner not in holders(stage, "admin"):
        group = stage.all(Group, role="admin")[0]
        MembershipFactory.create(group_id=group.id, person_id=partner.id)
    return partner


def copies_of(stage: Stage, messages: list[Message]) -> list[Copy]:
    return [copy for message in messages for copy in stage.all(Copy, message_id=message.id)]


def allow_archiving(expect: Expect, copies: list[Copy]) -> None:
    for copy in copies:
        expect.allow_changed("email.copies", copy.id, folder=one_of("inbox", "archive"))
