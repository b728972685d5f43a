"""Channels, and who is in them."""

from datetime import datetime

from sqlalchemy import select

from mockcorp.kit import (
    Condition,
    Conflict,
    Context,
    CustomField,
    Instant,
    Invalid,
    Line,
    Output,
    Row,
    Text,
    merge_custom_fields,
)
from mockcorp.services.chat import rules
from mockcorp.services.chat.api import service
from mockcorp.services.chat.models import (
    CONTACTS,
    EVERYONE,
    PEOPLE,
    Channel,
    ChannelKind,
    ChannelMember,
    ChatMessage,
)
from mockcorp.services.chat.values import ChannelName, Ids


class Added(Output):
    members: list[ChannelMember]


def member_id(ctx: Context, value: str) -> Condition:
    """Only those that this person is in. Refers to directory.people."""
    return Channel.id.in_(rules.joined_by(ctx.lookup(PEOPLE, value)["id"]))


def shared(ctx: Context, value: bool) -> Condition:
    """Only those shared with a customer or, if false, only internal ones."""
    return Channel.account_id.is_not(None) if value else Channel.account_id.is_(None)


def has_unread(ctx: Context, value: bool) -> Condition:
    """Only those with messages that you have not read or, if false, only the rest."""
    behind = Channel.id.in_(select(ChatMessage.channel_id).where(rules.unread(ctx)))
    return behind if value else ~behind


channels = service.resource(Channel, "/channels")
channels.list(
    "List the public channels, and the private ones and direct conversations that you are in. "
    "IT sees every private channel, but not its messages.",
    filters=["name", "kind", "archived", member_id, shared, "account_id", "owner_id", has_unread],
    search=["name", "topic", "purpose"],
)
channels.get("Get a channel or a direct conversation. `chat_list_messages` reads it.")
channels.update(
    "Edit a channel, archive it or bring it back. Members set its topic and purpose; the rest is "
    "for its owner and IT.",
    fields=["topic", "purpose", "name", "owner_id", "announcements_only", "archived"],
    before=rules.check_edit,
    after=rules.follow_edit,
)


@service.shows(Channel)
def member_count(ctx: Context, channel: Channel) -> int:
    """Guests included."""
    return ctx.count(ChannelMember, channel_id=channel.id)


@service.shows(Channel)
def guests(ctx: Context, channel: Channel) -> list[str]:
    """The addresses of the outsiders who read it."""
    here = ChannelMember.channel_id == channel.id
    members = ctx.all(ChannelMember, here) if channel.account_id else []
    return [_who(ctx, member)["email"] for member in members if member.contact_id]


@service.shows(Channel)
def unread_count(ctx: Context, channel: Channel) -> int | None:
    """Null unless you are in it."""
    if not rules.membership(ctx, channel, ctx.actor.id):
        return None
    return ctx.count(ChatMessage, ChatMessage.channel_id == channel.id, rules.unread(ctx))


@service.post("/channels", creates=True)
def create_channel(
    ctx: Context,
    name: ChannelName,
    private: bool = False,
    purpose: Text | None = None,
    topic: Line | None = None,
    account_id: str | None = None,
    person_ids: Ids | None = None,
    custom_fields: list[CustomField] | None = None,
) -> Channel:
    """Create a channel, with you as its owner. Whether it is private or shared never changes.

    Args:
        name: Such as deal-desk.
        private: Only its members may read it.
        account_id: A customer to share it with, whose contacts can then be added as guests.
            Refers to crm.accounts.
        person_ids: Colleagues to add. Refers to directory.people.
    """
    rules.require_free_name(ctx, name)
    if account_id:
        rules.require_customer(ctx, account_id)
    channel = ctx.add(
        Channel(
            name=name,
            kind=ChannelKind.PRIVATE if private else ChannelKind.PUBLIC,
            purpose=purpose,
            topic=topic,
            owner_id=ctx.actor.id,
            account_id=account_id or None,
            custom_fields=merge_custom_fields([], custom_fields),
        )
    )
    with ctx.derived():
        rules.seat(ctx, channel, person_id=ctx.actor.id)
    for person_id in dict.fromkeys(person_ids or ()):
        if person_id != ctx.actor.id:
            rules.admit(ctx, channel, person_id)
    return channel


def channel_id(ctx: Context, value: str) -> Condition:
    """Refers to chat.channels."""
    return ChannelMember.channel_id == ctx.get(Channel, value).id


def is_guest(ctx: Context, value: bool) -> Condition:
    """Only outsiders or, if false, only colleagues."""
    return ChannelMember.contact_id.is_not(None) if value else ChannelMember.contact_id.is_(None)


service.resource(ChannelMember, "/members").list(
    "List who is in a channel, or the channels that someone is in.",
    filters=[channel_id, "person_id", "contact_id", is_guest],
)


def _who(ctx: Context, member: ChannelMember) -> Row:
    table = CONTACTS if member.contact_id else PEOPLE
    return ctx.lookup(table, member.contact_id or member.person_id or "")


@service.shows(ChannelMember)
def name(ctx: Context, member: ChannelMember) -> str:
    return str(_who(ctx, member)["name"])


@service.shows(ChannelMember)
def email(ctx: Context, member: ChannelMember) -> str:
    return str(_who(ctx, member)["email"])


def _joinable(ctx: Context, channel_id: str) -> Channel:
    channel = ctx.get(Channel, channel_id)
    rules.require_not_direct(channel)
    rules.require_open(channel)
    return channel


@service.post("/channels/{channel_id}/join", creates=True)
def join_channel(ctx: Context, channel_id: str) -> ChannelMember:
    """Join a public channel. You can read one without joining, and posting in one joins it."""
    channel = _joinable(ctx, channel_id)
    rules.require_reader(ctx, channel)
    return rules.admit(ctx, channel, ctx.actor.id)


@service.post("/channels/{channel_id}/members")
def add_members(
    ctx: Context,
    channel_id: str,
    person_ids: Ids | None = None,
    contact_ids: Ids | None = None,
    expires_at: Instant | None = None,
) -> Added:
    """Add people to a channel, who can then read all its history. Any member, and IT, adds
    colleagues; its owner and IT add guests.

    Args:
        person_ids: Colleagues. Refers to directory.people.
        contact_ids: Guests, from the customer that it is shared with. Refers to crm.contacts.
        expires_at: When to remove them again.
    """
    channel = _joinable(ctx, channel_id)
    if not (person_ids or contact_ids):
        raise Invalid("person_ids", "give `person_ids`, `contact_ids` or both")
    if channel.kind == ChannelKind.PUBLIC and not ctx.actor.has(rules.MODERATOR):
        rules.require_member(ctx, channel)
    if expires_at:
        rules.require_future(ctx, "expires_at", expires_at)
    people, contacts = dict.fromkeys(person_ids or ()), dict.fromkeys(contact_ids or ())
    return Added(
        members=[
            *(rules.admit(ctx, channel, key, expires_at) for key in people),
            *(rules.admit_guest(ctx, channel, key, expires_at) for key in contacts),
        ]
    )


@service.post("/channels/{channel_id}/remove-member")
def remove_member(
    ctx: Context, channel_id: str, person_id: str | None = None, contact_id: str | None = None
) -> Channel:
    """Leave a channel or, as its owner or IT, remove someone. Their messages stay. An owner's
    channel passes to its longest-standing member, and is archived if there is none.

    Args:
        person_id: A colleague, or yourself. Refers to directory.people.
        contact_id: A guest. Refers to crm.contacts.
    """
    channel = ctx.get(Channel, channel_id)
    rules.require_not_direct(channel)
    if bool(person_id) == bool(contact_id):
        raise Invalid("person_id", "give either `person_id` or `contact_id`")
    who = ctx.lookup(PEOPLE, person_id) if person_id else ctx.lookup(CONTACTS, contact_id or "")
    if person_id != ctx.actor.id:
        rules.require_owner(ctx, channel, "removes others")
    if channel.auto_join == EVERYONE and not ctx.actor.has(rules.MODERATOR):
        raise Conflict(f"Everyone stays in {rules.label(channel)}.", "company_channel")
    column = ChannelMember.person_id if person_id else ChannelMember.contact_id
    member = ctx.first(ChannelMember, ChannelMember.channel_id == channel.id, column == who["id"])
    if member is None:
        raise Conflict(f"{who['name']} is not in {rules.label(channel)}.", "not_member")
    rules.unseat(ctx, channel, member)
    return channel


@service.timer(ChannelMember, "expires_at", actor="added_by")
def end_membership(ctx: Context, member: ChannelMember, until: datetime) -> None:
    member.expires_at = None
    with ctx.derived():
        channel = ctx.get(Channel, member.channel_id)
    rules.unseat(ctx, channel, member)


@service.post("/channels/{channel_id}/read")
def mark_read(ctx: Context, channel_id: str) -> Channel:
    """Mark everything in one of your channels as read. Listing messages does not."""
    channel = ctx.get(Channel, channel_id)
    rules.require_member(ctx, channel).read_through = int(ctx.now.timestamp())
    return channel
