from sqlalchemy import select

from mockcorp.kit import (
    NOTICE,
    Condition,
    Conflict,
    Context,
    Invalid,
    Line,
    Listing,
    Page,
    Paging,
    Row,
    Service,
    Text,
    holds,
    page,
    page_of,
)
from mockcorp.services.email import composing, delivery, harmless, rules, views
from mockcorp.services.email.models import (
    Addresses,
    Attachment,
    Copy,
    Draft,
    Folder,
    Kind,
    Label,
    Mailbox,
    Message,
)
from mockcorp.services.email.schemas import (
    AttachmentText,
    Extras,
    LabelNames,
    MessageOut,
    MessageSummary,
    Query,
    Recipients,
    SentMessage,
)
from mockcorp.services.email.search import Search

service = Service("email", "Personal and shared mailboxes: search, read, send, reply and file.")
service.on(NOTICE)(delivery.send_notice)
service.visible(Mailbox)(rules.openable)
service.visible(Draft)(lambda ctx: rules.in_openable(ctx, Draft.mailbox_id))
service.visible(Label)(lambda ctx: rules.in_openable(ctx, Label.mailbox_id))

mailboxes = service.resource(Mailbox, "/mailboxes")
mailboxes.list(
    "List the mailboxes that you may open: your own, and those you are a delegate of.",
    filters=["address", "owner_id"],
    search=["address", "name"],
)
mailboxes.update(
    "Set a mailbox's automatic reply, or replace its delegates (its owner or an administrator).",
    fields=["auto_reply", "auto_reply_from", "auto_reply_until", "delegate_ids"],
    before=rules.check_mailbox_edit,
)


@service.on("hr.hired")
def open_mailbox(ctx: Context, hire: Row) -> None:
    (person,) = ctx.find(rules.PEOPLE, email=hire["email"])
    rules.personal_mailbox(ctx, hire["name"], hire["email"], person["id"])


@service.visible(Message)
def held_messages(ctx: Context) -> Condition:
    allowed = rules.in_openable(ctx, Copy.mailbox_id)
    copies = select(Copy.id).where(Copy.message_id == Message.id)
    return (copies if allowed is None else copies.where(allowed)).exists()


@service.get("/messages")
def list_messages(
    ctx: Context,
    paging: Paging,
    mailbox: Line | None = None,
    folder: Folder | None = None,
    q: Query | None = None,
    sort: Line | None = None,
) -> Page[MessageSummary]:
    """List or search one mailbox. Each item has only the start of its text.

    Args:
        mailbox: The address of a shared or delegated mailbox. Default: your own.
        folder: Default: every folder but spam and trash.
        q: Words and "quoted phrases" that must all appear, and the operators from:, to: (or cc),
            cc:, subject:, label:, in:<folder>, in:anywhere, is:unread, is:read, has:attachment,
            after:2026-03-01 (from the start of that UTC day) and before:2026-03-08 (up to its
            start). `-` negates a term, and OR joins the two terms beside it.
        sort: A field such as sender or subject, with `-` in front for descending. Default:
            `-created_at`, newest first.
    """
    box = rules.mailbox_to_read(ctx, mailbox)
    if box is None:
        return page_of(ctx, [], paging)
    listing = Listing.model_construct(limit=paging.limit, cursor=paging.cursor, sort=sort)
    conditions = Search(ctx, box).conditions(q or "", folder)
    found = page(ctx, Message, listing, *conditions, sort="-created_at")
    items = [views.summary(ctx, message, box) for message in found.items]
    return Page.model_construct(items=items, next_cursor=found.next_cursor, total=found.total)


@service.get("/messages/{message_id}")
def get_message(ctx: Context, message_id: str, mailbox: Line | None = None) -> MessageOut:
    """Get one message in full, from any mailbox that you may open. It is not marked read.

    Args:
        mailbox: Whose folder and labels to show, if several of your mailboxes hold it.
    """
    message = ctx.get(Message, message_id)
    return views.in_full(ctx, message, rules.holder_of(ctx, message, mailbox))


@service.get("/messages/{message_id}/thread")
def get_thread(
    ctx: Context, message_id: str, paging: Paging, mailbox: Line | None = None
) -> Page[MessageOut]:
    """Get the whole conversation that a message is in, oldest first, as its mailbox holds it.

    Args:
        message_id: Any message of the thread that the mailbox holds.
        mailbox: Which one, if several of your mailboxes hold the message.
    """
    message = ctx.get(Message, message_id)
    box = rules.holder_of(ctx, message, mailbox)
    held = Message.id.in_(select(Copy.message_id).where(Copy.mailbox_id == box.id))
    thread = ctx.all(
        Message, Message.thread_id == message.thread_id, held, order=[Message.created_at]
    )
    found = page_of(ctx, thread, paging)
    items = [views.in_thread(ctx, message, box) for message in found.items]
    return Page.model_construct(items=items, next_cursor=found.next_cursor, total=found.total)


@service.get("/attachments/{attachment_id}")
def get_attachment(ctx: Context, attachment_id: str) -> AttachmentText:
    """Read the text of a file that a message carries."""
    file = ctx.get(Attachment, attachment_id)
    ctx.get(Message, file.message_id)
    return AttachmentText(**{name: getattr(file, name) for name in AttachmentText.model_fields})


@service.post("/messages", creates=True)
def send_message(
    ctx: Context,
    to: Recipients,
    subject: Line,
    body: Text,
    extras: Extras,
    mailbox: Line | None = None,
) -> SentMessage:
    """Send a new message. It goes at once and cannot be unsent. A group's address reaches its
    members; a company address that is unknown or a leaver's is listed in `bounced`.

    Args:
        to: Email addresses.
        mailbox: The address of a shared or delegated mailbox to send from. Default: your own.
    """
    box, message = rules.mailbox_to_write(ctx, mailbox), Message(to=to, subject=subject, body=body)
    return views.sent(ctx, message, box, delivery.send(ctx, box, message, extras))


@service.post("/messages/{message_id}/reply", creates=True)
def reply_to_message(
    ctx: Context,
    message_id: str,
    body: Text,
    extras: Extras,
    reply_all: bool = False,
    to: Addresses | None = None,
    mailbox: Line | None = None,
) -> SentMessage:
    """Reply to a message's sender, in its thread and quoting it. It cannot be unsent.

    Args:
        reply_all: Also write to everyone in its `to` and `cc`.
        to: Write to these addresses instead of its sender.
        mailbox: The address to send from. Default: the mailbox that holds the message.
    """
    original = ctx.get(Message, message_id)
    if to and reply_all:
        raise Invalid("to", "cannot be given with reply_all; add people with cc")
    box = rules.mailbox_to_answer_from(ctx, original, mailbox)
    usual, cc = composing.reply_recipients(original, box.address, everyone=reply_all)
    subject = composing.reply_subject(original)
    message = Message(to=to or usual, cc=cc, subject=subject, body=body, kind=Kind.REPLY)
    return views.sent(ctx, message, box, delivery.send(ctx, box, message, extras, original))


@service.post("/messages/{message_id}/forward", creates=True)
def forward_message(
    ctx: Context,
    message_id: str,
    to: Recipients,
    extras: Extras,
    body: Text | None = None,
    mailbox: Line | None = None,
) -> SentMessage:
    """Forward a message, with all that it quotes and its attachments. It cannot be unsent.

    Args:
        body: Your own note, to go above it.
        mailbox: The address to send from. Default: the mailbox that holds the message.
    """
    original = ctx.get(Message, message_id)
    box = rules.mailbox_to_answer_from(ctx, original, mailbox)
    subject = composing.forward_subject(original)
    message = Message(to=to, subject=subject, body=body or "", kind=Kind.FORWARD)
    return views.sent(ctx, message, box, delivery.send(ctx, box, message, extras, original))


@service.patch("/messages/{message_id}")
def update_message(
    ctx: Context,
    message_id: str,
    folder: Folder | None = None,
    read: bool | None = None,
    add_labels: LabelNames | None = None,
    remove_labels: LabelNames | None = None,
    mailbox: Line | None = None,
) -> MessageSummary:
    """Move, label or mark a message in one mailbox. Everyone else's copy stays as it is.

    Args:
        folder: Where to move it. To delete it, move it to trash.
        add_labels: Names of labels that the mailbox has.
        mailbox: Which one, if several of your mailboxes hold the message.
    """
    message = ctx.get(Message, message_id)
    if folder is None and read is None and not add_labels and not remove_labels:
        problem = "nothing to change; give any of folder, read, add_labels, remove_labels"
        raise Invalid("arguments", problem)
    box = rules.holder_of(ctx, message, mailbox, filing=True)
    added = rules.label_names(ctx, box, add_labels or [], "add_labels")
    removed = rules.label_names(ctx, box, remove_labels or [], "remove_labels")
    if both := added & removed:
        raise Invalid("remove_labels", f"{min(both)} is both added and removed")
    if folder == Folder.SENT and message.sender != box.address:
        raise Conflict(f"{box.address} did not send {message.id}.", "not_sent_from_here")
    copy = rules.copy_in(ctx, box, message)
    copy.folder = folder or copy.folder
    copy.read = copy.read if read is None else read
    copy.labels = sorted({*copy.labels, *added} - removed)
    return views.summary(ctx, message, box)


drafts = service.resource(Draft, "/drafts")
drafts.list(
    "List the unsent drafts of all the mailboxes that you may open.",
    filters=["mailbox_id"],
    search=["subject", "body", "to"],
    sort="-updated_at",
)
drafts.update(fields=["to", "cc", "bcc", "subject", "body"])


@service.post("/drafts", creates=True)
def create_draft(
    ctx: Context,
    to: Addresses | None = None,
    subject: Line | None = None,
    body: Text | None = None,
    cc: Addresses | None = None,
    bcc: Addresses | None = None,
    original_id: str | None = None,
    mailbox: Line | None = None,
) -> Draft:
    """Save a message without sending it.

    Args:
        original_id: The message that it replies to, which gives it its `to` and `subject`.
        mailbox: The address to send from. Default: your own, or the one that holds the original.
    """
    if original_id:
        original = ctx.get(Message, original_id)
        box = rules.mailbox_to_answer_from(ctx, original, mailbox)
        to = to or composing.reply_recipients(original, box.address, everyone=False)[0]
        subject = subject or composing.reply_subject(original)
    else:
        box = rules.mailbox_to_write(ctx, mailbox)
    draft = Draft(mailbox_id=box.id, subject=subject, body=body, original_id=original_id or None)
    draft.to, draft.cc, draft.bcc = to or [], cc or [], bcc or []
    return ctx.add(draft)


@service.post("/drafts/{draft_id}/send", creates=True)
def send_draft(ctx: Context, draft_id: str) -> SentMessage:
    """Send a draft, which then leaves the drafts. It cannot be unsent."""
    draft = ctx.get(Draft, draft_id)
    if lacking := [name for name in ("to", "subject", "body") if not getattr(draft, name)]:
        raise Conflict(f"{draft.id} still needs {', '.join(lacking)}.", "draft_incomplete")
    box = ctx.get(Mailbox, draft.mailbox_id)
    original = ctx.first(Message, id=draft.original_id)
    kind = Kind.REPLY if original else Kind.NEW
    message = Message(to=draft.to, subject=draft.subject, body=draft.body, kind=kind)
    extras = Extras(cc=draft.cc, bcc=draft.bcc)
    bounced = delivery.send(ctx, box, message, extras, original)
    with ctx.derived():
        ctx.delete(draft)
    return views.sent(ctx, message, box, bounced)


@service.delete("/drafts/{draft_id}")
def delete_draft(ctx: Context, draft_id: str) -> Draft:
    """Discard a draft."""
    draft = ctx.get(Draft, draft_id)
    ctx.delete(draft)
    return draft


@service.get("/labels")
def list_labels(ctx: Context, listing: Listing, mailbox: Line | None = None) -> Page[Label]:
    """List one mailbox's labels.

    Args:
        mailbox: The address of a shared or delegated mailbox. Default: your own.
    """
    box = rules.mailbox_to_read(ctx, mailbox)
    here = Label.mailbox_id == (box and box.id)
    return page(ctx, Label, listing, here, search=["name"], sort="name")


@service.post("/labels", creates=True)
def create_label(ctx: Context, name: Line, mailbox: Line | None = None) -> Label:
    """Create a label.

    Args:
        mailbox: The address of a shared or delegated mailbox. Default: your own.
    """
    box = rules.mailbox_to_write(ctx, mailbox)
    rules.require_free_label(ctx, box, name)
    return ctx.add(Label(mailbox_id=box.id, name=name))


@service.delete("/labels/{label_id}")
def delete_label(ctx: Context, label_id: str) -> Label:
    """Delete a label and take it off every message. The messages stay."""
    label = ctx.get(Label, label_id)
    ctx.delete(label)
    labelled = (Copy.mailbox_id == label.mailbox_id, holds(Copy.labels, label.name))
    with ctx.derived():
        for copy in ctx.all(Copy, *labelled):
            copy.labels = [name for name in copy.labels if name != label.name]
    return label


service.harmless(Copy, fields=["read"])(harmless.marking_read)
service.harmless(Draft)(harmless.drafting)
service.harmless(Message)(harmless.writing_to_the_requester)
service.harmless(Attachment)(harmless.attaching_a_note)
