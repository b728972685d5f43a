"""Messages, reactions, and messages that wait for their time."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import aliased

from mockcorp.kit import (
    ApiError,
    Condition,
    Conflict,
    Context,
    Forbidden,
    Instant,
    Line,
    Listing,
    Output,
    Page,
    Paging,
    Since,
    Until,
    Values,
    page,
)
from mockcorp.services.chat import mentions, posting, rules, search
from mockcorp.services.chat.api import service
from mockcorp.services.chat.models import (
    CONTACTS,
    PEOPLE,
    Channel,
    ChatMessage,
    Reaction,
    ScheduledMessage,
    ScheduleStatus,
)
from mockcorp.services.chat.posting import Post
from mockcorp.services.chat.values import Body, Emoji, Query


class Tally(Output):
    emoji: str
    person_ids: list[str]


class Thread(Output):
    message: ChatMessage
    replies: list[ChatMessage]


@service.get("/messages")
def list_messages(
    ctx: Context,
    paging: Paging,
    channel_id: str | None = None,
    q: Query | None = None,
    author_id: str | None = None,
    with_person_id: str | None = None,
    mention_id: str | None = None,
    unread: bool | None = None,
    created_from: Since | None = None,
    created_to: Until | None = None,
    sort: Line | None = None,
) -> Page[ChatMessage]:
    """Read a channel, or search all that you may read. Newest first, thread replies included.

    Args:
        channel_id: A channel or a direct conversation. Refers to chat.channels.
        q: Words and "phrases" that must all appear, and any of in:#channel, from:name,
            with:name, after:2026-03-01 (inclusive), before:2026-03-31 (exclusive), is:unread,
            is:dm and is:reply. A `-` in front of a term excludes it.
        author_id: Refers to directory.people.
        with_person_id: Only your direct conversations with them. Refers to directory.people.
        mention_id: Only those that mention them, by name or with @channel. Refers to
            directory.people.
        unread: Only those that you have not read or, if false, only the rest.
        created_from: The earliest, inclusive. An instant, or a date for that whole UTC day.
        created_to: The latest, inclusive. An instant, or a date for that whole UTC day.
        sort: `created_at` for oldest first.
    """
    where = [_standing(), *search.conditions(ctx, q or "")]
    if channel_id:
        where.append(search.in_channel(ctx, ctx.get(Channel, channel_id)))
    if author_id:
        where.append(ChatMessage.author_id == ctx.lookup(PEOPLE, author_id)["id"])
    if with_person_id:
        where.append(search.with_people([ctx.lookup(PEOPLE, with_person_id)["id"]]))
    if mention_id:
        where.append(search.mentioning(ctx.lookup(PEOPLE, mention_id)["id"]))
    if unread is not None:
        where.append(rules.unread(ctx) if unread else ~rules.unread(ctx))
    if created_from:
        where.append(ChatMessage.created_at >= created_from)
    if created_to:
        where.append(ChatMessage.created_at <= created_to)
    listing = Listing(limit=paging.limit, cursor=paging.cursor, sort=sort)
    return page(ctx, ChatMessage, listing, *where, sort="-created_at")


def _standing() -> Condition:
    """A deleted message keeps its place only while it has replies."""
    reply = aliased(ChatMessage)
    answers = select(reply.id).where(reply.thread_id == ChatMessage.id, ~reply.deleted)
    return ~ChatMessage.deleted | answers.exists()


@service.get("/messages/{message_id}/thread")
def get_thread(ctx: Context, message_id: str) -> Thread:
    """Get the whole thread that a message begins or is in, oldest first."""
    message = ctx.get(ChatMessage, message_id)
    root = ctx.get(ChatMessage, message.thread_id) if message.thread_id else message
    inside = (ChatMessage.thread_id == root.id, ~ChatMessage.deleted)
    replies = ctx.all(ChatMessage, *inside, order=[ChatMessage.created_at])
    return Thread(message=root, replies=replies)


def _channel_of(ctx: Context, message: ChatMessage) -> Channel:
    return ctx.all(Channel, id=message.channel_id)[0]


@service.shows(ChatMessage)
def channel(ctx: Context, message: ChatMessage) -> str:
    """The name of its channel."""
    return rules.label(_channel_of(ctx, message))


@service.shows(ChatMessage)
def shared(ctx: Context, message: ChatMessage) -> bool:
    """Whether its channel is shared with a customer."""
    return _channel_of(ctx, message).account_id is not None


@service.shows(ChatMessage)
def author(ctx: Context, message: ChatMessage) -> str:
    """Their name and, for a guest, their address."""
    if message.contact_id:
        guest = ctx.lookup(CONTACTS, message.contact_id)
        return f"{guest['name']} (guest, {guest['email']})"
    return str(ctx.name_of(PEOPLE, message.author_id or ""))


@service.shows(ChatMessage)
def reply_count(ctx: Context, message: ChatMessage) -> int:
    return ctx.count(ChatMessage, ChatMessage.thread_id == message.id, ~ChatMessage.deleted)


@service.shows(ChatMessage)
def reactions(ctx: Context, message: ChatMessage) -> list[Tally]:
    people: dict[str, list[str]] = {}
    for reaction in ctx.all(Reaction, message_id=message.id):
        people.setdefault(reaction.emoji, []).append(reaction.person_id)
    return [Tally(emoji=emoji, person_ids=keys) for emoji, keys in people.items()]


@service.post("/messages", creates=True)
def send_message(ctx: Context, post: Post) -> ChatMessage:
    """Post in a channel, write to colleagues directly, or reply in a thread. It is seen at once,
    in a shared channel by the customer too.

    Args:
        body: Mention someone with @ and their id, full name or address, or the part of it before
            the @; or everyone with @channel.
        channel_id: Where to post. Refers to chat.channels.
        to: For a direct message: colleagues' ids or addresses. Several make one group.
        thread_id: The message to reply to, which needs neither `channel_id` nor `to`.
    """
    return posting.publish(ctx, *posting.destination(ctx, post), post.body)


@service.patch("/messages/{message_id}")
def update_message(ctx: Context, message_id: str, body: Body) -> ChatMessage:
    """Rewrite a message of your own. People may have read it already."""
    message = posting.changeable(ctx, message_id)
    if message.author_id != ctx.actor.id:
        raise Forbidden("Only its author edits a message.")
    if body != message.body:
        message.mention_ids, message.mentions_all = mentions.find(ctx, body)
        message.body, message.edited_at = body, ctx.now
    return message


@service.delete("/messages/{message_id}")
def delete_message(ctx: Context, message_id: str) -> ChatMessage:
    """Delete a message of your own for good or, as IT, anyone's in a channel. Replies stay."""
    message = posting.changeable(ctx, message_id)
    moderates = ctx.actor.has(rules.MODERATOR) and not message.direct
    if message.author_id != ctx.actor.id and not moderates:
        raise Forbidden("Only its author deletes a message or, in a channel, IT.")
    message.deleted = True
    with ctx.derived():
        message.body, message.mention_ids, message.mentions_all = "", [], False
        for reaction in ctx.all(Reaction, message_id=message.id):
            ctx.delete(reaction)
    return message


def _own_reaction(ctx: Context, message: ChatMessage, emoji: str) -> Reaction | None:
    own = (Reaction.message_id == message.id, Reaction.person_id == ctx.actor.id)
    return ctx.first(Reaction, *own, Reaction.emoji == emoji)


@service.post("/messages/{message_id}/reactions", creates=True)
def add_reaction(ctx: Context, message_id: str, emoji: Emoji) -> Reaction:
    """React to a message.

    Args:
        emoji: Its short name, such as eyes, +1 or white_check_mark.
    """
    message = posting.changeable(ctx, message_id)
    if _own_reaction(ctx, message, emoji):
        raise Conflict(f"You have already reacted with :{emoji}:.", "already_reacted")
    return ctx.add(Reaction(message_id=message.id, person_id=ctx.actor.id, emoji=emoji))


@service.post("/messages/{message_id}/remove-reaction")
def remove_reaction(ctx: Context, message_id: str, emoji: Emoji) -> ChatMessage:
    """Take back a reaction of your own."""
    message = posting.changeable(ctx, message_id)
    reaction = _own_reaction(ctx, message, emoji)
    if reaction is None:
        raise Conflict(f"You have not reacted with :{emoji}:.", "no_reaction")
    ctx.delete(reaction)
    return message


@service.post("/scheduled-messages", creates=True)
def schedule_message(ctx: Context, post: Post, send_at: Instant) -> ScheduledMessage:
    """Have a message sent at a set time. Until then only you see it, and can change or cancel it.

    Args:
        send_at: When to send it.
        body: As for `chat_send_message`.
        channel_id: Where to post. Refers to chat.channels.
        to: For a direct message: colleagues' ids or addresses. Several make one group.
        thread_id: The message to reply to, which needs neither `channel_id` nor `to`.
    """
    rules.require_future(ctx, "send_at", send_at)
    addressing = posting.addressing(ctx, *posting.destination(ctx, post))
    return ctx.add(ScheduledMessage(body=post.body, send_at=send_at, due_at=send_at, **addressing))


def _require_pending(scheduled: ScheduledMessage) -> None:
    if scheduled.status != ScheduleStatus.PENDING:
        raise Conflict(f"{scheduled.id} is no longer pending: {scheduled.status}.", "not_pending")


def _check_reschedule(ctx: Context, scheduled: ScheduledMessage, new: Values) -> None:
    _require_pending(scheduled)
    if "send_at" in new:
        rules.require_future(ctx, "send_at", new["send_at"])
        new["due_at"] = new["send_at"]


scheduled_messages = service.resource(ScheduledMessage, "/scheduled-messages")
scheduled_messages.list(
    "List the messages that you have scheduled, and what became of them.",
    filters=["status", "channel_id", "send_at"],
    search=["body"],
    sort="send_at",
)
scheduled_messages.update(
    "Change the text or the time of a message that is still waiting.",
    fields=["body", "send_at"],
    before=_check_reschedule,
)


@service.post("/scheduled-messages/{scheduled_message_id}/cancel")
def cancel_scheduled_message(ctx: Context, scheduled_message_id: str) -> ScheduledMessage:
    """Stop a message that is still waiting."""
    scheduled = ctx.get(ScheduledMessage, scheduled_message_id)
    _require_pending(scheduled)
    scheduled.status, scheduled.due_at = ScheduleStatus.CANCELLED, None
    return scheduled


@service.timer(ScheduledMessage, "due_at", actor="author_id")
def send_scheduled(ctx: Context, scheduled: ScheduledMessage, until: datetime) -> None:
    """What its author could no longer send by hand fails."""
    scheduled.due_at = None
    try:
        rules.require_active(ctx, ctx.lookup(PEOPLE, ctx.actor.id))
        channel = ctx.get(Channel, scheduled.channel_id)
        posting.require_may_post(ctx, channel, scheduled.thread_id)
    except ApiError as refusal:
        scheduled.status, scheduled.failure = ScheduleStatus.FAILED, refusal.message
    else:
        message = posting.publish(ctx, channel, scheduled.thread_id, scheduled.body)
        scheduled.status, scheduled.message_id = ScheduleStatus.SENT, message.id
