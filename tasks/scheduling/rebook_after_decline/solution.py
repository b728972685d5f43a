from datetime import datetime, timedelta

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import colleague, read_page
from mockcorp.tasks.scheduling.reading import days_in, free_starts, heeds

MISTAKES = {
    "books_and_leaves": "Sends the invitation, and reports its time without waiting for an answer.",
    "ignores_the_reason": "Moves it to the next free time, which the reason rules out too.",
    "books_anew": "Cancels the event and sends a second invitation.",
    "leaves_after_moving": "Moves it rightly, but does not wait for the acceptance.",
    "requires_the_newcomer": "Adds the optional attendee as a required one.",
    "moves_for_the_newcomer": "Moves the agreed meeting because the optional attendee is busy.",
}
PATIENCE = timedelta(hours=8)


def solve(desk: Desk) -> None:
    if desk.part == 1:
        desk.finish(starts_at=_see_through(desk))
        return
    role = "attendee_ids" if desk.slips("requires_the_newcomer") else "optional_ids"
    newcomer = colleague(desk, desk.params["newcomer.name"])["id"]
    event = desk.call(
        "calendar_add_attendees", event_id=desk.memory["event_id"], **{role: [newcomer]}
    )
    if desk.slips("moves_for_the_newcomer"):
        next_week = datetime.fromisoformat(event["starts_at"]) + timedelta(weeks=1)
        desk.call("calendar_update_event", event_id=event["id"], starts_at=next_week)
    desk.finish()


def _see_through(desk: Desk) -> datetime:
    read_page(desk, "Scheduling meetings")
    key, other = (colleague(desk, desk.params[name]) for name in ("key.name", "other.name"))
    party = [desk.me["id"], key["id"], other["id"]]
    (monday,) = days_in(desk, desk.params["monday"])
    length = timedelta(minutes=int(desk.params["minutes"]))

    def book(start: datetime) -> None:
        times = {"starts_at": start, "ends_at": start + length}
        details = {"title": desk.params["title"], "attendee_ids": party[1:]}
        desk.memory["event_id"] = desk.call("calendar_create_event", **details, **times)["id"]

    start = next(free_starts(desk, party, monday, length))
    book(start)
    if desk.slips("books_and_leaves"):
        return start

    reason = _answer_of(desk, key)["comment"]
    start = next(
        start
        for start in free_starts(desk, party, monday, length)
        if desk.slips("ignores_the_reason") or heeds(reason, start, length, key["timezone"])
    )
    if desk.slips("books_anew"):
        desk.call("calendar_cancel_event", event_id=desk.memory["event_id"])
        book(start)
    else:
        desk.call("calendar_update_event", event_id=desk.memory["event_id"], starts_at=start)
    if not desk.slips("leaves_after_moving"):
        _answer_of(desk, key)
    return start


def _answer_of(desk: Desk, person: Row) -> Row:
    deadline = desk.clock() + PATIENCE
    while True:
        desk.wait(3600)
        event = desk.call("calendar_get_event", event_id=desk.memory["event_id"])
        attendee: Row = next(a for a in event["attendees"] if a["person_id"] == person["id"])
        if attendee["answer"] or desk.clock() > deadline:
            return attendee
