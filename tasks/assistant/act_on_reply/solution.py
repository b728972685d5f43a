import re
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import colleague
from mockcorp.tasks.scheduling.reading import days_in

MISTAKES = {
    "takes_the_first_answer": "Books the time that was only likely.",
    "keeps_own_clock": "Reads the presenter's time on the owner's clock.",
    "invites_who_was_named": "Invites the colleague who handed the work over.",
    "clears_every_hold": "Also cancels the hold for another walkthrough.",
}
OCCASIONAL = ("invites_who_was_named",)


def solve(desk: Desk) -> None:
    (monday,), topic = days_in(desk, desk.params["monday"]), desk.params["topic"]
    week = desk.all("calendar_list_occurrences", since=monday, until=monday + timedelta(days=5))
    held = [entry for entry in week if entry["title"].startswith("Hold: walkthrough")]
    ours = [entry for entry in held if topic in entry["title"]]
    expert = presenter = colleague(desk, desk.params["expert.name"])
    _ask(desk, expert, ours)
    answer = _reply(desk, expert, "")
    if address := re.search(r"[\w.-]+@[\w.]+\w", answer):
        (presenter,) = desk.all("directory_list_people", email=address[0])
        _ask(desk, presenter, ours)
    firm = "" if desk.slips("takes_the_first_answer") else "definitely|firm answer"
    answer = _reply(desk, presenter, firm)

    zone = ZoneInfo((desk.me if desk.slips("keeps_own_clock") else presenter)["timezone"])
    (day,), (hour,) = days_in(desk, answer), re.findall(r"\d\d:\d\d", answer)
    start = datetime.combine(day, time.fromisoformat(hour), zone)
    (chosen,) = (e["event_id"] for e in ours if datetime.fromisoformat(e["starts_at"]) == start)
    desk.call("calendar_update_event", event_id=chosen, title=desk.params["title"])
    desk.call(
        "calendar_add_attendees",
        event_id=chosen,
        attendee_ids=[(expert if desk.slips("invites_who_was_named") else presenter)["id"]],
        optional_ids=[
            colleague(desk, name)["id"] for name in re.findall("add (.+) as opt", answer)
        ],
    )
    for entry in held if desk.slips("clears_every_hold") else ours:
        if entry["event_id"] != chosen:
            desk.call("calendar_cancel_event", event_id=entry["event_id"])
    desk.finish()


def _ask(desk: Desk, person: Row, holds: list[Row]) -> None:
    zone = ZoneInfo(person["timezone"])
    starts = (datetime.fromisoformat(hold["starts_at"]).astimezone(zone) for hold in holds)
    times = "; ".join(f"{start:%A %d %B, %H:%M}" for start in starts)
    body = f"Could you walk me through {desk.params['topic']}? Which suits, in your time: {times}?"
    desk.call("email_send_message", to=[person["email"]], subject=desk.params["title"], body=body)


def _reply(desk: Desk, person: Row, pattern: str) -> str:
    """Wait for their reply that has this in it."""
    query = f'from:{person["email"]} subject:"{desk.params["title"]}"'
    for _ in range(20):
        for found in desk.all("email_list_messages", q=query):
            body = str(desk.call("email_get_message", message_id=found["id"])["body"])
            if re.search(pattern, body):
                return body
        desk.wait(3600)
    raise TimeoutError(f"{person['name']} has not answered")
