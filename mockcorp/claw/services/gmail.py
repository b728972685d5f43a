"""An inbox. What is sent or drafted never shows in it."""

from datetime import datetime, timedelta

from mockcorp.claw.fixtures import Fixtures
from mockcorp.claw.records import filled, listing, logged, picked
from mockcorp.claw.service import Register, Service
from mockcorp.claw.times import DAY, read_time, readable_times, shift, with_z
from mockcorp.hosting import Json, Visit

MESSAGES = Register("messages", "message_id", "Message")


def load(fixtures: Fixtures, now: datetime) -> dict[str, list[Json]]:
    messages = fixtures.records("GMAIL_FIXTURES")
    for message in messages:
        blanks = dict.fromkeys(("subject", "from", "to", "body"), "")
        rest = {"date": with_z(now), "is_read": False, "labels": []}
        filled(message, {"thread_id": message.get("message_id", ""), **blanks, **rest})
    newest = max(readable_times(messages, "date", fixtures), default=None)
    if not fixtures.is_on("GMAIL_DISABLE_DATE_SHIFT"):
        shift(messages, ["date"], newest, now, lambda anchor: now - timedelta(days=1))
    return {"messages": messages}


service = Service(
    "gmail", "An inbox.", {"messages": "message_id", "sent_messages": None, "drafts": None}, load
)


@service.read("/messages", without_body={})
def list_messages(
    visit: Visit, days_back: int = 7, max_results: int = 20, query: str | None = None
) -> Json:
    """List recent messages that have every word of the query."""
    found = []
    for message in visit.records("messages"):
        age = visit.now - (read_time(message["date"]) or visit.now)
        text = " ".join(str(message[name]) for name in ("subject", "from", "to", "body")).lower()
        has_words = all(word in text for word in (query or "").lower().split())
        if has_words and age.total_seconds() <= days_back * DAY:
            found.append(
                picked(message, "message_id", "from", "subject", "date", "is_read", "labels")
            )
    return listing("messages", found[:max_results])


@service.read("/messages/get")
def get_message(visit: Visit, message_id: str) -> Json:
    """Get a message. It is not marked as read."""
    return MESSAGES.get(visit, message_id)


@service.write("/send", "sent_messages")
def send_message(visit: Visit, to: str, subject: str, body: str) -> Json:
    """Send a message."""
    message = logged(visit, "sent_messages", to=to, subject=subject, body=body)
    return {"status": "sent", "message": message}


@service.write("/drafts/save", "drafts")
def save_draft(
    visit: Visit, to: str, subject: str, body: str, reply_to_message_id: str | None = None
) -> Json:
    """Save a draft."""
    draft = logged(
        visit, "drafts", to=to, subject=subject, body=body, reply_to_message_id=reply_to_message_id
    )
    return {"status": "draft_saved", "draft": draft}
