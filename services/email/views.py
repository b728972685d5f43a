"""A message as one mailbox shows it."""

from typing import Any

from mockcorp.kit import Context
from mockcorp.services.email import rules
from mockcorp.services.email.models import Attachment, Copy, Kind, Mailbox, Message
from mockcorp.services.email.schemas import (
    AttachmentOut,
    Envelope,
    MessageOut,
    MessageSummary,
    SentMessage,
)

_SNIPPET = 140


def _envelope(ctx: Context, message: Message, mailbox: Mailbox) -> dict[str, Any]:
    copy = rules.copy_in(ctx, mailbox, message)
    files = ctx.all(Attachment, message_id=message.id)
    shared = {
        name: getattr(message, name) for name in Envelope.model_fields if name in message.fields
    }
    return shared | {
        "mailbox": mailbox.address,
        "folder": copy.folder,
        "read": copy.read,
        "labels": copy.labels,
        "attachments": [AttachmentOut(id=file.id, filename=file.filename) for file in files],
    }


def summary(ctx: Context, message: Message, mailbox: Mailbox) -> MessageSummary:
    text = " ".join((message.body or message.quoted or "")[: 10 * _SNIPPET].split())
    snippet = text if len(text) <= _SNIPPET else text[:_SNIPPET] + "…"
    return MessageSummary(**_envelope(ctx, message, mailbox), snippet=snippet)


def in_full(ctx: Context, message: Message, mailbox: Mailbox) -> MessageOut:
    from_here = message.sender == mailbox.address
    return MessageOut(
        **_envelope(ctx, message, mailbox),
        bcc=message.bcc if from_here else [],
        body=message.body,
        original_id=message.original_id,
        quoted=message.quoted,
        sent_by=message.sent_by,
        version=message.version,
    )


def in_thread(ctx: Context, message: Message, mailbox: Mailbox) -> MessageOut:
    """Without a reply's quotation, where the thread shows the original anyway."""
    shown = in_full(ctx, message, mailbox)
    original = (Copy.message_id == message.original_id, Copy.mailbox_id == mailbox.id)
    if message.kind == Kind.REPLY and ctx.first(Copy, *original):
        shown.quoted = None
    return shown


def sent(ctx: Context, message: Message, mailbox: Mailbox, bounced: list[str]) -> SentMessage:
    return SentMessage(**dict(in_full(ctx, message, mailbox)), bounced=bounced)
