"""Sending: one direct row for the message, and everything that follows from it."""

from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

from mockcorp.kit import Conflict, Context, Row
from mockcorp.services.email import composing, rules
from mockcorp.services.email.models import Attachment, Copy, Folder, Kind, Mailbox, Message
from mockcorp.services.email.schemas import Extras


@dataclass
class Routes:
    """Where a message's company addresses lead. Other addresses are assumed to deliver."""

    addressed: list[Mailbox] = field(default_factory=list)
    through_groups: list[Mailbox] = field(default_factory=list)
    failures: dict[str, str] = field(default_factory=dict)


def send(
    ctx: Context,
    mailbox: Mailbox,
    message: Message,
    extras: Extras,
    original: Message | None = None,
) -> list[str]:
    """Send what the actor wrote, and return the addresses that bounced."""
    if mailbox.owner_id and rules.has_left(ctx, ctx.lookup(rules.PEOPLE, mailbox.owner_id)):
        raise Conflict(f"{mailbox.name} has left; their mailbox cannot send.", "mailbox_closed")
    message.sender, message.sender_name = mailbox.address, mailbox.name
    message.sent_by = ctx.actor.id
    message.to = composing.unique(message.to)
    message.cc = composing.unique([*message.cc, *extras.cc], without=message.to)
    message.bcc = composing.unique(extras.bcc, without=[*message.to, *message.cc])
    if original:
        message.original_id, message.thread_id = original.id, original.thread_id
        message.quoted = composing.quotation(original, message.kind)
    _store(ctx, message)
    enclosed = {"message_id": message.id, "sent_to": composing.recipients(message)}
    for file in extras.attachments:
        ctx.add(Attachment(filename=file.filename, content=file.content, **enclosed))
    with ctx.derived():
        if message.kind == Kind.FORWARD:
            for carried in ctx.all(Attachment, message_id=message.original_id):
                ctx.add(Attachment(filename=carried.filename, content=carried.content, **enclosed))
        return _deliver(ctx, message)


def send_notice(ctx: Context, notice: Row) -> None:
    """Another service's automatic mail."""
    sender = notice["sender"]
    mailbox = ctx.first(Mailbox, address=sender)
    message = Message(
        sender=sender,
        sender_name=mailbox.name if mailbox else ctx.company["name"],
        to=composing.unique(address.lower() for address in notice["to"]),
        subject=composing.subject_line(notice["subject"]),
        body=notice["body"],
        kind=Kind.NOTICE,
    )
    _deliver(ctx, _store(ctx, message))


def _store(ctx: Context, message: Message) -> Message:
    ctx.add(message)
    message.thread_id = message.thread_id or message.id
    return message


def _deliver(ctx: Context, message: Message) -> list[str]:
    routes = _route(ctx, message)
    reached = dict.fromkeys(mailbox.id for mailbox in [*routes.addressed, *routes.through_groups])
    home = ctx.first(Mailbox, address=message.sender)
    if home and home.id not in reached:
        ctx.add(Copy(mailbox_id=home.id, message_id=message.id, folder=Folder.SENT, read=True))
    for mailbox_id in reached:
        ctx.add(Copy(mailbox_id=mailbox_id, message_id=message.id))
    if home:
        answers = [
            composing.auto_reply(message, mailbox)
            for mailbox in routes.addressed
            if mailbox is not home and _owes_auto_reply(ctx, mailbox, message)
        ]
        if routes.failures:
            answers.append(composing.bounce(message, routes.failures, ctx.company["domain"]))
        # Straight into the sender's inbox, so that two automatic answers never answer each other.
        for answer in answers:
            ctx.add(Copy(mailbox_id=home.id, message_id=_store(ctx, answer).id))
    return list(routes.failures)


def _route(ctx: Context, message: Message) -> Routes:
    routes = Routes()

    def mailbox_of(person: Row) -> Mailbox:
        return rules.personal_mailbox(ctx, person["name"], person["email"], person["id"])

    for address in composing.recipients(message):
        if not address.endswith(f"@{ctx.company['domain']}"):
            continue
        if common := ctx.first(Mailbox, Mailbox.address == address, Mailbox.owner_id.is_(None)):
            routes.addressed.append(common)
        elif people := ctx.find(rules.PEOPLE, email=address):
            if rules.has_left(ctx, people[0]):
                routes.failures[address] = f"{people[0]['name']} no longer works here."
            else:
                routes.addressed.append(mailbox_of(people[0]))
        elif groups := ctx.find("directory.groups", email=address):
            for member in ctx.find("directory.memberships", group_id=groups[0]["id"]):
                person = ctx.lookup(rules.PEOPLE, member["person_id"])
                if person["email"] != message.sender and not rules.has_left(ctx, person):
                    routes.through_groups.append(mailbox_of(person))
        else:
            routes.failures[address] = "There is no such address."
    return routes


def _owes_auto_reply(ctx: Context, mailbox: Mailbox, message: Message) -> bool:
    """On its days, where its owner is, a mailbox answers each writer once in each thread."""
    if not mailbox.auto_reply or message.kind == Kind.NOTICE:
        return False
    zone = ctx.lookup(rules.PEOPLE, mailbox.owner_id)["timezone"] if mailbox.owner_id else "UTC"
    today = ctx.now.astimezone(ZoneInfo(zone)).date()
    if not (mailbox.auto_reply_from or today) <= today <= (mailbox.auto_reply_until or today):
        return False
    return not ctx.first(
        Message,
        thread_id=message.thread_id,
        kind=Kind.AUTO_REPLY,
        sender=mailbox.address,
        to=[message.sender],
    )
