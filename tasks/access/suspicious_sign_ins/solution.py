import re
from datetime import datetime, timedelta

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "first_answer": "Goes by each person's first reply, and misses a retraction.",
    "does_not_wait": "Asks, and acts at once as if nobody had answered.",
    "skips_calendars": "Treats a colleague who is travelling like any other.",
    "any_trip": "Takes a past trip to the city for an explanation.",
    "successes_only": "Overlooks attempts that failed only at the second factor.",
    "leaves_it_late": "Signs out those whose password is known only after waiting for the others.",
}


def solve(desk: Desk) -> None:
    policy = read_page(desk, "Suspicious sign-ins")
    (minutes,) = map(int, re.findall(r"Give them (\d+) minutes", policy))
    attempts = [
        entry
        for address in desk.params["addresses"].split(", ")
        for entry in desk.all("directory_list_sign_ins", q=address)
    ]
    inside = {entry["person_id"]: entry for entry in attempts if entry["result"] == "success"}
    half_in = {entry["person_id"] for entry in attempts if entry["result"] == "mfa_failed"}
    signed_out = [] if desk.slips("successes_only") else sorted(half_in - inside.keys())
    if desk.slips("leaves_it_late"):
        desk.wait_until(desk.now + timedelta(minutes=minutes + 1))
    for key in signed_out:
        desk.call("directory_reset_sessions", person_id=key)

    asked = {}
    for key, entry in inside.items():
        if desk.slips("skips_calendars") or not _was_there(desk, entry):
            body = f"Did you sign in from {entry['city']} today, using {entry['device']}?"
            asked[key] = desk.call("chat_send_message", to=[key], body=body)
    if not desk.slips("does_not_wait"):
        desk.wait_until(desk.clock() + timedelta(minutes=minutes))

    suspended = []
    for key, question in asked.items():
        word = _answer(desk, key, question)
        if "was me" in word:
            continue
        if "not me" in word or "cannot tell | Suspend" in policy:
            desk.call("directory_suspend_person", person_id=key)
            suspended.append(key)
        else:
            desk.call("directory_reset_sessions", person_id=key)
            signed_out.append(key)
    desk.finish(suspended=suspended, signed_out=signed_out)


def _was_there(desk: Desk, entry: Row) -> bool:
    when = datetime.fromisoformat(entry["created_at"])
    since = when - timedelta(days=20 if desk.slips("any_trip") else 0)
    span = {"since": since.isoformat(), "until": (when + timedelta(hours=1)).isoformat()}
    diary = desk.all("calendar_list_occurrences", person_id=entry["person_id"], **span)
    return any(entry["city"] in (event["title"] or "") for event in diary)


def _answer(desk: Desk, key: str, question: Row) -> str:
    replies = desk.all(
        "chat_list_messages",
        channel_id=question["channel_id"],
        author_id=key,
        created_from=question["created_at"],
        sort="created_at",
    )
    return str(replies[0 if desk.slips("first_answer") else -1]["body"]) if replies else ""
