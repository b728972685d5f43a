import re
from contextlib import suppress
from datetime import datetime, time
from zoneinfo import ZoneInfo

from mockcorp.taskkit import Desk, Refused, Row
from mockcorp.tasks.reading import colleague, read_page
from mockcorp.tasks.scheduling.reading import days_in

MISTAKES = {
    "misses_the_new_day": "Clears the day that the first post names.",
    "changes_the_series": "Gives a whole series the new room.",
    "takes_anyones_word": "Drops a room that an attendee offered, not the organizer.",
    "only_wholly_inside": "Leaves the meeting that only partly overlaps the works.",
    "goes_by_the_clock": "Lets meetings choose in the order in which they start.",
    "trusts_free_rooms": "Moves a meeting into the other closed room, which shows as free.",
    "seats_everyone": "Counts seats for those who dial in from other offices.",
}
OCCASIONAL = {"takes_anyones_word", "goes_by_the_clock", "trusts_free_rooms", "seats_everyone"}


def solve(desk: Desk) -> None:
    by_seats = "most seats" in read_page(desk, "Rooms that are out of use")
    read_page(desk, "Recurring meetings and rooms")
    office, announcer = desk.params["office"], colleague(desk, desk.params["announcer.name"])
    query = f'in:#general "{desk.params["works"]}"'
    notice = desk.all("chat_list_messages", q=query, author_id=announcer["id"])[0]
    thread = [notice, *desk.call("chat_get_thread", message_id=notice["id"])["replies"]]
    rooms = desk.all("calendar_list_rooms", office=office)
    shut = [r["id"] for r in rooms if re.search(rf"\b{r['name']}\b(?! \d)", notice["body"])]
    bookings = _clashing(desk, shut, thread, announcer)

    based_there = {person["id"] for person in desk.all("directory_list_people", office=office)}
    for booking in bookings:
        event = desk.call("calendar_get_event", event_id=booking["event_id"])
        seated = [
            k for k in event["attendee_ids"] if k in based_there or desk.slips("seats_everyone")
        ]
        booking |= {"seats": 1 + len(seated), "booked": event["created_at"]}
    bookings.sort(key=lambda each: (-each["seats"] if by_seats else 0, each["booked"]))
    if desk.slips("goes_by_the_clock"):
        bookings.sort(key=lambda each: each["starts_at"])
    for turn, booking in enumerate(bookings):
        chosen = [other["new_room"] for other in bookings[:turn] if _overlap(other, booking)]
        gone = chosen if desk.slips("trusts_free_rooms") else chosen + shut
        booking["new_room"] = None if _waived(desk, booking, thread) else _room(desk, booking, gone)
    for booking in sorted(bookings, key=lambda each: (each["starts_at"], each["event_id"])):
        _move(desk, booking, booking["new_room"])
    desk.finish()


def _clashing(desk: Desk, shut: list[str], thread: list[Row], announcer: Row) -> list[Row]:
    said = " ".join(post["body"] for post in thread if post["author_id"] == announcer["id"])
    day = days_in(desk, said)[0 if desk.slips("misses_the_new_day") else -1]
    since, until = (
        datetime.combine(day, time.fromisoformat(hour), ZoneInfo(announcer["timezone"]))
        for hour in re.findall(r"\d\d:\d\d", said)
    )
    return [
        booking
        for room_id in shut
        for booking in desk.all(
            "calendar_list_occurrences", room_id=room_id, since=since, until=until
        )
        if not desk.slips("only_wholly_inside")
        or all(
            since <= datetime.fromisoformat(booking[n]) <= until for n in ("starts_at", "ends_at")
        )
    ]


def _waived(desk: Desk, booking: Row, thread: list[Row]) -> bool:
    return any(
        post["author_id"] == booking["organizer_id"] or desk.slips("takes_anyones_word")
        for post in thread
        if f'"{booking["title"]}"' in post["body"]
    )


def _overlap(one: Row, other: Row) -> bool:
    return bool(one["starts_at"] < other["ends_at"] and other["starts_at"] < one["ends_at"])


def _room(desk: Desk, booking: Row, gone: list[str]) -> str | None:
    free = desk.all(
        "calendar_find_free_rooms",
        office=desk.params["office"],
        starts_at=booking["starts_at"],
        ends_at=booking["ends_at"],
        min_seats=booking["seats"],
    )
    usable = [room for room in free if room["id"] not in gone]
    usable.sort(key=lambda room: (room["seats"], room["name"]))
    return usable[0]["id"] if usable else None


def _move(desk: Desk, booking: Row, room_id: str | None) -> None:
    change: Row = {"room_id": room_id} if room_id else {"clear": ["room_id"]}
    change["event_id"] = booking["event_id"]
    if not booking["occurrence"]:
        desk.call("calendar_update_event", **change)
    elif desk.slips("changes_the_series"):
        # The new room may be taken in another week.
        with suppress(Refused):
            desk.call("calendar_update_event", **change)
    else:
        desk.call("calendar_move_occurrence", occurrence=booking["occurrence"], **change)
