import re
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from dateutil.parser import parse
from dateutil.rrule import DAILY, FR, MO, TH, TU, WE, rrule

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "looks_too_early": "Decides whom to chase before the cut-off, and does not look again.",
    "sends_at_once": "Does not wait for the cut-off.",
    "thread_only": "Misses the answers that came by chat or in another thread.",
    "any_reply_counts": "Takes an acknowledgement or an automatic reply for an answer.",
    "misses_retraction": "Counts an answer that was taken back.",
    "ignores_promises": "Chases someone whose promised day is still to come.",
    "too_soon": "Chases a thread in which we wrote only yesterday.",
    "every_bid": "Also chases a question for another bid.",
    "forgets_cover": "Does not look for automatic replies to the reminders.",
}


def solve(desk: Desk) -> None:
    policy = read_page(desk, "Chasing answers for a bid")
    zone = ZoneInfo(desk.me["timezone"])
    today = desk.now.astimezone(zone).date()
    cutoff = datetime.combine(today, time.fromisoformat(desk.params["cutoff"]), zone)
    if not (desk.slips("looks_too_early") or desk.slips("sends_at_once")):
        desk.wait_until(cutoff)
    silent = _silent(desk, today)
    if desk.slips("looks_too_early"):
        desk.wait_until(cutoff)

    for person, thread in silent:
        options: Row = {}
        ours = [message for message in thread if message["sender"] == desk.me["email"]]
        if len(ours) > 1 and "copy their manager" in policy:
            manager = desk.call("directory_get_person", person_id=person["manager_id"])
            options["cc"] = [manager["email"]]
        body = f"I still need your answer, please. The bid closes on {desk.params['closes']}."
        desk.call("email_reply_to_message", message_id=thread[0]["id"], body=body, **options)
    if not desk.slips("forgets_cover"):
        _follow_automatic_replies(desk, [thread[0] for _, thread in silent])
    desk.finish()


def _silent(desk: Desk, today: date) -> list[tuple[Row, list[Row]]]:
    """Each person to chase, with the thread of their question."""
    about = "bid" if desk.slips("every_bid") else f"{desk.params['customer']} bid"
    found = []
    for item in desk.all("email_list_messages", folder="sent", q=f'subject:"{about}"'):
        if item["kind"] != "new":
            continue
        thread = desk.all("email_get_thread", message_id=item["id"])
        if "?" not in thread[0]["body"]:
            continue
        (person,) = desk.all("directory_list_people", email=item["to"][0])
        said = _said(desk, person, thread)
        if not (_is_answered(desk, said) or _has_time(desk, thread, said, today)):
            found.append((person, thread))
    return found


def _said(desk: Desk, person: Row, thread: list[Row]) -> list[str]:
    """What they have written about the question by any route, oldest first."""
    said = [message for message in thread if message["sender"] == person["email"]]
    if not desk.slips("thread_only"):
        topic = f'"{thread[0]["subject"].rpartition(": ")[2]}"'
        for item in desk.all("email_list_messages", q=f"from:{person['email']} {topic}"):
            if item["thread_id"] != thread[0]["thread_id"]:
                said.append(desk.call("email_get_message", message_id=item["id"]))
        said += desk.all("chat_list_messages", with_person_id=person["id"], q=topic)
    return [message["body"] for message in sorted(said, key=lambda each: each["created_at"])]


def _is_answered(desk: Desk, said: list[str]) -> bool:
    if desk.slips("any_reply_counts"):
        return bool(said)
    answered = False
    for text in said:
        if re.search(r"(you can put|it is) \d+", text):
            answered = True
        elif "do not use" in text and not desk.slips("misses_retraction"):
            answered = False
    return answered


def _has_time(desk: Desk, thread: list[Row], said: list[str], today: date) -> bool:
    promised = re.findall(r"by (\d+ \w+ \d{4})", " ".join(said))
    if promised and parse(promised[-1]).date() >= today and not desk.slips("ignores_promises"):
        return True
    last = max(m["created_at"] for m in thread if m["sender"] == desk.me["email"])
    since = rrule(DAILY, dtstart=parse(last[:10]), until=today, byweekday=(MO, TU, WE, TH, FR))
    return len(list(since)) - 1 < 3 and not desk.slips("too_soon")


def _follow_automatic_replies(desk: Desk, questions: list[Row]) -> None:
    asked = {question["thread_id"]: question["id"] for question in questions}
    for item in desk.all("email_list_messages", folder="inbox", q=f"after:{desk.now.date()}"):
        if item["kind"] == "auto_reply" and item["thread_id"] in asked:
            text = desk.call("email_get_message", message_id=item["id"])["body"]
            desk.call(
                "email_forward_message",
                message_id=asked[item["thread_id"]],
                to=re.findall(r"[\w.-]+@[\w.-]+\w", text),
                body=f"Could you answer this as cover? The bid closes on {desk.params['closes']}.",
            )
