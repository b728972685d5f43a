from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import colleague, read_page
from mockcorp.tasks.scheduling.reading import days_in, read_thread

MISTAKES = {
    "keeps_the_first_stand_in": "Misses that another colleague takes over part of the way through.",
    "declines_the_series": "Declines a series for good, not only the days of the leave.",
    "hands_over_unchecked": "Gives a meeting to a stand-in who has something else on.",
    "busy_with_the_same_meeting": "Cancels a meeting because the stand-in is invited to it.",
    "counts_pending_days": "Also clears the extra days that nobody has approved.",
    "stops_at_the_first_request": "Leaves the extra days, though they are approved.",
}
OCCASIONAL = {"counts_pending_days", "stops_at_the_first_request"}


def solve(desk: Desk) -> None:
    read_page(desk, "Meetings during leave")
    read_page(desk, "Scheduling meetings")
    zone, (first, last) = ZoneInfo(desk.me["timezone"]), _leave(desk)
    since, until = (datetime.combine(day, time(), zone) for day in (first, last + timedelta(1)))
    stand_ins = _stand_ins(desk, first)
    for entry in desk.all("calendar_list_occurrences", since=since, until=until):
        if entry["kind"] != "meeting" or entry["answer"] == "declined":
            continue
        event = {"event_id": entry["event_id"]}
        which = event | ({"occurrence": entry["occurrence"]} if entry["occurrence"] else {})
        day = datetime.fromisoformat(entry["starts_at"]).astimezone(zone).date()
        stand_in = stand_ins[max(start for start in stand_ins if start <= max(day, first))]
        if entry["organizer_id"] != desk.me["id"]:
            declined = event if desk.slips("declines_the_series") else which
            desk.call("calendar_respond_to_event", **declined, answer="declined")
        elif entry["occurrence"]:
            desk.call("calendar_cancel_occurrence", **which)
        elif desk.slips("hands_over_unchecked") or _can_take(desk, stand_in, entry):
            desk.call("calendar_update_event", **event, organizer_id=stand_in)
        else:
            desk.call("calendar_cancel_event", **event)
    desk.finish()


def _leave(desk: Desk) -> tuple[date, date]:
    (first,) = days_in(desk, desk.params["first_day"])
    last = first - timedelta(1)
    counted = {"approved", "pending"} if desk.slips("counts_pending_days") else {"approved"}
    for request in desk.all(
        "hr_list_leave_requests", person_id=desk.me["id"], away_from=first, sort="start_date"
    ):
        follows_on = date.fromisoformat(request["start_date"]) - last <= timedelta(3)
        if request["status"] in counted and follows_on:
            last = date.fromisoformat(request["end_date"])
            if desk.slips("stops_at_the_first_request"):
                break
    return first, last


def _stand_ins(desk: Desk, first: date) -> dict[date, str]:
    """Each one's id, by their first day. They are the people whom the manager copied in."""
    manager = colleague(desk, desk.params["manager.name"])
    thread = read_thread(desk, f"from:{manager['email']} subject:cover stand-in")
    stand_ins: dict[date, str] = {}
    known: set[str] = set()
    for message in thread[:1] if desk.slips("keeps_the_first_stand_in") else thread:
        (address,) = set(message["cc"]) - known
        known.add(address)
        (person,) = (
            p for p in desk.all("directory_list_people", q=address) if p["email"] == address
        )
        stand_ins[next(iter(days_in(desk, message["body"])), first)] = person["id"]
    return stand_ins


def _can_take(desk: Desk, person_id: str, entry: Row) -> bool:
    window = {"since": entry["starts_at"], "until": entry["ends_at"]}
    (diary,) = desk.call("calendar_get_free_busy", person_ids=[person_id], **window)["people"]
    start, end = (
        f"{datetime.fromisoformat(moment).astimezone(ZoneInfo(diary['timezone'])):%H:%M}"
        for moment in window.values()
    )
    return diary["work_starts"] <= start < end <= diary["work_ends"] and not any(
        block["event_id"] != entry["event_id"] or desk.slips("busy_with_the_same_meeting")
        for block in diary["busy"]
    )
