"""Who sees a channel, who manages it, and who is in it."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Integer, Select, cast, func, or_, select

from mockcorp.kit import Condition, Conflict, Context, Forbidden, Invalid, Row, Values
from mockcorp.services.chat.models import (
    CONTACTS,
    EVERYONE,
    PEOPLE,
    Channel,
    ChannelKind,
    ChannelMember,
    ChatMessage,
)
from mockcorp.text import quote

MODERATOR = "it"


def label(channel: Channel) -> str:
    return channel.name if channel.kind == ChannelKind.DIRECT else f"#{channel.name}"


def joined_by(person_id: str) -> Select[Any]:
    return select(ChannelMember.channel_id).where(ChannelMember.person_id == person_id)


def readable(ctx: Context) -> Condition:
    """The channels whose messages the actor may read. No role opens a private one."""
    return or_(Channel.kind == ChannelKind.PUBLIC, Channel.id.in_(joined_by(ctx.actor.id)))


def listed(ctx: Context) -> Condition:
    """IT also sees that a private channel exists, and who is in it."""
    if ctx.actor.has(MODERATOR):
        return or_(readable(ctx), Channel.kind == ChannelKind.PRIVATE)
    return readable(ctx)


def unread(ctx: Context) -> Condition:
    """The messages that others have sent to the actor's channels since they last caught up."""
    sent = cast(func.strftime("%s", ChatMessage.created_at), Integer)
    behind = select(ChannelMember.id).where(
        ChannelMember.person_id == ctx.actor.id,
        ChannelMember.channel_id == ChatMessage.channel_id,
        ChannelMember.read_through < sent,
    )
    theirs = ChatMessage.author_id.is_distinct_from(ctx.actor.id)
    return behind.exists() & theirs & ~ChatMessage.deleted


def colleague(ctx: Context, who: str, field: str) -> Row:
    """The person with this id or address."""
    if "@" not in who:
        return ctx.lookup(PEOPLE, who)
    if found := ctx.find(PEOPLE, email=who.lower()):
        return found[0]
    raise Invalid(
        field,
        f"no colleague has the address {quote(who)}; "
        "outsiders are reached by email, or in a channel shared with them",
        "unknown_person",
    )


def require_active(ctx: Context, person: Row) -> None:
    end = end_of_employment(person)
    gone = end is not None and end <= ctx.now
    if gone or person["status"] != "active":
        state = "has left" if gone or person["status"] == "left" else "is suspended"
        raise Conflict(f"{person['name']} ({person['id']}) {state}.", "person_inactive")


def membership(ctx: Context, channel: Channel, person_id: str) -> ChannelMember | None:
    here = ChannelMember.channel_id == channel.id
    return ctx.first(ChannelMember, here, ChannelMember.person_id == person_id)


def colleagues_in(ctx: Context, channel: Channel) -> list[ChannelMember]:
    members = ctx.all(ChannelMember, channel_id=channel.id)
    return [member for member in members if member.person_id]


def require_member(ctx: Context, channel: Channel) -> ChannelMember:
    if member := membership(ctx, channel, ctx.actor.id):
        return member
    way = "join it first" if channel.kind == ChannelKind.PUBLIC else "ask a member to add you"
    raise Forbidden(f"You are not in {label(channel)}; {way}.", "not_in_channel")


def require_reader(ctx: Context, channel: Channel) -> None:
    if channel.kind != ChannelKind.PUBLIC:
        require_member(ctx, channel)


def require_open(channel: Channel) -> None:
    if channel.archived:
        raise Conflict(
            f"{label(channel)} is archived; its owner or IT can bring it back.", "channel_archived"
        )


def require_not_direct(channel: Channel) -> None:
    if channel.kind == ChannelKind.DIRECT:
        raise Conflict(
            "A direct conversation cannot be changed; write to the people you want instead.",
            "direct_conversation",
        )


def require_owner(ctx: Context, channel: Channel, action: str) -> None:
    if channel.owner_id != ctx.actor.id and not ctx.actor.has(MODERATOR):
        raise Forbidden(f"Only the owner of {label(channel)} ({channel.owner_id}) or IT {action}.")


def require_free_name(ctx: Context, name: str) -> None:
    if twin := ctx.first(Channel, Channel.name == name, Channel.kind != ChannelKind.DIRECT):
        holder = twin.id if twin.kind == ChannelKind.PUBLIC else "a private channel"
        state = ", which is archived" if twin.archived else ""
        raise Conflict(f"#{name} is already the name of {holder}{state}.", "name_taken")


def require_future(ctx: Context, field: str, moment: datetime) -> None:
    if moment <= ctx.now:
        raise Invalid(field, f"must be in the future; it is now {ctx.now:%Y-%m-%dT%H:%M:%SZ}")


def require_customer(ctx: Context, account_id: str) -> None:
    if survivor := ctx.lookup("crm.accounts", account_id)["merged_into_id"]:
        raise Conflict(f"{account_id} was merged into {survivor}; use that.", "account_merged")


def check_edit(ctx: Context, channel: Channel, new: Values) -> None:
    require_not_direct(channel)
    if new.keys() - {"topic", "purpose"}:
        require_owner(ctx, channel, "changes more than its topic and purpose")
    elif not ctx.actor.has(MODERATOR):
        require_member(ctx, channel)
    if new and "archived" not in new:
        require_open(channel)
    if new.get("archived") and channel.auto_join == EVERYONE:
        raise Conflict(f"{label(channel)} is for everyone, so it stays open.", "company_channel")
    if "name" in new:
        require_free_name(ctx, new["name"])
    if "owner_id" in new:
        if new["owner_id"] is None or not membership(ctx, channel, new["owner_id"]):
            raise Invalid("owner_id", f"must be a member of {label(channel)}")
        require_active(ctx, ctx.lookup(PEOPLE, new["owner_id"]))


def follow_edit(ctx: Context, channel: Channel, old: Values) -> None:
    """Whoever brings back a channel that everyone had left becomes its owner."""
    if channel.owner_id is None and not channel.archived:
        with ctx.derived():
            channel.owner_id = ctx.actor.id
            seat(ctx, channel, person_id=ctx.actor.id)


def end_of_employment(person: Row) -> datetime | None:
    """The midnight that ends their last day, where they are."""
    if person["left_on"] is None:
        return None
    after = date.fromisoformat(person["left_on"]) + timedelta(days=1)
    return datetime.combine(after, time(), ZoneInfo(person["timezone"])).astimezone(UTC)


def seat(ctx: Context, channel: Channel, **who: object) -> ChannelMember:
    """Add a member, for whom nothing said so far is unread."""
    read_through = int(ctx.now.timestamp()) - 1
    return ctx.add(
        ChannelMember(
            channel_id=channel.id, added_by=ctx.actor.id, read_through=read_through, **who
        )
    )


def admit(
    ctx: Context, channel: Channel, person_id: str, expires_at: datetime | None = None
) -> ChannelMember:
    person = ctx.lookup(PEOPLE, person_id)
    require_active(ctx, person)
    if held := membership(ctx, channel, person_id):
        raise Conflict(
            f"{person['name']} is already in {label(channel)}, as {held.id}.", "already_member"
        )
    walked_in = person_id == ctx.actor.id and channel.kind == ChannelKind.PUBLIC
    member = seat(ctx, channel, person_id=person_id, walked_in=walked_in, expires_at=expires_at)
    if end := end_of_employment(person):
        with ctx.derived():
            member.expires_at = min(end, expires_at or end)
    return member


def admit_guest(
    ctx: Context, channel: Channel, contact_id: str, expires_at: datetime | None = None
) -> ChannelMember:
    contact = ctx.lookup(CONTACTS, contact_id)
    if channel.account_id is None:
        raise Conflict(
            f"{label(channel)} is internal. Guests join only a channel that was created with "
            "their `account_id`.",
            "not_shared",
        )
    require_owner(ctx, channel, "adds guests")
    if contact["account_id"] != channel.account_id:
        problem = f"{contact_id} is not a contact of {channel.account_id}, whose channel this is"
        raise Invalid("contact_ids", problem)
    if not contact["active"]:
        raise Conflict(f"{contact['name']} has left the customer.", "contact_inactive")
    here = ChannelMember.channel_id == channel.id
    if held := ctx.first(ChannelMember, here, ChannelMember.contact_id == contact_id):
        raise Conflict(
            f"{contact['name']} is already in {label(channel)}, as {held.id}.", "already_member"
        )
    return seat(ctx, channel, contact_id=contact_id, expires_at=expires_at)


def unseat(ctx: Context, channel: Channel, member: ChannelMember) -> None:
    """An owner's channel passes to its longest-standing member or, with none, is archived."""
    was_owner = member.person_id is not None and member.person_id == channel.owner_id
    ctx.delete(member)
    if was_owner:
        with ctx.derived():
            heirs = colleagues_in(ctx, channel)
            channel.owner_id = heirs[0].person_id if heirs else None
            channel.archived = channel.archived or not heirs
