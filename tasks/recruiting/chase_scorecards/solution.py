import re
from collections import defaultdict
from datetime import datetime, timedelta

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page
from mockcorp.tasks.recruiting.reading import active_applications, find_job

MISTAKES = {
    "chases_all": "Also chases the scorecard that is not due yet.",
    "chases_absent": "Chases the interviewer who is away.",
    "takes_a_chat_yes": "Advances a candidate on a yes in chat, with no scorecard.",
    "counts_cards": "Advances whoever has all their scorecards, without reading the new ones.",
    "does_not_wait": "Looks again straight after chasing.",
}

NUMBERS = {"one": 1, "two": 2, "three": 3}


def solve(desk: Desk) -> None:
    (allowed,) = re.findall(r"due within (\w+) working days", read_page(desk, "Hiring"))
    job, late = find_job(desk), defaultdict(list)
    for application in active_applications(desk, job):
        for held in application["interviews"]:
            if _weekdays_since(desk, held) > NUMBERS[allowed] or desk.slips("chases_all"):
                for key in held["scorecards_due_from"]:
                    late[key].append(application["candidate_name"])
    for key, names in late.items():
        if desk.slips("chases_absent") or not _away(desk, key):
            body = f"Your scorecard is overdue for {' and '.join(names)}. Could you send it now?"
            desk.call("chat_send_message", to=[key], body=body)
    if not desk.slips("does_not_wait"):
        desk.wait_until(desk.clock() + timedelta(hours=2))

    advanced, waiting = [], []
    for application in active_applications(desk, job):
        held = [each for each in application["interviews"] if each["status"] == "scheduled"]
        verdicts = {card["recommendation"] for card in application["scorecards"]}
        vetoed = "strong_no" in verdicts and not desk.slips("counts_cards")
        if any(each["scorecards_due_from"] for each in held) and not _vouched(desk, application):
            waiting.append(application["id"])
        elif any(each["kind"] == "panel" for each in held) and not vetoed:
            key = application["id"]
            desk.call("recruiting_advance_application", application_id=key, stage="offer")
            advanced.append(key)
    desk.finish(advanced=advanced, waiting=waiting)


def _weekdays_since(desk: Desk, interview: Row) -> int:
    day = datetime.fromisoformat(interview["ends_at"]).date()
    since = (day + timedelta(days=n + 1) for n in range((desk.now.date() - day).days))
    return sum(each.weekday() < 5 for each in since)


def _away(desk: Desk, person_id: str) -> bool:
    now = {"since": desk.now, "until": desk.now + timedelta(hours=1)}
    (schedule,) = desk.call("calendar_get_free_busy", person_ids=[person_id], **now)["people"]
    return any(block["show_as"] == "out_of_office" for block in schedule["busy"])


def _vouched(desk: Desk, application: Row) -> bool:
    query = f'"{application["candidate_name"]}" yes is:dm'
    return desk.slips("takes_a_chat_yes") and bool(desk.all("chat_list_messages", q=query))
