"""Who may open which mailbox, and how its mail may be filed."""

from collections.abc import Sequence

from sqlalchemy import or_, select
from sqlalchemy.orm import InstrumentedAttribute

from mockcorp.kit import Condition, Conflict, Context, Forbidden, Invalid, Row, Values, holds
from mockcorp.services.email.models import Copy, Label, Mailbox, Message
from mockcorp.text import fold, quote

PEOPLE = "directory.people"


def has_left(ctx: Context, person: Row) -> bool:
    last_day: str | None = person["left_on"]
    return person["status"] == "left" or (last_day is not None and last_day < str(ctx.now.date()))


def entrusted(ctx: Context) -> Condition:
    """The mailboxes that the actor owns or is a delegate of."""
    return or_(
        Mailbox.owner_id == ctx.actor.id,
        Mailbox.delegate_role.in_(sorted(ctx.actor.roles)),
        holds(Mailbox.delegate_ids, ctx.actor.id),
    )


def openable(ctx: Context) -> Condition | None:
    return None if ctx.actor.has("admin") else entrusted(ctx)


def in_openable(ctx: Context, mailbox_id: InstrumentedAttribute[str]) -> Condition | None:
    """Limit a table to the rows of the mailboxes that the actor may open."""
    if (allowed := openable(ctx)) is None:
        return None
    return mailbox_id.in_(select(Mailbox.id).where(allowed))


def personal_mailbox(ctx: Context, name: str, address: str, person_id: str) -> Mailbox:
    """A person's mailbox. An account made in the directory gets one when it is first needed."""
    with ctx.derived():
        found = ctx.first(Mailbox, address=address)
        return found or ctx.add(Mailbox(address=address, name=name, owner_id=person_id))


def open_mailbox(ctx: Context, named: str) -> Mailbox:
    """The mailbox with this address or id, if the actor may open it."""
    found = ctx.first(Mailbox, or_(Mailbox.id == named, Mailbox.address == named.lower()))
    if found is None:
        problem = f"no mailbox has the address {quote(named)}; email_list_mailboxes shows yours"
        raise Invalid("mailbox", problem, "unknown_id")
    if not ctx.first(Mailbox, Mailbox.id == found.id, *ctx.scope(Mailbox)):
        raise Forbidden(f"You are not a delegate of {found.address}.", "not_a_delegate")
    return found


def mailbox_to_read(ctx: Context, named: str | None) -> Mailbox | None:
    """The named mailbox or else the actor's own, which is None until it has held any mail."""
    if named and named.lower() != ctx.actor.email:
        return open_mailbox(ctx, named)
    return ctx.first(Mailbox, owner_id=ctx.actor.id)


def mailbox_to_write(ctx: Context, named: str | None) -> Mailbox:
    personal_mailbox(ctx, ctx.actor.name, ctx.actor.email, ctx.actor.id)
    return open_mailbox(ctx, named or ctx.actor.email)


def holder_of(
    ctx: Context, message: Message, named: str | None, *, filing: bool = False
) -> Mailbox:
    """The named mailbox, or else the nearest that holds the message: own, delegated, then any.

    When `filing`, a guess could move the wrong copy unnoticed, so a choice of several is refused.
    """
    holding = Mailbox.id.in_(select(Copy.mailbox_id).where(Copy.message_id == message.id))
    if named:
        mailbox = open_mailbox(ctx, named)
        if not ctx.first(Mailbox, holding, Mailbox.id == mailbox.id):
            raise Invalid("mailbox", f"{mailbox.address} does not hold {message.id}")
        return mailbox
    nearest = [Mailbox.owner_id.is_distinct_from(ctx.actor.id), Mailbox.owner_id.is_not(None)]
    found = ctx.all(Mailbox, holding, entrusted(ctx), order=nearest)
    found = found or ctx.all(Mailbox, holding, *ctx.scope(Mailbox), order=nearest)
    if filing and len(found) > 1:
        choices = ", ".join(mailbox.address for mailbox in found[:10])
        raise Invalid("mailbox", f"{message.id} is in several mailboxes; name one of {choices}")
    return found[0]


def copy_in(ctx: Context, mailbox: Mailbox, message: Message) -> Copy:
    (copy,) = ctx.all(Copy, message_id=message.id, mailbox_id=mailbox.id)
    return copy


def mailbox_to_answer_from(ctx: Context, message: Message, named: str | None) -> Mailbox:
    """Where the message is held, except that an administrator is not taken for its owner."""
    if named:
        return mailbox_to_write(ctx, named)
    holder = Mailbox.id == holder_of(ctx, message, None).id
    usual = ctx.first(Mailbox, holder, or_(entrusted(ctx), Mailbox.owner_id.is_(None)))
    return usual or mailbox_to_write(ctx, None)


def require_free_label(ctx: Context, mailbox: Mailbox, name: str) -> None:
    for label in ctx.all(Label, mailbox_id=mailbox.id):
        if fold(label.name) == fold(name):
            raise Conflict(f"{mailbox.address} already has {label.name}.", "duplicate_label")


def label_names(ctx: Context, mailbox: Mailbox, names: Sequence[str], field: str) -> set[str]:
    """The mailbox's own spelling of each name."""
    known = {fold(label.name): label.name for label in ctx.all(Label, mailbox_id=mailbox.id)}
    for name in names:
        if fold(name) not in known:
            offered = ", ".join(list(known.values())[:30]) or "none"
            raise Invalid(field, f"{mailbox.address} has no label {quote(name)}; it has {offered}")
    return {known[fold(name)] for name in names}


def check_mailbox_edit(ctx: Context, mailbox: Mailbox, new: Values) -> None:
    if "delegate_ids" in new:
        if mailbox.owner_id != ctx.actor.id and not ctx.actor.has("admin"):
            raise Forbidden("Only its owner or an administrator chooses a mailbox's delegates.")
        new["delegate_ids"] = sorted(set(new["delegate_ids"]))
        for key in new["delegate_ids"]:
            person = ctx.lookup(PEOPLE, key)
            if key not in mailbox.delegate_ids and person["status"] != "active":
                raise Conflict(f"{person['name']} is not active.", "person_inactive")
    first = new.get("auto_reply_from", mailbox.auto_reply_from)
    last = new.get("auto_reply_until", mailbox.auto_reply_until)
    if first and last and last < first:
        raise Invalid("auto_reply_until", f"must not be before auto_reply_from, {first}")
