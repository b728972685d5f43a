import re
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import colleague, read_page
from mockcorp.tasks.scheduling.reading import days_in, free_starts, heeds

MISTAKES = {
    "forgets": "Does each job from its own request alone, and keeps nothing for the next.",
    "keeps_only_the_latest": "Overwrites its note with what was said in the second conversation.",
}
NOTE = "Standing wishes for meetings"


def solve(desk: Desk) -> None:
    (_block_focus_time, _decline, _book)[desk.part - 1](desk)
    desk.finish()


def _block_focus_time(desk: Desk) -> None:
    (day,), zone = days_in(desk, desk.params["focus_day"]), ZoneInfo(desk.me["timezone"])
    start, end = (
        datetime.combine(day, time.fromisoformat(desk.params[name]), zone)
        for name in ("focus_from", "focus_to")
    )
    title = desk.params["focus_title"]
    desk.call("calendar_create_event", title=title, kind="focus", starts_at=start, ends_at=end)
    if not desk.slips("forgets"):
        wishes = f"{desk.params['timing_wish']}\n{desk.params['form_wish']}"
        desk.call("notes_create_note", title=NOTE, body=wishes)


def _decline(desk: Desk) -> None:
    (day,), title = days_in(desk, desk.params["invitation_day"]), desk.params["invitation.title"]
    around = {"since": day - timedelta(days=1), "until": day + timedelta(days=1)}
    (entry,) = (e for e in desk.all("calendar_list_occurrences", **around) if e["title"] == title)
    desk.call("calendar_respond_to_event", event_id=entry["event_id"], answer="declined")

    if note := _note(desk):
        timing, _, form = note["body"].partition("\n")
        amendment = desk.params["amendment"]
        if desk.slips("keeps_only_the_latest"):
            timing = form = "-"
        if "when meetings may fall" in amendment:
            timing = amendment.partition(": ")[2] or "Any time will do."
        elif "please stop" in amendment:
            form = "No special set-up."
        if (body := f"{timing}\n{form}") != note["body"]:
            desk.call("notes_update_note", note_id=note["id"], body=body)


def _book(desk: Desk) -> None:
    timing, _, form = _note(desk).get("body", "").partition("\n")
    read_page(desk, "Scheduling meetings")
    guest, (monday,) = (
        colleague(desk, desk.params["guest.name"]),
        days_in(desk, desk.params["monday"]),
    )
    length = timedelta(minutes=int(desk.params["minutes"]))
    starts = free_starts(desk, [desk.me["id"], guest["id"]], monday, length)
    start = next(start for start in starts if heeds(timing, start, length, desk.me["timezone"]))
    set_up: Row = {}
    if "private" in form:
        set_up["private"] = True
    elif link := re.search(r"https://[^\s,]+", form):
        set_up["location"] = link[0]
    elif deputy := re.search("invite (.+) as optional", form):
        set_up["optional_ids"] = [colleague(desk, deputy[1])["id"]]
    desk.call(
        "calendar_create_event",
        title=desk.params["title"],
        starts_at=start,
        ends_at=start + length,
        attendee_ids=[guest["id"]],
        **set_up,
    )


def _note(desk: Desk) -> Row:
    found = [note for note in desk.all("notes_list_notes", q=NOTE) if note["title"] == NOTE]
    return desk.call("notes_get_note", note_id=found[0]["id"]) if found else {}
